"""The pages, in a real browser."""

import json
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
DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 700}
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
            "request",
            lambda request: (
                request.url.removeprefix("blob:").startswith(server) or faults.append(request.url)
            ),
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
    page.get_by_role("link", name="Save SVG").focus()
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
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    for state in {"text": TEXT + "x" * 200}, {"word": "bank"}:
        visit(page, **state)
        assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator(".node text").first.bounding_box()["height"] >= 12
    paper = page.locator(".paper").first.evaluate("e => getComputedStyle(e).fill")
    assert max(map(int, re.findall(r"\d+", paper))) < 64


# The marked copy of the text

CHARACTER_BOXES = """element => {
    const origin = element.getBoundingClientRect();
    const boxes = [];
    const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
        for (const match of walker.currentNode.data.matchAll(/\\S/gu)) {
            const range = new Range();
            range.setStart(walker.currentNode, match.index);
            range.setEnd(walker.currentNode, match.index + match[0].length);
            const box = range.getBoundingClientRect();
            boxes.push(box.x - origin.x, box.y - origin.y);
        }
    }
    return boxes;
}"""


@pytest.mark.parametrize(
    ("model", "text"),
    [
        ("starter", "הוא אמר bank interest rate אתמול"),
        ("starter", "The bank raised the interest rate on the plant by the river bank. " * 5),
        ("terms", "We ate ice\ncream, and saw a bat."),
    ],
    ids=["right to left", "wrapped", "a phrase across lines"],
)
def test_the_marked_copy_lays_out_as_the_plain_text_does(page, model, text):
    page.set_viewport_size(PHONE)
    visit(page, model=model, text=text, at=text.index("ice" if model == "terms" else "bank"))
    assert page.locator(".mark").count() > 1
    reading = page.locator("#reading")
    marked = reading.evaluate(CHARACTER_BOXES)
    reading.evaluate("(element, text) => { element.textContent = text }", text)
    assert marked == pytest.approx(reading.evaluate(CHARACTER_BOXES), abs=1)


def test_each_paragraph_has_its_own_direction(page):
    visit(page, text="a bank\nאמר mouse")
    bank, mouse = (mark.bounding_box() for mark in page.locator(".mark").all())
    assert mouse["x"] > bank["x"] + 300


# A server that stops, hangs and comes back


def stop_server(page):
    page.route("**/api/**", lambda route: route.abort())


def test_a_failed_choice_shows_no_old_senses_and_says_so_in_sight(page):
    text = "A mouse.\n" + "and so on\n" * 60 + "A bank."
    visit(page, text=text)
    expect(page.locator("#verdict h2")).to_have_text("mouse")
    stop_server(page)
    page.get_by_role("button", name="bank").click()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.locator("#verdict")).to_be_empty()
    page.unroute_all()
    page.get_by_role("button", name="bank").click()
    expect(page.locator("#verdict h2")).to_have_text("bank")
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("button", ["Look up", "Try again"])
def test_a_failed_lookup_shows_no_old_senses_and_can_be_repeated(page, button):
    visit(page, word="mouse")
    stop_server(page)
    page.get_by_label("What can it mean?").fill("bank")
    page.get_by_role("button", name="Look up").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(page.locator("#senses")).to_be_hidden()
    page.unroute_all()
    page.get_by_role("button", name=button).click()
    expect(page.locator(".ego")).to_have_text("bank")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_a_request_that_hangs_times_out(page):
    page.clock.install()
    visit(page, word="mouse")
    page.route("**/api/senses*", lambda route: None)
    with page.expect_request("**/api/senses*"):
        page.get_by_role("button", name="Look up").click()
    page.clock.fast_forward(21_000)
    expect(page.get_by_role("alert")).to_contain_text("did not answer within")


# What the reader has typed and chosen stays


def type_and_click_at_once(page, text, link):
    """In one turn of the page's event loop, so that no timer can come between the two."""
    script = """([text, link]) => {
        const input = document.getElementById("text");
        input.value = text;
        input.dispatchEvent(new Event("input"));
        document.getElementById(link).click();
    }"""
    page.evaluate(script, [text, link])


@pytest.mark.parametrize("way_back", ["Text", "Back"])
@pytest.mark.parametrize(("link", "heading"), [("to-word", "What can"), ("to-api", "JSON API")])
def test_typed_text_survives_a_quick_visit_to_another_view(page, link, heading, way_back):
    visit(page, model="net", text="an older text")
    type_and_click_at_once(page, "my own mouse", link)
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
    if way_back == "Back":
        page.go_back()
    else:
        page.get_by_role("link", name="Text").click()
    expect(page.locator("#reading")).to_have_text("my own mouse")
    expect(page.locator("#text")).to_have_value("my own mouse")
    expect(page.get_by_label("Model")).to_have_value("net")


def test_a_text_too_long_for_the_address_survives_a_new_model_and_a_reload(page):
    text = "é" * 170_000
    visit(page, text=TEXT)
    page.locator("#text").fill(text)
    expect(page.get_by_role("alert")).to_contain_text("larger than")
    with page.expect_request("**/api/tag") as request:
        page.get_by_label("Model").select_option("net")
    assert request.value.post_data_json == {"text": text, "model": "net"}
    assert "text=" not in page.url
    page.reload()
    expect(page.locator("#text")).to_have_value(text)


def test_the_sample_stays_on_choosing_a_glossary_which_offers_its_own(page):
    visit(page)
    sample = page.locator("#text").input_value()
    page.get_by_label("Model").select_option("terms")
    expect(page.locator("#text-hint")).to_contain_text("no ambiguous word")
    expect(page.locator("#text")).to_have_value(sample)
    expect(page.locator("#verdict")).to_be_empty()
    page.get_by_role("link", name="bat").click()
    expect(page.locator("#verdict h2")).to_have_text("bat")


@pytest.mark.parametrize(
    ("edited", "start"),
    [
        ("A mouse, a bank and a bank by the rock.", 22),
        ("🐭 A bass, a mouse, a bank and a bank.", 32),
        ("A bank and a bank.", 13),
        ("A mouse, a bank and a banks.", 22),
        ("One mouse sat on the bank of a cell.", 21),
    ],
    ids=["after it", "before it", "a deletion", "inside it", "on both sides"],
)
def test_an_edit_keeps_the_chosen_word(page, edited, start):
    visit(page, text="A mouse, a bank and a bank.")
    page.locator(".mark").last.click()
    expect(page.locator("#verdict h2")).to_have_text("bank")
    page.locator("#text").fill(edited)
    expect(page.locator("#reading")).to_have_text(edited)
    expect(page.locator(".mark[aria-pressed=true]")).to_contain_text("bank")
    expect(page).to_have_url(re.compile(f"at={start}$"))


# What is chosen is in sight


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_the_chosen_sense_is_in_sight_and_named_over_its_picture(page, size):
    def expect_in_sight(name):
        expect(page.locator("#caption")).to_contain_text(name)
        expect(page.locator("#senses [aria-current=true] .name")).to_have_text(name)
        expect(page.locator("#senses [aria-current=true]")).to_be_in_viewport(ratio=0.99)
        expect(page.locator("#caption")).to_be_in_viewport(ratio=0.99)
        expect(page.locator(".ego")).to_be_in_viewport()

    page.set_viewport_size(size)
    visit(page, model="terms", word="set")
    last = page.locator("#senses .name").last
    name = last.inner_text()
    expect(last).not_to_be_in_viewport()
    last.click()
    expect_in_sight(name)

    page.evaluate("location.hash = 'model=terms&word=bat&sense=bat%232'")
    expect_in_sight("bat#2")
    page.go_back()
    expect_in_sight(name)

    page.evaluate("document.getElementById('to-text').click()")
    expect(page.locator("#reading")).to_be_visible()
    page.get_by_role("link", name="Word").click()
    expect_in_sight(name)


def test_the_sheet_on_a_phone_closes_and_opens_again(page):
    page.set_viewport_size(PHONE)
    visit(page, text="A bank.\n" * 40)
    sheet = page.locator("#verdict")
    mark = page.locator(".mark").nth(3)
    mark.click()
    expect(sheet).to_be_in_viewport(ratio=0.99)
    sheet.evaluate("element => element.scrollTo(0, element.scrollHeight)")
    close = page.get_by_role("button", name="Close")
    expect(close).to_be_in_viewport(ratio=0.99)
    close.click()
    expect(sheet).to_be_hidden()
    expect(mark).to_be_focused()
    page.keyboard.press("Enter")
    expect(sheet).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("Escape")
    expect(sheet).to_be_hidden()


def test_suggestions_ignore_case(page):
    visit(page, model="net", word="")
    page.get_by_label("What can it mean?").fill("Ice C")
    expect(page.locator("#suggestions option")).to_have_attribute("value", "ice cream")


# The API page


@pytest.mark.parametrize("model", ["starter", "terms", "net"])
def test_every_operation_can_be_tried_on_every_model(page, model):
    paths = list(page.request.get("/openapi.json").json()["paths"])
    page.goto("/docs")
    expect(page.locator("#operations summary code")).to_have_text(paths)
    page.get_by_label("Model", exact=True).select_option(model)
    named = "" if model == "starter" else model
    expect(page.locator("input[name=model]").first).to_have_value(named)
    for operation in page.locator("#operations details").all():
        operation.locator("summary").click()
        operation.get_by_role("button", name="Send").click()
        expect(operation.locator("output > p")).to_contain_text("→ 200")


def test_the_api_page_sends_several_ids(page):
    page.goto("/docs")
    operation = page.locator("details", has_text="/api/senses")
    operation.locator("summary").click()
    operation.get_by_placeholder("One on each line").fill("mouse#3\nbank#1\n")
    operation.get_by_role("button", name="Send").click()
    senses = json.loads(operation.locator("pre").inner_text())
    assert [sense["id"] for sense in senses] == ["mouse#3", "bank#1"]


def test_a_word_that_fits_no_sense_is_marked_and_explained(page, glossary):
    text = "We watched the sun set over the horizon that evening. I hit the ball with a bat."
    statuses = [tag.status for tag in glossary.tag(text)]
    assert statuses == ["none", "sense"]
    visit(page, model="terms", text=text)
    styles = page.locator(".mark").evaluate_all(
        "marks => marks.map(mark => getComputedStyle(mark).borderBottomStyle)"
    )
    assert [style == "dashed" for style in styles] == [True, False]
    expect(page.locator("#verdict .none")).to_contain_text("No listed sense fits")
    page.locator(".mark").last.click()
    expect(page.locator("#verdict .none")).to_have_count(0)


def name_a_sense(page, name):
    page.get_by_label("Name a new sense").fill(name)
    page.keyboard.press("Enter")


def test_corrections_show_at_once_survive_a_reload_and_stay_private(page, browser, server):
    state = {"model": "terms", "text": "He hit the ball with a bat."}
    visit(page, **state)
    mark = page.locator(".mark")
    page.get_by_role("button", name="This is right").last.click()
    for _ in "as corrected", "as reloaded":
        expect(mark).to_have_attribute("title", re.compile("flying animal"))
        expect(page.locator("#corrections-count")).to_have_text("1 correction")
        page.reload()
    with browser.new_context(base_url=server) as context:
        other = context.new_page()
        visit(other, **state)
        expect(other.locator(".mark")).to_have_attribute("title", re.compile("a club"))
        expect(other.locator("#corrections")).to_be_hidden()

    none = page.get_by_role("button", name="No sense fits")
    none.click()
    expect(mark).to_have_class("mark none")
    expect(none).to_be_focused()
    none.click()  # which takes the correction back
    expect(mark).to_have_attribute("title", re.compile("a club"))
    expect(page.locator("#corrections")).to_be_hidden()


def test_a_new_sense_is_downloaded_for_teach(page, glossary, markup):
    text = "🐭 The old bat shouted at the children."
    visit(page, model="terms", text=text)
    name_a_sense(page, "bat#9")
    expect(page.get_by_role("alert")).to_contain_text("'bat#9' is not a sense")
    expect(page.locator("#corrections")).to_be_hidden()
    name_a_sense(page, markup)
    expect(page.locator("#verdict .sense strong").first).to_have_text(markup)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    path = download.value.path().rename(download.value.path().with_suffix(".jsonl"))
    assert glossary.teach(path, method="default").tag(text)[0].sense.label == markup
    assert page.evaluate("window.ran") is None


def test_checking_the_least_certain_uses(page):
    visit(page, model="terms", text="a bat")
    page.get_by_text("Check the least certain uses of bat").click()
    uses = page.locator("#review-list li")
    expect(uses.first.locator("q")).to_have_text("I found a bat there.")
    uses.first.get_by_role("button", name="a flying animal").click()
    expect(uses).to_have_count(2)
    page.locator("#corrections-count").click()
    expect(page.locator("#corrections-list q")).to_have_text("I found a bat there.")
    page.get_by_role("button", name="Undo").click()
    expect(uses).to_have_count(3)
