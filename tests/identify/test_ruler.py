import pytest
import spacy
from helpers import found, load_or_skip, parsed, write

from spacy_mwe import MWE, InputError

ENGLISH = [
    "stub out", "spill the beans", "pull someone's leg", "by and large", "make a decision",
    "give in", "rely on", "to kick the bucket", "sell out", "take a walk", "take a shower",
    "behave oneself", "a lot of", "Mr. Right",
]  # fmt: skip
ENGLISH_CASES = {
    "He stubbed the old cigar out.": ["stub out"],
    "The beans were finally spilled.": ["spill the beans"],
    "She was pulling my leg.": ["pull someone's leg"],
    "By and large it works.": ["by and large"],
    "Several decisions were made.": ["make a decision"],
    "The decision that we made was hard.": ["make a decision"],
    "He relied heavily on his notes.": ["rely on"],
    "The old man kicked the bucket.": ["to kick the bucket"],
    "She took a walk and a shower.": ["take a walk", "take a shower"],
    "They behaved themselves.": ["behave oneself"],
    "He stubbed\nthe cigar  out.": ["stub out"],
    "She met Mr. Right a lot of times.": ["Mr. Right", "a lot of"],
    "The parking lot of the mall is full.": [],
    "He pulled the leg off the table.": [],
    "He stood by the large and old tree.": [],
    "The decision makes sense.": [],
    "He gave a talk in Paris.": [],
    "He kicked a bucket.": [],
    "He spilled milk on the beans.": [],
    "He stubbed his toe and walked out.": [],
    "The sold-out show was good.": [],
}
DUTCH = ["opbellen", "terugbellen", "een eed afleggen", "de plaat poetsen", "leggen"]
# As nl_core_news_md parses them, with its wrong and marked lemmas.
DUTCH_CASES = [
    ("Ik bel je morgen op.", "opbellen", "bel op",
     "Ik//PRON/2/nsubj bel/terugbellen/VERB/0/root je//PRON/2/obj morgen//ADV/2/advmod op//ADP/2/compound:prt"),
    ("Hij wil een eed afleggen.", "een eed afleggen", "een eed afleggen",
     "Hij//PRON/5/nsubj wil//AUX/5/aux een//DET/4/det eed//NOUN/5/obj afleggen/af_leggen/VERB/0/root"),
    ("Hij legt een eed af.", "een eed afleggen", "legt een eed af",
     "Hij//PRON/2/nsubj legt/leggen/VERB/0/root een//DET/4/det eed//NOUN/2/obj af//ADP/2/compound:prt"),
    ("Hij poetste snel de plaat.", "de plaat poetsen", "poetste de plaat",
     "Hij//PRON/2/nsubj poetste//VERB/0/root snel//ADJ/2/advmod de//DET/5/det plaat//NOUN/2/obj"),
]  # fmt: skip
GIVE_UP = "gave/give/VERB/0/root it//PRON/1/obj up//ADP/1/compound:prt"


def with_ruler(nlp, patterns, **config):
    nlp.add_pipe("mwe_ruler", config=config).add_patterns(patterns)
    return nlp


@pytest.fixture(scope="module", params=["spacy_mwe", "en_core_web_sm"])
def host(request):
    return with_ruler(load_or_skip(request.param), ENGLISH, overwrite=True)


@pytest.mark.parametrize("text", ENGLISH_CASES)
def test_english(host, text):
    assert [mwe.lemma for mwe in host(text)._.mwes] == ENGLISH_CASES[text]


def test_dutch_trees():
    nlp = with_ruler(spacy.blank("nl"), DUTCH)
    for _, lemma, words, tree in DUTCH_CASES:
        assert [(m.lemma, m.text) for m in nlp(parsed(nlp.vocab, tree))._.mwes] == [(lemma, words)]


def test_dutch_pipeline():
    nlp = with_ruler(load_or_skip("nl_core_news_md"), DUTCH)
    for text, lemma, words, _ in DUTCH_CASES:
        assert [(mwe.lemma, mwe.text) for mwe in nlp(text)._.mwes] == [(lemma, words)]
    assert found(nlp("Ik bel op straat.")) == []
    nlp.get_pipe("mwe_ruler").add_patterns(["de knoop doorhakken", "zijn mond houden"])
    for text in ("Hij poetste de plaat.", "Hij hakte de knoop door.", "Ik hield mijn mond."):
        assert found(nlp(text)) == [text[:-1].partition(" ")[2]]


@pytest.mark.parametrize(
    "text", ["a b\tMWE\nc d\tVID\ne f\n", "a b\nnoun phrase\nc d\n", "a b\nc d\nphrase\n"]
)
def test_an_entry_is_not_taken_for_a_header(tmp_path, text):
    ruler = spacy.blank("en").add_pipe("mwe_ruler")
    ruler.load_patterns(write(tmp_path / "a.tsv", text))
    assert (len(ruler), ruler.patterns[0]["pattern"]) == (3, "a b")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "give up\tVPC\t7\n"),
        ("a.tsv", "\ufeffMy list\r\n\r\nID\tPattern\tCategory\r\n7\tgive up\tVPC\r\n"),
        ("a.csv", "expression;label;id\ngive up;VPC;7\n"),
        ("a.jsonl", '{"pattern": "give up", "category": "VPC", "id": 7}\n'),
    ],
)
def test_lists(tmp_path, name, text):
    nlp = spacy.blank("en")
    nlp.add_pipe("mwe_ruler").load_patterns(write(tmp_path / name, text))
    (mwe,) = nlp(parsed(nlp.vocab, GIVE_UP))._.mwes
    assert (mwe.lemma, mwe.category, mwe.id, mwe.score) == ("give up", "VPC", "7", 1.0)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", "give up\na\tb\tc\td\n"),
        ("a.tsv", "give up\n\tVPC\n"),
        ("a.tsv", "give up\n!!!\n"),
        ("a.jsonl", '"give up"\n{"pattern": \n'),
        ("a.jsonl", '"give up"\n{"category": "VPC"}\n'),
    ],
)
def test_a_malformed_row_is_refused_with_its_line(tmp_path, name, text):
    ruler = spacy.blank("en").add_pipe("mwe_ruler")
    with pytest.raises(InputError, match=f"{name}:2: "):
        ruler.load_patterns(write(tmp_path / name, text))
    assert len(ruler) == 0


@pytest.mark.parametrize(("overwrite", "expected"), [(False, ["other", "MWE"]), (True, ["MWE"])])
def test_the_ruler_adds_to_what_is_there_and_wins_ties(overwrite, expected):
    nlp = with_ruler(spacy.blank("en"), ["give up"], overwrite=overwrite)
    doc = parsed(nlp.vocab, GIVE_UP)
    doc._.mwes = [MWE.from_indices(doc, [0, 1], "other"), MWE.from_indices(doc, [0, 2], "tie")]
    assert [mwe.category for mwe in nlp(doc)._.mwes] == expected


def test_entries_are_saved(tmp_path):
    with_ruler(spacy.blank("en"), [{"pattern": "give up", "id": "g"}]).to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    assert nlp(parsed(nlp.vocab, GIVE_UP))._.mwes[0].id == "g"


def test_a_pipeline_without_a_parse_is_refused():
    with pytest.raises(InputError, match="needs a parse"):
        with_ruler(spacy.blank("en"), ["give up"])("give up")


def test_repeated_words_pair_up():
    nlp = with_ruler(spacy.blank("en"), ["give up"])
    pairs = (f"give//VERB/{min(i, 1)}/conj up//ADP/{i + 1}/prt" for i in range(0, 4000, 2))
    doc = nlp(parsed(nlp.vocab, " ".join(pairs)))
    assert [mwe.indices for mwe in doc._.mwes] == [(i, i + 1) for i in range(0, 4000, 2)]
