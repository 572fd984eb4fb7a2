"""What training notes about a Doc, in its `user_data`. Converted Docs store these keys."""

from typing import TypedDict, cast

from spacy.tokens import Doc


class Notes(TypedDict, total=False):
    mwe_version: int  # Of the format. Only Docs with merged labels have it.
    mwe_scheme: str  # The scheme of the merged labels.
    mwe_lang: str  # Its language, in a recipe for several.
    mwe_block: int  # The stretch of the corpus that it comes from, which is held out as a whole.
    mwe_surface: bool  # It is a second copy of sentences, such as one with contractions whole.
    mwe_silver: bool  # It teaches the selector's weights but not their scale, as a teacher's does.
    mwe_guideline: str  # The name of its corpus's rules, if they are not those of `train`.
    mwe_judged: tuple[int, ...] | None  # The only words that its annotators looked at.
    mwe_headwords: bool  # Its MWEs' lemmas are dictionary forms, which the lexicon should keep.
    mwe_base: bool  # Its tokens and trees are a base pipeline's, not the corpus's.
    mwe_settled: list[tuple[int, ...]]  # What the base already finds, which is not to be learned.


def notes_of(doc: Doc) -> Notes:
    """The Doc's own dict, so a change to it stays."""
    return cast(Notes, doc.user_data)
