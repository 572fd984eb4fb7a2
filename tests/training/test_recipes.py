"""Recipes, their sources' options, and the stages that a work folder keeps."""

import shutil

import pytest
import spacy
from helpers import ROOT, SAMPLE, cupt, fails, parsed, run, sample_f1, write
from hypothesis import given
from hypothesis import strategies as st

from spacy_mwe.corpus.read import read_corpus
from spacy_mwe.corpus.sentence import Annotation, Contraction, Sentence, Word
from spacy_mwe.embedded import EMBEDDED, embedded_path
from spacy_mwe.training import network
from spacy_mwe.training.overlap import KeptOut
from spacy_mwe.training.recipe import make_recipe, read_recipe
from spacy_mwe.training.run import Run
from spacy_mwe.training.sources import read_sentences, without_syntax
from spacy_mwe.training.stages import Work
from spacy_mwe.training.syntax import fill_syntax

TRAIN, DEV, TEST = (SAMPLE / f"{part}.cupt" for part in ("train", "dev", "test"))
BASE = 'lang = "en"\ntrain = "train.cupt"\nwords = 2000\n'
LONG = "The old judge didn't make up her mind about the case until the bells had rung"


def sentence(text):
    return Sentence([Word(form) for form in text.split()])


@pytest.fixture
def fits(monkeypatch):
    """The titles of the networks that get trained."""
    titles, fit = [], network.fit

    def record(nlp, examples, words, title, *rest, **options):
        titles.append(title)
        fit(nlp, examples, words, title, *rest, **options)

    monkeypatch.setattr(network, "fit", record)
    return titles


def train(folder, text, *options):
    recipe = write(folder / "recipe.toml", text)
    result = run("train", "--recipe", recipe, "--data", SAMPLE, "-o", folder / "model", *options)
    assert result.exit_code == 0, result.output
    return spacy.load(folder / "model")


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/recipes/*.toml")), ids=lambda p: p.stem)
def test_our_recipes_are_valid_and_learn_from_no_embedded_model(path):
    recipe = read_recipe(path)
    for name in filter(None, (recipe.teacher, recipe.syntax_model)):
        assert name != EMBEDDED and embedded_path("en").parent.name not in name
    assert recipe.test


def test_options_and_files_make_the_same_recipe(tmp_path):
    text = '\ufefflang = "en"\r\ndev = "dev.cupt"\r\n[[train]]\r\npath = "train.cupt"\r\n'
    write(tmp_path / "base.toml", text)
    path = write(tmp_path / "more.toml", 'extends = "base.toml"\ndictionary = "./list.txt"')
    options = {"dev": DEV, "dictionary": [tmp_path / "list.txt"], "data": SAMPLE}
    assert read_recipe(path, SAMPLE) == make_recipe(lang="en", train=[TRAIN], **options)


@pytest.mark.parametrize(
    "text, message",
    [
        (BASE + "wrods = 5", "recipe.toml: wrods: no such setting"),
        (BASE + 'dev = { path = "dev.cupt", lowercas = true }', "dev.1.lowercas: no such setting"),
        (BASE + "words = 5", "recipe.toml: not a TOML file"),
        ('lang = "en"', "train: field required"),
        (BASE + 'text = "train.cupt"', "needs a teacher"),
        (BASE + 'dictionary = "none.txt"', "none.txt: no such file"),
        (BASE + 'dev = { path = "dev.cupt", reader = "odd" }', "reader 'odd'"),
        (BASE + 'extends = "recipe.toml"', "extends itself"),
        (BASE + 'teacher = "./recipe.toml"', "its own teacher"),
        (BASE + 'teacher = "./model"', "both learned from and replaced"),
        (BASE + 'test = "train.cupt"', "has only sentences of the test set"),
        (BASE + 'overrides = { "no.such.key" = 1 }', "not a usable config"),
    ],
)
def test_a_bad_recipe_is_refused_before_training(tmp_path, fits, text, message):
    recipe = write(tmp_path / "recipe.toml", text)
    assert message in fails("train", "--recipe", recipe, "--data", SAMPLE, "-o", tmp_path / "model")
    assert not fits and list(tmp_path.iterdir()) == [recipe]


def test_a_sources_options(tmp_path):
    words = "He//PRON/2/nsubj Gave/give/VERB/0/root/1:V.VPC;2:N;3:IAV Up//ADP/2/prt/1;3 Now//ADV/2/advmod/2"
    for name in "ab":
        write(tmp_path / f"{name}.cupt", cupt(*[words] * 5))

    def read(**options):
        recipe = make_recipe(lang="en", train={"path": tmp_path / "*.cupt", **options})
        return read_sentences(recipe.train[0], recipe)

    assert (len(read()), len(read(words=12))) == (10, 3)
    assert not read(words_only=True)[0].is_parsed
    assert read(lowercase=True)[0].forms == ["he", "gave", "up", "now"]
    word = read(drop=["lemma"], relations={"prt": "compound:prt"})[0].words[2]
    assert (word.lemma, word.upos, word.deprel) == ("", "ADP", "compound:prt")
    first = read(categories={"V.*": "VPC.full", "N": "=", "*": ""}, guideline="other")[0]
    assert ([mwe.category for mwe in first.mwes], first.guideline) == (["VPC.full", "N"], "other")


@pytest.mark.parametrize(
    "text, is_out",
    [
        ("SHORT one !", True),
        ("A short one", False),
        (LONG.replace("didn't", "did n't"), True),
        (LONG.replace("old", "young") + " twice", True),
        ("As they said , " + LONG[:60], True),
        ("The old judge didn't make up the bed", False),
    ],
)
def test_test_sentences_are_known_when_cut_joined_or_edited(text, is_out):
    assert (sentence(text) in KeptOut([sentence(LONG), sentence("Short one.")])) == is_out


def test_dev_is_learned_from_unless_it_is_kept_out(tmp_path):
    recipe = make_recipe(lang="en", train=[TRAIN, TEST], dev=DEV, test=TEST)
    sizes = [len(list(read_corpus(path))) for path in (TRAIN, DEV)]
    pooled = Run(recipe, Work(tmp_path)).corpus
    apart = Run(recipe.changed(keep_dev_out=True), Work(tmp_path)).corpus
    assert (len(pooled.train), len(pooled.dev)) == (sum(sizes), 0)
    assert [len(apart.train), len(apart.dev)] == sizes


@pytest.mark.parametrize("is_foreign", [True, False])
def test_a_file_in_other_conventions_than_the_treebank_gives_up_its_trees(is_foreign):
    treebank, own = list(read_corpus(TRAIN)), list(read_corpus(DEV))
    for word in (word for each in own for word in each.words if is_foreign):
        word.xpos = word.xpos.lower()

    def parse(sentences):
        return [
            Sentence([Word(form, "parsed", head=0, deprel="dep") for form in each.forms])
            for each in sentences
        ]

    filled = fill_syntax([*map(without_syntax, treebank), *own], parse, treebank)
    assert (filled[-1].words[0].lemma == "parsed") == is_foreign
    assert filled[-1].mwes == own[-1].mwes and filled[0].words == treebank[0].words


positions = st.lists(st.integers(0, 9), max_size=3).map(tuple)
sentences = st.builds(
    Sentence,
    words=st.lists(st.builds(Word, st.text(), st.text(), head=st.none() | st.integers(0, 9))),
    mwes=st.none() | st.lists(st.builds(Annotation, positions, st.text(), st.text()), max_size=2),
    contractions=st.lists(st.builds(Contraction, st.just(0), st.just(2), st.text()), max_size=1),
    judged=st.none() | positions,
    guideline=st.text(),
)


@given(st.lists(sentences, max_size=2))
def test_a_stage_gives_back_the_sentences_that_it_was_given(tmp_path_factory, given_sentences):
    work = Work(tmp_path_factory.getbasetemp() / "stages")
    assert work.sentences("copy", given_sentences, lambda: given_sentences) == given_sentences


def test_an_interrupted_run_goes_on_and_leaves_only_the_pipeline(tmp_path, fits, monkeypatch):
    def interrupt(*args, **options):
        raise KeyboardInterrupt

    text = BASE.replace('"train.cupt"', '{ path = "train.cupt", words_only = true }')
    text += 'treebank = "dev.cupt"'
    with monkeypatch.context() as patch, pytest.raises(AssertionError):
        patch.setattr("spacy_mwe.training.run.train_network", interrupt)
        train(tmp_path, text)
    train(tmp_path, text)
    assert fits.count("Learning the treebank") == 1 and "Final network" in fits
    assert {path.name for path in tmp_path.iterdir()} == {"recipe.toml", "model"}


def test_only_what_a_change_concerns_is_trained_again(tmp_path, fits):
    corpus, work = shutil.copy(TRAIN, tmp_path), ("--work", tmp_path / "work")
    text = (
        BASE.replace("train.cupt", "./train.cupt") + 'test = { path = "test.cupt", name = "T" }\n'
    )
    train(tmp_path, text, *work)
    write(tmp_path / "list.txt", "calm down\n")
    nlp = train(tmp_path, text + 'dictionary = "./list.txt"\nmeta.license = "MIT"', *work)
    assert fits.count("Final network") == 1 and nlp.meta["license"] == "MIT"
    scores = nlp.meta["performance"]
    assert scores["mwe_f"] == scores["mwe_per_test_set"]["T"]["f"]
    assert scores["mwe_f"] == pytest.approx(sample_f1(tmp_path / "model", tmp_path))
    write(tmp_path / "list.tsv", "pattern\tcategory\tmeaning\npull someone's leg\tTEASE\tjoke\n")
    write(tmp_path / "more.cupt", cupt("Zone//VERB/0/root/1:VPC.full out//ADP/1/compound:prt/1"))
    more = 'dictionary = "./list.tsv"\nselector = "./more.cupt"\nthreshold = 0.0'
    selector = train(tmp_path, text + more, *work).get_pipe("mwe_selector")
    assert fits.count("Final network") == 1
    assert selector.trained_threshold == 0 and "zone" in selector.lexicon.index.keys
    tree = "pulled/pull/VERB/0/root my//PRON/3/nmod:poss leg//NOUN/1/obj"
    found = {m.text: m for m in selector(parsed(nlp.vocab, tree))._.mwes}["pulled leg"]
    assert (found.lemma, found.category) == ("pull someone's leg", "TEASE")
    assert found.data == {"meaning": "joke"}
    with open(corpus, "a", encoding="utf-8") as file:
        file.write(cupt("Go//VERB/0/root/1:VPC.full on//ADP/1/compound:prt/1"))
    train(tmp_path, text, *work)
    assert fits.count("Final network") == 2


def test_a_teachers_recipe_labels_text_and_the_student_gets_counts(tmp_path, fits):
    write(tmp_path / "teacher.toml", BASE.replace("2000", "10000"))
    test = " ".join(next(read_corpus(TEST)).forms)
    write(tmp_path / "text.txt", f"The cook made a decision.\n{test}\n")
    write(tmp_path / "own.parsemetsv", "1\tCalm\t_\t1:OWN\n2\tdown\t_\t1\n\n")
    text = f"""{BASE}
        teacher = "./teacher.toml"
        test = "test.cupt"
        text = [{{ path = "./text.txt", reader = "lines" }}, "./own.parsemetsv"]
        association.corpus = "train.cupt"
        overrides = {{ "components.tok2vec.model.word_rows" = 500 }}
    """
    nlp = train(tmp_path, text, "--work", tmp_path / "work")
    assert nlp.pipe_names[-1] == "mwe_association"
    assert nlp.config["components"]["tok2vec"]["model"]["word_rows"] == 500
    again = Run(read_recipe(tmp_path / "recipe.toml", SAMPLE), Work(tmp_path / "work"))
    *labelled, own = again.corpus.silver
    assert (
        " ".join(form for part in labelled for form in part.forms) == "The cook made a decision ."
    )
    assert all(part.is_parsed and part.mwes is not None for part in labelled)
    assert own.is_parsed and [mwe.category for mwe in own.mwes] == ["OWN"]
    assert fits.count("Final network") == 2
