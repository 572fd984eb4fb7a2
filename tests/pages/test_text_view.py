import re
from itertools import combinations
from math import dist

import pytest
import spacy
from helpers import ROOT, run, write

import spacy_mwe
from spacy_mwe import MWE
from spacy_mwe.render.page import draw_records

from .browsing import fits_the_width

HOSTILE = "<img/src=x/onerror=alert(1)>"
TIP = ".mwe-tip:visible"


def one_word_mwes(path, words, **fields):
    """A page on which each word is an MWE. Its category is the word, unless `fields` give one."""
    text = " ".join(words)
    mwes = [
        {"lemma": word[0], "category": word[0], "score": 1, "spans": [word.span()], **fields}
        for word in re.finditer(r"\S+", text)
    ]
    return write(path, "".join(draw_records([{"text": text, "mwes": mwes}])))


def test_text_view(open_page, tmp_path):
    text = f"She made a quick decision and gave the plan up. {HOSTILE}"
    run("tag", "--text", text, "-o", tmp_path / "page.html")
    page = open_page(tmp_path / "page.html")
    assert page.inner_text(".mwe-line") == text
    assert page.locator("mark").all_inner_texts() == ["made", "decision", "gave", "up"]
    assert page.locator(".mwe-stroke:not(.mwe-member)").all_inner_texts() == [
        " a quick ",
        " the plan ",
    ]
    assert "the noun carries the meaning" in page.inner_text(".mwe-legend")
    assert page.locator(TIP).count() == 0
    page.keyboard.press("Tab")
    assert re.search("decision · LVC.full · score .*\nlight verb", page.inner_text(TIP))
    page.locator("mark").first.blur()
    page.locator("mark").last.hover()
    assert "give up" in page.inner_text(TIP)
    assert (
        run("tag", "--text", text, "--format", "html").stdout
        == (tmp_path / "page.html").read_text()
    )


def test_overlaps_and_right_to_left(open_page, tmp_path):
    doc = spacy.blank("he")("היא קיבלה החלטה ואחריות")
    doc._.mwes = [MWE.from_indices(doc, [1, 2], "LVC.full"), MWE.from_indices(doc, [1, 3], HOSTILE)]
    page = open_page(write(tmp_path / "page.html", spacy_mwe.render(doc, page=True)))
    one, two = (stroke.bounding_box() for stroke in page.locator("[data-label]").all())
    assert two["height"] - one["height"] > 10
    lefts = [mark.bounding_box()["x"] for mark in page.locator("mark").all()]
    assert lefts == sorted(lefts, reverse=True)
    assert page.locator("img").count() == 0


def test_a_span_shows_in_jupyter(english):
    doc = english("Hello there. We gave it up.")
    markup = spacy_mwe.render(list(doc.sents)[1])._repr_html_()
    assert ">gave</mark>" in markup and "Hello" not in markup and "<html" not in markup


def test_line_breaks_are_kept(open_page, tmp_path):
    text = "We gave it up,\nand then\n  went home."
    run("tag", write(tmp_path / "poem.txt", text), "-o", tmp_path / "page.html")
    assert open_page(tmp_path / "page.html").inner_text(".mwe-line") == text


@pytest.mark.parametrize("way", ["mouse", "touch", "keyboard"])
def test_the_link_to_wiktionary_can_be_reached(open_page, tmp_path, way):
    path = one_word_mwes(tmp_path / "p.html", ["word"], lemma="make up one's mind?")
    page = open_page(path, phone=way == "touch")
    # The click is recorded, and goes no further.
    page.evaluate("() => { onclick = e => { window.followed = e.target.href; return false } }")
    link = page.locator(".mwe-tip a")
    if way == "mouse":
        page.hover("mark")
        box = link.bounding_box()
        page.mouse.move(box["x"] + 20, box["y"] + 10, steps=20)
        page.mouse.down()
        page.mouse.up()
    elif way == "touch":
        page.tap("mark")
        link.tap()
    else:
        for key in ("Tab", "Tab", "Enter"):
            page.keyboard.press(key)
    assert page.evaluate("followed") == "https://en.wiktionary.org/wiki/make_up_one%27s_mind%3F"


def test_a_lists_columns_show_as_text(open_page, tmp_path):
    page = open_page(one_word_mwes(tmp_path / "p.html", ["VID"], data={"meaning": HOSTILE}))
    page.hover("mark")
    assert f"meaning: {HOSTILE}" in page.inner_text(TIP) and page.locator("img").count() == 0


@pytest.fixture(scope="module")
def every_category(tmp_path_factory):
    guideline = (ROOT / "docs" / "guideline.md").read_text(encoding="utf-8")
    names = re.findall(r"`([A-Z][\w.]+)`", "".join(re.findall(r"^\|[^|]*", guideline, re.M)))
    names = list(dict.fromkeys(names))
    assert len(names) == 16
    return one_word_mwes(tmp_path_factory.mktemp("page") / "p.html", names)


def test_every_category_has_a_meaning_and_a_colour_of_its_own(open_page, every_category):
    page = open_page(every_category)
    meanings = page.locator(".mwe-legend dd").all_inner_texts()[:-1]
    assert len(set(meanings) - {""}) == 16
    colours = page.eval_on_selector_all("dt", "all => all.map(dt => getComputedStyle(dt).color)")
    points = [list(map(int, re.findall(r"\d+", colour))) for colour in colours[:-1]]
    assert min(dist(*pair) for pair in combinations(points, 2)) > 50


@pytest.mark.parametrize("anchored", [True, False], ids=["anchored", "in an older browser"])
def test_tooltips_stay_on_a_phones_screen(open_page, every_category, tmp_path, anchored):
    markup = every_category.read_text(encoding="utf-8")
    markup = markup if anchored else markup.replace("@supports (", "@supports (unknown-")
    page = open_page(write(tmp_path / "p.html", markup), phone=True)
    for word in page.locator("mark").all():
        word.focus()
        box = page.locator(TIP).bounding_box()
        assert 0 <= box["x"] <= 390 - box["width"] and 0 <= box["y"] <= 720.5 - box["height"]
    assert fits_the_width(page)
