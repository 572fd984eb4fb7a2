"""PARSEME's categories in plain words. For display only: categories themselves come from data."""

_MEANINGS = {
    "VID": "verbal idiom: the whole means something other than its words (spill the beans)",
    "LVC": "light verb: the noun carries the meaning (take a walk)",
    "LVC.full": "light verb: the noun carries the meaning, and the verb adds little (take a walk)",
    "LVC.cause": "causing light verb: the subject brings about the noun (give a headache)",
    "VPC": "verb and particle (give up)",
    "VPC.full": "verb and particle, with a meaning of their own (give up)",
    "VPC.semi": "verb and particle, where the verb keeps its meaning (eat up)",
    "IRV": "verb with a reflexive pronoun that changes its meaning or is required (help oneself)",
    "IAV": "verb with a preposition that it requires (rely on)",
    "MVC": "two verbs that act as one (make do)",
    "LS.ICV": "verb with a fixed clitic pronoun (Italian: farcela)",
    "OTH": "another kind of verbal expression",
    "NID": "idiom used as a noun (hot dog)",
    "PronID": "idiom used as a pronoun (each other)",
    "AdjID": "idiom used as an adjective (well off)",
    "AdvID": "idiom used as an adverb (by and large)",
    "AdpID": "idiom used as a preposition (in front of)",
    "ConjID": "idiom used as a conjunction (as well as)",
    "DetID": "idiom used as a determiner (a few)",
    "IntjID": "idiom used as an exclamation (good grief)",
    "MWE": "an expression from your own list",
}
# Other editions' names for the same things.
_SAME = {
    "ID": "VID",
    "IReflV": "IRV",
    "IVPC": "VPC",
    "IVPC.full": "VPC.full",
    "IVPC.semi": "VPC.semi",
}
_DERIVED = {"NV": "noun made from a ", "AV": "adjective or adverb made from a "}


def explain(category: str) -> str:
    """What a category means; empty if it is not one of PARSEME's."""
    prefix, _, rest = category.partition(".")
    if prefix in _DERIVED and explain(rest):
        return _DERIVED[prefix] + explain(rest)
    return _MEANINGS.get(_SAME.get(category, category), "")
