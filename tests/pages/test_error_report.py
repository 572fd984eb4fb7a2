import json
from random import Random

import pytest
from helpers import SAMPLE, cupt, run, write

from .browsing import below_bar, fits_the_width, leave_and_return


def test_error_report(open_page, tmp_path):
    def corpus(name, *codes):
        words = [["give", "up", "<b>"], ["take", "a", "walk"], ["rely", "on", "it"]]
        rows = (
            zip(forms, row.split(), strict=True) for forms, row in zip(words, codes, strict=True)
        )
        return write(
            tmp_path / name, cupt(*(" ".join(f"{w}//X/0/root/{c}" for w, c in r) for r in rows))
        )

    gold = corpus("gold.cupt", "1:VPC.full 1 *", "1:LVC.full * 1", "* * *")
    predicted = corpus("pred.cupt", "* * *", "1:LVC.full 1 1", "1:IAV 1 *")
    run(
        "evaluate", gold, predicted, "--train", SAMPLE / "train.cupt", "--html", tmp_path / "e.html"
    )
    page = open_page(tmp_path / "e.html")

    def shown():
        return page.locator(".mistake:visible header b").all_inner_texts()

    assert shown() == ["missed", "partly right", "spurious"]
    assert page.locator(".mwe-line").first.inner_text() == "give up <b>"
    page.select_option("[name=category]", "LVC.full")
    assert shown() == ["partly right"]
    leave_and_return(page)
    assert (page.input_value("[name=category]"), shown()) == ("LVC.full", ["partly right"])
    page.select_option("[name=kind]", "missed")
    assert (shown(), page.inner_text("#shown")) == ([], "0 of 3 errors")


@pytest.fixture(scope="module")
def evaluated(tmp_path_factory):
    """The page and the scores for random MWEs, which overlap and repeat in every way."""
    folder, random = tmp_path_factory.mktemp("errors"), Random(0)

    def sentence():
        codes = [[] for _ in range(4)]
        for number in range(1, random.randint(1, 4)):
            first, second = sorted(random.sample(range(4), 2))
            codes[first].append(f"{number}:{random.choice(['VID', 'VPC.semi', 'LVC.cause'])}")
            codes[second].append(str(number))
        words = ["unbelievably", "comprehensive", "considerations", "notwithstanding"]
        return " ".join(
            f"{w}//X/0/root/{';'.join(c) or '*'}" for w, c in zip(words, codes, strict=True)
        )

    gold, predicted, train = (
        write(folder / f"{name}.cupt", cupt(*(sentence() for _ in range(size))))
        for name, size in (("gold", 60), ("predicted", 60), ("train", 3))
    )
    result = run(
        "evaluate", gold, predicted, "--train", train, "--json", "--html", folder / "e.html"
    )
    return folder / "e.html", json.loads(result.stdout)


def test_the_counts_equal_the_jsons(open_page, evaluated):
    page, scores = open_page(evaluated[0]), evaluated[1]
    cases = [("", "", scores["mwe"]), *(("", name, scores[name]) for name in ("seen", "unseen"))]
    cases += [(name, "", both["mwe"]) for name, both in scores["categories"].items()]
    for category, seen, score in cases:
        page.select_option("[name=category]", category)
        page.select_option("[name=seen]", seen)
        lost, wrong = (score[side] - score["correct"] for side in ("gold", "predicted"))
        assert lost and wrong
        assert page.inner_text("#tally") == f"({lost} gold not found, {wrong} predicted wrongly)"
        assert page.locator(".mistake:visible").count() >= max(lost, wrong)
    assert "wrong category" in page.locator(".mistake:visible header b").all_inner_texts()


def test_on_a_phone_filtering_returns_to_the_first_error(open_page, evaluated):
    page = open_page(evaluated[0], phone=True)
    assert fits_the_width(page)
    page.evaluate("scrollTo(0, 3000)")
    page.select_option("[name=category]", "VID")
    assert below_bar(page, page.locator(".mistake:visible").first) in range(10)


def test_a_long_sentence_is_quoted_around_the_mistake(open_page, tmp_path):
    def corpus(name, codes):
        words = (f"w{i}//X/0/root/{codes.get(i, '*')}" for i in range(1000))
        return write(tmp_path / name, cupt(" ".join(words)))

    gold = corpus("gold.cupt", {100: "1:VID", 800: "1"})
    run("evaluate", gold, corpus("pred.cupt", {}), "--html", tmp_path / "e.html")
    page = open_page(tmp_path / "e.html")
    assert page.locator("mark").all_inner_texts() == ["w100", "w800"]
    text = page.inner_text(".mwe-line")
    assert text.startswith("… w60 ") and " w140 … w760 " in text and text.endswith(" w840 …")
