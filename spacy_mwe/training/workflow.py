"""From corpus files to a saved pipeline: what `convert`, `train` and the project run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from spacy.language import Language
from thinc.api import Config

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate.scorers import score_mwes
from spacy_mwe.identify.labels import check_scheme
from spacy_mwe.identify.matching import Keys
from spacy_mwe.identify.ruler import Ruler
from spacy_mwe.training import data
from spacy_mwe.training.config import blank_pipeline, has_transformer, load_config
from spacy_mwe.training.convert import convert, write_docs
from spacy_mwe.training.dataset import Dataset
from spacy_mwe.training.held_out import FOLDS, train_network
from spacy_mwe.training.network import new_network
from spacy_mwe.training.package import check_model_folder, save_pipeline
from spacy_mwe.training.selector import add_selector


@dataclass
class Recipe:
    """How to train, apart from the annotated data."""

    lang: str
    scheme: str = "marks"
    config_path: Path | None = None
    words: int | None = None
    treebank: Sequence[Path] = field(default_factory=list)
    syntax_model: str | None = None
    silver: Sequence[Path] = field(default_factory=list)
    # Sentences of these files are kept out of the treebank, and the silver and related data.
    test: Sequence[Path] = field(default_factory=list)
    transformer: str | None = None
    related: Sequence[Path] = field(default_factory=list)
    gpu_id: int = -1

    def __post_init__(self) -> None:
        check_scheme(self.scheme)

    @cached_property
    def config(self) -> Config:
        return load_config(self.lang, self.config_path, self.transformer)

    @cached_property
    def test_sentences(self) -> list[Sentence]:
        return [sentence for path in self.test for sentence in read_corpus(path)]

    def read(self, train: Sequence[Path], dev: Path | None) -> data.Corpus:
        return data.complete(
            load_config(self.lang) if has_transformer(self.config) else self.config,
            data.read_annotated(train),
            data.read_annotated([dev] if dev else []),
            treebank=data.without(data.read_treebank(self.treebank), self.test_sentences),
            silver=data.without(data.read_silver(self.silver), self.test_sentences),
            syntax_model=self.syntax_model,
            words=self.words,
        )


def convert_corpus(recipe: Recipe, train: Sequence[Path], dev: Path | None, output: Path) -> str:
    """Write one `.spacy` file, or a folder with train and dev. Returns a summary."""
    nlp = blank_pipeline(recipe.lang)
    if output.suffix == ".spacy":
        if dev:
            raise InputError("with --dev, the output must be a folder", output)
        conversion = convert(nlp, recipe.read(train, None).train, recipe.scheme)
        write_docs(conversion.docs, output)
        return str(conversion)
    dataset = Dataset.from_corpus(nlp, recipe.read(train, dev), recipe.scheme)
    dataset.to_disk(output)
    return dataset.summary


def train_pipeline(
    recipe: Recipe,
    train: Sequence[Path],
    dev: Path | None,
    output: Path,
    *,
    dictionary: Path | None = None,
    learn_dev: bool = True,
    report: Callable[[str], None] = print,
) -> Language:
    """Train the network and the selector, and save the pipeline in `output`."""
    check_model_folder(output)
    if recipe.related and not has_transformer(recipe.config):
        raise InputError("--related needs --transformer: only a pretrained encoder gains from it")
    related = data.read_related(recipe.related, recipe.test_sentences)
    nlp = new_network(recipe.config, recipe.gpu_id)
    listed = read_dictionary(nlp, dictionary) if dictionary else []
    if train[0].suffix == ".spacy":
        raise InputError("give the corpus, or a whole folder that `convert -o DIR` wrote", train[0])
    if train[0].is_dir():
        if len(train) > 1 or dev or recipe.treebank or recipe.syntax_model or recipe.silver:
            raise InputError(
                "a converted folder holds all the data; give nothing beside it", train[0]
            )
        dataset = Dataset.from_disk(train[0], nlp.vocab)
    else:
        dataset = Dataset.from_corpus(nlp, recipe.read(train, dev), recipe.scheme)
        report(dataset.summary)
    dataset.set_related(related)

    # The 2017 system is its decoder alone.
    with_selector = dataset.train[0].user_data["mwe_scheme"] != "uszeged"
    folds = FOLDS if with_selector else 0
    held_out = train_network(nlp, dataset, recipe.words, folds, learn_dev=learn_dev)
    performance = score_mwes(held_out.dev)
    report(f"Decoder alone, on dev: MWE-based F1 {100 * performance['mwe_f']:.1f}")
    if with_selector:
        scores = add_selector(held_out, listed, learn_dev=learn_dev)
        performance = {f"mwe_{key}": scores[key] for key in "prf"}
        report(f"With the selector, cross-validated: MWE-based F1 {100 * scores['f']:.1f}")
        if learn_dev:
            report("The selector learned from dev too, so measure the pipeline on a test set.")
    nlp.meta.update(
        name="mwe_trf" if has_transformer(recipe.config) else "mwe_sm", performance=performance
    )
    save_pipeline(nlp, output)
    report(f"Saved the pipeline in {output}")
    return nlp


def read_dictionary(nlp: Language, path: Path) -> list[tuple[Keys, str]]:
    """The keys and dictionary forms of a list such as `mwe_ruler` reads."""
    ruler = Ruler(nlp, "dictionary")
    ruler.load_patterns(path)
    return [(tuple(sorted(pattern.keys)), pattern.text) for pattern in ruler.compiled]
