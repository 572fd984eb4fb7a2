"""Telling whether a corpus that names no language is one that joins particles to its verbs."""

from collections import Counter
from collections.abc import Iterable

from spacy_mwe.lang.particles import PARTICLES

# Frequent words; a tie goes to the earlier entry. English and the Scandinavian languages share
# many with Dutch and German, but keep their particles apart.
_FUNCTION_WORDS = {
    "en": """the a an and not i you he she it we they is was were has have of to for that this his
        her their up out off down in on over by""",
    "nl": """de het een van en niet ik je jij hij zij ze wij we dat die dit deze zijn hun haar
        mijn heeft hebben wordt werd worden te met voor ook maar geen naar er is""",
    "de": """der die das den dem des ein eine einen und nicht ich du er sie wir ist hat haben wird
        wurde werden von für auch aber kein keine sich im seine ihre""",
    "af": "die 'n ŉ nie ek jy hy sy ons hulle vir sal was word het van en is hierdie baie",
    "hu": "a az és hogy nem egy van volt ez azt csak már mint én ő",
    "sv": """och att det som är på jag han hon inte ett upp ut og ikke jeg hun af til en er den de
        du i in om op har var""",
}
_MARKERS = {
    lang: frozenset(words.split()) | PARTICLES.get(lang, frozenset())
    for lang, words in _FUNCTION_WORDS.items()
}


def guess_language(forms: Iterable[str]) -> str:
    """`nl`, `de`, `af` or `hu`, or an empty string for any other language."""
    counts = Counter(map(str.lower, forms))
    hits = {lang: sum(counts[word] for word in words) for lang, words in _MARKERS.items()}
    # In the right language the markers cover a third of the words, and many different ones.
    found = {lang: len(words & counts.keys()) for lang, words in _MARKERS.items()}
    best = max(hits, key=lambda lang: (hits[lang], found[lang]))
    enough = hits[best] >= counts.total() / 8 and found[best] >= min(12, len(counts) / 20)
    return best if enough and best in PARTICLES else ""
