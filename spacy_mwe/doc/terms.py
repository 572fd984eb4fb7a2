"""MWEs as single terms: in a list of lemmas, or as merged tokens."""

from collections import defaultdict

from spacy.language import Language
from spacy.tokens import Doc, Span

from spacy_mwe.doc.mwe import precedence, records_within
from spacy_mwe.doc.records import Record, read_records


def terms(doclike: Doc | Span, *, punctuation: bool = True) -> list[str]:
    """The lemmas in text order, with each MWE once, at its first word, in place of its words.

    MWEs that share a word are all listed. Whitespace is left out, and a token with no lemma gives
    its text. A contraction gives each of its lemmas (`in`, `der` for "im"), since it is no MWE.
    """
    span = doclike[:] if isinstance(doclike, Doc) else doclike
    starting: dict[int, list[str]] = defaultdict(list)
    members: set[int] = set()
    for record in records_within(span):
        starting[record.indices[0]].append(record.lemma)
        members.update(record.indices)
    found = []
    for token in span:
        if token.i in members:
            found += starting[token.i]
        elif not token.is_space and (punctuation or not token.is_punct):
            lemma = token.lemma_ or token.text
            found += [lemma] if " " in token.text else lemma.split()
    return found


@Language.component("merge_mwes", requires=["doc._.mwes"], retokenizes=True)
def merge_mwes(doc: Doc) -> Doc:
    """Merge each unbroken MWE into one token, whose lemma is the MWE's.

    Of two that overlap, the surer one is merged, or else the longer one.
    """
    taken: set[int] = set()
    with doc.retokenize() as retokenizer:
        for record in sorted(read_records(doc), key=precedence):
            start, end = record.indices[0], record.indices[-1] + 1
            if _is_unbroken(doc, record) and taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                retokenizer.merge(doc[start:end], attrs={"LEMMA": record.lemma})
    return doc


def _is_unbroken(doc: Doc, record: Record) -> bool:
    """A line break between its words does not break it."""
    reach = range(record.indices[0], record.indices[-1])
    return all(i in record.indices or doc[i].is_space for i in reach)
