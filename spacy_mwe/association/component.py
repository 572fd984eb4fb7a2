"""The `mwe_association` component."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from spacy.attrs import DEP, HEAD, LEMMA, ORTH, POS
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example
from spacy.util import minibatch

from spacy_mwe.association import pairs
from spacy_mwe.association.annotation import SPANS_KEY, PairScores, pair_spans, write_note
from spacy_mwe.association.pair_table import PairTable
from spacy_mwe.association.tree import Tree, class_of, role_of
from spacy_mwe.component import Component
from spacy_mwe.doc.spans import store_spans
from spacy_mwe.errors import InputError
from spacy_mwe.pipelines import EMBEDDED_PATH

if TYPE_CHECKING:
    from spacy_mwe.association.counts import Counts

FACTORY = "mwe_association"
_ATTRIBUTES = [HEAD, DEP, POS, ORTH, LEMMA]
_cached_note = lru_cache(maxsize=50_000)(write_note)


@Language.factory(
    FACTORY,
    assigns=["doc.spans", "doc._.associations"],
    requires=["token.head", "token.dep", "token.pos", "token.lemma"],
)
def make_association(nlp: Language, name: str) -> "AssociationScorer":
    return AssociationScorer(name, nlp.lang or "")


class AssociationScorer(Component):
    """Finds a Doc's verb-noun pairs, and scores them from the counts that it carries."""

    def __init__(self, name: str, lang: str) -> None:
        super().__init__(name)
        self.lang = lang
        self._table: PairTable | None = None

    @property
    def table(self) -> PairTable:
        embedded = EMBEDDED_PATH / FACTORY
        if self._table is None and self.lang == "en" and embedded.is_dir():
            self.from_disk(embedded)
        if self._table is None:
            raise InputError(
                f"component '{self.name}' has no counts; make them with `spacy-mwe count`, "
                f"then call nlp.get_pipe('{self.name}').load_counts(path)"
            )
        return self._table

    def load_counts(
        self,
        counts: "str | Path | Counts",
        *,
        min_count: int = 1,
        max_pairs: int | None = None,
        weights: str | Path | None = None,
    ) -> None:
        """Take in saved counts. A pair that `min_count` or `max_pairs` prunes becomes unseen."""
        from spacy_mwe.association.counts import Counts
        from spacy_mwe.association.ranking import load_weights

        loaded = counts if isinstance(counts, Counts) else Counts.load(counts)
        fitted = load_weights(weights) if weights else None
        self._table = PairTable.from_counts(loaded, min_count, max_pairs, fitted)

    def initialize(  # type: ignore[override]
        self,
        get_examples: Callable[[], Iterable[Example]] | None = None,
        *,
        nlp: Language | None = None,
        counts: str | Path | None = None,
        min_count: int = 1,
        max_pairs: int | None = None,
    ) -> None:
        """`load_counts`, with the settings of `[initialize.components.mwe_association]`."""
        if counts is not None:
            self.load_counts(counts, min_count=min_count, max_pairs=max_pairs)

    def look_up(self, verb: str, noun: str, relation: str = pairs.OBJECT_RELATION) -> PairScores:
        """The scores of two lemmas. A particle verb is spelt as in `discover`: `give up`."""
        return self.table.look_up(verb.lower(), relation, noun.lower())

    def __call__(self, doc: Doc) -> Doc:
        self._annotate([doc])
        return doc

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            try:
                self._annotate(docs)
                yield from docs
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)

    def _annotate(self, docs: list[Doc]) -> None:
        table, tree = self.table, _tree(docs, self.table.forms)
        found = pairs.find_pairs(tree, table.prepositions)
        spans: list[list[Span]] = [[] for _ in docs]
        starts = np.cumsum([0, *map(len, docs)])
        owners = starts.searchsorted(found.verb, side="right") - 1
        verbs, nouns = found.verb - starts[owners], found.noun - starts[owners]
        places = zip(owners.tolist(), verbs.tolist(), nouns.tolist(), strict=True)
        for (owner, verb, noun), key in sorted(zip(places, self._names(tree, found), strict=True)):
            note = _cached_note(table.look_up(*key))
            spans[owner] += pair_spans(docs[owner], verb, noun, key[1], note)
        for doc, own in zip(docs, spans, strict=True):
            store_spans(doc, SPANS_KEY, own)

    def _names(self, tree: Tree, found: pairs.Pairs) -> Iterator[tuple[str, str, str]]:
        if not len(found.verb):
            return
        particles = pairs.find_particles(tree)[found.verb]
        words = np.array([*found, particles]).T
        forms, lemmas = tree.forms(words.ravel()), tree.lemmas(words.ravel())
        for number, (_, _, preposition, particle) in enumerate(words.tolist()):
            v, n, p, q = range(4 * number, 4 * number + 4)
            yield (
                pairs.verb_name(self.lang, forms[v], lemmas[v], forms[q] if particle >= 0 else ""),
                pairs.relation_name(forms[p], lemmas[p])
                if preposition >= 0
                else pairs.OBJECT_RELATION,
                pairs.noun_name(self.lang, forms[n], lemmas[n]),
            )

    def dump_state(self) -> dict[str, Any]:
        return {"table": None if self._table is None else self._table.to_dict()}

    def load_state(self, state: dict[str, Any]) -> None:
        self._table = None if state["table"] is None else PairTable.from_dict(state["table"])


def _tree(docs: list[Doc], by_form: bool) -> Tree:
    """One tree for all the Docs, so that short ones share NumPy's overhead."""
    head, dep, pos, form, lemma = np.concatenate([doc.to_array(_ATTRIBUTES) for doc in docs]).T
    lemma = form if by_form else lemma
    for layer, name in ((dep, "a parser"), (pos, "part-of-speech tags"), (lemma, "a lemmatizer")):
        if len(layer) and not layer.any():
            raise InputError(f"{FACTORY} needs {name} before it in the pipeline")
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
