"""The pages, in a real browser."""

import os
import re
import shutil
from urllib.parse import urlencode

import pytest

CHROMIUM = (
    os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
)
if not os.environ.get("CI"):
    pytest.importorskip("playwright", reason="browser tests need Playwright")
    if not CHROMIUM:
        pytest.skip(
            "browser tests need chromium on PATH, or its path in CHROMIUM", allow_module_level=True
        )

from playwright.sync_api import expect, sync_playwright  # noqa: E402

TEXT = "🐭 Click the left mouse button to open the file."
expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def browser():
    assert CHROMIUM, "Install chromium."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def page(browser, server):
    """Fails the test on a script error, a breach of the policy or a request to another host."""
    faults = []
    with browser.new_context(base_url=server) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda note: "Security Policy" in note.text and faults.append(note.text))
        page.on(
            "request", lambda request: request.url.startswith(server) or faults.append(request.url)
        )
        yield page
    assert not faults


def visit(page, **state):
    page.goto(f"/#{urlencode(state)}")
    page.reload()
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def test_typing_choosing_and_sharing(page, starter):
    tags = starter.tag(TEXT)
    [mouse] = [tag for tag in tags if tag.text == "mouse"]
    visit(page)
    page.get_by_label("Which sense is meant?").fill(TEXT)
    expect(page.locator(".mark")).to_have_text([tag.text for tag in tags])
    page.get_by_role("button", name="mouse").click()
    expect(page).to_have_url(re.compile(f"at={mouse.start}$"))
    for _ in "as chosen", "as shared":
        expect(page.locator("#verdict .name")).to_have_text(list(mouse.scores))
        expect(page.locator("#verdict .share").first).to_have_text(f"{mouse.confidence:.0%}")
        lit = page.locator("#reading .clue").all_inner_texts()
        assert sorted(lit) == sorted(clue.text for clue in mouse.clues) != []
        assert page.locator("#reading").text_content() == TEXT
        page.reload()


def test_by_keyboard_alone(page, starter):
    first, second, *_ = starter.tag(TEXT)
    visit(page, text=TEXT)
    page.locator("#text").focus()
    page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_text(first.text)
    page.keyboard.press("ArrowRight")
    expect(page.locator("#verdict h2")).to_have_text(second.text)
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".ego")).to_have_text(second.sense.word)
    page.get_by_role("button", name="Look up").focus()
    page.keyboard.press("Tab")
    neighbour = page.locator(":focus .node").get_attribute("data-word")
    page.keyboard.press("Enter")
    expect(page.locator(".ego")).to_have_text(starter.senses(neighbour)[0].word)
    expect(page.locator("#senses :focus")).to_have_count(1)


def test_looking_up_following_and_going_back(page, starter):
    ids = [sense.id for sense in starter.senses("mouse")]
    visit(page, word="")
    page.get_by_label("What can it mean?").fill("mouse")
    page.keyboard.press("Enter")
    expect(page.locator("#senses .name")).to_have_text(ids)
    strokes = (
        page.locator(".cluster .node >> nth=0")
        .locator(".tint")
        .evaluate("e => getComputedStyle(e).stroke")
    )
    assert strokes == page.locator("#senses .bar").first.evaluate(
        "e => getComputedStyle(e, '::before').backgroundColor"
    )
    page.get_by_role("link", name=ids[1]).click()
    expect(page.locator(".cluster")).to_have_count(1)
    expect(page.locator("#senses .chip").first).to_have_text(starter.similar(ids[1])[0][0].word)
    neighbour = page.locator("#picture a .node").first
    word = neighbour.get_attribute("data-word")
    neighbour.click()
    expect(page.locator("#word")).to_have_value(word)
    page.go_back()
    expect(page.locator("#senses [aria-current=true] .name")).to_have_text(ids[1])


def test_changing_the_model_keeps_the_word(page):
    visit(page, word="mouse", sense="mouse#1")
    page.get_by_label("Model").select_option("net")
    expect(page.locator("#senses .name")).to_have_text(["mouse.n.01", "mouse.n.02"])
    expect(page.locator("#senses q").first).to_have_text("a mouse ate the cheese")
    expect(page.locator("#caption")).to_contain_text("generated network")


def test_markup_stays_text(page, markup):
    visit(page, model="terms", text=f"a bat {markup}")
    expect(page.locator("#reading")).to_contain_text(markup)
    expect(page.locator("#verdict")).to_contain_text(markup)
    for word in "bat", "<b>x</b>", markup:
        visit(page, model="terms", word=word)
        expect(page.locator("#word-view")).to_contain_text(markup)
        assert page.locator("main :is(img, script, b)").count() == 0
    assert page.evaluate("window.ran") is None


def test_problems_are_told_and_then_cleared(page):
    visit(page, model="gone", word="mouse")
    expect(page.get_by_role("alert")).to_contain_text("There is no model 'gone'")
    visit(page, text=TEXT)
    page.locator("#text").fill("mouse " * 9_000)
    expect(page.get_by_role("alert")).to_contain_text("larger than")
    expect(page.locator(".mark")).to_have_count(0)
    page.locator("#text").fill("a mouse")
    expect(page.locator(".mark")).to_have_count(1)
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_dark_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    page.emulate_media(color_scheme="dark")
    for state in {"text": TEXT + "x" * 200}, {"word": "bank"}:
        visit(page, **state)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".node text").first.bounding_box()["height"] >= 12
    paper = page.locator(".paper").first.evaluate("e => getComputedStyle(e).fill")
    assert max(map(int, re.findall(r"\d+", paper))) < 64


def test_every_operation_can_be_tried_from_the_api_page(page):
    paths = list(page.request.get("/openapi.json").json()["paths"])
    page.goto("/docs")
    expect(page.locator("#operations summary code")).to_have_text(paths)
    for operation in page.locator("#operations details").all():
        operation.locator("summary").click()
        operation.get_by_role("button", name="Send").click()
        expect(operation.locator("output > p")).to_contain_text("→ 200")
