import shutil

import pytest
import spacy
from helpers import found, load_or_skip

from spacy_mwe import InputError

TEXT = "She made a quick decision in New York and gave the plan up."
EXPECTED = ["made decision", "gave up"]


@pytest.mark.parametrize("name", ["blank:en", "en_core_web_sm"])
def test_only_mwes_are_added(name):
    host = spacy.load(name) if name.startswith("blank") else load_or_skip(name)
    before = host(TEXT)
    host.add_pipe("mwe")
    after = host(TEXT)
    assert found(after) == EXPECTED
    assert after._.mwes[0].head.doc is after
    del after.spans["mwes"]
    assert after.to_json() == before.to_json()
    assert after.user_data == before.user_data
    assert (after.tensor == before.tensor).all()


def test_the_hosts_own_tokens_are_used():
    host = spacy.blank("en")
    host.tokenizer.add_special_case("New York", [{"ORTH": "New York"}])
    host.add_pipe("mwe")
    assert [mwe.indices for mwe in host(TEXT)._.mwes] == [(1, 4), (8, 11)]


def test_the_model_is_saved_inside_the_host(tmp_path, sample_model):
    model = shutil.copytree(sample_model[0], tmp_path / "model")
    host = spacy.blank("en")
    host.add_pipe("mwe", config={"model": str(model)})
    text = "They took a walk along the canal."
    host.to_disk(tmp_path / "host")
    shutil.rmtree(model)
    assert found(spacy.load(tmp_path / "host")(text)) == found(host(text)) == ["took walk"]


def test_two_processes():
    host = spacy.blank("en")
    host.add_pipe("mwe")
    docs = host.pipe([TEXT, "", "Hello."] * 2, n_process=2, batch_size=2)
    assert [found(doc) for doc in docs] == [EXPECTED, [], []] * 2


def test_the_host_still_evaluates_without_gold_mwes():
    host = spacy.blank("en")
    host.add_pipe("mwe")
    scores = host.evaluate([spacy.training.Example.from_dict(host.make_doc(TEXT), {})])
    assert (scores["token_acc"], scores["mwe_f"]) == (1.0, None)


def test_another_language_is_refused():
    with pytest.raises(InputError, match="is for language 'en', not 'de'"):
        spacy.blank("de").add_pipe("mwe", config={"model": "spacy_mwe:en"})
