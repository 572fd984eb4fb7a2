import pytest
from helpers import fails, run, write
from trees import clause, conllu

from spacy_mwe.lang.guess import other_language

TEXTS = {
    "en": """She made a decision about the house, but they did not want to hear of it. When her
        brother came back from his trip, he said that there was nothing more which we could do.""",
    "nl": """Zij nam een besluit over het huis, maar daar wilden ze niets van horen. Toen haar broer
        van zijn reis terugkwam, zei hij dat er ook voor ons niet veel meer aan te doen was.""",
    "de": """Sie traf eine Entscheidung über das Haus, aber davon wollten sie nichts hören. Als ihr
        Bruder von seiner Reise zurückkam, sagte er, dass auch für uns nicht mehr viel zu tun sei.""",
    "fr": """Elle a pris une décision sur la maison, mais ils ne voulaient pas en entendre parler.
        Quand son frère est revenu, il a dit que nous ne pouvions plus rien faire pour eux.""",
    "ru": """Она приняла решение о доме, но они не хотели об этом слышать. Когда её брат вернулся
        из поездки, он сказал, что мы уже ничего не можем для них сделать.""",
    "zh": "她对房子做出了决定，但是他们不想听。她哥哥旅行回来以后，说我们已经没有什么可以做的了。" * 3,
}  # fmt: skip


@pytest.mark.parametrize("lang", TEXTS)
def test_each_text_passes_only_as_its_own_language(lang):
    assert [other for other in TEXTS if not other_language([TEXTS[lang]], other)] == [lang]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hij nam een besluit.",
        "for (i = 0; i < n; i++) { x[i] = a * y[i] + b; } // se, de, en, el\n" * 50,
        "Fig. 3: IL-6 mRNA vs. TNF-α (p < 0.05); de novo, in vitro, et al., a priori, per se. "
        * 50,
        TEXTS["nl"] * 3 + TEXTS["en"],
        TEXTS["ru"] * 3 + TEXTS["en"],
    ],
    ids=["empty", "short", "code", "science", "mixed", "mixed scripts"],
)
def test_short_technical_and_mixed_text_is_not_refused(text):
    assert other_language([text], "en") is None


def test_a_language_with_no_list_takes_any_text():
    assert other_language([TEXTS["nl"]], "xx") is None


def test_text_in_another_language_is_refused(tmp_path):
    path = write(tmp_path / "a.txt", TEXTS["nl"])
    for command in (["discover"], ["count", "-o", tmp_path / "a.parquet"], ["tag"]):
        message = fails(*command, path)
        assert "is in Dutch" in message and "--lang (en, de, nl" in message
        assert run(*command, path, "--lang", "nl").exit_code == 0
    assert run("tag", path, "--lang", "en").exit_code == 0


def test_a_long_foreword_does_not_condemn_a_book(tmp_path):
    path = write(tmp_path / "a.txt", f"{TEXTS['nl']}\n\n" * 130 + f"{TEXTS['en']}\n\n" * 50)
    assert run("tag", path).exit_code == 0


def test_counts_in_another_language_are_refused(tmp_path):
    rest = "".join(f" {word}//X/2/dep" for word in TEXTS["nl"].split())
    corpus = write(tmp_path / "a.conllu", conllu(clause("nemen", "besluit", "een") + rest))
    run("count", corpus, "-o", tmp_path / "a.parquet")
    message = fails("extend", "spacy_mwe", "--counts", tmp_path / "a.parquet", "-o", tmp_path / "m")
    assert "a.parquet: the counts are of text in Dutch" in message
    assert not (tmp_path / "m").exists()
