"""The `mwe_separable_lemmas` component: `anrufen` as the lemma of `ruft` in "ruft ... an"."""

from spacy.attrs import DEP
from spacy.language import Language
from spacy.symbols import VERB
from spacy.tokens import Doc

from spacy_mwe.doc.records import Record, read_records
from spacy_mwe.lang import Profile, profile
from spacy_mwe.lang.inflection import may_be_infinitive
from spacy_mwe.lang.particles import particle_verb


@Language.component("mwe_separable_lemmas", assigns=["token.lemma"], requires=["token.dep"])
def join_separable_lemmas(doc: Doc) -> Doc:
    """Give a separable verb one lemma, whether it is joined or stands apart from its particle.

    A lemmatizer reads one word at a time, so this has to wait for the tree and the MWEs.
    """
    language, lemmas = profile(doc.lang_), {}
    is_particle = doc.to_array(DEP) == doc.vocab.strings["compound:prt"]
    for particle in map(doc.__getitem__, is_particle.nonzero()[0].tolist()):
        if (verb := particle.head).pos == VERB and particle.lower_ in language.particles:
            lemmas[verb.i] = particle_verb(verb.text, verb.lemma_, particle.text, language.code)
    # The lexicon also knows rarer particles, and is right where the parser or lemmatizer is not.
    for record in read_records(doc):
        if doc[record.head].pos == VERB and (cited := _cited_verb(doc, record, language)):
            lemmas[record.head] = cited
    for i, lemma in lemmas.items():
        doc[i].lemma_ = lemma
    return doc


def _cited_verb(doc: Doc, record: Record, language: Profile) -> str | None:
    """The verb of the MWE's headword, if it is separable or the tree may wrongly say so."""
    cited = record.lemma.split()
    if record.category.startswith("VPC") and len(cited) == 1:
        return record.lemma
    verbs = [word for word in cited if word.islower() and may_be_infinitive(word, language)]
    if record.category == "IAV" and len(verbs) == 1:
        return verbs[0]
    # A member that the headword does not have as a word has been joined to its verb.
    members = {doc[i].lower_ for i in record.indices if i != record.head}
    joined = tuple(members.difference(cited, language.reflexives))
    return next((verb for verb in verbs if verb.startswith(joined)), None)
