import pytest
import spacy
from helpers import ROOT, SAMPLE, cupt, fails, found, run, sample_f1, write
from spacy.cli.debug_data import debug_data
from spacy.cli.evaluate import evaluate as spacy_evaluate
from spacy.cli.train import train as spacy_train

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.write import write_parsemetsv
from spacy_mwe.training.convert import convert, read_docs, write_docs

TRAIN = SAMPLE / "train.cupt"


def train(*args, lang="en", words=20_000):
    result = run("train", *args, "--lang", lang, "--words", words)
    assert result.exit_code == 0, result.output


@pytest.fixture
def words_only(tmp_path):
    with (tmp_path / "words.parsemetsv").open("w") as file:
        write_parsemetsv(read_corpus(TRAIN), file)
    return tmp_path / "words.parsemetsv"


def test_the_sample_trains_a_working_pipeline(sample_model, tmp_path):
    folder, printed = sample_model
    assert "survive encoding" in printed and "cross-validated" in printed
    nlp = spacy.load(folder)
    assert nlp.pipe_names[-3:] == ["parser", "mwe_decoder", "mwe_selector"]
    assert not any("mwe" in token.dep_ + token.tag_ for token in nlp("We gave the plan up."))
    assert sample_f1(folder, tmp_path) > 0.7


def test_spacy_train_and_evaluate_show_mwe_scores(tmp_path, capsys):
    assert "100.0% survive" in run("convert", TRAIN, "--lang", "en", "-o", tmp_path).stdout
    overrides = {f"paths.{part}": str(tmp_path / f"{part}.spacy") for part in ("train", "dev")}
    overrides |= {"training.max_steps": 80, "training.eval_frequency": 40}
    spacy_train(ROOT / "configs" / "cpu.cfg", tmp_path, overrides=overrides)
    assert "MWE_F" in capsys.readouterr().out
    scores = spacy_evaluate(str(tmp_path / "model-best"), tmp_path / "train.spacy", silent=False)
    assert "SPAN F" in capsys.readouterr().out
    assert scores["spans_sc_f"] > 0.5 and scores["dep_las"] > 0.8 and scores["tag_acc"] > 0.9


def test_converted_docs_keep_their_mwes_on_disk(tmp_path):
    def mwes(docs):
        return [[([t.i for t in m.tokens], m.head.i) for m in doc._.mwes] for doc in docs]

    nlp = spacy.blank("en")
    docs = convert(nlp, read_corpus(TRAIN)).docs
    write_docs(docs, tmp_path / "a.spacy")
    loaded = read_docs(tmp_path / "a.spacy", nlp.vocab)
    assert [doc.text for doc in loaded] != [doc.text for doc in docs]
    assert mwes(loaded) == mwes(docs)


def test_spacy_debug_data_reads_the_config(tmp_path, capsys):
    run("convert", *[TRAIN] * 3, "--lang", "en", "-o", tmp_path)  # spaCy wants a hundred Docs.
    overrides = {f"paths.{part}": str(tmp_path / f"{part}.spacy") for part in ("train", "dev")}
    debug_data(ROOT / "configs" / "cpu.cfg", config_overrides=overrides, silent=False)
    assert "checks passed" in capsys.readouterr().out


def test_the_embedded_pipeline_states_test_scores(english):
    scores = english.meta["performance"]
    assert scores["mwe_f"] == next(iter(scores["mwe_per_test_set"].values()))["f"]


def test_the_uszeged_scheme(tmp_path):
    train(TRAIN, "--scheme", "uszeged", "-o", tmp_path / "model", words=40_000)
    doc = spacy.load(tmp_path / "model")("The baker took a short walk before the ovens were lit.")
    assert "took walk" in found(doc) and doc[5].dep_ == "dep"
    assert sample_f1(tmp_path / "model", tmp_path) > 0.3


@pytest.mark.parametrize(
    "source", [("--treebank", SAMPLE / "dev.cupt"), ("--syntax-model", "spacy_mwe")]
)
def test_a_corpus_without_syntax(tmp_path, words_only, source):
    train(words_only, *source, "-o", tmp_path / "model")
    assert sample_f1(tmp_path / "model", tmp_path) > 0.5


def test_contractions_long_sentences_and_irregular_trees(tmp_path):
    sentences = []
    for name in ("Ana", "Luis", "Eva", "Juan", "Sara", "Pablo"):
        for place in ("aquí", "allí", "hoy", "cerca"):
            start = f"{name}//PROPN/2/nsubj quiere/querer/VERB/0/root"
            end = f"{place}//ADV/3/advmod"
            sentences += [
                f"{start} quedarse:2 quedar//VERB/2/xcomp/1:IRV se//PRON/3/obj/1 {end}",
                f"{start} verlo:2 ver//VERB/2/xcomp lo//PRON/3/obj {end}",
            ]
    sentences += [
        "a//X/0/root b//X/0/root c//X/4/dep d//X/3/dep",
        "y//X/0/root " + "z//X/1/dep " * 600,
    ]
    corpus = write(tmp_path / "es.cupt", cupt(*sentences))
    train(corpus, "-o", tmp_path / "model", lang="es", words=40_000)
    nlp = spacy.load(tmp_path / "model")
    assert [(m.text, m.lemma) for m in nlp("Eva quiere quedarse hoy")._.mwes] == [
        ("quedarse", "quedarse")
    ]
    assert sample_f1(tmp_path / "model", tmp_path, corpus) == 1.0
    assert sample_f1(tmp_path / "model", tmp_path, corpus, "--retokenize") == 1.0


def test_bad_input_is_refused_before_training(tmp_path, words_only, sample_model):
    def message(*args, lang="en", output=sample_model[0]):
        return fails("train", *args, "--lang", lang, "-o", output)

    assert "blind.cupt: is blind" in message(write(tmp_path / "blind.cupt", cupt("a//X/0/root/_")))
    assert "marks no MWEs" in message(write(tmp_path / "none.cupt", cupt("a//X/0/root")))
    assert "--treebank" in message(words_only) and "--syntax-model" in message(words_only)
    assert "for language 'en', not 'de'" in message(
        words_only, "--syntax-model", "spacy_mwe", lang="de"
    )
    assert "no language 'qq'" in message(TRAIN, lang="qq")
    assert "unknown scheme" in message(TRAIN, "--scheme", "bio")
    assert "would be lost" in message(TRAIN, output=tmp_path)
    assert spacy.load(sample_model[0]).lang == "en"
