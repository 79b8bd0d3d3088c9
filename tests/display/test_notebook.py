from xml.etree import ElementTree

import polysemy

MARKUP = "<script>alert(1)</script> & $x$"


def shown(value):
    return ElementTree.fromstring(value._repr_html_())


def rows(root):
    return [
        ["".join(cell.itertext()).strip() for cell in row] for row in root.iterfind(".//tbody/tr")
    ]


def test_senses(toy):
    table = [["bat#1", "60%", "ball, swing, hit"], ["bat#2", "40%", "cave, wings"]]
    assert rows(shown(toy.senses("bat"))) == table
    assert rows(shown(toy.senses("bat")[1])) == table[1:]


def test_tags_are_shown_in_their_text(toy):
    root = shown(tags := toy.tag("The bat has wings."))
    assert "".join(root.find("p").itertext()) == "The bat has wings."
    assert [mark.text for mark in root.iter("mark")] == ["bat"]
    assert rows(root) == [["bat", "bat#2", f"{tags[0].confidence:.0%}", "cave, wings", "wings"]]
    assert [row[0] for row in rows(shown(tags[0]))] == ["bat", "bat#2", "bat#1"]


def test_unknown_words_and_long_texts(toy):
    assert rows(shown(toy.disambiguate("an owl", "owl"))) == [
        ["owl", "?", "", "not in the model", ""]
    ]
    assert "and 50 more" in toy.tag("bat " * 250)._repr_html_()


def test_the_lists_are_lists(toy):
    assert toy.senses("owl") == [] and toy.senses("owl")._repr_html_() is None
    assert repr(toy.tag("a bat")) == repr(list(toy.tag("a bat")))


def test_markup_stays_text(toy_vectors):
    model = polysemy.embed(
        [{"word": "bat", "definition": f"{MARKUP} ball", "examples": MARKUP, "id": MARKUP}],
        vectors=toy_vectors,
    )
    tags = model.tag(f"{MARKUP} bat {MARKUP}")
    for root in map(shown, [tags, tags[0], model.senses("bat"), tags[0].sense]):
        assert MARKUP in "".join(root.itertext())
        assert root.find(".//script") is None
        assert "mathjax_ignore" in root.get("class")
