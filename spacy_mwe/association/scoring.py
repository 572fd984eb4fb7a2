"""Finding the verb-noun pairs of parsed Docs, and looking them up in a table."""

from collections.abc import Callable, Iterator

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, ORTH, POS
from spacy.tokens import Doc

from spacy_mwe.association import pairs
from spacy_mwe.association.pair_table import PairTable
from spacy_mwe.association.tree import Tree, class_of, role_of
from spacy_mwe.doc.association import PairRecord

_ATTRIBUTES = [HEAD, DEP, POS, ORTH, LEMMA]
_LAYERS = {"DEP": "a parser", "POS": "part-of-speech tags", "LEMMA": "a lemmatizer"}


def missing_layer(doc: Doc, by_form: bool) -> str | None:
    """What the pipeline lacked, if the Doc's pairs cannot be found."""
    needed = (layer for layer in _LAYERS if not (by_form and layer == "LEMMA"))
    return next((_LAYERS[layer] for layer in needed if not doc.has_annotation(layer)), None)


def score_pairs(docs: list[Doc], table: PairTable, lang: str) -> list[list[PairRecord]]:
    """Each Doc's pairs, in the order of their verbs."""
    tree = _tree(docs, table.forms)
    found = pairs.find_pairs(tree, table.prepositions)
    starts = np.cumsum([0, *map(len, docs)])
    owners = starts.searchsorted(found.verb, side="right") - 1
    verbs, nouns = found.verb - starts[owners], found.noun - starts[owners]
    places = zip(owners.tolist(), verbs.tolist(), nouns.tolist(), strict=True)
    scored: list[list[PairRecord]] = [[] for _ in docs]
    for (owner, verb, noun), key in sorted(zip(places, _names(tree, found, lang), strict=True)):
        scores = table.look_up(*key)
        scored[owner].append(PairRecord(verb, noun, key[1], scores.score, scores.frequencies))
    return scored


def _names(tree: Tree, found: pairs.Pairs, lang: str) -> Iterator[tuple[str, str, str]]:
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
            pairs.relation_name(forms[p], lemmas[p]) if preposition >= 0 else pairs.OBJECT_RELATION,
            pairs.noun_name(lang, forms[n], lemmas[n]),
        )


def _tree(docs: list[Doc], by_form: bool) -> Tree:
    """One tree for all the Docs, so that short ones share NumPy's overhead."""
    head, dep, pos, form, lemma = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs]).T
    lemma = form if by_form else lemma
    strings = docs[0].vocab.strings

    def encode(column: np.ndarray, code_of: Callable[[str], int]) -> np.ndarray:
        keys = column.tolist()
        codes = {key: code_of(strings[key]) for key in set(keys)}
        return np.fromiter(map(codes.__getitem__, keys), np.int8, len(keys))

    return Tree(
        np.arange(len(head)) + head.astype(np.int64),
        encode(dep, role_of),
        encode(pos, class_of),
        forms=lambda rows: [strings[key] for key in form[rows].tolist()],
        lemmas=lambda rows: [strings[key] for key in lemma[rows].tolist()],
    )
