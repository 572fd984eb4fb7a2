"""Finding MWEs in a host that misreads text with soft hyphens, invisible marks or ligatures.

A host's own tokenizer, tagger and parser stumble over these characters. So the host reads the
clean text as well, and what is found there is moved to the tokens of the user's Doc.
"""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from spacy.attrs import IDX, ORTH
from spacy.language import Language
from spacy.pipeline import Pipe
from spacy.tokens import Doc

from spacy_mwe.doc.records import Record
from spacy_mwe.lang.spelling import clean
from spacy_mwe.network.tokenizer import CleanTokenizer, original_places


def clean_copy(host: Language, name: str, doc: Doc) -> tuple[Doc, Sequence[int]] | None:
    """The clean text as component `name` would get it, and each token's position in `doc`.

    None where that gains nothing: the text is clean, the host reads through such characters
    itself, or the Doc's parse is not the host's.
    """
    if isinstance(host.tokenizer, CleanTokenizer):
        return None
    types = "".join(map(doc.vocab.strings.__getitem__, set(doc.to_array(ORTH).tolist())))
    if clean(types) == types:
        return None
    text = doc.text
    copy = host.make_doc(clean(text))
    for _, component in takewhile(lambda named: named[0] != name, host.pipeline):
        if isinstance(component, Pipe):  # A user's own function may do more than annotate.
            copy = component(copy)  # type: ignore[operator]
    if not len(copy) or not copy.has_annotation("DEP"):
        return None
    starts = original_places(text)[copy.to_array(IDX)]
    return copy, (doc.to_array(IDX).astype("int64").searchsorted(starts, "right") - 1).tolist()


def moved(records: Iterable[Record], places: Sequence[int]) -> list[Record]:
    """The records with each position `i` changed to `places[i]`."""
    return [
        mwe._replace(indices=tuple(sorted({places[i] for i in mwe.indices})), head=places[mwe.head])
        for mwe in records
    ]
