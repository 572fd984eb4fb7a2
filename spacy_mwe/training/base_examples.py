"""Annotated sentences as a base pipeline reads them: with its tokens, lemmas and trees."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from tqdm import tqdm

from spacy_mwe.corpus.docs import words_to_doc
from spacy_mwe.corpus.sentence import Annotation, Sentence
from spacy_mwe.corpus.surface import Surface
from spacy_mwe.doc.notes import notes_of
from spacy_mwe.doc.records import Record, write_records
from spacy_mwe.identify.ruler import DEFAULT_CATEGORY
from spacy_mwe.lang.inflection import lemma_table
from spacy_mwe.training.convert import assign_blocks


def read_with_base(nlp: Language, sentences: Sequence[Sentence]) -> list[Example]:
    """What the pipeline makes of each sentence's text, beside a copy that has the gold MWEs.

    Where it splits an MWE's words otherwise than the corpus does, it reads the corpus's words as
    well, so that the expression is learned both ways.
    """
    examples = []
    blocks = zip(sentences, assign_blocks(sentences), strict=True)
    inputs = (
        (doc, (surface, block, number > 0))
        for sentence, block in tqdm(blocks, "Parsing", len(sentences), unit="sentence", delay=1)
        for number, (doc, surface) in enumerate(_readings(nlp, sentence))
    )
    for doc, (surface, block, is_second) in nlp.pipe(inputs, as_tuples=True, batch_size=64):
        # Most of a Doc's memory, and of no further use.
        doc.tensor, doc.user_data = doc.tensor[:0].copy(), {}
        reference = _reference(doc, surface)
        notes_of(reference).update({"mwe_base": True, "mwe_block": block, "mwe_silver": is_second})
        examples.append(Example(doc, reference))
    return examples


def _readings(nlp: Language, sentence: Sentence) -> Iterator[tuple[Doc, Surface]]:
    surface = Surface(sentence)
    doc = nlp.make_doc(surface.text)
    members = sorted({i for mwe in sentence.mwes or () for i in mwe.indices})
    tokens = [doc[i].text for i in _tokens(doc, surface, members)]
    yield doc, surface
    if tokens != [sentence.words[i].form for i in members]:
        yield words_to_doc(nlp.vocab, sentence), Surface(replace(sentence, contractions=[]))


def _tokens(doc: Doc, surface: Surface, words: Iterable[int]) -> tuple[int, ...]:
    """The tokens that share characters with these words."""
    spans = (
        doc.char_span(surface.starts[i], surface.ends[i], alignment_mode="expand") for i in words
    )
    return tuple(sorted({token.i for span in spans for token in span or () if not token.is_space}))


def _reference(doc: Doc, surface: Surface) -> Doc:
    reference, sentence = doc.copy(), surface.sentence
    for token in reference:
        if not token.lemma:  # Without one, an expression would be learned in just this form.
            words = (sentence.words[i] for i in surface.words_of(token))
            own = next((word.lemma for word in words if word.form == token.text), "")
            table = lemma_table(doc.lang_)
            token.lemma_ = own or table.get(token.text) or table.get(token.lower_, token.text)
    records = [
        Record(tokens, tokens[0], mwe.category or DEFAULT_CATEGORY, _headword(mwe, sentence))
        for mwe in sentence.mwes or ()
        if (tokens := _tokens(doc, surface, mwe.indices))
    ]
    write_records(reference, records)
    judged = sentence.judged and _tokens(doc, surface, sentence.judged)
    notes_of(reference).update({"mwe_headwords": True, "mwe_judged": judged})
    return reference


def _headword(mwe: Annotation, sentence: Sentence) -> str:
    """Empty if the corpus has only the words' lemmas in a row, as a Doc's MWE does by default."""
    words = (sentence.words[i] for i in mwe.indices)
    return "" if mwe.lemma == " ".join(word.lemma or word.form for word in words) else mwe.lemma
