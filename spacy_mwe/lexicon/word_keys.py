"""The keys that a word of the text can stand for."""

from spacy_mwe.lang import Profile
from spacy_mwe.lang.contractions import contracted_words, split_clitics
from spacy_mwe.lang.particles import bare_verb
from spacy_mwe.lexicon.index import Index


def lemma_keys(form: str, lemma: str, language: Profile) -> set[str]:
    """Its form and lemma, a contraction's lemmas (`quedar se`), and a pronoun's citation form."""
    if language.particles:
        lemma = bare_verb(form, lemma, language.code)
    keys = {form, lemma}
    if " " in lemma:
        keys.update(lemma.split(" "))
    if form in language.reflexives or (" " in lemma and form.endswith(tuple(language.reflexives))):
        keys.add(language.reflexive)
    if form in language.possessives:
        keys.add(language.possessive)
    keys.discard("")
    return keys


def spellings(form: str, language: Profile) -> set[str]:
    """The keys of a word that does not inflect: itself, and the words that it contracts."""
    # Tokenizers take `hand.` at the end of a Dutch sentence for an abbreviation.
    # They also leave a dash of dialogue on its word: `-Puesto`.
    return {
        form,
        form.removesuffix(".").removeprefix("-") or form,
        *contracted_words(form, language),
    }


def indexed_keys(form: str, index: Index) -> set[str]:
    """The keys that the spelling alone shows, with no lemmatizer."""
    language, forms = index.language, index.forms
    keys = spellings(form, language)
    if form in language.other_possessives:
        keys |= language.entry_possessives or {language.possessive}
    for word in tuple(keys):
        keys.update(forms.get(word, ()))
        if word in language.reflexives:
            keys.add(language.reflexive)
    for verb, clitics in split_clitics(form, language) if language.clitics else ():
        if verb in forms or verb in index.keys:
            keys.update([verb, *forms.get(verb, ()), *clitics])
            if not language.reflexives.isdisjoint(clitics):
                keys.add(language.reflexive)
    keys.discard("")
    return keys


def holds_several(form: str, lemma: str, language: Profile) -> bool:
    """Whether one token may stand for several members, as `del` and `darse` do."""
    return (
        " " in lemma
        or " " in language.contractions.get(form, "")
        or form.endswith(tuple(language.clitics))
    )
