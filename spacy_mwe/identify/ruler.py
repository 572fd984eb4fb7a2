"""The `mwe_ruler` component: a user's own list of expressions."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from spacy_mwe.component import Component
from spacy_mwe.doc.mwe import set_mwes
from spacy_mwe.doc.records import read_records, write_records
from spacy_mwe.errors import InputError
from spacy_mwe.identify.agreement import members_of_match
from spacy_mwe.identify.clean_copy import clean_copy, moved
from spacy_mwe.identify.matching import Keys, Matcher, word_keys
from spacy_mwe.identify.parse import Memo, Parse
from spacy_mwe.identify.patterns import Pattern, compile_entry
from spacy_mwe.lang.inflection import infinitives
from spacy_mwe.lang.spelling import normalize
from spacy_mwe.lexicon.lists import COLUMNS, check_entry, read_entries
from spacy_mwe.tables import has_header

Entry = str | Mapping[str, Any]


class Ruler(Component):
    """Adds the listed expressions to `Doc._.mwes`, on any pipeline with lemmas and a parse."""

    def __init__(
        self, nlp: Language, name: str, overwrite: bool = False, scorer: Callable | None = None
    ) -> None:
        super().__init__(name, scorer)
        self.nlp, self.lang, self.overwrite = nlp, nlp.lang or "xx", overwrite
        self.clear()

    def __len__(self) -> int:
        return len(self.patterns)

    def __call__(self, doc: Doc) -> Doc:
        if reread := clean_copy(self.nlp, self.name, doc):
            copy, positions = reread
            write_records(copy, [])
            kept = [] if self.overwrite else read_records(doc)
            write_records(doc, kept + moved(read_records(self(copy)), positions))
            return doc
        parse = Parse(doc)
        parse.require_syntax(self.name)
        found: dict[tuple[int, ...], tuple[int, Pattern]] = {}
        for sentence in parse.sentences():
            for (rank, pattern), places in self._matcher(parse, sentence):
                if words := members_of_match(parse, pattern, places):
                    # Of two entries on the same words, the one that was added first wins.
                    match = rank, pattern
                    found[tuple(words)] = min(
                        match, found.get(tuple(words), match), key=lambda m: m[0]
                    )
        mwes = [] if self.overwrite else doc._.mwes
        mwes += [
            parse.make_mwe(words, p.category, p.text, id=p.id) for words, (_, p) in found.items()
        ]
        set_mwes(doc, mwes)
        return doc

    def add_patterns(self, patterns: Iterable[Entry]) -> None:
        """Add strings, or dicts with `pattern` and optionally `category` and `id`."""
        if isinstance(patterns, str | Mapping):
            raise InputError("add_patterns takes a list of entries, not a single one")
        self._add(enumerate(patterns, 1), None)

    def load_patterns(self, path: str | Path) -> None:
        """Add the entries of a plain list or a TSV, CSV, JSONL or Parquet file."""
        before = len(self)
        self._add(read_entries(Path(path), self.lang), Path(path))
        if len(self) == before and not has_header(Path(path), COLUMNS):
            raise InputError("has no expressions", path)

    def clear(self) -> None:
        """Remove all entries."""
        self.patterns: list[dict[str, str]] = []
        self.compiled: list[Pattern] = []
        self._matcher: Matcher[tuple[int, Pattern]] = Matcher(
            self.lang, partial(_keys_with_guesses, lang=self.lang)
        )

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

    def _add(self, entries: Iterable[tuple[int, Entry]], path: Path | None) -> None:
        """Add all of the entries, or none."""
        split = Memo(self._split).__getitem__
        compiled = []
        for number, entry in entries:
            try:
                fields = check_entry(entry)
                compiled.append((fields, compile_entry(fields, self.lang, split)))
            except InputError as error:
                cause = str(error) if path else f"entry {number}: {error}"
                raise InputError(cause, path, number) from None
        for fields, patterns in compiled:
            for pattern in patterns:
                self._matcher.add(pattern.keys, (len(self.patterns), pattern))
            self.compiled += patterns
            self.patterns.append(fields)

    def _split(self, word: str) -> Keys:
        return tuple(normalize(token.text) for token in self.nlp.make_doc(word))

    def dump_state(self) -> dict[str, Any]:
        return {"patterns": self.patterns}

    def load_state(self, state: dict[str, Any]) -> None:
        self.clear()
        self.add_patterns(state["patterns"])


def _keys_with_guesses(form: str, lemma: str, lang: str) -> set[str]:
    """A lemmatizer that does not know a verb leaves it as it is, or cuts it wrongly (`stubb`)."""
    return word_keys(form, lemma, lang) | infinitives(form, lang)


@Language.factory(
    "mwe_ruler",
    default_config={
        "overwrite": False,
        "scorer": {"@scorers": "spacy_mwe.mwe_scorer.v1", "need_gold": False},
    },
    assigns=["doc._.mwes", "doc.spans"],
    requires=["token.lemma", "token.dep", "token.head"],
    default_score_weights={"mwe_f": 0.0, "mwe_p": 0.0, "mwe_r": 0.0},
)
def make_ruler(nlp: Language, name: str, overwrite: bool, scorer: Callable | None) -> Ruler:
    return Ruler(nlp, name, overwrite, scorer)
