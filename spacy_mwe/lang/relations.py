"""Dependency labels by meaning: Universal Dependencies, and spaCy's English and German schemes."""

PARTICLE = frozenset({"compound:prt", "prt", "svp", "PREVERB"})
OBJECT = frozenset({"obj", "dobj", "oa", "obj:lvc"})
ACTIVE_SUBJECT = frozenset({"nsubj", "sb"})
PASSIVE_SUBJECT = frozenset({"nsubj:pass", "nsubjpass"})
PASSIVE_AUXILIARY = frozenset({"aux:pass", "auxpass"})
CONJUNCT = frozenset({"conj", "cj"})
RELATIVE_CLAUSE = frozenset({"acl:relcl", "relcl", "rc"})
# In UD a preposition hangs from its noun; in the other schemes the noun hangs from it.
CASE_MARKER = frozenset({"case"})
PREPOSITION_OBJECT = frozenset({"pobj", "pcomp", "nk"})
