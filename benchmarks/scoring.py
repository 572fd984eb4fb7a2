"""Comparing found MWEs and predicted syntax with the gold, for the embedded pipelines' tables."""

from spacy_mwe.corpus.docs import span_to_sentence
from spacy_mwe.corpus.surface import Surface
from spacy_mwe.evaluate.parseme import Tally
from spacy_mwe.tagging.sentences import tag_sentences


def members(mwe, sentence):
    """Corpora differ on whether a hyphen or comma is a member, so it never counts."""
    return frozenset(i for i in mwe.indices if sentence.words[i].form not in ("-", ","))


def compare(gold, found, *, loosely=False, counts=lambda mwe, sentence: True):
    """Each sentence with its right, wrong and missed MWEs. `loosely`, two shared words suffice."""
    for sentence, own in zip(gold, found, strict=True):
        missed = {members(m, sentence): m for m in sentence.mwes if counts(m, sentence)}
        wrong = {members(m, sentence): m for m in own if counts(m, sentence)}
        right = []
        pairs = [(words, words) for words in wrong if words in missed]
        pairs += [(a, b) for a in wrong for b in missed if loosely and len(a & b) > 1]
        for a, b in pairs:
            if a in wrong and b in missed:
                right.append(wrong.pop(a))
                del missed[b]
        yield sentence, right, list(wrong.values()), list(missed.values())


def tally(results):
    right, wrong, missed = (sum(len(result[n]) for result in results) for n in (1, 2, 3))
    return Tally(right, right + wrong, right + missed)


def prf(results):
    scores = tally(results).to_dict()
    return f"{100 * scores['p']:.1f} / {100 * scores['r']:.1f} / **{100 * scores['f']:.1f}**"


def percent(flags):
    return f"{100 * sum(flags) / max(1, len(flags)):.1f}%"


def word_pairs(nlp, treebank):
    """Each word of the treebank, beside what the pipeline makes of it."""
    return [
        pair
        for sentence, doc in tag_sentences(nlp, treebank)
        for pair in zip(sentence.words, span_to_sentence(doc[:]).words, strict=True)
    ]


def show_errors(sentence, wrong, missed):
    def describe(mwe):
        return f"{' '.join(sentence.words[i].form for i in mwe.indices)} ({mwe.category})"

    if wrong or missed:
        errors = [f"+ {describe(mwe)} {mwe.score:.2f}" for mwe in wrong]
        errors += [f"- {describe(mwe)}" for mwe in missed]
        print("; ".join(errors), "|", Surface(sentence).text)


def print_table(corner, columns):
    """`columns` has each heading's rows, as pairs of a title and a cell."""
    cells = {heading: dict(rows) for heading, rows in columns.items()}
    print(f"| {corner} | {' | '.join(cells)} |")
    print("| --- |" + " --: |" * len(cells))
    for title in dict.fromkeys(title for rows in cells.values() for title in rows):
        print(f"| {title} | {' | '.join(rows.get(title, '') for rows in cells.values())} |")
