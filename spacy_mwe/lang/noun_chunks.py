"""`Doc.noun_chunks` for trees with Universal Dependencies labels.

spaCy picks a chunker by language alone. Its English and German ones expect the labels of its own
pipelines, a few others predate UD's `obl`, and most languages have none.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spacy.errors import Errors
from spacy.symbols import NOUN, PRON, PROPN
from spacy.tokens import Doc, Span, Token
from spacy.vocab import Vocab

# spaCy's chunkers for these languages read UD as it is today, and know the language better.
_SPACY_READS_UD = frozenset({"ca", "es", "fi", "fr", "it", "ja", "la", "nl", "pt", "tr"})
# Labels that show a tree to be in spaCy's English or German scheme.
_NOT_UD = frozenset({"prep", "pobj", "attr", "dative", "oprd", "poss", "sb", "nk", "oa", "mo"})

# Main types of relation. `name` and `mwe` are UD 1's `flat` and `fixed`.
_SAME_NAME = frozenset({"compound", "flat", "name", "fixed", "mwe", "goeswith"})
_MODIFIERS = _SAME_NAME | {"det", "amod", "nummod", "clf"}
_BEFORE_NOUN = _MODIFIERS | {"nmod"}  # Such as an owner.
# As in spaCy's English chunker, "last week" as an adverb and a form of address are no chunks.
_ADVERBIAL = frozenset({"tmod", "npmod", "unmarked"})
_NO_CHUNK = _MODIFIERS | {"case", "mark", "advmod", "vocative", "discourse", "expl"}

Chunks = Iterator[tuple[int, int, int]]


def use_ud_chunker(vocab: Vocab) -> None:
    """Give this vocabulary's Docs the right chunks. Those from other processes share it."""
    if vocab.lang not in _SPACY_READS_UD and not isinstance(vocab.get_noun_chunks, _Chunker):
        vocab.get_noun_chunks = _Chunker(vocab.get_noun_chunks)  # type: ignore


@dataclass(frozen=True)
class _Chunker:
    """Decides Doc by Doc, since a pipeline with spaCy's own labels may share the vocabulary."""

    spacy_chunker: Callable[[Doc | Span], Chunks] | None

    def __call__(self, doclike: Doc | Span) -> Chunks:
        if self.spacy_chunker and any(token.dep_ in _NOT_UD for token in doclike):
            return self.spacy_chunker(doclike)
        return ud_noun_chunks(doclike)


def ud_noun_chunks(doclike: Doc | Span) -> Chunks:
    """Each noun or pronoun with its determiners and modifiers, but no preposition or clause."""
    doc = doclike.doc
    if not doc.has_annotation("DEP"):
        raise ValueError(Errors.E029)
    label = doc.vocab.strings.add("NP")
    chunks = [(_start(word), _end(word)) for word in doclike if _heads_a_chunk(word)]
    reached = 0
    # The longest first, so that a possessor is no chunk of its own inside "the dog's bone".
    for start, end in sorted(chunks, key=lambda chunk: (chunk[0], -chunk[1])):
        if start >= reached:
            reached = end
            yield start, end, label


def _main_type(word: Token) -> str:
    return word.dep_.partition(":")[0]


def _heads_a_chunk(word: Token) -> bool:
    if word.pos not in (NOUN, PROPN, PRON):
        return False
    if word.dep_ == "expl":  # The `it` of "it rains", but not the `there` of "there is".
        return "PronType=Prs" in word.morph
    main, _, subtype = word.dep_.partition(":")
    return main not in _NO_CHUNK and subtype not in _ADVERBIAL


def _start(noun: Token) -> int:
    start = noun.i
    for child in reversed(list(noun.lefts)):
        if _main_type(child) in _BEFORE_NOUN and not _is_phrase(child):
            start = child.left_edge.i
        elif _main_type(child) not in ("punct", "advmod") and not child.is_space:
            break
    doc = noun.doc
    while start < noun.i and (doc[start].is_space or doc[start].dep_ in ("punct", "case", "cc")):
        start += 1
    return start


def _is_phrase(modifier: Token) -> bool:
    """Whether it starts with a preposition, as "of these" in "of these the best one" does."""
    return _main_type(modifier) == "nmod" and any(c.dep_ == "case" for c in modifier.lefts)


def _end(noun: Token) -> int:
    """The first word of a name is its head in UD, and some languages put adjectives last."""
    end = noun.i + 1
    for child in noun.rights:
        main = _main_type(child)
        follows_noun = main in _MODIFIERS and noun.pos != PRON and not child.n_rights
        if main in _SAME_NAME or (follows_noun and child.left_edge.i == end):
            end = _end(child)
        elif main != "punct" and not child.is_space:
            break
    return end
