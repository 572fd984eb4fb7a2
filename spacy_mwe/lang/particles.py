"""Separable verbs: one dictionary word (`opbellen`) that a sentence may write in two parts."""

_PARTICLES = {
    "nl": """aan aaneen achter achteraan achterna achterom achterop achteruit af beet bekend bij
        bijeen binnen bloot boven buiten deel dicht door dwars gade gelijk goed heen in ineen kennis
        klaar kwijt langs leeg los mede mee mis na neer om omhoog omlaag omver onder onderuit op
        open over overeen plaats rond samen schoon stand stil stop tegemoet tegen tekort teleur
        terecht terug teweeg thuis toe tussen uit uiteen vast verder vol voor vooraf voorbij voorop
        voort vooruit vrij waar weder weer weg""",
    "de": """ab an auf aus auseinander bei bekannt bereit bevor da dabei dar davon dazu durch ein
        einher empor entgegen fern fest fort frei gegenüber heim her herab heran herauf heraus
        herbei herein herum herunter hervor hin hinauf hinaus hinein hinweg hinzu hoch los mit nach
        nahe nieder offen preis sicher statt teil um unter über überein vor voran voraus vorbei
        wahr weg weiter wieder zu zurecht zurück zusammen""",
    "af": "aan af by deur in mee na neer om onder oor op saam teen terug toe uit vas voor weg",
    "hu": """abba alá át be bele egybe együtt el ellen elő előre fel föl fenn hátra haza helyre
        hozzá ide keresztül ki körül közbe közre le létre meg mellé neki oda össze rá szembe szét
        tovább túl újra utána végbe végig végre vissza""",
}
PARTICLES = {lang: frozenset(words.split()) for lang, words in _PARTICLES.items()}
# By their first two letters, so that a verb is tried against few of them.
_LONGEST_FIRST = {
    lang: {w[:2]: sorted((p for p in words if p[:2] == w[:2]), key=len)[::-1] for w in words}
    for lang, words in PARTICLES.items()
}


def joins_particles(lang: str) -> bool:
    """Whether the language's dictionaries write particle and verb as one word."""
    return lang in PARTICLES


def joined_lemma(lemma: str, lang: str) -> str:
    """A lemma without the mark that some lemmatizers put after the particle (`af_leggen`)."""
    return lemma.replace("_", "").replace("+", "") or lemma if lang in PARTICLES else lemma


def bare_verb(form: str, lemma: str, lang: str) -> str:
    """The lemma without a particle that the word form lacks.

    Lemmatizers guess a particle from the verb alone, so `bel` may come back as `terugbellen`.
    """
    form, lemma = form.lower(), joined_lemma(lemma.lower(), lang)
    for particle in _LONGEST_FIRST.get(lang, {}).get(lemma[:2], ()):
        rest = lemma.removeprefix(particle)
        if rest != lemma and len(rest) >= 3 and _lacks(form, particle, rest):
            return rest
    return lemma


def _lacks(form: str, particle: str, rest: str) -> bool:
    # The participle `gevolgd` belongs to `volgen`, which only looks as if it starts with `vol`.
    stems = (form, form.removeprefix("ge"))
    if any(stem.startswith(particle) for stem in stems):
        return False
    # A strong verb changes its vowel but keeps its first letter, which shows where the verb starts.
    firsts = {stem[:1] for stem in stems}
    return particle[:1] not in firsts or rest[:1] in firsts


def particle_verb(form: str, lemma: str, particle: str, lang: str) -> str:
    """The dictionary form of a verb and its separate particle: `opbellen`, `give up`."""
    particle = particle.lower()
    # Treebanks mark the particle in the lemma (`bezig_houden`), whether or not it is a usual one.
    verb = bare_verb(form, lemma.lower().removeprefix(f"{particle}_"), lang)
    return particle + verb if lang in PARTICLES else f"{verb} {particle}"


def joined_noun(form: str, lemma: str) -> str:
    """A compound's lemma as it is spelt: `beleidsterrein` for `beleid_terrein`."""
    first, _, last = lemma.rpartition("_")
    if not first:
        return lemma
    cut = max(form.rfind(last[:3]), 0) or form.rfind(last[:2])
    return (form[:cut] if cut > 0 else first.replace("_", "")) + last
