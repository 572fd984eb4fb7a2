"""The `mwe_separable_lemmas` component: `anrufen` as the lemma of `ruft` in "ruft ... an"."""

from spacy.attrs import DEP
from spacy.language import Language
from spacy.symbols import VERB
from spacy.tokens import Doc

from spacy_mwe.doc.categories import is_verbal
from spacy_mwe.doc.records import read_records
from spacy_mwe.lang import profile
from spacy_mwe.lang.inflection import may_be_infinitive
from spacy_mwe.lang.particles import particle_verb


@Language.component("mwe_separable_lemmas", assigns=["token.lemma"], requires=["token.dep"])
def join_separable_lemmas(doc: Doc) -> Doc:
    """Give a verb that stands apart from its particle the lemma that it has when they are joined.

    A lemmatizer reads one word at a time, so this has to wait for the tree and the MWEs.
    """
    lang, lemmas = doc.lang_, {}
    is_particle = doc.to_array(DEP) == doc.vocab.strings["compound:prt"]
    for particle in map(doc.__getitem__, is_particle.nonzero()[0].tolist()):
        if (verb := particle.head).pos == VERB and particle.lower_ in profile(lang).particles:
            lemmas[verb.i] = particle_verb(verb.text, verb.lemma_, particle.text, lang)
    # The lexicon also knows rarer particles, and is right where the parser or lemmatizer is not.
    for record in read_records(doc):
        if len(record.indices) > 1 and is_verbal(record.category) and doc[record.head].pos == VERB:
            cited = record.lemma.split()
            apart = {doc[i].lower_ for i in record.indices if i != record.head}.difference(cited)
            starts = tuple(apart - profile(lang).reflexives)
            joined = (word for word in cited if word.islower() and word.startswith(starts))
            lemmas.update((record.head, w) for w in joined if may_be_infinitive(w, profile(lang)))
    for i, lemma in lemmas.items():
        doc[i].lemma_ = lemma
    return doc
