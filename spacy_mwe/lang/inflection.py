"""Guesses at a regular verb's infinitive, for words that a lemmatizer left as they were."""

import re

_ENDINGS = {
    "en": ("", ("s", "es", "ed", "ing"), ("", "e")),
    "nl": ("ge", ("", "t", "d", "te", "de", "ten", "den"), ("en",)),
    "de": ("ge", ("e", "t", "st", "et", "te", "ten", "ete"), ("en", "n")),
}


def infinitives(form: str, lang: str) -> set[str]:
    """Every infinitive that the form could belong to. Most of them are no words."""
    prefix, endings, infinitive_endings = _ENDINGS.get(lang, ("", (), ()))
    if not form.endswith(endings):
        return set()
    stems = {
        word.removesuffix(ending)
        for word in {form, form.removeprefix(prefix)}
        for ending in endings
        if word.endswith(ending) and len(word) - len(ending) >= 3
    }
    spellings = {spelling for stem in stems for spelling in _spellings(stem, lang)}
    return {stem + ending for stem in spellings for ending in infinitive_endings}


def _spellings(stem: str, lang: str) -> set[str]:
    if lang == "en":
        if stem[-1] == "i":
            return {stem, stem[:-1] + "y"}
        return {stem, stem[:-1]} if stem[-1] == stem[-2] else {stem}
    if lang == "nl":
        voiced = stem[:-1] + {"f": "v", "s": "z"}.get(stem[-1], stem[-1])
        open_syllable = (re.sub(r"([aeou])\1(.)$", r"\1\2", word) for word in (stem, voiced))
        return {stem + stem[-1], *open_syllable}
    return {stem}
