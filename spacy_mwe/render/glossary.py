"""PARSEME's categories in plain words. For display only: categories themselves come from data."""

_MEANINGS = {
    "VID": "verbal idiom: the whole means something other than its words (spill the beans)",
    "LVC": "light verb: the noun carries the meaning (take a walk)",
    "LVC.full": "light verb: the noun carries the meaning, and the verb adds little (take a walk)",
    "LVC.cause": "causing light verb: the subject brings about the noun (give a headache)",
    "VPC": "phrasal or separable verb: a verb and a particle (give up)",
    "VPC.full": "phrasal or separable verb with a meaning of its own (give up)",
    "VPC.semi": "phrasal or separable verb in which the verb keeps its meaning (come back)",
    "IRV": "verb with a reflexive pronoun that changes its meaning or is required (help oneself)",
    "IAV": "verb with the preposition that belongs to it (depend on)",
    "MVC": "two verbs that act as one (let go)",
    "LS.ICV": "verb with a fixed clitic pronoun (Italian: farcela)",
    "OTH": "another kind of verbal expression",
    "NID": "established compound, or idiom used as a noun (ice cream, point of view)",
    "AdjID": "fixed phrase that describes something, like an adjective (brand new)",
    "AdvID": "fixed phrase that says how, when or how much, like an adverb (at least)",
    "AdpID": "several words that act as one preposition (in spite of)",
    "ConjID": "several words that join clauses, like a conjunction (even though)",
    "DetID": "fixed phrase before a noun that says how many or which (a lot of)",
    "PronID": "several words that act as one pronoun (each other)",
    "IntjID": "exclamation, set formula or proverb (good luck, never mind)",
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


def usual_name(category: str) -> str:
    return _SAME.get(category, category)


def explain(category: str) -> str:
    """What a category means; empty if it is not one of PARSEME's."""
    prefix, _, rest = category.partition(".")
    if prefix in _DERIVED and explain(rest):
        return _DERIVED[prefix] + explain(rest)
    return _MEANINGS.get(usual_name(category), "")
