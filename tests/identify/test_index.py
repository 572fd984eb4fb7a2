"""The index and its parts: what goes in comes out, also after saving."""

import numpy
import spacy
from helpers import found, parsed
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_mwe import InputError
from spacy_mwe.identify.feature_rows import NUMBERS, Templates, Weights, compute
from spacy_mwe.lang import profile, profiles
from spacy_mwe.lexicon.notation import MAX_VARIANTS, spell_out
from spacy_mwe.lexicon.packed import PackedTable

quick = settings(max_examples=60, derandomize=True, deadline=None)
ENGLISH = spacy.blank("en")
PIECES = [
    "give",
    "up",
    "sb/sth",
    "(",
    ")",
    "one's",
    "a",
    ",",
    "-",
    "/",
    "...",
    "to",
    "Ä",
    "'",
    "[",
    "é",
]


@quick
@given(st.dictionaries(st.text(), st.lists(st.text() | st.integers(), max_size=3)))
def test_a_table_survives_packing_twice(values):
    table = PackedTable()
    for key, value in values.items():
        table.setdefault(key, value)
    assert dict(PackedTable(PackedTable(table.pack()).pack())) == values


@quick
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=12), st.sampled_from(["", " "]))
def test_any_headword_is_indexed_or_refused(pieces, space):
    headword = space.join(pieces)
    assert len(spell_out(headword, profile("en"))) <= MAX_VARIANTS
    ruler = ENGLISH.create_pipe("mwe_ruler")
    try:
        ruler.add_patterns([headword])
    except InputError as error:
        assert str(error).startswith("entry 1: ") and len(ruler) == 0
    else:
        assert len(ruler) == 1


@quick
@given(st.lists(st.tuples(st.text(max_size=3), st.integers(0, 5), st.floats(-2, 2)), min_size=1))
def test_a_template_gives_the_numbers_of_its_features(rows):
    templates = Templates("word size", "x", "both: word size * x\nsize: size")
    features = compute([(templates, [(n, *row) for n, row in enumerate(rows)])])
    spelt = [f for word, size, _ in rows for f in (("both", word, size), ("size", size))]
    assert features.numbers.tolist() == [NUMBERS[feature] for feature in spelt]
    weights = Weights.by_feature({("both", *rows[0][:2]): 2.0})
    expected = [2 * x * ((word, size) == rows[0][:2]) for word, size, x in rows]
    assert numpy.allclose(weights.logits(features), expected)


def test_every_profile_loads():
    assert {"en", "de", "nl", "fr", "es"} <= {language.code for language in profiles()}


def test_entries_can_be_added_to_a_saved_index():
    first, second = (ENGLISH.create_pipe("mwe_ruler") for _ in range(2))
    first.add_patterns([{"pattern": "give up", "meaning": "stop"}])
    second.from_bytes(first.to_bytes()).add_patterns(["give away"])
    tree = "gave//VERB/0/root up//ADP/1/prt gave//VERB/1/conj away//ADV/3/prt"
    assert found(second(parsed(ENGLISH.vocab, tree))) == ["gave up", "gave away"]
    assert second.patterns == [
        {"pattern": "give up", "data": {"meaning": "stop"}},
        {"pattern": "give away"},
    ]
