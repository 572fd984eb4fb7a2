"""Train and dev Docs, as `convert` leaves them in a folder for `train`."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_mwe.corpus.docs import words_to_doc
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.doc.mwe import MWE, SPANS_KEY, set_mwes
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.errors import InputError
from spacy_mwe.training.convert import convert, read_docs, write_docs
from spacy_mwe.training.data import Corpus

_DEV_SHARE = 10
_MAX_DEV_WORDS = 15_000


@dataclass
class Dataset:
    """`encoder` holds weights to start the `tok2vec` component from."""

    FILES = ("train.spacy", "dev.spacy", "encoder.bin")

    train: list[Doc]
    dev: list[Doc]
    encoder: bytes | None = None
    summary: str = ""
    related: list[Doc] = field(default_factory=list)

    @classmethod
    def from_corpus(cls, nlp: Language, corpus: Corpus, scheme: str = "marks") -> "Dataset":
        """Convert a corpus. A tenth of it is held out if it has no dev part."""
        conversion = convert(nlp, corpus.train, scheme, silver=corpus.silver)
        if not conversion.gold:
            source = corpus.train[0].source
            raise InputError("the training data marks no MWEs", source.path if source else None)
        if corpus.dev:
            train, dev = conversion.docs, convert(nlp, corpus.dev, scheme, training=False).docs
        else:
            train, dev = _hold_out(conversion.docs)
        silver = f" Also {len(corpus.silver):,} sentences labelled by a teacher."
        return cls(train, dev, corpus.encoder, f"{conversion}{silver if corpus.silver else ''}")

    def set_related(self, sentences: Iterable[Sentence]) -> None:
        """More words and MWEs for a transformer's head, in any language and without syntax.

        A category that the corpus does not have counts as no MWE, unless the sentence says that
        it follows another guideline or was judged only in part.
        """
        own = {mwe.category for doc in self.train for mwe in doc._.mwes}
        self.related = []
        for sentence in sentences:
            if sentence.judged is None and not sentence.guideline:
                kept = [found for found in sentence.mwes or () if found.category in own]
                sentence = replace(sentence, mwes=kept)
            self.related.append(related_doc(self.train[0].vocab, sentence))
        if self.related and not any(doc._.mwes for doc in self.related):
            raise InputError(f"the related corpora have none of {', '.join(sorted(own))}")

    def to_disk(self, folder: Path) -> None:
        write_docs(self.train, folder / "train.spacy")
        write_docs(self.dev, folder / "dev.spacy")
        (folder / "encoder.bin").write_bytes(self.encoder or b"")

    @classmethod
    def from_disk(cls, folder: Path, vocab: Vocab) -> "Dataset":
        train, dev = (read_docs(folder / f"{part}.spacy", vocab) for part in ("train", "dev"))
        return cls(train, dev, (folder / "encoder.bin").read_bytes() or None)


def related_doc(vocab: Vocab, sentence: Sentence) -> Doc:
    """A sentence's words and MWEs, and how far they were annotated."""
    doc = words_to_doc(vocab, sentence)
    set_mwes(doc, [MWE.from_indices(doc, m.indices, m.category) for m in sentence.mwes or ()])
    notes_of(doc).update({"mwe_judged": sentence.judged, "mwe_guideline": sentence.guideline})
    return doc


def check_dataset_folder(folder: Path) -> None:
    """Refuse to replace any file but those of an earlier dataset."""
    paths = [folder / name for name in Dataset.FILES]
    present = list(filter(Path.exists, paths))
    for path in present:
        # An encoder cannot be told by its content, so the training Docs vouch for it.
        if not (_was_converted(path) if path.suffix == ".spacy" else paths[0] in present):
            cause = "was not written by `convert` and would be lost; choose another folder"
            raise InputError(cause, path)


def _was_converted(path: Path) -> bool:
    try:
        read_docs(path, Vocab())
    except (InputError, OSError):
        return False
    return True


def _hold_out(docs: list[Doc]) -> tuple[list[Doc], list[Doc]]:
    """Train and dev Docs. Dev is whole blocks, spread evenly over the annotated sentences."""
    annotated = [doc for doc in docs if _is_gold(doc)]
    blocks = sorted({notes_of(doc)["mwe_block"] for doc in annotated})
    if len(blocks) < 2:
        raise InputError("too few different sentences to hold out a dev set; give more with --dev")
    step = max(_DEV_SHARE, sum(map(len, annotated)) // _MAX_DEV_WORDS)
    held = set(blocks[step // 2 :: step] or blocks[-1:])
    train: list[Doc] = []
    dev: list[Doc] = []
    for doc in docs:
        (dev if _is_gold(doc) and notes_of(doc)["mwe_block"] in held else train).append(doc)
    return train, dev


def _is_gold(doc: Doc) -> bool:
    return SPANS_KEY in doc.spans and not notes_of(doc)["mwe_silver"]
