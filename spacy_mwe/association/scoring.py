"""Finding the verb-noun pairs of parsed Docs, and looking them up in a table."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from spacy.tokens import Doc

from spacy_mwe.association import pairs
from spacy_mwe.association.pair_table import PairTable
from spacy_mwe.doc.association import PairRecord
from spacy_mwe.doc.parse import Parse
from spacy_mwe.doc.tree import Tree

_LAYERS = {"DEP": "a parser", "POS": "part-of-speech tags", "LEMMA": "a lemmatizer"}


def missing_layer(doc: Doc, by_form: bool) -> str | None:
    """What the pipeline lacked, if the Doc's pairs cannot be found."""
    needed = (layer for layer in _LAYERS if not (by_form and layer == "LEMMA"))
    return next((_LAYERS[layer] for layer in needed if not doc.has_annotation(layer)), None)


def score_pairs(docs: list[Doc], table: PairTable, lang: str) -> list[list[PairRecord]]:
    """Each Doc's pairs, in the order of their verbs."""
    parse = Parse(docs)
    tree = parse.tree
    if table.forms:
        tree = replace(tree, lemmas=tree.forms)
    found = pairs.find_pairs(tree, table.prepositions)
    places = map(parse.locate, zip(found.verb.tolist(), found.noun.tolist(), strict=True))
    scored: list[list[PairRecord]] = [[] for _ in docs]
    for (owner, (verb, noun)), key in sorted(
        zip(places, _names(tree, found, table, lang), strict=True)
    ):
        scores = table.look_up(*key)
        scored[owner].append(PairRecord(verb, noun, key[1], scores.score, scores.frequencies))
    return scored


def _names(
    tree: Tree, found: pairs.Pairs, table: PairTable, lang: str
) -> Iterator[tuple[str, str, str]]:
    """Each pair's verb, relation and noun, spelt as in the counts."""
    if not len(found.verb):
        return
    particles = pairs.find_particles(tree)[found.verb]
    words = np.array([*found, particles]).T
    forms, lemmas = tree.forms(words.ravel()), tree.lemmas(words.ravel())
    for number, (_, _, preposition, particle) in enumerate(words.tolist()):
        v, n, p, q = range(4 * number, 4 * number + 4)
        yield (
            pairs.verb_name(lang, forms[v], lemmas[v], forms[q] if particle >= 0 else ""),
            _relation(forms[p], lemmas[p], table, lang)
            if preposition >= 0
            else pairs.OBJECT_RELATION,
            pairs.noun_name(lang, forms[n], lemmas[n]),
        )


def _relation(form: str, lemma: str, table: PairTable, lang: str) -> str:
    """`prep:zu` for `zur`, unless the table keeps contractions apart, as one of word forms does."""
    apart = pairs.PREPOSITION_PREFIX + pairs.preposition_name("", form, lemma)
    if table.forms or table.has_word(apart):
        return apart
    return pairs.PREPOSITION_PREFIX + pairs.preposition_name(lang, form, lemma)
