"""Running a pipeline over the sentences of a corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mwe.corpus.docs import annotations_of, words_to_doc
from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.surface import Surface


def tag_sentences(
    nlp: Language, sentences: Iterable[Sentence], *, retokenize: bool = False
) -> Iterator[tuple[Sentence, Doc]]:
    """Each sentence with the MWEs that `nlp` finds in its words, and the Doc that it made.

    With `retokenize`, the pipeline gets the sentence's raw text and splits it itself.
    """

    def inputs() -> Iterator[tuple[Doc, tuple[Sentence, Surface | None]]]:
        for sentence in sentences:
            spoken = sentence.without_empty_nodes()
            surface = Surface(spoken) if retokenize else None
            doc = nlp.make_doc(surface.text) if surface else words_to_doc(nlp.vocab, spoken)
            yield doc, (sentence, surface)

    for doc, (sentence, surface) in nlp.pipe(inputs(), as_tuples=True):
        found = surface.annotations(doc) if surface else annotations_of(doc)
        old = sentence.spoken_positions()
        mwes = [mwe._replace(indices=tuple(old[i] for i in mwe.indices)) for mwe in found]
        yield replace(sentence, mwes=mwes, guesses=None), doc
