import shutil
from itertools import product

import pytest
from helpers import run, write
from trees import clause, conllu

FLAGS = (
    "disable-gpu disable-quic disable-background-networking disable-component-update disable-sync"
)


@pytest.fixture(scope="package")
def browser():
    program = shutil.which("chromium") or shutil.which("google-chrome")
    if program is None:
        pytest.skip("Chromium is not on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=[f"--{f}" for f in FLAGS.split()]
        )


@pytest.fixture
def open_page(browser):
    """Opens a file in a new tab. A test's tabs share their storage, and may load nothing else."""
    contexts, problems = {}, []

    def open_page(path, phone=False, script=None):
        if phone not in contexts:
            size = {"width": 390 if phone else 1280, "height": 720}
            contexts[phone] = browser.new_context(viewport=size, has_touch=phone, offline=True)
        page = contexts[phone].new_page()
        page.on("pageerror", problems.append)
        page.on("request", lambda r: r.url.startswith("file:") or problems.append(r))
        if script:
            page.add_init_script(script)
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts.values():
        context.close()
    assert problems == []


@pytest.fixture(scope="package")
def corpus(tmp_path_factory):
    """A corpus of 400 pairs, seen one to three times."""
    names = [a + b + "x" for a in "abcd" for b in "abcde"]
    pairs = enumerate(product(names, names))
    sentences = [clause(*pair) for i, pair in pairs for _ in range(1 + i * i % 7 % 3)]
    return write(tmp_path_factory.mktemp("corpus") / "c.conllu", conllu(*sentences))


@pytest.fixture(scope="package")
def report(corpus):
    run("discover", corpus, "-o", corpus.with_name("report.html"))
    return corpus.with_name("report.html")
