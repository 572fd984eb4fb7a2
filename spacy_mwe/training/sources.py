"""Reading a recipe's sources, each with its own reader and options."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TypeVar

from spacy_mwe.corpus.read import SUFFIXES, checked_only, read_corpus
from spacy_mwe.corpus.sentence import Sentence, Word
from spacy_mwe.corpus.text import read_paragraphs
from spacy_mwe.errors import InputError
from spacy_mwe.files import format_suffix, read_lines
from spacy_mwe.lang.spelling import is_blank
from spacy_mwe.lexicon.lists import check_entry, read_entries
from spacy_mwe.training.conventions import restate
from spacy_mwe.training.picking import RoughMatcher, pick, short_sentences
from spacy_mwe.training.readers.everyday import read_everyday, read_everyday_trees
from spacy_mwe.training.readers.examples import read_examples
from spacy_mwe.training.readers.magpie import read_magpie
from spacy_mwe.training.readers.semcor import read_semcor
from spacy_mwe.training.readers.streusle import read_streusle
from spacy_mwe.training.recipe import Recipe, Source, expand

T = TypeVar("T")

# What a source may name as its `reader`. Text readers give passages that are not yet tokenized.
READERS: dict[str, Callable[[Path, Recipe], Iterable[Sentence]]] = {
    "corpus": lambda path, recipe: checked_only(read_corpus(path, gold=True, lang=recipe.lang)),
    "everyday": lambda path, recipe: read_everyday(path, recipe.data),
    "everyday-trees": lambda path, recipe: read_everyday_trees(path, recipe.data),
    "examples": lambda path, recipe: read_examples(path),
    "magpie": lambda path, recipe: read_magpie(path, held_out=False),
    "magpie-held-out": lambda path, recipe: read_magpie(path, held_out=True),
    "semcor": lambda path, recipe: read_semcor(path),
    "streusle": lambda path, recipe: read_streusle(path),
}
TEXT_READERS: dict[str, Callable[[Path, Recipe], Iterable[str]]] = {
    "paragraphs": lambda path, recipe: (passage.text for passage in read_paragraphs(path)),
    "lines": lambda path, recipe: filter(None, map(str.strip, read_lines(path))),
    "sentences": lambda path, recipe: short_sentences(read_lines(path)),
    "translations": lambda path, recipe: short_sentences(
        line.partition("\t")[2] for line in read_lines(path)
    ),
}


def is_text(source: Source) -> bool:
    """Whether the source is raw text, by its reader or else by its extension."""
    if source.reader:
        return source.reader in TEXT_READERS
    return not any(format_suffix(path) in SUFFIXES for path in source.files)


def read_text(source: Source, recipe: Recipe, seen: Sequence[str] = ()) -> list[str]:
    """The passages of a source of raw text, each once. `favour` does not pick `seen` ones again."""
    read = TEXT_READERS[source.reader or "paragraphs"]
    passages = list(dict.fromkeys(text for path in source.files for text in read(path, recipe)))
    if not passages:
        raise InputError("has no text", source.path[0])
    if source.favour and source.words:
        rows = (row for path in expand(source.favour) for _, row in read_entries(path, recipe.lang))
        matcher = RoughMatcher((str(check_entry(row).get("pattern")) for row in rows), recipe.lang)
        passages = list(pick(passages, matcher, source.words, seen))
    else:
        passages = _sample(passages, source.words, lambda text: len(text.split()))
    return [text.lower() for text in passages] if source.lowercase else passages


def read_sentences(source: Source, recipe: Recipe) -> list[Sentence]:
    """The sentences of a source, changed as its options say."""
    if not (read := READERS.get(source.reader or "corpus")):
        cause = f"reader '{source.reader}' gives no sentences; those that do: {', '.join(READERS)}"
        raise InputError(cause, source.path[0])
    sentences: list[Sentence] = []
    for path in source.files:
        if not (found := [_visible(sentence) for sentence in read(path, recipe)]):
            raise InputError("has no sentences", path)
        sentences += (sentence for sentence in found if sentence.words)
    if source.uses:
        sentences = _with_few_uses(sentences, source.uses)
    sentences = _sample(sentences, source.words, lambda sentence: len(sentence.words))
    return [_with_options(sentence, source, recipe) for sentence in sentences]


def _visible(sentence: Sentence) -> Sentence:
    """Without empty nodes, and words such as a lone soft hyphen, which a parser passes over."""
    if any(is_blank(word.form) for word in sentence.words):
        words = [replace(w, is_empty_node=True) if is_blank(w.form) else w for w in sentence.words]
        sentence = replace(sentence, words=words)
    return sentence.without_empty_nodes()


def without_syntax(sentence: Sentence) -> Sentence:
    """The sentence's words and MWEs alone."""
    words = [Word(word.form, space_after=word.space_after) for word in sentence.words]
    return replace(sentence, words=words)


def _with_options(sentence: Sentence, source: Source, recipe: Recipe) -> Sentence:
    sentence = without_syntax(sentence) if source.words_only else sentence
    lang = source.lang or sentence.lang or recipe.lang
    sentence.lang = lang if lang != recipe.lang else ""
    for word in sentence.words:
        for column in source.drop:
            setattr(word, column, "")
        restate(word, recipe.conventions, lang)
        word.deprel = source.relations.get(word.deprel, word.deprel)
        word.form = word.form.lower() if source.lowercase else word.form
    if source.lowercase:
        sentence.contractions = [c._replace(form=c.form.lower()) for c in sentence.contractions]
    if source.categories and sentence.mwes:
        renamed = ((mwe, _rename(mwe.category, source.categories)) for mwe in sentence.mwes)
        sentence.mwes = [mwe._replace(category=name) for mwe, name in renamed if name is not None]
    sentence.guideline = source.guideline or sentence.guideline
    return sentence


def _rename(category: str, names: dict[str, str]) -> str | None:
    """The category's new name by the first pattern that fits; None if its MWEs are dropped."""
    name = next((new for pattern, new in names.items() if fnmatchcase(category, pattern)), "=")
    return category if name == "=" else name or None


def _with_few_uses(sentences: Sequence[Sentence], uses: int) -> list[Sentence]:
    """The shortest sentences that show each expression this often, and as often used literally."""
    shown: Counter[str | tuple[str, ...]] = Counter()
    chosen = []
    for i in sorted(range(len(sentences)), key=lambda i: len(sentences[i].words)):
        lemmas = [(word.lemma or word.form).lower() for word in sentences[i].words]
        kinds = [m.lemma or tuple(lemmas[j] for j in m.indices) for m in sentences[i].mwes or ()]
        if (judged := sentences[i].judged) and not kinds:
            kinds = [("literal", *(lemmas[j] for j in judged))]
        if any(shown[kind] < uses for kind in kinds):
            shown.update(kinds)
            chosen.append(i)
    return [sentences[i] for i in sorted(chosen)]


def _sample(items: Sequence[T], words: int | None, size: Callable[[T], int]) -> list[T]:
    """About this many words, at random and in their order. More words hold the fewer."""
    if words is None:
        return list(items)
    order, chosen = list(range(len(items))), []
    random.Random(0).shuffle(order)
    while order and words > 0:
        chosen.append(order.pop())
        words -= size(items[chosen[-1]])
    return [items[i] for i in sorted(chosen)]
