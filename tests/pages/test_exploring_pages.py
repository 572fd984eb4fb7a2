import pytest
from helpers import run, write
from trees import clause, conllu

from .browsing import fits_the_width, leave_and_return

HOSTILE = "</script><b>" + "x" * 80


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exploring")
    sentences = [clause("spill", "bean", ending="s", adjective="café", tense="ed")]
    sentences += [clause("spill", "bean", ending="s", adjective=HOSTILE)]
    corpus = write(
        folder / "c.conllu", conllu(*sentences, *[clause("spill", "bean", "the", "s")] * 250)
    )
    run("concordance", "spill the beans", corpus, "-o", folder / "lines.html")
    run("profile", "bean", corpus, "-o", folder / "profile.html")
    return folder


def test_a_concordance_is_searched_filtered_and_sorted(open_page, folder):
    page = open_page(folder / "lines.html")
    assert page.locator(".line").first.locator("mark").all_inner_texts() == [
        "spilled",
        "the",
        "beans",
    ]
    assert page.inner_text(".place") == "c.conllu:3"
    assert len({node.bounding_box()["x"] for node in page.locator(".node").all()[:4]}) == 1
    page.select_option("#order", "node")
    page.click("#next")
    leave_and_return(page)
    assert page.inner_text("#range") == "201–252 of 252"
    assert page.locator(".node").last.inner_text() == "spilled the café beans"
    page.select_option("#form", "spilled the beans")
    assert page.inner_text("#range") == "1–1 of 1"
    page.select_option("#form", "")
    for query, node in {"CAFE": "café", "<b>": HOSTILE}.items():
        page.fill("#search", query)
        assert [text.split()[2] for text in page.locator(".node").all_inner_texts()] == [node]


@pytest.mark.parametrize("phone", [False, True])
def test_both_pages_fit_and_open_their_sentences(open_page, folder, phone):
    page = open_page(folder / "lines.html", phone)
    page.locator(".line").nth(1).click()
    assert fits_the_width(page) and page.locator("[aria-expanded=true]").count() == 1
    page = open_page(folder / "profile.html", phone)
    assert page.inner_text("h2") == "object of 252" and not page.is_visible("mark")
    page.click("summary")
    assert page.locator("li").first.locator("mark").all_inner_texts()[-1] == "beans"
    assert (
        fits_the_width(page)
        and HOSTILE in page.inner_text("body")
        and not page.locator("b").count()
    )
