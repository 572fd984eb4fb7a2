"""How a dictionary prints a reflexive verb whose entry has only the bare infinitive."""

import re

# A pattern for a headword that is reflexive already, and the substitutions that make one so. The
# first that applies is used.
_RULES = {
    "de": (r"\bsich\b", [(r"^", "sich ")]),
    "en": (r"\boneself\b", [(r"^\S+", r"\g<0> oneself")]),
    "es": (r"^\S+rse(l[aeo]s?)?\b", [(r"^\S+r\b", r"\g<0>se")]),
    "fr": (r"^(se |s['’])", [(r"^(?=[aâeéèêhiîoôuy])", "s'"), (r"^", "se ")]),
    "it": (r"^\S+rs(i|ela|ene)\b", [(r"^(\S+?)rr?e\b", r"\1rsi")]),
    "nl": (r"\bzich\b", [(r"^", "zich ")]),
    "pt": (r"^\S+-se\b", [(r"^\S+", r"\g<0>-se")]),
    "sv": (r"\bsig\b", [(r"^\S+", r"\g<0> sig")]),
}


def reflexive_headword(verb: str, lang: str) -> str | None:
    """`sich freuen` for `freuen`, `darse cuenta` for `dar cuenta`; None if we cannot spell it."""
    if lang not in _RULES:
        return None
    already, substitutions = _RULES[lang]
    if re.search(already, verb):
        return verb
    for pattern, replacement in substitutions:
        if re.search(pattern, verb):
            return re.sub(pattern, replacement, verb, count=1)
    return None
