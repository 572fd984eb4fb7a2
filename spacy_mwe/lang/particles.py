"""Separable verbs: one dictionary word (`opbellen`) that a sentence may write in two parts."""

from spacy_mwe.lang.language import Profile, profile

_SHORTEST_VERB = 4


def joins_particles(lang: str) -> bool:
    """Whether the language's dictionaries write particle and verb as one word."""
    return bool(profile(lang).particles)


def split_joined(form: str, language: Profile) -> tuple[str, str, str] | None:
    """`an`, `ge` and `rufen` for `angerufen`; None if the form starts with no particle."""
    for particle in language.particles_by_start.get(form[:2], ()):
        if form.startswith(particle) and len(rest := form[len(particle) :]) >= _SHORTEST_VERB:
            infixes = filter(None, (language.participle_prefix, language.infinitive_infix))
            infix = next((i for i in infixes if rest.startswith(i) and len(rest) > len(i) + 3), "")
            return particle, infix, rest.removeprefix(infix)
    return None


def joined_lemma(lemma: str, lang: str) -> str:
    """A lemma without the mark that some lemmatizers put after the particle (`af_leggen`)."""
    return lemma.replace("_", "").replace("+", "") or lemma if joins_particles(lang) else lemma


def bare_verb(form: str, lemma: str, lang: str) -> str:
    """The lemma without a particle that the word form lacks.

    Lemmatizers guess a particle from the verb alone, so `bel` may come back as `terugbellen`.
    """
    form, lemma = form.lower(), joined_lemma(lemma.lower(), lang)
    for particle in profile(lang).particles_by_start.get(lemma[:2], ()):
        rest = lemma.removeprefix(particle)
        if rest != lemma and len(rest) >= 3 and _lacks(form, particle, rest, lang):
            return rest
    return lemma


def _lacks(form: str, particle: str, rest: str, lang: str) -> bool:
    # The participle `gevolgd` belongs to `volgen`, which only looks as if it starts with `vol`.
    stems = (form, form.removeprefix(profile(lang).participle_prefix))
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
    return particle + verb if joins_particles(lang) else f"{verb} {particle}"


def joined_noun(form: str, lemma: str) -> str:
    """A compound's lemma as it is spelt: `beleidsterrein` for `beleid_terrein`."""
    first, _, last = lemma.rpartition("_")
    if not first:
        return lemma
    cut = max(form.rfind(last[:3]), 0) or form.rfind(last[:2])
    return (form[:cut] if cut > 0 else first.replace("_", "")) + last
