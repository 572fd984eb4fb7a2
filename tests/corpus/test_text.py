import io

from hypothesis import given
from hypothesis import strategies as st

from spacy_mwe.corpus import text as module
from spacy_mwe.corpus.text import MAX_PASSAGE_CHARS, Passage, count_line_ends, split_paragraphs


def split(text):
    return list(split_paragraphs(iter(io.StringIO(text, newline=""))))


def test_a_line_break_does_not_end_a_paragraph():
    assert split("gave\r\nup\r\n\r\nNext") == [Passage("gave\r\nup", 0, 1), Passage("Next", 12, 4)]


def test_a_long_line_is_cut_between_sentences():
    passages = split("She gave the plan up. " * 2000)
    assert len(passages) > 1
    assert all(p.text.endswith("up.") and len(p.text) <= MAX_PASSAGE_CHARS for p in passages)


@given(st.lists(st.sampled_from(["word", " ", ".", "\n", "\r\n", "\n\n", "é"])).map("".join))
def test_passages_keep_every_word_and_its_place(text):
    module.MAX_PASSAGE_CHARS = 12
    try:
        passages = split(text)
    finally:
        module.MAX_PASSAGE_CHARS = MAX_PASSAGE_CHARS
    assert "".join("".join(p.text.split()) for p in passages) == "".join(text.split())
    for passage in passages:
        assert text.startswith(passage.text, passage.offset)
        assert passage.line == 1 + count_line_ends(text[: passage.offset])
