import json
import subprocess
import sys
from pathlib import Path

import lxml.html
import pytest
import spacy
from helpers import parsed
from spacy import displacy
from spacy.tokens import Doc, DocBin
from trees import clause, count_sentences

from spacy_mwe import MWE, InputError
from spacy_mwe.association.pair_table import embedded_table
from spacy_mwe.association.ranking import rank

SAMPLES = Path(__file__).parent / "samples"
SENTENCE = (
    "New//PROPN/2/compound York//PROPN/3/nsubj made/make/VERB/0/root plans/plan/NOUN/3/dobj "
    "and//CCONJ/3/cc ate/eat/VERB/3/conj soup//NOUN/6/dobj"
)


@pytest.fixture
def nlp():
    nlp = spacy.blank("nl")
    nlp.add_pipe("mwe_association").load_counts(SAMPLES / "counts-v1.parquet")
    return nlp


def summary(doc):
    return [(p.verb.text, p.relation, p.noun.text, p.count) for p in doc._.associations]


EXPECTED = [("made", "obj", "plans", 2), ("ate", "obj", "soup", 0)]


def test_scores_are_discovers_and_an_unseen_pair_has_none(tmp_path, nlp):
    counts = count_sentences(tmp_path, *[clause("make", "plan")] * 2, clause("make", "tea"))
    nlp.get_pipe("mwe_association").load_counts(counts)
    seen, unseen = nlp(parsed(nlp.vocab, SENTENCE))._.associations
    row = rank(counts).row(0, named=True)
    assert seen.scores["salience_large"] == pytest.approx(row["salience_large"], abs=1e-5)
    assert seen.score == pytest.approx(row["score"], abs=0.01)
    assert (unseen.seen, unseen.count, unseen.scores["pmi"], unseen.score) == (False, 0, None, None)


def test_docs_in_a_batch_keep_their_own_pairs(nlp):
    docs = [parsed(nlp.vocab, SENTENCE), Doc(nlp.vocab), parsed(nlp.vocab, SENTENCE)]
    for processes in (1, 2):
        done = nlp.pipe([doc.copy() for doc in docs], n_process=processes)
        assert [*map(summary, done)] == [EXPECTED, [], EXPECTED]


def test_pairs_survive_a_docbin_and_merged_tokens(nlp):
    doc = nlp(parsed(nlp.vocab, SENTENCE))
    [copy] = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes()).get_docs(spacy.blank("nl").vocab)
    assert [p.to_dict() for p in copy._.associations] == [p.to_dict() for p in doc._.associations]
    with copy.retokenize() as retokenizer:
        retokenizer.merge(copy[:2])
    assert summary(copy) == EXPECTED
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert summary(Doc(nlp.vocab).from_bytes(doc.to_bytes())) == EXPECTED


def test_spans_and_mwes_show_their_own_pairs(nlp):
    doc = nlp(parsed(nlp.vocab, SENTENCE))
    assert summary(doc[4:]) == EXPECTED[1:]
    assert [p.count for p in MWE.from_indices(doc, [2, 3], "LVC.full").associations] == [2]
    assert MWE.from_indices(doc, [2, 6], "VID").associations == []


def test_the_model_carries_its_counts(tmp_path):
    nlp = spacy.blank("nl")
    nlp.add_pipe("mwe_association")
    settings = {"counts": str(SAMPLES / "counts-v1.parquet"), "max_pairs": 1}
    nlp.config["initialize"]["components"]["mwe_association"] = settings
    nlp.initialize()
    nlp.to_disk(tmp_path)
    component = spacy.load(tmp_path).get_pipe("mwe_association")
    assert (component.look_up("make", "plan").count, component.look_up("hold", "café").count) == (
        2,
        0,
    )


def test_state_version_1_still_loads():
    component = spacy.blank("nl").add_pipe("mwe_association")
    component.from_bytes((SAMPLES / "component-v1.msgpack").read_bytes())
    assert component.look_up("hold", "café").scores["pmi"] == pytest.approx(1.585, abs=1e-3)


def test_what_is_missing_is_named(nlp):
    with pytest.raises(InputError, match="needs a parser"):
        nlp("Geen ontleding.")
    # Afrikaans has no embedded counts to fall back on.
    with pytest.raises(InputError, match="has no counts"):
        spacy.blank("af").add_pipe("mwe_association")(parsed(nlp.vocab, SENTENCE))


def test_the_component_and_the_command_line_import_no_polars():
    code = "import sys, spacy_mwe.association.component, spacy_mwe.cli; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "spacy" in modules and "polars" not in modules


TEXT = "We made a quick decision."


def saved_copy(english, **config):
    component = spacy.blank("en").add_pipe("mwe_association", config=config)
    return component.from_bytes(english.get_pipe("mwe_association").to_bytes())


def test_the_embedded_counts_are_not_touched_until_they_are_read(english):
    embedded_table.cache_clear()
    doc = saved_copy(english)(english(TEXT))
    assert (list(doc.spans), embedded_table.cache_info().currsize) == (["mwes"], 0)
    assert doc._.mwes[0].associations[0].count > 10


def test_scores_on_demand_equal_stored_ones_on_every_route(english):
    stored, doc = saved_copy(english, always_store=True)(english(TEXT)), english(TEXT)
    assert len(stored.spans["associations"]) == 2
    [loaded] = DocBin(docs=[doc]).get_docs(spacy.blank("en").vocab)
    [piped] = english.pipe([TEXT], n_process=2)
    for copy in (doc, loaded, piped, Doc.from_docs([doc])):
        assert [p.to_dict() for p in copy._.associations] == [stored._.associations[0].to_dict()]


def test_scores_on_demand_follow_merged_tokens(english):
    doc = english("New York made a decision.")
    before = summary(doc)
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert summary(doc) == before != []


def test_your_own_counts_are_stored_even_in_the_embedded_pipeline(english):
    component = saved_copy(english)
    component.load_counts(SAMPLES / "counts-v1.parquet")
    [doc] = DocBin(docs=[component(english("We made plans."))]).get_docs(spacy.blank("en").vocab)
    assert summary(doc) == EXPECTED[:1]


def test_pairs_go_to_json_and_back_and_displacy_shows_no_numbers(nlp):
    doc = nlp(parsed(nlp.vocab, SENTENCE))
    data = json.loads(json.dumps(doc.to_json(underscore=["associations"])))
    assert summary(Doc(nlp.vocab).from_json(data)) == EXPECTED
    page = displacy.render(doc, style="span", options={"spans_key": "associations"})
    assert not any(map(str.isdigit, lxml.html.fromstring(page).text_content()))
