"""Cutting a labelled comment or quotation, which was parsed as one tree, into its sentences.

Left whole, it would teach a parser that a full stop ends nothing.
"""

from collections.abc import Iterator

from spacy_mwe.corpus.sentence import Sentence

_STOPS, _CLOSERS = frozenset(".!?"), frozenset("\"'”’)")


def split_sentence(sentence: Sentence) -> Iterator[Sentence]:
    """The parts between stops, where just one relation and no MWE joins them."""
    words = sentence.words
    cuts = (
        i for i in range(1, len(words)) if _follows_stop(sentence, i) and _is_loose(sentence, i)
    )
    if sentence.judged or sentence.contractions or not (cut := next(cuts, 0)):
        yield sentence
    else:
        yield _part(sentence, range(cut))
        yield from split_sentence(_part(sentence, range(cut, len(words))))


def _follows_stop(sentence: Sentence, i: int) -> bool:
    """`"Go!" he said` is one sentence."""
    last, word = sentence.words[i - 1], sentence.words[i]
    if not last.space_after or set(word.form) <= _STOPS:
        return False
    if last.form in _CLOSERS and i > 1 and not word.form.islower():
        last = sentence.words[i - 2]
    return set(last.form) <= _STOPS and not last.form.startswith("..")


def _is_loose(sentence: Sentence, cut: int) -> bool:
    crossing = [
        word
        for i, word in enumerate(sentence.words)
        if word.head is not None and word.deprel != "punct" and (i < cut) != (word.head < cut)
    ]
    is_inside_mwe = any(m.indices[0] < cut <= m.indices[-1] for m in sentence.mwes or ())
    return len(crossing) == 1 and not is_inside_mwe


def _part(sentence: Sentence, kept: range) -> Sentence:
    part = sentence.renumbered([sentence.words[i] for i in kept], {i: i - kept[0] for i in kept})
    tops = [i for i, word in enumerate(part.words) if word.head in (None, i)]
    root = next((i for i in tops if part.words[i].deprel != "punct"), tops[0])
    for i in tops:
        part.words[i].head = root
    part.words[root].deprel = "root"
    return part
