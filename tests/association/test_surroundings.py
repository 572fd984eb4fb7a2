import numpy as np
from trees import clause, count_sentences

from spacy_mwe.association.ranking import rank


def compound(before, modifier, noun, number):
    """The number keeps sentences apart, since a repeated one is sampled only once."""
    return (
        f"{before}//DET/3/det {modifier}//NOUN/3/compound {noun}//NOUN/0/root "
        f"{number}//NUM/3/nummod"
    )


def evidence(folder, name, *sentences, relations="compound"):
    ranked = rank(count_sentences(folder, *sentences), relations=relations)
    return dict(ranked.select("noun", name).iter_rows())


def test_a_pair_that_always_follows_one_word_is_not_free_standing(tmp_path):
    years = [compound(word, "school", "year", 1) for word in ("the", "a", "each")]
    pupils = [compound("high", "school", "pupil", number) for number in range(3)]
    found = evidence(tmp_path, "free_standing", *years, *pupils)
    assert found == {"year": round(np.log(3), 3), "pupil": 0}


def test_a_pair_of_one_passage_is_less_dispersed_within_one_file(tmp_path):
    sentences = [compound("the", "tea", "cup", number) for number in range(120)]
    sentences[1:4] = [compound("the", "gas", "phase", number) for number in range(3)]
    sentences[::40] = [compound("the", "ice", "cream", number) for number in range(3)]
    found = evidence(tmp_path, "dispersed", *sentences)
    assert (found["cream"], found["phase"]) == (round(np.log(3), 3), 0)


def test_neighbours_count_where_the_parser_saw_no_pair(tmp_path):
    name = "Ice//PROPN/2/flat Cream//PROPN/3/nsubj sells/sell/VERB/0/root it//NOUN/3/obj"
    linked = "pomme//NOUN/0/root de//ADP/3/case terre//NOUN/1/nmod"
    pairs = [compound("the", "ice", "cream", 1), compound("the", "tea", "cup", 1), linked]
    found = evidence(tmp_path, "side_by_side", name, *pairs, relations="obj,compound")
    assert found["cream"] > found["pomme"] > found["cup"]


def test_a_bare_singular_noun_is_evidence(tmp_path):
    sentences = [clause("take", "place", ""), clause("take", "apple", ending="s")] * 3
    for name in ("bare", "singular"):
        found = evidence(tmp_path, name, *sentences, relations="obj")
        assert found["place"] > 0.5 > found["apple"]
