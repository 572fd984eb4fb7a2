"""Gold and predicted MWEs side by side, from files, sentences or Docs."""

from collections.abc import Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mwe.corpus.exchange.docbin import as_sentences
from spacy_mwe.corpus.read import checked_only, read_corpus
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.errors import InputError
from spacy_mwe.evaluate.alignment import align
from spacy_mwe.evaluate.mistakes import Mistake, find_mistakes
from spacy_mwe.evaluate.parseme import Seen, pair_sentences, score_pairs

AnnotatedItem = str | PathLike[str] | Sentence | Doc
AnnotatedCorpus = AnnotatedItem | Iterable[AnnotatedItem]


class Comparison:
    """`train` is what the system learned from. `lang` splits the words of raw text."""

    def __init__(
        self,
        gold: AnnotatedCorpus,
        predicted: AnnotatedCorpus,
        train: AnnotatedCorpus | None = None,
        lang: str | Language | None = None,
    ) -> None:
        self.seen = Seen(sentences_of(train, lang)) if train else None
        expected = list(sentences_of(gold, lang, gold=True))
        if any(sentence.mwes is not None for sentence in expected):  # Else the file is blind.
            expected = [s.as_unchecked() if s.mwes is None else s for s in expected]
        checked = checked_only(expected)
        if not checked:
            raise InputError("has no sentences", gold if isinstance(gold, str | Path) else "gold")
        found = list(sentences_of(predicted, lang))
        # The prediction may be of all the sentences, or only of the checked ones.
        if len(found) == len(checked) or len(align(checked, found)) == len(checked):
            expected = checked
        self.pairs = list(pair_sentences(expected, align(expected, found)))

    def scores(self) -> dict[str, Any]:
        return score_pairs(self.pairs, self.seen)

    def mistakes(self) -> Iterator[Mistake]:
        return find_mistakes(self.pairs, self.seen)


def sentences_of(
    corpus: AnnotatedCorpus, lang: str | Language | None, gold: bool = False
) -> Iterator[Sentence]:
    """The sentences of files, sentences and Docs, in their order."""
    for part in [corpus] if isinstance(corpus, str | PathLike | Sentence | Doc) else corpus:
        if isinstance(part, str | PathLike):
            yield from read_corpus(Path(part), gold=gold, lang=lang)
        else:
            yield from as_sentences([part])
