import pytest
import spacy
from helpers import run, write
from trees import clause, conllu, idiom_corpus

from .browsing import below_bar, export, fits_the_width, keys, leave_and_return, mark


def test_discovery_report(open_page, tmp_path):
    sentences, idioms = idiom_corpus()
    corpus = write(tmp_path / "c.conllu", conllu(*sentences, clause("=sum", "<!--<script>")))
    gold = write(tmp_path / "gold.txt", "".join(f"{noun} {verb}\n" for verb, noun in idioms))
    run("discover", corpus, "--gold", gold, "-o", tmp_path / "report.html")
    page = open_page(tmp_path / "report.html")
    assert page.locator("#curves polyline").count() > 5
    best = tuple(page.inner_text("td.expression").split())
    assert best in idioms

    page.locator(".open").first.click()
    assert best[1] in page.inner_text(".details li") and "fixed determiner" in page.inner_text(
        ".details"
    )
    page.locator("[data-mark=accept]").first.click()
    page.click("th >> text=expression")
    verbs = [text.split()[0] for text in page.locator("td.expression").all_inner_texts()]
    assert verbs == sorted(verbs)
    page.fill("#search", "SCRIPT")
    assert page.locator("td.expression").all_inner_texts() == ["=sum the <!--<script>"]
    page.click("[data-mark=reject]")

    page.reload()
    for name in ("expressions", "known", "rejected"):
        export(page, name, tmp_path)
    ruler = spacy.blank("en").add_pipe("mwe_ruler")
    ruler.load_patterns(tmp_path / "expressions.tsv")
    assert [(entry["verb"], entry["noun"]) for entry in ruler.patterns] == [best]
    assert "\n'=sum\t" in (tmp_path / "rejected.tsv").read_text()
    lists = ("--gold", tmp_path / "known.tsv", "--rejected", tmp_path / "rejected.tsv")
    assert "1 known, 1 rejected" in run("discover", corpus, *lists).stdout


def test_every_relation_is_filtered_reviewed_and_exported(open_page, tmp_path):
    sentences = [clause("eat", "dog", "a", adjective="hot")] * 3 + [clause("eat", "dog", "the")] * 3
    sentences += ["we//PRON/2/nsubj gave/give/VERB/0/root up//ADP/2/compound:prt"] * 2
    corpus = write(tmp_path / "c.conllu", conllu(*sentences))
    run("discover", corpus, "--lang", "en", "--relation", "all", "-o", tmp_path / "all.html")
    page = open_page(tmp_path / "all.html")
    for relation, words in {"amod": ["hot", "dog"], "particle": ["gave", "up"]}.items():
        page.select_option("#relation", relation)
        assert page.locator("mark").all_inner_texts() == words
        mark(page, 0)

    # A report that lists neither still exports both, and another browser reads them back whole.
    run("discover", corpus, "--lang", "en", "-o", tmp_path / "obj.html")
    page = open_page(tmp_path / "obj.html")
    assert not page.is_visible("#relation")
    known = export(page, "known", tmp_path)
    page.evaluate("localStorage.clear()")
    page.reload()
    page.set_input_files("#files", known)
    page.locator("#marked", has_text="2 accepted").wait_for()
    page.reload()
    ruler = spacy.blank("en").add_pipe("mwe_ruler")
    ruler.load_patterns(export(page, "expressions", tmp_path))
    entries = [(entry["pattern"], entry["pos"]) for entry in ruler.patterns]
    assert entries == [("give up", "verb"), ("hot dog", "noun")]
    assert "2 known" in run("discover", corpus, "--relation", "all", "--gold", known).stdout


def test_a_mark_on_a_part_shows_in_the_whole_expression(open_page, tmp_path):
    sentence = """we//PRON/2/nsubj add//VERB/0/root fuel//NOUN/2/obj to//ADP/6/case the//DET/6/det
        fire//NOUN/2/obl"""
    corpus = write(tmp_path / "c.conllu", conllu(*(f"{sentence} {n}//NUM/2/dep" for n in range(6))))
    for relations in ("obj", "prep"):
        run("discover", corpus, "--lang", "en", "--relation", relations, "-o", tmp_path / "r.html")
        mark(open_page(tmp_path / "r.html"), 0)
    run("discover", corpus, "--lang", "en", "-o", tmp_path / "r.html")
    page = open_page(tmp_path / "r.html")
    whole, part = page.inner_text("td.expression").splitlines()
    assert whole == "add fuel to the fire" and part.endswith(": accepted")
    assert len(keys(page)) == 1 and page.inner_text("#marked").startswith("2 accepted")


def test_a_comparison_shows_its_columns(open_page, corpus, tmp_path):
    other = write(tmp_path / "other.conllu", conllu(*[clause("aax", "aax")] * 50))
    run("discover", corpus, "--reference", other, "-o", tmp_path / "r.html")
    page = open_page(tmp_path / "r.html", phone=True)
    page.click("th >> text=in reference")
    assert keys(page)[0] == "aax\tobj\taax" and fits_the_width(page)
    assert page.inner_text("td[data-name='in reference']") == "50"


def test_ten_thousand_rows_are_drawn_a_page_at_a_time(open_page, tmp_path):
    names = [a + b + "x" for a in "abcdefghij" for b in "abcdefghij"]
    corpus = write(tmp_path / "c.conllu", conllu(*(clause(v, n) for v in names for n in names)))
    run("discover", corpus, "--top", 0, "-o", tmp_path / "report.html")
    page = open_page(tmp_path / "report.html")
    page.click("#next")
    assert (page.inner_text("#range"), page.locator("tbody tr").count()) == (
        "101–200 of 10000",
        100,
    )


def test_empty_exports_load(open_page, corpus, report, tmp_path):
    page = open_page(report)
    empty = {name: export(page, name, tmp_path) for name in ("expressions", "known", "rejected")}
    ruler = spacy.blank("en").add_pipe("mwe_ruler")
    ruler.load_patterns(empty["expressions"])
    assert len(ruler) == 0
    lists = ("--gold", empty["known"], "--rejected", empty["rejected"])
    assert (
        "0 known, 0 rejected" in run("discover", corpus, *lists, "-o", tmp_path / "r.html").stdout
    )
    mark(page, 0)
    export(page, "known", tmp_path)
    assert "1 known, 0 rejected" in run("discover", corpus, *lists).stdout


def test_paging_through_the_unmarked_skips_nothing(open_page, report):
    page = open_page(report)
    first = keys(page)
    page.click("#next")
    second = keys(page)
    page.select_option("#filter", "")
    for row in range(3):
        mark(page, row)
    page.click("#next")
    assert (keys(page), page.inner_text("#range")) == (second, "98–197 of 397")
    page.click("#previous")
    assert keys(page)[:97] == first[3:]


def test_a_measure_orders_the_rows_and_back_restores_them(open_page, report):
    page = open_page(report)
    ranked = keys(page)
    page.select_option("#measure", "pmi")
    values = [float(text) for text in page.locator("td[data-name=pmi]").all_inner_texts()]
    assert values == sorted(values, reverse=True) and keys(page) != ranked
    page.fill("#search", "a")
    page.click("#next")
    before = keys(page)
    leave_and_return(page)
    assert (page.input_value("#search"), page.input_value("#measure"), keys(page)) == (
        "a",
        "pmi",
        before,
    )
    page.fill("#search", "")
    page.select_option("#measure", label="default")
    assert keys(page) == ranked


@pytest.mark.parametrize("phone", [False, True])
def test_the_bar_hides_neither_the_first_row_nor_the_focus(open_page, report, phone):
    page = open_page(report, phone)
    for act in (lambda: page.click("#next"), lambda: page.fill("#search", "x")):
        page.evaluate("scrollTo(0, 2000)")
        act()
        assert below_bar(page, page.locator("table")) == 0
    page.locator(".open").nth(40).focus()
    for _ in range(27):
        page.keyboard.press("Shift+Tab")
        assert below_bar(page, page.locator(":focus")) >= 0


def test_on_a_phone(open_page, report):
    page = open_page(report, phone=True)
    page.locator(".open").first.tap()
    page.locator("[data-mark=accept]").first.tap()
    assert fits_the_width(page) and page.inner_text("#marked") == "1 accepted, 0 rejected"
    assert page.locator(".controls").bounding_box()["height"] < 100


def test_search_ignores_accents_and_examples_show_their_words(open_page, tmp_path):
    sentences = (
        clause("creëren", "𝔞café", ending="s"),
        clause("fegen", "straße"),
        clause("see", "cafe"),
    )
    run("discover", write(tmp_path / "c.conllu", conllu(*sentences)), "-o", tmp_path / "r.html")
    page = open_page(tmp_path / "r.html")
    for query, count in {"CAFÉ": 2, "strasse": 1, "creeren": 1}.items():
        page.fill("#search", query)
        assert len(keys(page)) == count
    page.click(".open")
    assert page.inner_text(".examples") == "she creëren the 𝔞cafés"
    assert page.locator("mark").all_inner_texts() == ["creëren", "the", "𝔞cafés"] * 2


def test_examples_show_the_particle_and_the_preposition(open_page, tmp_path):
    sentence = "Up//ADV/2/advmod came/come/VERB/0/root up//ADP/2/compound:prt with//ADP/6/case a//DET/6/det plan//NOUN/2/obl"
    corpus = write(tmp_path / "c.conllu", conllu(sentence))
    run("discover", corpus, "--prepositions", "--lang", "en", "-o", tmp_path / "r.html")
    marked = open_page(tmp_path / "r.html").locator("mark").all_inner_texts()
    assert marked == ["came", "up", "with", "a", "plan"]
