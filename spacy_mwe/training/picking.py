"""Choosing the sentences that are worth a slow teacher's time.

Most running text repeats what a student already knows. A few uses of each dictionary entry teach
it far more for the same number of words. The matching here is rough, since it needs no parser.
"""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from spacy_mwe.lang import profile
from spacy_mwe.lang.inflection import lemma_table

Lemmas = tuple[str, ...]

_NO_LETTERS = re.compile(r"\W+")
_WORD = re.compile(r"\w+(?:'\w+)?")
# Two small letters before the stop rule out initials, and most titles such as `Mr.`
_SENTENCE_END = re.compile(r"(?<=[a-z]{2})(?<!Mrs)[.?!]+[”’\")]*\s+(?=[A-Z“‘\"])")
_MIN_WORDS, _MAX_WORDS = 2, 32
_MAX_GAP = 2
# The entries that match more often than this are mostly plain phrases.
_MAX_FREQUENCY = 300
# A sentence costs its words and this many more, so that not only the shortest are chosen.
_OVERHEAD = 10


def short_sentences(lines: Iterable[str]) -> Iterator[str]:
    """The lines' sentences that are worth labelling alone. Of a table, the first column's."""
    for line in lines:
        text = line.partition("\t")[0].strip()
        cuts = [0, *(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]
        for start, end in pairwise(cuts):
            if _MIN_WORDS <= len(words := text[start:end].split()) <= _MAX_WORDS:
                yield " ".join(words)


class RoughMatcher:
    """Finds entries by their lemmas, in order and with short gaps."""

    def __init__(self, entries: Iterable[str], lang: str) -> None:
        self._table, language = lemma_table(lang), profile(lang)
        self._known: dict[str, str] = {}
        self._by_start: dict[str, dict[str, set[Lemmas]]] = defaultdict(lambda: defaultdict(set))
        open_places = set(self._lemmas(" ".join(language.objects | language.owners)))
        for entry in entries:
            words = tuple(word for word in self._lemmas(entry) if word not in open_places)
            if len(words) > 1 and entry.islower():  # The others are names.
                self._by_start[words[0]][words[1]].add(words)

    def __call__(self, text: str) -> set[Lemmas]:
        words, found = self._lemmas(text), set()
        for i, word in enumerate(words):
            if seconds := self._by_start.get(word):
                for second in words[i + 1 : i + 2 + _MAX_GAP]:
                    for entry in seconds.get(second, ()):
                        stretch = iter(words[i : i + len(entry) + _MAX_GAP])
                        if all(member in stretch for member in entry):
                            found.add((*entry, "gap") if words[i + 1] != second else entry)
        return found

    def _lemmas(self, text: str) -> list[str]:
        words = _WORD.findall(text.lower().replace("’", "'"))
        for word in set(words).difference(self._known):
            self._known[word] = self._table.get(word, word).lower()
        return [self._known[word] for word in words]


def pick(
    texts: Sequence[str], matcher: RoughMatcher, words: int, seen: Sequence[str] = ()
) -> Iterator[str]:
    """About this many words of the texts, the most useful first. `seen` has been shown already."""
    known = set(map(_letters, seen))
    texts = [
        text for letters, text in {_letters(t): t for t in texts}.items() if letters not in known
    ]
    matches = [matcher(text) for text in texts]
    frequency = Counter(entry for found in matches for entry in found)
    shown = Counter(entry for text in seen for entry in matcher(text))

    def worth(i: int) -> float:
        """An entry's uses come to grow with the square root of its frequency."""
        gains = (
            # Most matches with a gap are chance.
            min(frequency[entry], _MAX_FREQUENCY)
            * (0.1 if entry[-1] == "gap" else 1)
            / (1 + shown[entry]) ** 2
            for entry in sorted(matches[i])
        )
        return sum(gains) / (len(texts[i].split()) + _OVERHEAD)

    # A text's worth only falls, so it need be worked out again only when it comes to the top.
    queue = [(-worth(i), i) for i in range(len(texts))]
    heapq.heapify(queue)
    while queue and words > 0:
        _, i = heapq.heappop(queue)
        if queue and (now := (-worth(i), i)) > queue[0]:
            heapq.heappush(queue, now)
        else:
            shown.update(matches[i])
            words -= len(texts[i].split())
            yield texts[i]


def _letters(text: str) -> str:
    return _NO_LETTERS.sub("", text.casefold())
