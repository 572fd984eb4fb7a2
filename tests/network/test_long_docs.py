import tracemalloc

import pytest

PARAGRAPHS = [
    "The plan",
    "She made a quick decision and gave the plan up. Nobody followed her.",
    "“Calm down,” he said",
    "1914 was a bad year.",
    "then they took a walk",
]


def trees(docs):
    words = [t for doc in docs for t in doc if not t.is_space]
    return [(t.text, t.tag_, t.lemma_, t.dep_, t.head.i - t.i, t.is_sent_start) for t in words]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", " \n \n\n  "])
def test_paragraphs_get_the_trees_that_they_get_alone(english, gap):
    assert trees([english(gap.join(PARAGRAPHS * 3))]) == trees(map(english, PARAGRAPHS * 3))


def test_a_text_with_no_paragraphs_is_cut_only_between_sentences(english):
    sentence = "Mr. Smith made a quick decision and gave the plan up."
    doc = english(" ".join([sentence] * 200))
    assert {span.text for span in doc.sents} == {sentence}


def test_given_sentence_starts_hold_across_a_blank_line(english):
    doc = english.make_doc("They met\n\nJohn there. We left.")
    for token in doc:
        token.is_sent_start = token.text in ("They", "We")
    assert [span[0].text for span in english(doc).sents] == ["They", "We"]


@pytest.mark.parametrize("piece", ["They left the old house.\n\n", "and so on and on "])
def test_memory_stays_a_small_multiple_of_the_tensor(english, piece):
    doc = english.make_doc(piece * 8000)
    tracemalloc.start()
    for name in ("tok2vec", "tagger", "morphologizer", "lemmatizer", "parser"):
        english.get_pipe(name)(doc)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6 * doc.tensor.nbytes
