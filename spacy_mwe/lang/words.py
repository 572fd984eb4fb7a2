"""Function words that dictionaries write in a special way. Other languages work without them."""

# The reflexive pronoun of a dictionary entry, and the forms that it stands for.
REFLEXIVES = {
    lang: (words.split()[0], frozenset(words.split()))
    for lang, words in {
        "en": "oneself myself yourself himself herself itself ourselves yourselves themselves",
        "nl": "zich me mij je u ons zichzelf mezelf jezelf",
        "de": "sich mich dich mir dir uns euch",
        "sv": "sig mig dig oss er",
        "fr": "se s' me m' te t' nous vous toi",
        "es": "se me te nos os",
        "pt": "se me te nos vos",
        "it": "si mi ti ci vi se me te ce ve s'",
    }.items()
}
# The same for possessives, as in `pull someone's leg`.
POSSESSIVES = {
    "en": ("one's", frozenset({"one's", "my", "your", "his", "her", "its", "our", "their"})),
    "nl": ("zijn", frozenset({"zijn", "z'n", "mijn", "m'n", "jouw", "uw", "haar", "onze", "hun"})),
}
# Words that only hold a place in an entry, for an object or an owner.
PLACEHOLDERS = {
    lang: frozenset(words.split())
    for lang, words in {
        "en": """someone somebody something sb sth sb. sth. s.o. someone's somebody's something's
            one's sb's sth's""",
        "nl": "iemand iemands iets iem. ergens",
        "de": "jemand jemanden jemandem jemandes etwas jdn. jdm. jds. jmdn. jmdm. etw.",
        "sv": "någon något någons ngn ngt",
        "fr": "quelqu'un qqn qqch qn qch",
        "es": "alguien algo",
        "pt": "alguém algo",
        "it": "qualcuno qualcosa",
    }.items()
}
OWNERS = frozenset(word for word in PLACEHOLDERS["en"] if word.endswith("'s")) | {
    "iemands",
    "jemandes",
    "jds.",
    "någons",
}
# An entry's indefinite article may be absent from the text: `make a decision`, `made decisions`.
INDEFINITE_ARTICLES = {
    lang: frozenset(words.split())
    for lang, words in {
        "en": "a an",
        "nl": "een 'n",
        "de": "ein eine einen einem einer",
        "sv": "en ett",
        "fr": "un une",
        "es": "un una",
        "pt": "um uma",
        "it": "un uno una un'",
    }.items()
}
INFINITIVE_MARKERS = {"en": "to", "sv": "att"}
# Languages whose dictionary forms end in the verb, and those that put the reflexive before it.
VERB_LAST = frozenset({"af", "de", "nl", "eu", "fa", "hi", "ja", "ko", "tr"})
REFLEXIVE_FIRST = frozenset({"af", "de", "fr", "nl", "ro"})
