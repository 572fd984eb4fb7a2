"""Putting a word's annotation in a recipe's conventions, so that its treebanks agree."""

from spacy_mwe.corpus.sentence import Word
from spacy_mwe.lang.particles import joined_noun, joins_particles
from spacy_mwe.training.recipe import Conventions


def restate(word: Word, conventions: Conventions, lang: str) -> None:
    if (names := conventions.features) is not None:
        word.feats = "|".join(f for f in word.feats.split("|") if f.partition("=")[0] in names)
    if conventions.universal_tags:
        word.xpos = word.upos
    if conventions.spelt_lemmas:
        word.lemma = _spelt_lemma(word, lang)
    word.deprel = conventions.relations.get(word.deprel, word.deprel)


def _spelt_lemma(word: Word, lang: str) -> str:
    """A lemma without the marks of Dutch treebanks: `schoothond` for `schoot_hond`.

    A verb that stands apart from its particle (`viel`, of `samen_vallen`) gets its own lemma,
    since its letters alone cannot tell the particle.
    """
    first, _, last = word.lemma.rpartition("_")
    if not (first and last and joins_particles(lang)):
        return word.lemma
    if word.upos != "VERB":
        return joined_noun(word.form.lower(), word.lemma.lower())
    particle = first.replace("_", "")
    return particle + last if word.form.lower().startswith(particle) else last
