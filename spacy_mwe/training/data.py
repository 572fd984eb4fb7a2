"""A recipe's sources by their role in training, each without the test sets' sentences."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import srsly

from spacy_mwe.corpus.sentence import Sentence
from spacy_mwe.corpus.surface import Surface
from spacy_mwe.errors import InputError
from spacy_mwe.training.overlap import KeptOut, without
from spacy_mwe.training.recipe import Recipe, Source, expand
from spacy_mwe.training.sources import is_text, read_sentences, read_text
from spacy_mwe.training.stages import Work
from spacy_mwe.training.syntax import lacks_syntax
from spacy_mwe.training.teaching import ToLabel


@dataclass
class Corpus:
    """Parsed sentences. `train` may include treebank sentences, whose MWEs are unknown.

    `encoder` holds the weights of a `tok2vec` that learned the treebank, if one was needed.
    `silver` was labelled by a teacher pipeline.
    """

    train: list[Sentence]
    dev: list[Sentence]
    encoder: bytes | None = None
    silver: Sequence[Sentence] = ()


class RecipeData:
    """Reads and checks the sentences of each role."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe

    @cached_property
    def tests(self) -> list[tuple[Source, list[Sentence]]]:
        return [(source, read_sentences(source, self.recipe)) for source in self.recipe.test]

    @cached_property
    def kept_out(self) -> KeptOut:
        """The test sets, and dev if it must stay unseen."""
        return KeptOut([*self._test_sentences(), *(self.dev if self.recipe.keep_dev_out else ())])

    @cached_property
    def dev(self) -> list[Sentence]:
        return self.annotated(self.recipe.dev, KeptOut(self._test_sentences()))

    def _test_sentences(self) -> list[Sentence]:
        return [sentence for _, sentences in self.tests for sentence in sentences]

    def annotated(
        self, sources: Sequence[Source], kept_out: KeptOut | None = None
    ) -> list[Sentence]:
        """The sentences of sources that must each have MWE annotation."""
        sentences = []
        for source in sources:
            found = read_sentences(source, self.recipe)
            if all(sentence.mwes is None for sentence in found):
                cause = "is blind: it has no MWE annotation to learn from"
                raise InputError(cause, source.path[0])
            sentences += (kept_out or self.kept_out).remove_from(found)
        if sources and not sentences:
            raise InputError("has only sentences of the test set", sources[0].path[0])
        return sentences

    @cached_property
    def treebank(self) -> list[Sentence]:
        """The parsed sentences of the treebanks, without any MWEs that they mark."""
        sentences = []
        for source in self.recipe.treebank:
            found = [s for s in read_sentences(source, self.recipe) if not lacks_syntax(s)]
            if not found:
                cause = "is no treebank: it needs heads, relations and lemmas"
                raise InputError(cause, source.path[0])
            sentences += [replace(sentence, mwes=None) for sentence in found]
        return self.kept_out.remove_from(sentences)

    def silver(self) -> list[Sentence]:
        """The sentences that a teacher has already labelled."""
        sentences = []
        for source in self.recipe.silver:
            if not (found := [s for s in self.annotated([source]) if s.is_parsed]):
                cause = "has no trees; write it with `spacy-mwe tag TEXT -o FILE.cupt`"
                raise InputError(cause, source.path[0])
            sentences += found
        return sentences

    def text(self, work: Work) -> list[list[ToLabel]]:
        """What the teacher is to label of each source, less what an earlier source has given."""
        known = self.annotated(self.recipe.train) if self.recipe.text else []
        seen = [Surface(sentence).text for sentence in known]
        found: list[list[ToLabel]] = []
        for source in self.recipe.text:
            if is_text(source):
                passages = self._picked(source, seen, work)
                seen += passages
                found.append([*passages])
            else:
                whole = read_sentences(source, self.recipe)
                sentences = self.kept_out.remove_from(without(whole, known))
                seen += (Surface(sentence).text for sentence in sentences)
                known += sentences
                found.append([*sentences])
        return found

    def passages(self, sources: Sequence[Source]) -> list[str]:
        """The raw text of these sources."""
        texts = (text for source in sources for text in read_text(source, self.recipe))
        return [text for text in texts if not self.kept_out.overlaps(text)]

    def _picked(self, source: Source, seen: list[str], work: Work) -> list[str]:
        """Picking from a large text takes a while, so it is a stage."""
        if not source.favour:
            return read_text(source, self.recipe)

        def make(folder: Path) -> None:
            srsly.write_json(folder / "text.json", read_text(source, self.recipe, seen))

        settings = self.recipe.lang, source.reader, source.words, source.lowercase
        inputs = [settings, *source.files, *expand(source.favour), *seen]
        return srsly.read_json(work.stage("picked", inputs, make) / "text.json")

    def related(self) -> list[Sentence]:
        """A sample of the sentences with MWEs, as many from each source; or all, if unlimited."""
        sources, limit = self.recipe.related, self.recipe.related_sentences
        if not limit:
            return self.annotated(sources)
        sentences = []
        for source in sources:
            marked = [sentence for sentence in self.annotated([source]) if sentence.mwes]
            sentences += random.Random(0).sample(marked, min(len(marked), limit // len(sources)))
        return sentences
