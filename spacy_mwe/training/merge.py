"""Writing a corpus's MWEs into its tags and relations, ready for a tagger and parser to learn."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from spacy.pipeline._parser_internals.nonproj import projectivize

from spacy_mwe.corpus.sentence import Annotation, Sentence, Word
from spacy_mwe.corpus.trees import heads_of
from spacy_mwe.identify.labels import decode, encode, read_label

# Each kind of crossing arc is a parser action of its own, which slows every step.
_MIN_CROSSING_COUNT, _MIN_CROSSING_RATE = 10, 1 / 50_000
_MIN_EXAMPLES = 5
_MOSTLY = 0.7
_SELF_SUFFICIENT_SENTENCES = 1000


def plain_tag(word: Word) -> str:
    return word.xpos or word.upos


def merge_labels(sentence: Sentence, scheme: str) -> Sentence:
    """The sentence with merged labels as `xpos` and `deprel`. It must have a regular tree."""
    words = sentence.words
    tags, deps = encode(
        [plain_tag(word) for word in words],
        heads_of(sentence),
        [word.deprel for word in words],
        sentence.mwes or (),
        scheme,
    )
    return _relabelled(sentence, tags, deps)


def decode_labels(sentence: Sentence, categories: frozenset[str]) -> list[Annotation]:
    """The MWEs that a sentence's merged labels express."""
    tags, deps = [w.xpos for w in sentence.words], [w.deprel for w in sentence.words]
    return decode(tags, heads_of(sentence), deps, categories)


def lift_rare_crossings(sentences: Sequence[Sentence]) -> None:
    """Attach a crossing arc higher up, in place, where its kind is too rare to learn."""
    crossings: dict[str, list[tuple[Word, int]]] = defaultdict(list)
    for sentence in sentences:
        heads = heads_of(sentence)
        lifted, labels = projectivize(heads, [word.deprel for word in sentence.words])
        for word, old, new, label in zip(sentence.words, heads, lifted, labels, strict=True):
            if old != new:
                crossings[label].append((word, new))
    words = sum(len(sentence.words) for sentence in sentences)
    for arcs in crossings.values():
        if len(arcs) < max(_MIN_CROSSING_COUNT, _MIN_CROSSING_RATE * words):
            for word, head in arcs:
                word.head = head


def back_off_rare_labels(merged: Sequence[Sentence], plain: Sequence[Sentence]) -> int:
    """Give rare merged relations their plain one back, in place. Returns how many words changed."""
    changed = [
        (word, original.deprel)
        for sentence, source in zip(merged, plain, strict=True)
        for word, original in zip(sentence.words, source.words, strict=True)
        if word.deprel != original.deprel
    ]
    counts = Counter(word.deprel for word, _ in changed)
    # In a small corpus every label counts. A very large one has many that are only mistakes.
    least = max(min(3, 1 + len(changed) // 1000), len(changed) // 5000)
    rare = [(word, deprel) for word, deprel in changed if counts[word.deprel] < least]
    for word, deprel in rare:
        word.deprel = deprel
    return len(rare)


class LabelGuesser:
    """Merged labels for sentences whose MWEs nobody marked, such as a treebank's.

    Left plain, they would teach the network that their MWEs are none. So a word gets the mark that
    its kind usually has in the annotated corpus. If its kind only sometimes has one, the sentence
    is left out, since spaCy cannot hide a relation without cutting the tree. It stays if the corpus
    is too small to teach that construction itself.
    """

    def __init__(self, merged: Sequence[Sentence], plain: Sequence[Sentence]) -> None:
        self.can_spare = len(plain) >= _SELF_SUFFICIENT_SENTENCES
        self.labels: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
        for sentence, source in zip(merged, plain, strict=True):
            for word, original in zip(sentence.words, source.words, strict=True):
                self.labels[_tag_kind(original)][word.xpos] += 1
                for kind in _relation_kinds(original, source):
                    self.labels[kind][word.deprel] += 1

    def __call__(self, sentence: Sentence) -> Sentence | None:
        tags = [self._guess(plain_tag(w), [_tag_kind(w)]) for w in sentence.words]
        deps = [self._guess(w.deprel, _relation_kinds(w, sentence)) for w in sentence.words]
        if self.can_spare and not all(deps):
            return None
        deps = [dep or word.deprel for dep, word in zip(deps, sentence.words, strict=True)]
        return _relabelled(sentence, tags, deps)

    def _guess(self, plain: str, kinds: Sequence[tuple[str, ...]]) -> str:
        """The label, or an empty one where it is in doubt."""
        guess = plain
        for kind in kinds:
            counts = self.labels.get(kind)
            if counts and counts[plain] < _MOSTLY * counts.total() and counts.total() > 2:
                label, count = counts.most_common(1)[0]
                if label != plain and count >= max(_MIN_EXAMPLES, counts.total() / 2):
                    return label if all(m.steps == 1 for m in read_label(label)[1]) else ""
                guess = ""
        return guess


def _tag_kind(word: Word) -> tuple[str, ...]:
    return "tag", plain_tag(word), word.lemma


def _relation_kinds(word: Word, sentence: Sentence) -> list[tuple[str, ...]]:
    head = sentence.words[word.head or 0].lemma
    return [("word", word.deprel, word.lemma), ("head", word.deprel, head), ("all", word.deprel)]


def _relabelled(sentence: Sentence, tags: Sequence[str], deps: Sequence[str]) -> Sentence:
    labels = zip(sentence.words, tags, deps, strict=True)
    return replace(sentence, words=[replace(w, xpos=tag, deprel=dep) for w, tag, dep in labels])
