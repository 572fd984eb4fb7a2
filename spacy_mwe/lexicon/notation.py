"""Dictionaries' shorthand inside a headword: `sb/sth`, `keep (close) tabs on`, `in/into`."""

import re
from itertools import islice, product

from spacy_mwe.lang import Profile
from spacy_mwe.lang.spelling import normalize

MAX_VARIANTS = 16
# What a placeholder becomes. No word is spelt like these.
AN_OBJECT, AN_OWNER = "\0object", "\0owner"

_PIECE = re.compile(r"\([^()]*\)(?!\w)|\[[^\[\]]*\](?!\w)|\.\.\.|…|,(?!\d)|(?:[^\s,…]|,(?=\d))+")


def spell_out(headword: str, language: Profile) -> list[list[str]]:
    """The words of each variant, the fullest first. A comma is a word that may be missing."""
    for phrase in language.objects:
        if " " in phrase:
            headword = headword.replace(phrase, phrase.replace(" ", "\0"))
    pieces = _PIECE.findall(headword.strip("¡¿").rstrip("!? "))
    if (
        len(pieces) == 1
        and "/" in headword
        and headword[0] not in "(["
        and not _is_slot(headword, language)
    ):
        return [pieces]  # `TCP/IP` is a word, not a choice.
    options = [_options(piece, language) for piece in pieces]
    variants = islice(product(*options), MAX_VARIANTS)
    return [[word for option in variant for word in option] for variant in variants]


def _is_slot(piece: str, language: Profile) -> bool:
    return normalize(piece).split("/")[0] in language.objects | language.owners


def _options(piece: str, language: Profile) -> list[list[str]]:
    word = normalize(piece).replace("\0", " ")
    if word in language.objects or word in ("...", "…"):
        return [[AN_OBJECT]]
    if word in language.owners:
        return [[AN_OWNER]]
    if piece.isalpha():
        return [[piece]]
    if piece == ",":
        return [[piece], []]
    if piece[0] + piece[-1] in ("()", "[]"):
        return [*spell_out(piece[1:-1], language), []]
    parts = piece.split("/")
    if len(parts) > 1 and all(part[:1].isalpha() for part in parts):
        options = [option for part in parts for option in _options(part, language)]
        options = [list(option) for option in dict.fromkeys(map(tuple, options))]
        # `and/or` is also a word as it stands.
        return options if [AN_OBJECT] in options or [AN_OWNER] in options else [*options, [piece]]
    return [[piece]]
