"""Users' text stays text, and a report works in a real browser."""

import csv
import io
import os
import shutil
from xml.etree import ElementTree

import pytest

import polysemy

MARKUP = "<img src=x onerror=alert(1)></style><script>alert(1)</script>"
CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)


@pytest.fixture(scope="module", params=["compare", "discover"])
def results(request, old, new, texts, wordnet):
    def marked(lines):
        return [f"={line[:-1]} \x1b {MARKUP}" for line in lines]

    if request.param == "discover":
        return polysemy.discover(marked(texts["bookmark"]), model=wordnet, words="bookmark")
    return polysemy.compare({MARKUP: marked(old), "=now": marked(new)}, words=["mouse", "week"])


def test_a_notebook_gets_text(results):
    tree = ElementTree.fromstring(results[:1]._repr_html_())
    assert MARKUP in "".join(tree.itertext())
    assert not {"img", "script"} & {element.tag for element in tree.iter()}


def test_a_spreadsheet_gets_no_formula(results):
    rows = list(csv.reader(io.StringIO(results.rendered("csv"))))
    assert any(cell.startswith("'=") for row in rows for cell in row)
    assert not any(cell.startswith("=") for row in rows for cell in row)
    assert list(results.rows()[0]) == rows[0]


def test_a_terminal_gets_no_control_character(old, new, write, cli):
    files = [
        write(f"{name}.txt", "\n".join(line.replace(" ", " \x1b[2J ") for line in lines))
        for name, lines in {"old": old, "new": new}.items()
    ]
    shown = cli("compare", *files, "-w", "mouse")
    assert "[2J" in shown
    assert "\x1b" not in shown


def test_a_report_stands_alone_in_a_browser(results, tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("playwright")
        if not CHROMIUM:
            pytest.skip("needs chromium on PATH, or its path in CHROMIUM")
    from playwright.sync_api import sync_playwright

    path = tmp_path / "report.html"
    results.write(path)
    events = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.on("request", lambda request: events.append(request.url))
        page.on("console", lambda note: events.append(note.text))
        page.goto(path.as_uri())
        assert events == [path.as_uri()]
        assert page.locator("img, script").count() == 0
        assert MARKUP in page.locator("#result-1").inner_text()
        assert page.locator(".track i").first.bounding_box()["width"] > 10
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        page.locator(".ranking a").first.click()
        assert page.url.endswith("#result-1")
