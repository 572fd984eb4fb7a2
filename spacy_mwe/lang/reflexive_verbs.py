"""How a dictionary prints a reflexive verb."""

import re

from spacy_mwe.lang.contractions import split_clitics
from spacy_mwe.lang.language import Profile, profile


def with_reflexive(infinitive: str, language: Profile) -> str:
    """`sich freuen`, `s'occuper`, `darse`, `pentirsi`."""
    if language.elision and re.search(language.elision, infinitive):
        return f"{language.reflexive[0]}'{infinitive}"
    clipped = (infinitive.removesuffix(ending) for ending in reversed(language.clipped_endings))
    verb = next((stem for stem in clipped if stem.endswith("r")), infinitive)
    return language.reflexive_form.format(verb=verb, reflexive=language.reflexive)


def reflexive_headword(headword: str, lang: str) -> str | None:
    """`darse cuenta` for `dar cuenta`; None if we do not know the language's pronoun."""
    language = profile(lang)
    if not language.reflexive:
        return None
    first, *rest = words = headword.split()
    if language.reflexive in words or re.match(f"{language.reflexive[0]}['’]", first):
        return headword
    for verb, clitics in split_clitics(first, language):
        if re.search(language.infinitive, verb) and not language.reflexives.isdisjoint(clitics):
            return headword
    return " ".join([with_reflexive(first, language), *rest])
