"""Telling a text's language by spaCy's stop words, the commonest words of some 75 languages."""

import re
import runpy
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import spacy

from spacy_mwe.lang.particles import joins_particles
from spacy_mwe.lang.spelling import normalize

# Not `\w`, which would cut the words of Indian scripts at each vowel sign.
_WORD = re.compile(r"[^\s\d!-@\[-`{-¿\u2000-\u2bff\u3000-\u303f\uff00-\uff20]+")
# spaCy's Serbian list is all Cyrillic; in Latin letters, the words are on the Croatian one.
_ALSO_WRITTEN_AS = {"sr": "hr"}
_SHORTEST_USEFUL_LIST = 30


def guess_language(forms: Iterable[str]) -> str:
    """The language of some words; an empty string if too few of them tell."""
    counts = _count_words(forms)
    best = _likeliest(counts)
    found = _stop_words()[best] & counts.keys()
    # In the right language, stop words are a third of the text, and many different ones occur.
    enough = _sum(counts, found) >= counts.total() / 8 and len(found) >= min(12, len(counts) / 20)
    return best if found and enough else ""


def is_stop_word(word: str, lang: str) -> bool:
    return word in _stop_words().get(lang, ())


def likeliest_language(forms: Iterable[str]) -> str:
    """The code of the language that these words fit best, however few they are."""
    return _likeliest(_count_words(forms))


def other_language(texts: Iterable[str], expected: str) -> str | None:
    """The name of the texts' language or script, if there is no doubt that it is not `expected`.

    Text that is short, has few stop words, or is a fair part in `expected`, gives None.
    """
    lists = _stop_words()
    own = lists.get(expected, frozenset()) | lists.get(_ALSO_WRITTEN_AS.get(expected, ""), set())
    if len(own) < _SHORTEST_USEFUL_LIST:
        return None
    counts = _count_words(texts)
    best = _likeliest(counts)
    # Related languages share many stop words, so only those that they do not share are weighed.
    # Single letters are left out, as formulas are full of them.
    foreign = {word for word in (lists[best] - own) & counts.keys() if len(word) > 1}
    native = {word for word in (own - lists[best]) & counts.keys() if len(word) > 1}
    if len(foreign) >= 10 and _sum(counts, foreign) > max(
        counts.total() / 10, 8 * _sum(counts, native)
    ):
        return spacy.util.get_lang_class(best).__name__
    written, usual = _scripts(counts), _scripts(Counter(own))
    familiar = sum(written[name] for name, count in usual.items() if count > usual.total() / 10)
    if written.total() >= 100 and familiar < written.total() / 50:
        return f"{written.most_common(1)[0][0]} script"
    return None


@cache
def _stop_words() -> dict[str, frozenset[str]]:
    # Importing the lists would build each language's tokenizer rules too, which takes seconds.
    paths = sorted(Path(spacy.__file__).parent.glob("lang/*/stop_words.py"))
    lists = {path.parent.name: runpy.run_path(str(path))["STOP_WORDS"] for path in paths}
    return {
        lang: frozenset(filter(_WORD.fullmatch, (normalize(word).strip("'") for word in words)))
        for lang, words in lists.items()
    }


def _count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(_WORD.findall(normalize(" ".join(texts))))


def _likeliest(counts: Counter[str]) -> str:
    """The language whose stop words cover most.

    A few words fit several equally. English then goes first, and next those that join particles.
    """
    lists = _stop_words()
    hits = {lang: _sum(counts, words) for lang, words in lists.items()}
    tied = [lang for lang in lists if hits[lang] == max(hits.values())]
    return max(tied, key=lambda lang: (lang == "en", joins_particles(lang), len(lists[lang])))


def _sum(counts: Counter[str], words: Iterable[str]) -> int:
    return sum(counts[word] for word in counts.keys() & words)


def _scripts(words: Counter[str]) -> Counter[str]:
    """How many letters are Latin, Cyrillic, and so on."""
    scripts: Counter[str] = Counter()
    for letter, count in Counter("".join(words.elements())).items():
        if letter.isalpha():
            script = unicodedata.name(letter, "Unknown").split()[0].title()
            scripts["Chinese" if script == "Cjk" else script] += count
    return scripts
