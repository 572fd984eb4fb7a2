"""The stages of training one recipe. Each is made when it is first asked for.

    parser    learns the treebank, if the corpus lacks syntax
    syntax    the corpus's missing lemmas and trees
    teacher   the pipeline of the teacher's recipe
    picked    the sentences of a text that show the most dictionary entries
    proposals what the teacher's network makes of one source of text, before its selector
    labels    the teacher's labels for one source of text
    network   the network, and its predictions for held-out sentences
    lemmas    that network, with the lemmas that it gets wrong in a large text
    counts    the association counts, from that network's parses

The selector takes seconds, so it is no stage: a new dictionary costs no more than that.
"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import cast

from spacy.language import Language

from spacy_mwe.association.counting import count_files
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate.scorers import score_mwes
from spacy_mwe.lang.blank import blank_pipeline
from spacy_mwe.training import single_run, syntax, teaching
from spacy_mwe.training.config import has_transformer, load_config
from spacy_mwe.training.data import Corpus, RecipeData
from spacy_mwe.training.dataset import Dataset
from spacy_mwe.training.held_out import FOLDS, HeldOut, train_network
from spacy_mwe.training.lemma_exceptions import add_exceptions
from spacy_mwe.training.lemmas import mend_lemmas
from spacy_mwe.training.lexicon import read_dictionaries
from spacy_mwe.training.loading import load_checked, on_device, pipeline_key
from spacy_mwe.training.network import new_network
from spacy_mwe.training.overlap import without
from spacy_mwe.training.recipe import Recipe, expand
from spacy_mwe.training.selector import add_selector
from spacy_mwe.training.stages import Work, digest
from spacy_mwe.training.teacher import Teacher, teachers_recipe
from spacy_mwe.training.teaching import ToLabel


class Run:
    """One recipe in one work folder. `students` are the runs that wait for it as their teacher."""

    def __init__(
        self, recipe: Recipe, work: Work, gpu_id: int = -1, students: Sequence["Run"] = ()
    ) -> None:
        self.recipe, self.work, self.gpu_id, self.students = recipe, work, gpu_id, students
        self.data = RecipeData(recipe)
        # A teacher for several languages has one network, and a selector for each student.
        is_shared = bool(students) and recipe.lang == "xx" != students[-1].recipe.lang
        self.serves = students[-1].recipe.lang if is_shared else ""
        self.has_transformer = has_transformer(recipe.spacy_config)
        if recipe.related and not self.has_transformer:
            cause = "--related needs --transformer: only a pretrained encoder gains from it"
            raise InputError(cause)

    def pipeline(self) -> Language:
        """The network with its selector and counts, and its held-out scores in `meta`."""
        # A fault in a dictionary should show before the training, not after it.
        dictionary = read_dictionaries(
            blank_pipeline(self.serves or self.recipe.lang), expand(self.recipe.dictionary)
        )
        held_out, report = HeldOut.from_disk(self.finished_network, self.serves), self.work.report
        nlp, learn_dev = held_out.nlp, not self.recipe.keep_dev_out
        decoder = score_mwes(held_out.dev)
        scores = {key: decoder[f"mwe_{key}"] for key in "prf"}
        # In a transformer's single run, only the head learns MWEs, so the decoder finds none.
        if not (self.has_transformer and self.recipe.held_out):
            report(f"Decoder alone, on dev: MWE-based F1 {100 * scores['f']:.1f}")
        if _has_selector(notes_of(held_out.dev[0].reference)["mwe_scheme"]):
            for source in self.recipe.selector:
                sentences = self.data.annotated([source])
                single_run.add_examples(held_out, sentences, self.recipe.scheme, source.random)
            scores = add_selector(
                held_out,
                dictionary,
                learn_dev=learn_dev,
                threshold=self.recipe.threshold,
                all_separable=self.recipe.separable_verbs,
            )
            report(f"With the selector, cross-validated: MWE-based F1 {100 * scores['f']:.1f}")
        if self.recipe.separable_verbs:
            nlp.add_pipe("mwe_separable_lemmas")
        if settings := self.recipe.association:
            nlp.add_pipe("mwe_association").load_counts(  # type: ignore[attr-defined]
                self.counts, min_count=settings.min_count, max_pairs=settings.max_pairs
            )
        nlp.meta["name"] = "mwe_trf" if self.has_transformer else "mwe_sm"
        nlp.meta["performance"] = {f"mwe_{key}": scores[key] for key in "prf"}
        nlp.meta.update(self.recipe.meta)
        return on_device(nlp, self.gpu_id)

    @cached_property
    def corpus(self) -> Corpus:
        """All that the network learns from. Unless dev is kept out, it is part of `train`."""
        train, dev = self.data.annotated(self.recipe.train), self.data.dev
        treebank, silver = self.data.treebank, self.data.silver()
        gold, encoder = self._with_syntax([*train, *dev], treebank)
        for items in self.data.text(self.work):
            silver += self.data.kept_out.remove_from(self._labels(items))
        silver = without({sentence.fingerprint: sentence for sentence in silver}.values(), gold)
        if self.recipe.conventions.table_lemmas:
            gold, silver = mend_lemmas([gold, silver], treebank, self.recipe.lang)
        end = len(train) if self.recipe.keep_dev_out else len(gold)
        extra = without(treebank, [*gold, *silver])
        return Corpus([*gold[:end], *extra], gold[end:], encoder, silver)

    @cached_property
    def network(self) -> Path:
        """The folder of a `HeldOut`."""
        recipe, related = self.recipe, self.data.related()
        if converted := self._converted_folder():
            data = digest(converted / name for name in Dataset.FILES)
        else:
            corpus = self.corpus
            parts = corpus.train, corpus.dev, corpus.silver, [corpus.encoder]
            data = digest(map(digest, parts))

        if recipe.held_out and not converted:
            return self._single_network(data, related)

        def make(folder: Path) -> None:
            nlp = new_network(recipe.spacy_config, self.gpu_id if self.has_transformer else -1)
            if converted:
                dataset = Dataset.from_disk(converted, nlp.vocab)
            else:
                dataset = Dataset.from_corpus(nlp, self.corpus, recipe.scheme)
                self.work.report(dataset.summary)
            dataset.set_related(related)
            folds = FOLDS if _has_selector(notes_of(dataset.train[0])["mwe_scheme"]) else 0
            learn_dev = not recipe.keep_dev_out
            train_network(nlp, dataset, recipe.words, folds, learn_dev=learn_dev).to_disk(folder)

        settings = recipe.spacy_config.to_str(), recipe.scheme, recipe.words, recipe.keep_dev_out
        return self.work.stage("network", [settings, data, *related], make)

    def _single_network(self, data: str, related: list[Sentence]) -> Path:
        recipe = self.recipe

        def make(folder: Path) -> None:
            if self.has_transformer:
                nlp = self.load(self.parser)
                held_out = single_run.tune_transformer(nlp, self.corpus, related, recipe)
            else:
                nlp = new_network(recipe.spacy_config)
                held_out = single_run.train_small(nlp, self.corpus, recipe)
            held_out.to_disk(folder)

        settings = recipe.spacy_config.to_str(), recipe.scheme, recipe.words
        inputs = [settings, recipe.held_out, recipe.restyled, data, *related]
        return self.work.stage("network", inputs, make)

    @cached_property
    def finished_network(self) -> Path:
        """The same as `network`, but that its lemmatizer has learned any `lemma_text`."""
        if not (passages := self.data.passages(self.recipe.lemma_text)):
            return self.network
        table_lemmas = self.recipe.conventions.table_lemmas

        def make(folder: Path) -> None:
            held_out = HeldOut.from_disk(self.network)
            add_exceptions(held_out.nlp, passages, self.data.treebank, table_lemmas)
            single_run.predict_anew(held_out)
            held_out.to_disk(folder)

        return self.work.stage("lemmas", [self.network.name, table_lemmas, *passages], make)

    @cached_property
    def parser(self) -> str:
        """The folder of a pipeline that has learned the treebank, or else the corpus's trees."""
        treebank = self.data.treebank or [
            sentence for sentence in self.data.annotated(self.recipe.train) if sentence.is_parsed
        ]
        return str(self._parser(treebank) / "model")

    @cached_property
    def counts(self) -> Path:
        """The file of association counts."""
        assert self.recipe.association
        sources, network = self.recipe.association.corpus, self.finished_network
        files = [path for source in sources if not source.reader for path in source.files]
        passages = self.data.passages([source for source in sources if source.reader])

        def make(folder: Path) -> None:
            text, model = folder / "text.txt", str(network / "network")
            text.write_text("\n\n".join(passages), encoding="utf-8")
            paths = [*files, text] if passages else files
            counts = count_files(paths, relations="obj", model=model, lang=self.recipe.lang)
            counts.save(folder / "counts.parquet")
            text.unlink()

        return self.work.stage("counts", [network.name, *files, *passages], make) / "counts.parquet"

    @cached_property
    def teacher(self) -> Teacher:
        if not (name := self.recipe.teacher or "").endswith(".toml"):
            return Teacher(self, None)
        if any(Path(run.recipe.teacher or "").samefile(name) for run in self.students):
            raise InputError("is its own teacher", name)
        waiting = [*self.students, self]
        return Teacher(self, Run(teachers_recipe(self.recipe), self.work, self.gpu_id, waiting))

    def load(self, name: str) -> Language:
        return load_checked(name, self.recipe.spacy_config["nlp"]["lang"], self.gpu_id)

    def _with_syntax(
        self, sentences: list[Sentence], treebank: list[Sentence]
    ) -> tuple[list[Sentence], bytes | None]:
        """The sentences, each with lemmas and a tree; and the encoder of any parser trained."""
        unparsed = [sentence for sentence in sentences if not sentence.is_parsed]
        model, encoder = self.recipe.syntax_model or self.teacher.parser, None
        if not model and (treebank or unparsed):
            parsed = [sentence for sentence in sentences if sentence.is_parsed]
            if not treebank and len(parsed) < len(unparsed):
                raise InputError(
                    f"{len(unparsed):,} of {len(sentences):,} sentences have no dependency tree; "
                    "build on a spaCy pipeline with a parser (--base NAME), or learn syntax from "
                    "a treebank of the language (--treebank FILE.conllu) or from a pipeline with "
                    "a parser and a lemmatizer (--syntax-model NAME)",
                    unparsed[0].source.path if unparsed[0].source else None,
                )
            treebank = treebank or parsed
            folder = self._parser(treebank)
            model, encoder = str(folder / "model"), (folder / "model/tok2vec/model").read_bytes()
        if not model:
            return sentences, None

        def parse(words: list[Sentence]) -> list[Sentence]:
            inputs = [pipeline_key(model), *words]
            return self.work.sentences(
                "syntax", inputs, lambda: syntax.parse_sentences(self.load(model), words)
            )

        return syntax.fill_syntax(sentences, parse, treebank), encoder

    def _parser(self, treebank: list[Sentence]) -> Path:
        recipe = self.recipe
        config = recipe.spacy_config
        if self.has_transformer and not recipe.held_out:
            config = load_config(recipe.lang)  # Its trees only start the transformer's own off.
        words = recipe.words if recipe.treebank_words is None else recipe.treebank_words
        return self.work.stage(
            "parser",
            [config.to_str(), words, *treebank],
            lambda to: syntax.train_parser(config, treebank, words).to_disk(to / "model"),
        )

    def _labels(self, items: list[ToLabel]) -> list[Sentence]:
        if all(map(teaching.is_complete, items)):
            return self._with_syntax(cast(list[Sentence], items), self.data.treebank)[0]
        return self.teacher.label(items)

    def _converted_folder(self) -> Path | None:
        """The folder that `convert` wrote, if that is the training data."""
        recipe, (first, *more) = self.recipe, [p for s in self.recipe.train for p in s.files]
        if not first.is_dir():
            return None
        if any(
            (more, recipe.dev, recipe.treebank, recipe.syntax_model, recipe.silver, recipe.text)
        ):
            raise InputError("a converted folder holds all the data; give nothing beside it", first)
        return first


def _has_selector(scheme: str) -> bool:
    """The 2017 system is its decoder alone."""
    return scheme != "uszeged"
