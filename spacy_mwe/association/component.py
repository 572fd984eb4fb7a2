"""The `mwe_association` component."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch

from spacy_mwe.association import pairs
from spacy_mwe.association.annotation import forget_pairs
from spacy_mwe.association.pair_table import FACTORY, PairTable, embedded_state, embedded_table
from spacy_mwe.association.scoring import missing_layer, score_pairs
from spacy_mwe.component import Component
from spacy_mwe.doc import records
from spacy_mwe.doc.association import SPANS_KEY, PairScores, write_pairs
from spacy_mwe.errors import InputError

if TYPE_CHECKING:
    from spacy_mwe.association.counts import Counts


@Language.factory(
    FACTORY,
    default_config={"always_store": False},
    assigns=["doc.spans", "doc._.associations"],
    requires=["token.head", "token.dep", "token.pos", "token.lemma"],
)
def make_association(nlp: Language, name: str, always_store: bool) -> "AssociationScorer":
    return AssociationScorer(name, nlp.lang or "", always_store)


class AssociationScorer(Component):
    """Finds a Doc's verb-noun pairs, scores them from the counts that it carries, and stores them.

    With the embedded counts it does nothing, unless `always_store` is set, because
    `Doc._.associations` can work those scores out when they are read.
    """

    def __init__(self, name: str, lang: str, always_store: bool = False) -> None:
        super().__init__(name)
        self.lang, self.always_store = lang, always_store
        self._table: PairTable | None = None
        self._packed: dict[str, Any] | None = None  # A saved table, until it is first used.
        self._is_embedded = False

    @property
    def table(self) -> PairTable:
        if self._table is None:
            packed = self._packed
            self._table = PairTable.from_dict(packed) if packed else embedded_table(self.lang)
            self._packed = None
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
        from spacy_mwe.association.weights import load_weights

        loaded = counts if isinstance(counts, Counts) else Counts.load(counts)
        if found := loaded.language_other_than(self.lang):
            raise InputError(
                f"the counts are of text in {found}, but the pipeline is for '{self.lang}'; "
                "name a pipeline for that language as the model, or give other --counts",
                None if isinstance(counts, Counts) else counts,
            )
        fitted = load_weights(weights) if weights else None
        self._table = PairTable.from_counts(loaded, min_count, max_pairs, fitted)
        self._packed, self._is_embedded = None, False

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
        if self._is_embedded and not self.always_store:
            for doc in docs:
                forget_pairs(doc)
                doc.spans.data.pop(SPANS_KEY, None)  # An earlier pipeline's would hide ours.
            # Only Docs that were searched for MWEs are scored on demand.
            docs = [doc for doc in docs if records.SPANS_KEY not in doc.spans]
        if not docs:
            return
        for doc in docs:
            if missing := missing_layer(doc, self.table.forms):
                raise InputError(f"{FACTORY} needs {missing} before it in the pipeline")
        for doc, found in zip(docs, score_pairs(docs, self.table, self.lang), strict=True):
            write_pairs(doc, found)

    def dump_state(self) -> dict[str, Any]:
        return {"table": self._packed if self._table is None else self._table.to_dict()}

    def load_state(self, state: dict[str, Any]) -> None:
        self._table, self._packed, self._is_embedded = None, state["table"], False

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return (self._is_embedded and embedded_state(self.lang)) or super().to_bytes()

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        # By content and not by path, so that a saved copy of an embedded pipeline is as fast.
        if data != embedded_state(self.lang):
            return super().from_bytes(data)
        self._table, self._packed, self._is_embedded = None, None, True
        return self
