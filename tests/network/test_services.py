"""What a long-running service relies on: flat memory, threads, error handlers and small files."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import spacy
import srsly
from helpers import found
from spacy.cli.info import info

from spacy_mwe import InputError
from spacy_mwe.network import embedding, lemmatizer
from spacy_mwe.network.storage import save_compactly

TEXT = "She made a quick decision and gave the plan up."


def describe(doc):
    return [(t.lemma_, t.tag_, str(t.morph), t.dep_, t.head.i) for t in doc], found(doc)


def texts(round):
    return [f"The zorb{round}x{i}ers gave the flim{i}y{round}ings up." for i in range(30)]


@pytest.mark.parametrize("as_guest", [False, True])
def test_a_memory_zone_keeps_nothing(english, as_guest, monkeypatch):
    monkeypatch.setattr(embedding, "_CACHED_TYPES", 100)
    monkeypatch.setattr(lemmatizer, "_CACHED_LEMMAS", 100)
    nlp = spacy.blank("en") if as_guest else spacy.load("spacy_mwe")
    inner = nlp.add_pipe("mwe").nlp if as_guest else nlp
    sizes = []
    for round in (0, 0, 1, 2, 3, 4, 4):
        with nlp.memory_zone():
            docs = list(nlp.pipe(texts(round)))
            expected = list(english.pipe(texts(round)))
            assert list(map(found, docs)) == list(map(found, expected))
            assert as_guest or list(map(describe, docs)) == list(map(describe, expected))
            del docs
        sizes.append((len(inner.vocab.strings), len(nlp.vocab.strings)))
    assert len(set(sizes)) == 1
    types, _ = inner.get_pipe("tok2vec").model.fast_layers()
    assert len(types) <= 100


def test_threads_share_a_pipeline(english, monkeypatch):
    monkeypatch.setattr(embedding, "_CACHED_TYPES", 30)
    nlp = spacy.load("spacy_mwe")
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda text: describe(nlp(text)), texts(0) * 4))
    assert results == [describe(english(text)) for text in texts(0)] * 4


@spacy.Language.component("fails_on_boom")
def fails_on_boom(doc):
    if "Boom" in doc.text:
        raise RuntimeError("boom")
    return doc


def test_the_hosts_error_handler_gets_the_docs_that_fail():
    host, failures = spacy.blank("en"), []
    host.add_pipe("mwe").nlp.add_pipe("fails_on_boom")
    with pytest.raises(RuntimeError, match="boom"):
        list(host.pipe([TEXT, "Boom."]))
    host.set_error_handler(lambda name, _, docs, error: failures.append((name, *docs)))
    assert [bool(doc._.mwes) for doc in host.pipe([TEXT, "Boom.", TEXT])] == [True, True]
    host("Boom!")
    assert [(name, doc.text, doc.vocab) for name, doc in failures] == [
        ("mwe", text, host.vocab) for text in ("Boom.", "Boom!")
    ]


def test_a_missing_model_fails_at_once():
    host = spacy.blank("en")
    with pytest.raises(InputError, match="model 'missing' is neither"):
        host.add_pipe("mwe", config={"model": "missing"})
    assert host.pipe_names == []


def test_spacy_info(english):
    shown = info("spacy_mwe", silent=True)
    assert all(shown[key] == english.meta[key] for key in ("lang", "name", "license"))


def test_a_saved_pipeline_is_compact_and_whole(english, tmp_path):
    nlp = spacy.load("spacy_mwe")
    nlp("Zorbling.")
    save_compactly(nlp, tmp_path)
    assert "Zorbling" not in srsly.read_json(tmp_path / "vocab" / "strings.json")
    model = nlp.get_pipe("tok2vec").model
    weights = sum(node.get_param(name).size for node in model.walk() for name in node.param_names)
    assert (tmp_path / "tok2vec" / "model").stat().st_size < 2.1 * weights
    loaded = spacy.load(tmp_path)
    text = TEXT + " The children went home, and the women bought better knives."
    assert describe(loaded(text)) == describe(english(text))
    assert loaded.get_pipe("lemmatizer").label_data == nlp.get_pipe("lemmatizer").label_data
    assert loaded.get_pipe("tok2vec").model.to_bytes() == model.to_bytes()


def test_newer_weights_are_refused(english):
    model = english.get_pipe("tok2vec").model
    with pytest.raises(InputError, match="version 3 is newer"):
        model.from_dict(model.to_dict() | {"version": 3})
