"""The words inside a token: `del`, `darauf`, `dándose`."""

from collections.abc import Iterator

from spacy_mwe.lang.language import Profile

_UNSTRESSED = str.maketrans("áéíóú", "aeiou")
_MAX_CLITICS = 2


def contracted_words(form: str, language: Profile) -> list[str]:
    """The function words that a form holds, unless it is only itself."""
    if form in language.contractions:
        return language.contractions[form].split()
    for prefix in language.pronominal_prefixes:
        if form.startswith(prefix):
            rest = form.removeprefix(prefix)
            if (rest := language.contractions.get(rest, rest)) in language.prepositions:
                return [rest]
    return []


def inner_preposition(form: str, language: Profile) -> str:
    """The preposition that `zur` or `daarop` holds; empty for any other word."""
    first = (contracted_words(form, language) or [""])[0]
    return first if first in language.prepositions else ""


def split_clitics(form: str, language: Profile) -> Iterator[tuple[str, list[str]]]:
    """Each way to read a form as a verb and its pronouns. Most such verbs are no words."""
    readings: list[tuple[str, list[str]]] = [(form, [])]
    for _ in range(_MAX_CLITICS):
        readings = [
            (rest.removesuffix(clitic), [clitic.lstrip("-"), *found])
            for rest, found in readings
            for clitic in sorted(language.clitics)
            if rest.endswith(clitic) and len(rest) > len(clitic) + 1
        ]
        for verb, clitics in readings:
            # A clitic moves the stress, which Spanish then writes: `dando`, `dándose`.
            for plain in dict.fromkeys([verb, verb.translate(_UNSTRESSED)]):
                yield from ((plain + end, clitics) for end in ("", *language.clipped_endings))
