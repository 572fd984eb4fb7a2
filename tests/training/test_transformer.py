"""The transformer path, on a tiny encoder with random weights."""

import importlib.util
import zipfile

import pytest
import spacy
import srsly
from helpers import ROOT, SAMPLE, fails, found, run, sample_f1, write
from spacy.tokens import DocBin

from spacy_mwe import InputError
from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.transformer import factory

TRAIN = SAMPLE / "train.cupt"
SENTENCE = "The baker took a short walk before the ovens were lit."
DUTCH = (
    "1\tZe\t_\t_\n2\tgeeft\t_\t1:VPC.full\n3\top\t_\t1\n\n1\tvergis\t_\t1:OTHER\n2\tje\t_\t1\n\n"
)
needs_extra = pytest.mark.skipif(
    not importlib.util.find_spec("spacy_transformers"), reason="needs the transformers extra"
)


def best_proposal(doc):
    return max(doc.user_data["mwe_proposals"], key=lambda found: found[2])[:2]


def save_encoder(folder, kind="bert", **settings):
    import transformers

    words = sorted({form.lower() for sentence in read_corpus(TRAIN) for form in sentence.forms})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    transformers.BertTokenizer({piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 64, **settings}
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=len(pieces), num_hidden_layers=4, pad_token_id=0, **sizes
    )
    transformers.set_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("transformer")
    encoder = save_encoder(folder / "encoder")
    config = (ROOT / "configs" / "transformer.cfg").read_text(encoding="utf-8")
    (folder / "long.cfg").write_text(config.replace("epochs = 2", "epochs = 20"))
    options = ["--transformer", encoder, "--config", folder / "long.cfg", "--words", 120_000]
    options += ["--related", write(folder / "nl.parsemetsv", DUTCH)]
    result = run("train", TRAIN, "--lang", "en", *options, "-o", folder / "model")
    assert result.exit_code == 0, result.output
    encoder.rename(folder / "gone")  # A saved pipeline holds its encoder.
    return folder / "model"


@pytest.fixture(scope="module")
def nlp(model):
    return spacy.load(model)


def test_without_the_extra_the_message_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(factory, "find_spec", lambda name: None)
    message = fails("train", TRAIN, "--lang", "en", "--transformer", "default", "-o", tmp_path)
    assert "spacy-mwe[transformers]" in message


def test_a_gpu_is_for_transformers_only(tmp_path):
    assert "--gpu-id is for" in fails("train", TRAIN, "--lang", "en", "--gpu-id", 0, "-o", tmp_path)


def test_related_corpora_are_for_transformers_only(tmp_path):
    assert "--related needs" in fails(
        "train", TRAIN, "--lang", "en", "--related", TRAIN, "-o", tmp_path
    )


@needs_extra
def test_a_related_corpus_adds_no_category_and_no_entry(nlp):
    assert "OTHER" not in nlp.get_pipe("transformer").ensemble.categories
    index = nlp.get_pipe("mwe_selector").lexicon.index
    keys = {key for number in range(len(index)) for key in index[number].keys}
    assert "take" in keys and "geeft" not in keys


@needs_extra
def test_a_stored_component_opens_and_a_newer_one_is_refused():
    nlp = spacy.blank("en")
    component = nlp.add_pipe("mwe_transformer").from_disk(ROOT / "tests/stored/transformer-v1")
    assert best_proposal(nlp(SENTENCE)) == ([2, 5], "LVC.full")
    with pytest.raises(InputError, match="version 2 is newer"):
        component.from_bytes(srsly.msgpack_dumps({"version": 2}))


@needs_extra
def test_it_finds_mwes_and_the_head_has_learned(model, nlp, tmp_path):
    assert sample_f1(model, tmp_path) > 0.6
    doc = nlp.get_pipe("transformer")(nlp.make_doc(SENTENCE))
    assert best_proposal(doc) == ([2, 5], "LVC.full")


@needs_extra
def test_docs_carry_nothing_of_the_encoder(nlp):
    doc = nlp(SENTENCE)
    assert found(doc) == ["took walk"]
    assert not doc.user_data and doc.tensor.shape[1] == nlp.get_pipe("tok2vec").model.get_dim("nO")
    stored = DocBin().from_bytes(DocBin(docs=[doc]).to_bytes())
    assert found(next(stored.get_docs(nlp.vocab))) == ["took walk"]


@needs_extra
def test_long_empty_and_broken_text(nlp):
    texts = [
        f"{SENTENCE} " * 2000,
        "",
        " \n",
        "walk " * 3000,
        "😀" * 5000,
        SENTENCE.replace(" a ", "\na  "),
    ]
    docs = list(nlp.pipe(texts))
    assert [doc.text for doc in docs] == texts
    assert found(docs[0]).count("took walk") > 1900 and found(docs[-1]) == ["took walk"]


@needs_extra
def test_it_runs_as_a_guest_and_is_saved_with_its_host(model, tmp_path):
    host = spacy.blank("en")
    host.add_pipe("mwe", config={"model": str(model)})
    host.to_disk(tmp_path)
    assert found(spacy.load(tmp_path)(SENTENCE)) == ["took walk"]


@needs_extra
def test_the_wheel_requires_the_libraries(model, tmp_path):
    run("package", model, "-o", tmp_path)
    with zipfile.ZipFile(tmp_path / "en_mwe_trf-0.1.0-py3-none-any.whl") as wheel:
        metadata = wheel.read("en_mwe_trf-0.1.0.dist-info/METADATA").decode()
    assert all(f"Requires-Dist: {name}" in metadata for name in ("spacy-transformers", "spacy-mwe"))


@needs_extra
@pytest.mark.parametrize("kind", ["bert", "xlm-roberta", "deberta-v2", "electra", "albert"])
def test_skipping_the_frozen_layers_changes_nothing(kind, tmp_path):
    from spacy_mwe.transformer.encoder import Encoder

    encoder = Encoder(spacy.blank("en").vocab, str(save_encoder(tmp_path, kind)), 0.5, 0.25)
    encoder.load_pretrained()
    short, long = ("the", "baker"), ("she", "took", "a", "short", "walk")
    states = [encoder([words], upper=False, keep_states=True).states[0] for words in (short, long)]
    whole, resumed = encoder([short, long]), encoder([short, long], states)
    assert whole.upper.shape == (7, 32)
    assert whole.upper.allclose(resumed.upper, atol=0.05)


@needs_extra
def test_a_missing_encoder_or_gpu(model, tmp_path):
    options = ["--lang", "en", "--transformer", tmp_path / "none", "-o", tmp_path / "model"]
    assert "cannot be loaded" in fails("train", TRAIN, *options)
    assert "no GPU 99" in fails("tag", "--text", "A", "--model", model, "--gpu-id", 99)


@needs_extra
@pytest.mark.parametrize("positions", [16, 512])
def test_every_word_is_read_however_many_pieces_it_has(positions, tmp_path):
    from spacy_mwe.transformer.encoder import Encoder

    nlp = spacy.blank("en")
    folder = save_encoder(tmp_path, max_position_embeddings=positions)
    encoder = Encoder(nlp.vocab, str(folder), 0.5, 0.25)
    encoder.load_pretrained()
    # BERT makes a piece of each Chinese character, as RoBERTa does of each byte of Georgian.
    doc = nlp(" ".join(["麵" * 25] * 40) + " " + SENTENCE)
    segments = list(encoder.segments(doc))
    assert [i for segment in segments for i in segment.positions] == list(range(len(doc)))
    assert encoder([segment.words for segment in segments]).upper.abs().sum(1).min() > 0


@needs_extra
def test_int8_is_close_to_the_weights_and_leaves_them_alone():
    import torch

    from spacy_mwe.transformer import int8

    torch.manual_seed(0)
    linear, states = torch.nn.Linear(64, 64), torch.randn(3, 8, 64)
    states[:, :, 0] *= 30
    exact = linear(states)
    int8.quantize([linear], lambda: linear(states[:1]))
    assert 0 < (linear(states) - exact).abs().max() < 0.05 * exact.std()
    int8.restore([linear])
    assert linear(states).equal(exact)


@needs_extra
def test_what_a_corpus_leaves_unmarked_is_no_negative():
    import torch

    from spacy_mwe.corpus.sentence import Annotation
    from spacy_mwe.transformer.head import Ensemble, LinkHead
    from spacy_mwe.transformer.loss import Labels, Loss

    torch.manual_seed(0)
    vectors, pair, idiom = torch.randn(6, 16), Annotation((0, 1), "A"), Annotation((3, 4), "A")

    def learned(*labels):
        ensemble = Ensemble(16, ["A"])
        ensemble.heads.append(LinkHead(16, ["A"]))
        loss = Loss(ensemble.heads[0], [known.guideline for known in labels])
        optimizer = torch.optim.Adam(loss.parameters(), 0.01)
        for _ in range(100):
            optimizer.zero_grad()
            loss(vectors.repeat(len(labels), 1), [6] * len(labels), labels).backward()
            optimizer.step()
        return {words for words, _, score in ensemble.propose(vectors, [6]) if score > 0.8}

    both = Labels([pair, idiom])
    assert learned(both, Labels([idiom])) == {(3, 4)}
    assert learned(both, Labels([idiom], guideline="other")) == {(0, 1), (3, 4)}
    assert learned(both, Labels([idiom], judged=(3, 4))) == {(0, 1), (3, 4)}
    assert learned(both, *[Labels([], judged=(3, 4))] * 3) == {(0, 1)}


@needs_extra
def test_a_teacher_of_one_run_labels_text_once_for_any_dictionary(tmp_path):
    from spacy_mwe.training.recipe import read_recipe
    from spacy_mwe.training.run import Run
    from spacy_mwe.training.stages import Work

    save_encoder(tmp_path / "encoder")
    shared = 'lang = "en"\ntrain = "train.cupt"\ndictionary = "./list.txt"\nwords = 4000\n'
    teacher = f"transformer = '{tmp_path / 'encoder'}'\ndev = 'dev.cupt'\nkeep_dev_out = true\n"
    write(tmp_path / "teacher.toml", shared + teacher + "held_out = {gold = 30}")
    write(tmp_path / "text.txt", "The farmer took a long walk before the rain.")
    path = write(tmp_path / "s.toml", shared + 'teacher = "./teacher.toml"\ntext = "./text.txt"')
    for entry in ("hot dog", "take a walk"):
        write(tmp_path / "list.txt", entry)
        silver = Run(read_recipe(path, SAMPLE), Work(tmp_path / "work")).corpus.silver
        assert sum(len(sentence.words) for sentence in silver) == 10
        assert all(sentence.is_parsed and sentence.mwes is not None for sentence in silver)
    stages = sorted(folder.name.partition("-")[0] for folder in (tmp_path / "work").iterdir())
    assert stages == ["labels", "labels", "network", "parser", "proposals", "teacher", "teacher"]
