"""One spelling for words that differ only in case, typesetting or how they are encoded."""

import re
import unicodedata

# What e-books and PDFs leave in words: soft hyphens, characters of no width, and ligatures such as
# `ﬁ`. After a letter of an Arabic or Indic script, the two joiners belong to the spelling.
TYPESETTING = re.compile(
    "[\u00ad\u034f\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ufb00-\ufb06\u0132\u0133]"
    "(?<![\u0600-\u0dff][\u200c\u200d])"
)


def clean(text: str) -> str:
    """The text as a reader sees it: invisible characters dropped, and ligatures spelled out."""
    return text if text.isascii() else TYPESETTING.sub(_letters, text)


def _letters(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0]) if match[0].isalpha() else ""


def is_blank(text: str) -> bool:
    """Whether a token shows nothing. Unlike `str.isspace`, this knows the invisible characters."""
    return not clean(text).strip()


def normalize(text: str) -> str:
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", clean(text).replace("İ", "i").lower()).replace("’", "'")
