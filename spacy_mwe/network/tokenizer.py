"""spaCy's tokenizer, reading through soft hyphens and the like, and remembering more strings."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy
from spacy.attrs import IDX, IS_SPACE, LENGTH, NORM, SPACY
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc
from spacy.util import registry

from spacy_mwe.lang.spelling import TYPESETTING, clean, is_blank

# spaCy keeps the first 10,000, which a few pages fill. This halves the time on a long text.
_CACHED_STRINGS = 200_000


class CleanTokenizer(Tokenizer):
    """Cuts a text where it would cut `clean(text)`. The tokens keep the text's own characters."""

    def __call__(self, text: str) -> Doc:
        cleaned = clean(text)
        doc = super().__call__(cleaned)
        return doc if cleaned == text else _with_text(doc, text)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Any:
        # A stored tokenizer is nearly always the language's own, whose rules are loaded already.
        if bytes_data == self.to_bytes(exclude=exclude):
            return self
        return super().from_bytes(bytes_data, exclude=exclude)


def original_places(text: str) -> Any:
    """Where each character of `clean(text)` stands in `text`, and then where `text` ends."""
    widths = numpy.ones(len(text), dtype="int64")
    for match in TYPESETTING.finditer(text):
        widths[match.start()] = len(clean(match[0]))
    return numpy.append(numpy.arange(len(text)).repeat(widths), len(text))


def _with_text(doc: Doc, text: str) -> Doc:
    """The tokens of `doc`, which spells `clean(text)`, cut out of `text` itself."""
    places = original_places(text)
    starts, lengths, spaces = doc.to_array([IDX, LENGTH, SPACY]).astype("int64").T
    words, sources, start = [], [], 0
    for i, end in enumerate(places[starts + lengths].tolist()):
        if end > start:  # Not so for a token that is the first half of a ligature.
            words.append(text[start:end])
            sources.append(i)
        start = end + int(spaces[i])
    # Invisible characters join a neighbour. After the last space they have none.
    rest = [text[start:]] if start < len(text) else []
    spaced = spaces[sources].astype(bool).tolist() + [False] * len(rest)
    result = Doc(doc.vocab, words=words + rest, spaces=spaced)
    for i, word in enumerate(words):
        if not word.isascii() and word != (source := doc[sources[i]]).text:
            doc.vocab[word].flags = source.lex.flags
    norms: Any = result.to_array(NORM)
    norms[: len(words)] = doc.to_array(NORM)[sources]
    return result.from_array([NORM], norms)


def use_clean_tokenizer(nlp: Language) -> Language:
    vocab: Any = nlp.vocab
    vocab.lex_attr_getters = {**vocab.lex_attr_getters, IS_SPACE: is_blank}
    old: Any = nlp.tokenizer
    if type(nlp.tokenizer) is Tokenizer:
        _, settings, *_ = old.__reduce__()
        nlp.tokenizer = CleanTokenizer(*settings, old.faster_heuristics, _CACHED_STRINGS)
    return nlp


@registry.callbacks("spacy_mwe.enlarge_tokenizer_cache.v1")
def make_cache_callback() -> Callable[[Language], Language]:
    return use_clean_tokenizer
