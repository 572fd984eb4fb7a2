"""The `mwe_ruler` component: a user's own list of expressions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.doc.records import NO_DATA, Record, read_records, write_records
from spacy_mwe.errors import InputError
from spacy_mwe.identify.batches import BatchComponent
from spacy_mwe.identify.clean_copy import clean_copy, moved
from spacy_mwe.lang.inflection import guess_infinitives
from spacy_mwe.lexicon.headwords import read_headwords
from spacy_mwe.lexicon.index import Index
from spacy_mwe.lexicon.lists import COLUMNS, read_entries
from spacy_mwe.lexicon.matcher import Match, Matcher
from spacy_mwe.lexicon.packed import PackedList
from spacy_mwe.lexicon.usage import fits, words_of
from spacy_mwe.lexicon.word_keys import indexed_keys, lemma_keys
from spacy_mwe.tables import has_header

DEFAULT_CATEGORY = "MWE"


class Ruler(BatchComponent):
    """Adds the listed expressions to `Doc._.mwes`, on any pipeline with a parser."""

    format_version = 2

    def __init__(
        self, nlp: Language, name: str, overwrite: bool = False, scorer: Callable | None = None
    ) -> None:
        super().__init__(name, scorer)
        self.nlp, self.overwrite = nlp, overwrite
        self._matcher: Matcher | None = None
        self.clear()

    def __len__(self) -> int:
        return self._size

    @cached_property
    def _rows(self) -> PackedList:
        """Matching has no use for them, so they stay packed until they are asked for."""
        return PackedList(self._packed_rows)

    @property
    def patterns(self) -> list[dict[str, Any]]:
        """The entries as they were added."""
        return list(self._rows)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted(self._index.categories))

    def annotate(self, docs: Sequence[Doc]) -> None:
        copies = [clean_copy(self.nlp, self.name, doc) for doc in docs]
        found = self._find(
            [copy[0] if copy else doc for copy, doc in zip(copies, docs, strict=True)]
        )
        for doc, copy, own in zip(docs, copies, found, strict=True):
            own = moved(own, copy[1]) if copy else own
            earlier = [] if self.overwrite else read_records(doc)
            write_records(doc, _other_expressions(earlier, own) + own)

    def _find(self, docs: Sequence[Doc]) -> list[list[Record]]:
        parse = Parse(docs)
        parse.require_parse(self.name)
        if self._matcher is None:
            self._matcher = Matcher(self._index, partial(_keys_of, self._index))
        found: dict[Words, Match] = {}
        for match in self._matcher(parse):
            use = words_of(parse, match)
            if fits(parse, match, use):
                words = tuple(sorted(use.words + use.articles))
                # Of two entries on the same words, the one that was added first wins.
                if words not in found or match.number < found[words].number:
                    found[words] = match
        records: list[list[Record]] = [[] for _ in docs]
        for words in _longest(found):
            entry = found[words].entry
            fields = entry.category, entry.lemma, 1.0, entry.id
            number, record = parse.record(words, *fields, entry.data or NO_DATA)
            records[number].append(record)
        return records

    def add_patterns(self, patterns: Iterable[str | Mapping[str, Any]]) -> None:
        """Add strings, or dicts with `pattern` and optionally `category`, `id` and `pos`."""
        if isinstance(patterns, str | Mapping):
            raise InputError("add_patterns takes a list of entries, not a single one")
        self._add(enumerate(patterns, 1), None)

    def load_patterns(self, path: str | Path) -> None:
        """Add the entries of a list, a table or a dictionary."""
        before, path = len(self), Path(path)
        self._add(read_entries(path, self._index.language.code), path)
        if len(self) == before and not has_header(path, COLUMNS):
            raise InputError("has no expressions", path)

    def clear(self) -> None:
        """Remove all entries."""
        self.load_state({"rows": b"", "size": 0, "index": {}})

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        patterns: list[Any] | None = None,
        path: str | None = None,
    ) -> None:
        """Start from `patterns` and the file at `path`, where a training config names them."""
        if patterns or path:
            self.clear()
            self.add_patterns(patterns or [])
        if path:
            self.load_patterns(path)

    def _add(self, rows: Iterable[tuple[int, Any]], path: Path | None) -> None:
        """Add all of the rows, or none."""
        for row, entries in read_headwords(self.nlp, rows, path):
            self._rows.append(row)
            self._size += 1
            for entry in entries:
                self._index.add(entry._replace(category=entry.category or DEFAULT_CATEGORY))
        self._matcher = None

    def dump_state(self) -> dict[str, Any]:
        return {"rows": self._rows.pack(), "size": self._size, "index": self._index.to_dict()}

    def load_state(self, state: dict[str, Any]) -> None:
        if "patterns" in state:  # Version 1 stored no index.
            self.clear()
            self.add_patterns(state["patterns"])
            return
        self._packed_rows, self._size = state["rows"], state["size"]
        vars(self).pop("_rows", None)
        self._index = Index(self.nlp.lang or "xx", state["index"])
        self._matcher = None


def _keys_of(index: Index, form: str, lemma: str) -> set[str]:
    keys = lemma_keys(form, lemma, index.language) | indexed_keys(form, index)
    if form not in index.forms and form not in index.keys:
        # A verb that is too new for the table has no forms in the index.
        keys |= {key for key in guess_infinitives(form, index.language) if key in index.unlisted}
    return keys


def _longest(matches: Iterable[Words]) -> list[Words]:
    """The matches that lie in no longer one, as `read up` does in `read up on`."""
    kept = []
    by_word: dict[int, list[set[int]]] = defaultdict(list)
    for words in sorted(matches, key=len, reverse=True):
        if not any(longer.issuperset(words) for longer in by_word[words[0]]):
            kept.append(words)
            for i in words:
                by_word[i].append(set(words))
    return kept


def _other_expressions(earlier: list[Record], own: list[Record]) -> list[Record]:
    """The earlier MWEs, less those that are one of the ruler's with a word more or fewer."""
    by_head = defaultdict(list)
    for record in own:
        by_head[record.head].append(set(record.indices))
    return [
        record
        for record in earlier
        if not any(
            members.issuperset(record.indices) or members.issubset(record.indices)
            for members in by_head[record.head]
        )
    ]


@Language.factory(
    "mwe_ruler",
    default_config={
        "overwrite": False,
        "scorer": {"@scorers": "spacy_mwe.mwe_scorer.v1", "need_gold": False},
    },
    assigns=["doc._.mwes", "doc.spans"],
    requires=["token.dep", "token.head"],
    default_score_weights={"mwe_f": 0.0, "mwe_p": 0.0, "mwe_r": 0.0},
)
def make_ruler(nlp: Language, name: str, overwrite: bool, scorer: Callable | None) -> Ruler:
    return Ruler(nlp, name, overwrite, scorer)
