"""The expressions in Wiktextract's JSON Lines, which kaikki.org offers for every Wiktionary.

A line is one word in one language and word class. Files reach gigabytes, so none is held whole.
"""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from spacy_mwe.errors import InputError
from spacy_mwe.files import format_suffix
from spacy_mwe.lang.reflexive_verbs import reflexive_headword
from spacy_mwe.tables.rows import read_records

Row = Mapping[str, Any]

_SUFFIXES = (".jsonl", ".ndjson", ".json")
_FIRST_ROWS = ({"word", "lang_code", "senses"}, {"title", "redirect"})
_WIKTIONARY_CODES = {"hr": "sh", "sr": "sh"}  # The English Wiktionary joins the two.
_NOT_WORDS = frozenset(
    {"affix", "character", "circumfix", "combining_form", "infix", "interfix", "prefix", "punct"}
    | {"romanization", "root", "suffix", "symbol", "hard-redirect", "soft-redirect"}
)
_REFLEXIVE_TAGS = frozenset({"reflexive", "pronominal"})


def is_wiktextract(path: Path) -> bool:
    """Whether the first row is a word or a redirect of Wiktionary."""
    if format_suffix(path) not in _SUFFIXES or not path.is_file():
        return False
    return any(
        isinstance(row, dict) and any(keys <= row.keys() for keys in _FIRST_ROWS)
        for _, row in islice(read_records(path), 1)
    )


def read_wiktextract(path: Path, lang: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The language's multiword entries and its separable and reflexive verbs, each once."""
    codes = (lang, _WIKTIONARY_CODES.get(lang, lang))
    languages: set[str] = set()
    seen: set[tuple[str, str]] = set()
    for line, row in read_records(path):
        try:
            if "word" not in row or "lang_code" not in row:  # A redirect.
                continue
            languages.add(code := row["lang_code"])
            entries = list(_entries(row, code)) if code in codes or lang == "xx" else []
        except (TypeError, AttributeError, KeyError):
            raise InputError("not an entry as Wiktextract writes it", path, line) from None
        for entry in entries:
            if (key := (entry["pattern"], entry["pos"])) not in seen:
                seen.add(key)
                yield line, entry
    if lang != "xx" and languages.isdisjoint(codes):
        found = ", ".join(sorted(languages)[:10]) or "none"
        raise InputError(f"has no words of the pipeline's language '{lang}'; it has {found}", path)


def _entries(row: Row, lang: str) -> Iterator[dict[str, Any]]:
    """A verb may give two: `vorstellen` with its first sense, `sich vorstellen` with its own."""
    word, pos = row["word"].strip(), row.get("pos", "")
    if pos in _NOT_WORDS or _is_inflection(row) or not any(map(str.isalpha, word)):
        return
    for sense in row.get("senses") or [{}]:
        if _is_inflection(sense):
            continue
        tags = {*row.get("tags", ()), *sense.get("tags", ())}
        if pos == "verb" and tags & _REFLEXIVE_TAGS and (verb := reflexive_headword(word, lang)):
            yield _entry(verb, pos, sense)
            if not tags & {"transitive", "intransitive"}:
                continue
        if " " in word or (pos == "verb" and _is_separable(row)):
            yield _entry(word, pos, sense)


def _entry(headword: str, pos: str, sense: Row) -> dict[str, Any]:
    # A subsense lists its parent's gloss before its own.
    data = {"gloss": sense["glosses"][-1]} if sense.get("glosses") else {}
    return {"pattern": headword, "pos": pos, "data": data}


def _is_inflection(row_or_sense: Row) -> bool:
    """Such as `gave up`. Another spelling of a headword has `alt_of` instead, and is kept."""
    return bool(row_or_sense.get("form_of")) or "form-of" in row_or_sense.get("tags", ())


def _is_separable(row: Row) -> bool:
    """By its labels, or by a form such as `rufe an`, as each Wiktionary has its own labels."""
    word, forms = row["word"], row.get("forms", ())
    parts = [row, *row.get("senses", ())]
    labels = [tag for part in (*parts, *forms) for tag in part.get("tags", ())]
    labels += [form.get("form", "") for form in forms if "table-tags" in form.get("tags", ())]
    categories = (category for part in parts for category in part.get("categories", ()))
    labels += [name if isinstance(name, str) else name["name"] for name in categories]
    if any("separable" in label.split() for label in labels):
        return True
    split_forms = (words for form in forms if len(words := form.get("form", "").split()) > 1)
    return any(
        len(words[-1]) < len(word) - 1 and word.startswith(words[-1] + words[-2][:2])
        for words in split_forms
    )
