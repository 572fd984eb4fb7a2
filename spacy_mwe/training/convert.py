"""Sentences to the Docs that `spacy train` and `spacy-mwe train` learn from.

A Doc holds two sentences with merged labels, and its gold MWEs in `spans["mwes"]`. Its notes
(`doc/notes.py`) say how it was made.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from spacy_mwe.corpus.docs import annotated_doc
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.surface import collapse_contractions
from spacy_mwe.corpus.trees import with_regular_tree
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.doc.records import read_records, write_records
from spacy_mwe.errors import InputError, check_version
from spacy_mwe.evaluate.parseme import Evaluation
from spacy_mwe.files import replacing
from spacy_mwe.lang.blank import shared_blank_pipeline
from spacy_mwe.training import merge

FORMAT_VERSION = 1
# Two sentences teach the parser where one ends; more make its training batches slow.
SENTENCES_PER_DOC = 2


class _Origin(NamedTuple):
    block: int
    surface: bool
    silver: bool
    lang: str


@dataclass
class Conversion:
    """The Docs, and what their labels can express of the gold MWEs."""

    docs: list[Doc]
    sentences: int
    gold: int
    encoded: dict[str, float]
    backed_off: int
    learnable: dict[str, float]

    def __str__(self) -> str:
        return (
            f"{self.sentences:,} sentences, {self.gold:,} MWEs. "
            f"{self.encoded['r']:.1%} survive encoding (F1 {self.encoded['f']:.1%}); "
            f"{self.learnable['r']:.1%} once {self.backed_off:,} rare labels are made plain."
        )


def convert(
    nlp: Language,
    sentences: Iterable[Sentence],
    scheme: str = "marks",
    *,
    training: bool = True,
    silver: Iterable[Sentence] = (),
) -> Conversion:
    """Parsed sentences as Docs. Only `training` data is simplified and gets surface copies."""
    plain = [prepare(sentence) for sentence in sentences]
    count = len(plain)
    plain += (prepare(sentence, fill_lemmas=False) for sentence in silver)
    blocks = enumerate(assign_blocks(plain))
    keys = [_Origin(block, False, i >= count, plain[i].lang) for i, block in blocks]
    if training:
        merge.lift_rare_crossings(plain)
        for i in range(len(plain)):
            own = shared_blank_pipeline(plain[i].lang) if plain[i].lang else nlp
            if surface := collapse_contractions(plain[i], own.make_doc):
                plain.append(surface)
                keys.append(keys[i]._replace(surface=True))

    merged = [merge.merge_labels(sentence, scheme) for sentence in plain]
    encoded = _ceiling(merged[:count], scheme)
    backed_off = merge.back_off_rare_labels(merged, plain) if training else 0
    learnable = _ceiling(merged[:count], scheme)
    annotated = [i for i, sentence in enumerate(plain) if sentence.mwes is not None]
    if training and 0 < len(annotated) < len(plain):
        guess = merge.LabelGuesser([merged[i] for i in annotated], [plain[i] for i in annotated])
        labelled = [guess(s) if s.mwes is None else merged[i] for i, s in enumerate(plain)]
        keys = [key for key, sentence in zip(keys, labelled, strict=True) if sentence]
        merged = [sentence for sentence in labelled if sentence]

    docs = list(_make_docs(nlp.vocab, merged, keys, scheme, training))
    return Conversion(docs, count, int(encoded["gold"]), encoded, backed_off, learnable)


def assign_blocks(sentences: Sequence[Sentence]) -> list[int]:
    """A block number for each sentence.

    Neighbours share their topic and its expressions, and copies of a sentence share everything.
    Both stay in one block, so that a held-out block is as new as new text.
    """
    size = max(1, min(25, sum(sentence.mwes is not None for sentence in sentences) // 50))
    blocks: dict[str, int] = {}
    return [blocks.setdefault(s.fingerprint, i // size) for i, s in enumerate(sentences)]


def prepare(sentence: Sentence, *, fill_lemmas: bool = True) -> Sentence:
    """A copy with a regular tree, and a tag and a lemma on every word."""
    sentence = with_regular_tree(sentence.without_empty_nodes())
    for word in sentence.words:
        word.xpos = word.xpos or word.upos or "X"
        word.lemma = word.lemma or (word.form if fill_lemmas else "")
    return sentence


def _ceiling(merged: Sequence[Sentence], scheme: str) -> dict[str, float]:
    bare = (mwe.category for s in merged for mwe in s.mwes or () if scheme == "uszeged")
    categories, evaluation = frozenset(bare), Evaluation()
    for sentence in merged:
        if sentence.mwes:
            evaluation.add(sentence.mwes, merge.decode_labels(sentence, categories), None)
    return evaluation.mwe.to_dict()


def _make_docs(
    vocab: Vocab,
    sentences: Sequence[Sentence],
    keys: Sequence[_Origin],
    scheme: str,
    training: bool,
) -> Iterator[Doc]:
    # Sentences with MWEs go together, so that training can show them more often.
    groups: dict[tuple[_Origin, bool | None], list[Sentence]] = defaultdict(list)
    for sentence, key in zip(sentences, keys, strict=True):
        kind = None if sentence.mwes is None else training and bool(sentence.mwes)
        groups[key, kind].append(sentence if key.surface else _words_apart(sentence))
    made = 0
    for (origin, _), group in groups.items():
        for start in range(0, len(group), SENTENCES_PER_DOC):
            doc = annotated_doc(vocab, group[start : start + SENTENCES_PER_DOC])
            notes_of(doc).update(
                {
                    "mwe_version": FORMAT_VERSION,
                    "mwe_scheme": scheme,
                    "mwe_block": origin.block,
                    "mwe_surface": origin.surface,
                    "mwe_silver": origin.silver,
                }
            )
            # spaCy trains on the gold words of a Doc with unknown spaces, and otherwise on its
            # own tokens. The pipeline will meet both, but cannot tokenize another language.
            made += 1
            is_raw = training and not origin.lang and (origin.surface or made % 3 == 0)
            doc.has_unknown_spaces = not is_raw
            yield doc


def _words_apart(sentence: Sentence) -> Sentence:
    """With a space inside each contraction, so that the tokenizer finds its words."""
    words = list(sentence.words)
    for start, end, _ in sentence.contractions:
        words[start : end - 1] = [replace(w, space_after=True) for w in words[start : end - 1]]
    return replace(sentence, words=words)


def write_docs(docs: Iterable[Doc], path: Path) -> None:
    with replacing(path) as scratch:
        DocBin(docs=map(_as_saved, docs), store_user_data=True).to_disk(scratch)


def _as_saved(doc: Doc) -> Doc:
    """A DocBin fills in unknown spaces, which would move the words from under their MWEs."""
    if not (doc.has_unknown_spaces and (records := read_records(doc))):
        return doc
    (spaced,) = DocBin(docs=[doc], store_user_data=True).get_docs(doc.vocab)
    write_records(spaced, records)
    return spaced


def read_docs(path: Path, vocab: Vocab) -> list[Doc]:
    """The Docs that `write_docs` saved."""
    try:
        docs = list(DocBin(store_user_data=True).from_disk(path).get_docs(vocab))
    except (ValueError, KeyError, TypeError) as error:
        raise InputError("not a DocBin file", path) from error
    for doc in docs:
        check_version(notes_of(doc).get("mwe_version"), FORMAT_VERSION, "training Docs", path)
    return docs
