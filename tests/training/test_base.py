"""`train --base`: a pipeline keeps its components, and learns only MWEs."""

import zipfile

import pytest
import spacy
from helpers import HEADER, SAMPLE, fails, found, load_or_skip, run, sample_f1, write

from spacy_mwe.pipelines import load_finder

TEXT = "Ann took a long break in Paris. The committee has made two decisions, but we gave up."


def corpus(folder, *sentences):
    """A file of words alone. A member of an MWE is written `word/code`."""
    blocks = (
        "".join(
            f"{n}\t{form}" + "\t_" * 8 + f"\t{code or '*'}\n"
            for n, (form, _, code) in enumerate((word.partition("/") for word in words.split()), 1)
        )
        for words in sentences
    )
    return write(folder / "corpus.cupt", HEADER + "\n".join(blocks) + "\n")


def train(base, folder, data, *options, name="model"):
    result = run("train", data, "--base", base, "-o", folder / name, *options)
    assert result.exit_code == 0, result.output
    return spacy.load(folder / name), result.output


def saved(nlp, folder):
    nlp.to_disk(folder / "base")
    return folder / "base"


def output(doc):
    return [
        (t.text, t.tag_, t.lemma_, str(t.morph), t.head.i, t.dep_, t.ent_type_, t.is_sent_start)
        for t in doc
    ]


def described(doc):
    return [mwe.to_dict() for mwe in doc._.mwes]


@pytest.fixture(scope="module")
def on_spacy(tmp_path_factory):
    base, folder = load_or_skip("en_core_web_sm"), tmp_path_factory.mktemp("base")
    return base, train("en_core_web_sm", folder, SAMPLE / "train.cupt")[0], folder / "model"


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corrected")
    data = corpus(
        folder,
        "The pilot saw a black box on the table .",
        "We yeeted/1:VID the cache/1 and gave/2:VPC.full up/2 .",
        "The flux/1:TERM valve/1 is broken .",
        "He ate a hot/1:FOOD dog/1 .",
        "Her credit/1:NID card/1 flurble/1 was lost .",
        "They took/1:LVC.full a break/1 .",
    )
    return *train("spacy_mwe", folder, data), folder / "model"


def test_a_spacy_pipeline_keeps_its_output_and_gains_mwes(on_spacy, tmp_path):
    base, nlp, folder = on_spacy
    assert nlp.pipe_names == [*base.pipe_names, "mwe_selector"]
    assert nlp.disabled == base.disabled
    assert output(nlp(TEXT)) == output(base(TEXT))
    assert found(nlp(TEXT)) == ["took break", "made decisions", "gave up"]
    assert sample_f1(folder, tmp_path) > 0.7
    assert nlp.meta["performance"]["dep_las"] == base.meta["performance"]["dep_las"]


def test_its_wheel_needs_our_package_and_does_not_replace_the_base(on_spacy, tmp_path):
    run("package", on_spacy[2], "-o", tmp_path)
    with zipfile.ZipFile(tmp_path / "en_mwe_sm-0.1.0-py3-none-any.whl") as wheel:
        metadata = wheel.read("en_mwe_sm-0.1.0.dist-info/METADATA").decode()
    assert "Requires-Dist: spacy-mwe>=" in metadata and "Explosion" not in metadata.split("\n\n")[0]


def test_a_struck_out_find_goes_and_a_new_expression_is_found_inflected(english, corrected):
    nlp, printed, _ = corrected
    text = "Divers found two black boxes. She is yeeting all the caches. Replace both flux valves."
    assert found(english(text)) == ["black boxes"]
    assert [(m.text, m.category) for m in nlp(text)._.mwes] == [
        ("yeeting caches", "VID"),
        ("flux valves", "TERM"),
    ]
    assert "struck out: black box" in printed


def test_what_the_corpus_never_shows_stays_as_it_was(english, corrected):
    text = "By the way, she made her mind up over an ice cream, and called the meeting off."
    assert len(english(text)._.mwes) == 4
    assert described(corrected[0](text)) == described(english(text))
    assert output(corrected[0](text)) == output(english(text))


def test_a_longer_expression_replaces_the_bases_only_where_it_occurs(corrected):
    assert found(corrected[0]("I sold my credit card flurble.")) == ["credit card flurble"]
    assert found(corrected[0]("I lost my credit card.")) == ["credit card"]


def test_categories_are_corrected_and_can_be_chosen(corrected):
    text = "We ate hot dogs and gave up near the flux valve."
    assert [m.category for m in corrected[0](text)._.mwes] == ["FOOD", "VPC.full", "TERM"]
    nlp = load_finder(str(corrected[2]), categories="FOOD,verbal")
    assert found(nlp(text)) == ["hot dogs", "gave up"]


def test_it_runs_in_several_processes_and_as_a_guest(corrected):
    nlp, _, folder = corrected
    texts = [TEXT, "", "Both flux\nvalves broke."]
    expected = [described(nlp(text)) for text in texts]
    assert list(map(described, nlp.pipe(texts, n_process=2))) == expected
    host = spacy.blank("en")
    host.add_pipe("mwe", config={"model": str(folder)})
    assert found(host(texts[2])) == ["flux valves"]


def test_a_result_is_corrected_again(corrected, tmp_path):
    data = corpus(tmp_path, "The flux valve is new .", "A black/1:NID box/1 was found .")
    nlp, _ = train(corrected[2], tmp_path, data)
    assert nlp.pipe_names[-2:] == ["mwe_corrector", "mwe_corrector_2"]
    text = "He yeeted the cache, the flux valves and the black boxes."
    assert "yeeted cache" in found(nlp(text)) and "flux valves" not in found(nlp(text))
    assert "black boxes" in found(nlp(text))


@pytest.mark.parametrize(
    ("options", "left"),
    [((), ["hot dog"]), (("--marked", "verbal"), ["hot dog"]), (("--marked", "all"), [])],
)
def test_a_corpus_that_marks_only_some_categories(tmp_path, options, left):
    data = corpus(
        tmp_path,
        "By the way , he gave/1:VPC.full up/1 his hot dog .",
        "Of course she picked/1:VPC.full up/1 an ice cream at the post office .",
        "The plane took off on time .",
    )
    nlp, _ = train("spacy_mwe", tmp_path, data, *options)
    assert found(nlp("The jet took off while I ate a hot dog.")) == left


def test_a_host_with_mwe_a_ruler_and_merging(tmp_path):
    host = load_or_skip("en_core_web_sm", exclude=["ner"])
    host.add_pipe("mwe")
    host.add_pipe("mwe_ruler").add_patterns([{"pattern": "red widget", "id": "w"}])
    host.add_pipe("merge_mwes")
    data = corpus(tmp_path, "A black box held a red widget and a flux/1:NID valve/1 .")
    nlp, _ = train(saved(host, tmp_path), tmp_path, data)
    assert nlp.pipe_names[-4:] == ["mwe", "mwe_corrector", "mwe_ruler", "merge_mwes"]
    doc = nlp("Hot dogs, black boxes, red widgets and flux valves.")
    assert [t.text for t in doc if " " in t.text] == ["Hot dogs", "red widgets", "flux valves"]


def test_tiger_labels_and_words_that_the_base_splits_otherwise(tmp_path):
    load_or_skip("de_core_news_sm")
    data = corpus(
        tmp_path,
        "Er ruft/1:VPC.full sie morgen an/1 .",
        "Sie nahm/1:LVC.full gestern Abschied/1 .",
        "Das Gerät läuft gut .",
        "Das Mittel hat 50%/1:NID Rabatt/1 .",
    )
    nlp, _ = train("de_core_news_sm", tmp_path, data)
    doc = nlp("Wir haben ihn angerufen. Die Gäste nehmen heute Abschied. Es gibt 50% Rabatt.")
    assert found(doc) == ["angerufen", "nehmen Abschied", "50 % Rabatt"]
    assert sample_f1(tmp_path / "model", tmp_path, data) == 1


def test_joined_separable_verbs_are_learned_as_a_kind(tmp_path):
    load_or_skip("de_core_news_sm")
    verbs = "angerufen aufgeweckt ausgelacht eingeladen abgeholt mitgenommen vorgestellt zugedeckt"
    plain = "gesehen gefragt besucht gelobt verstanden gefunden"
    marked = [f"Sie hat ihn {verb}/1:VPC.full ." for verb in verbs.split()]
    data = corpus(tmp_path, *marked, *(f"Sie hat ihn {verb} ." for verb in plain.split()))
    nlp, _ = train("de_core_news_sm", tmp_path, data)
    assert found(nlp("Sie hat ihn weggeschickt. Sie hat ihn geküsst.")) == ["weggeschickt"]


def test_a_base_without_a_lemmatizer(tmp_path):
    base = saved(load_or_skip("en_core_web_sm", exclude=["lemmatizer", "ner"]), tmp_path)
    data = corpus(tmp_path, "She spilled/1:VID the/1 beans/1 .", "We gave/1:VPC.full up/1 .")
    doc = train(base, tmp_path, data)[0]("He gives up and spills the beans.")
    assert [m.lemma for m in doc._.mwes] == ["give up", "spill the beans"]
    assert doc[1].lemma_ == ""


def test_a_corpus_of_mistakes_alone_with_a_dictionary(tmp_path):
    data, listed = corpus(tmp_path, "A black box fell ."), write(tmp_path / "a.txt", "flux valve")
    nlp, _ = train("spacy_mwe", tmp_path, data, "--dictionary", listed)
    assert found(nlp("A hot dog fell on two black boxes.")) == ["hot dog"]
    nlp.get_pipe("mwe_corrector").set_threshold(0.01)
    assert [m.category for m in nlp("A flux valve fell.")._.mwes] == ["MWE"]


def test_a_recipe_names_its_base_and_is_scored_on_dev(tmp_path):
    settings = 'base = "spacy_mwe"\ntrain = "train.cupt"\ndev = "dev.cupt"\nkeep_dev_out = true\n'
    recipe = write(tmp_path / "recipe.toml", settings)
    result = run("train", "--recipe", recipe, "--data", SAMPLE, "-o", tmp_path / "model")
    assert "On dev: MWE-based F1" in result.output
    assert spacy.util.load_meta(tmp_path / "model/meta.json")["performance"]["mwe_f"] > 0.5


def test_what_cannot_work_is_refused(tmp_path):
    blank, data = saved(spacy.blank("en"), tmp_path), SAMPLE / "train.cupt"

    def refusal(base, *options, to=tmp_path / "model"):
        return fails("train", data, "--base", base, "-o", to, *options)

    assert "has no parser" in refusal(blank)
    assert "neither an installed spaCy pipeline nor a folder" in refusal("no_such_base")
    assert "is for language 'en', not 'de'" in refusal(blank, "--lang", "de")
    assert "treebank: has no use with a base" in refusal(blank, "--treebank", data)
    assert "both learned from and replaced" in refusal(blank, to=blank)
    assert "has no category 'XYZ'" in refusal("spacy_mwe", "--marked", "XYZ")
    assert not (tmp_path / "model").exists()
