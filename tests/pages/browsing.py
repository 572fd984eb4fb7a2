"""Things that a reader does on a page, and sees there."""


def keys(page):
    """The candidates on the page, as `verb<tab>relation<tab>noun`."""
    return page.eval_on_selector_all(".candidate", "rows => rows.map(row => row.dataset.key)")


def mark(page, row, kind="accept"):
    page.locator(f"[data-mark={kind}]").nth(row).click()
    return keys(page)[row]


def export(page, name, folder):
    with page.expect_download() as download:
        page.click(f"[data-export={name}]")
    download.value.save_as(folder / f"{name}.tsv")
    return folder / f"{name}.tsv"


def exported(page, name, folder):
    """The keys in an export."""
    lines = export(page, name, folder).read_text(encoding="utf-8").splitlines()
    return [line.rsplit("\t", 2)[0] for line in lines[1:]]


def leave_and_return(page):
    page.goto("about:blank")
    page.go_back()


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def below_bar(page, locator):
    """How far an element's top lies below the sticky bar."""
    bar = page.locator(".controls").bounding_box()
    return round(locator.bounding_box()["y"] - bar["y"] - bar["height"])
