"""Taking off what a list puts around an expression: numbers, bullets, markup and usage labels."""

import re
from html import unescape

NUMBERING = re.compile(r"^(?:\(?\d+[.):]|\d+ [-–—])(?: |(?=[^\W\d_]))")
# An ordinal is part of the expression if only capitalized words follow, as in `11. September`.
_ORDINAL = re.compile(r"\d+\. (.*)")
_BULLET = re.compile(r"^(?:[-*+>–—•·∙●○◦▪■□‣⁃➢►→✓\uf0b7] ?(?=.*\w)|\[[ x]\] |[a-z]\) )")
_WRAPPED = re.compile(r'^(?:\*+([^*]+)\*+|"([^"]+)"|“([^“”]+)”|`([^`]+)`)$')
_HTML_TAG = re.compile(r"</?(?:b|i|u|em|strong|span|div|br)\b[^<>]*>")  # As flash cards have them.
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_BRACKETS = re.compile(r"(?:^| )[(\[]([^()\[\]]+)[)\]](?= |$)")
_PLAIN = re.compile(r"[^\W\d_](?:[^\W\d_]|[ '’-])*").fullmatch
_LABELS = """
    informal formal inf infml fml slang colloquial colloq coll figurative figuratively fig literal
    literally lit literary archaic arch dated obsolete obs rare vulgar vulg offensive derogatory
    derog pejorative pej humorous hum ironic euphemism euphemistic spoken written technical
    old-fashioned disapproving approving taboo idiom idiomatic proverb saying dialect regional
    british american australian brit bre ame uk usa
    transitive intransitive tr intr trans intrans vt vi separable inseparable sep insep
    verb noun adjective adverb v n adj adv phr phrasal
    ugs umgangssprachlich salopp derb gehoben geh veraltet veraltend abwertend scherzhaft übertragen
    informeel formeel figuurlijk verouderd spreektaal
    familier fam figuré vieilli soutenu populaire argot vulgaire
    coloquial coloq figurado anticuado colloquiale figurato gíria vardagligt bildligt
"""
_LABEL_WORDS = frozenset(_LABELS.split())
# These go with a label (`chiefly British English`), but are none by themselves.
_QUALIFIERS = frozenset({"chiefly", "mainly", "especially", "esp", "very", "or", "and", "english"})


def clean_expression(text: str) -> str:
    """`1. spill_the_beans (informal)` as `spill the beans`. `(sth)` and `(close)` stay."""
    text = " ".join(text.split())
    while not (_PLAIN(text) and text[-1] != " ") and (cleaner := _clean_once(text)) != text:
        text = cleaner
    return text


def _clean_once(text: str) -> str:
    text = unescape(_HTML_TAG.sub("", text)) if ";" in text or "<" in text else text
    ordinal = _ORDINAL.fullmatch(text)
    if not (ordinal and all(word[0].isupper() for word in ordinal[1].split())):
        text = NUMBERING.sub("", text)
    text = _WRAPPED.sub(lambda match: match[match.lastindex or 0], text)
    text = _WIKI_LINK.sub(r"\1", _BULLET.sub("", text))
    text = _BRACKETS.sub(lambda match: "" if _is_label(match[1]) else match[0], text)
    return " ".join(text.replace("_", " ").replace("**", "").split()).rstrip(",;: ")


def _is_label(text: str) -> bool:
    # `US` is a label, and `us` a word.
    words = set(re.findall(r"[\w-]+", text.replace("US", "usa").lower())) - _QUALIFIERS
    return bool(words) and words <= _LABEL_WORDS
