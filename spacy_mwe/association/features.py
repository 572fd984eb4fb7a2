"""The kinds of evidence, and which of them rank each group of relations."""

# Signs that a pair is an expression. For each, higher is more so.
PAIR_EVIDENCE = {
    "frequent": "log count",
    "attracted": "the words meet more often than by chance",
    "close": "verb and noun stand close together",
    "fixed_order": "they keep one order",
    "active": "the pair resists the passive",
    "unmodified": "the noun takes no modifier",
    "fixed_number": "the noun keeps one form",
    "odd_number": "that form is not its usual one",
    "fixed_determiner": "the noun keeps one determiner",
    "odd_determiner": "that determiner is not its usual one",
    "fixed_noun": "similar nouns do not take its place",
    "fixed_verb": "similar verbs do not take its place",
    "inflecting_verb": "the verb varies, unlike in boilerplate",
    "pronominal": "the preposition often has a pronoun, or no noun",
    "odd_context_verb": "its sentences are about other things than the verb's",
    "odd_context_noun": "its sentences are about other things than the noun's",
    "verb_needs_it": "much of the verb's use is in this pair",
    "noun_needs_it": "much of the noun's use is in this pair",
    "singular": "the noun has its dictionary form",
    "bare": "the noun has no determiner",
    "dispersed": "it occurs in many parts of the corpus",
    "free_standing": "many different words come before it",
    "varied_gap": "the distance between its words varies",
    "side_by_side": "the words are also neighbours where the parser saw no pair",
    "opens_phrase": "it follows a function word",
    "ends_phrase": "punctuation follows it",
}
# What its words do in the whole corpus, which says much where the pair itself is rare.
WORD_EVIDENCE = {
    "active_noun": "the noun is seldom passive with any verb",
    "specific_noun": "the noun does not pair with everything",
    "idiomatic_noun": "the noun often has an odd determiner",
    "transitive_verb": "the verb mostly has an object",
    "choosy_verb": "the verb repeats its objects",
    "plain_objects": "its objects take no phrase or clause",
    "short_words": "the words are short, everyday ones",
    "general_verb": "the verb belongs to no one topic",
    "general_noun": "the noun belongs to no one topic",
    "general_pair": "the pair belongs to no one topic",
    "formal_verb": "the verb stands in long sentences",
    "formal_noun": "the noun stands in long sentences",
    "attractive_verb": "the verb's other pairs attract each other",
    "attractive_noun": "the noun's other pairs attract each other",
    "shifting_noun": "the noun's form depends on its partner",
    "figurative_noun": "the noun takes its partners out of their usual topics",
    "bare_noun": "the noun often has no determiner",
    "final_noun": "the noun often ends a phrase",
    "classified_noun": "the noun often follows a content word",
    "hyphenated_noun": "the noun is often joined by a hyphen",
    "sole_modifier": "the modifier seldom stands beside an adjective",
    "long_modifier": "the modifier is a long word",
    "rare_modifier": "the modifier is a rare word",
}
FEATURES = [*PAIR_EVIDENCE, *WORD_EVIDENCE]
# What each group of relations is ranked by.
_ALWAYS = "frequent attracted close inflecting_verb choosy_verb short_words"
_OWN = {
    "verb-noun": """fixed_order active unmodified fixed_number odd_number fixed_determiner
        odd_determiner fixed_noun fixed_verb odd_context_verb odd_context_noun active_noun
        specific_noun idiomatic_noun transitive_verb plain_objects general_verb general_noun
        singular bare dispersed free_standing varied_gap ends_phrase formal_verb formal_noun
        attractive_noun shifting_noun""",
    "verb-prep": """odd_number pronominal verb_needs_it odd_context_verb idiomatic_noun
        transitive_verb""",
    "particle": "verb_needs_it odd_context_verb",
    "nominal": """fixed_order unmodified fixed_noun fixed_verb verb_needs_it noun_needs_it
        odd_context_verb odd_context_noun specific_noun plain_objects general_verb general_noun
        general_pair singular dispersed free_standing side_by_side opens_phrase attractive_verb
        attractive_noun shifting_noun figurative_noun bare_noun final_noun classified_noun
        hyphenated_noun sole_modifier long_modifier rare_modifier""",
    "fixed": """unmodified fixed_noun fixed_verb verb_needs_it noun_needs_it odd_context_noun
        specific_noun idiomatic_noun general_verb general_noun""",
}
EVIDENCE_OF = {
    group: [name for name in FEATURES if name in f"{_ALWAYS} {own}".split()]
    for group, own in _OWN.items()
}
