import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import Document
from polysemy.analysis.mentions import AskedWords, Vocabulary
from polysemy.analysis.periods import Column
from polysemy.analysis.samples import Draw
from polysemy.analysis.shelf import Shelf
from polysemy.text import corpus

PIECES = [
    "mouse",
    "mice",
    "Mouse",
    "cat",
    "the",
    "ran",
    "…",
    "🐭",
    "é",
    ".",
    "\n",
    "\u00a0",
    "mouse's",
]
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join), max_size=8)


@pytest.fixture(scope="module")
def shelve(tmp_path_factory):
    def shelve(*sides):
        documents = [(str(side), Document(text)) for side, own in enumerate(sides) for text in own]
        return Shelf.spool(documents, tmp_path_factory.mktemp("shelf"))

    return shelve


def lines_of(sample):
    return [sample.line(use) for use in range(len(sample.firsts))]


@given(TEXTS, st.integers(1, 5))
def test_uses_are_counted_and_found_again(shelve, texts, most):
    texts = ["a mouse", *texts]
    shelf = shelve(texts)
    sample = Draw(shelf, AskedWords(shelf, "en", ["mouse"]), most).sample(0, most)
    assert sample.counts == [
        sum(text.lower().count("mouse") + text.count("mice") for text in texts)
    ]
    assert 1 <= len(sample.firsts) <= most
    assert {text[start:end].lower() for text, start, end, *_ in lines_of(sample)} <= {
        "mouse",
        "mice",
    }


def test_a_sample_depends_on_neither_order_nor_blocks_nor_repeats(shelve, monkeypatch):
    def sampled(texts):
        shelf = shelve(texts)
        return lines_of(Draw(shelf, AskedWords(shelf, "en", ["mouse"]), 10).sample(0, 10))

    texts = [f"We saw mouse number {number}." for number in range(200)]
    expected = sampled(texts)
    monkeypatch.setattr(corpus, "BLOCK", 50)
    assert sampled(texts[::-1] + texts[:1] * 500) == expected


def test_one_document_does_not_fill_the_sample(shelve):
    long = " ".join(f"The mouse number {number} ran." for number in range(100))
    shelf = shelve([long, *(f"Click mouse {number}." for number in range(9))])
    sample = Draw(shelf, AskedWords(shelf, "en", ["mouse"]), 10).sample(0, 10)
    assert sum("Click" in line.text for line in lines_of(sample)) == 9


def test_names_and_grammar_are_not_in_the_vocabulary(shelve):
    shelf = shelve(["He ate the apples. Apples are red."], ["I work at Apple. Apple sells phones."])
    draw = Draw(shelf, Vocabulary(shelf, "en", 1, with_names=False), 5)
    assert draw.counts[draw.words.index("apple")].tolist() == [2, 0]
    assert "the" not in draw.words


def test_phrases_are_found_in_any_inflection(shelve):
    shelf = shelve(["Two ice creams melted on the ice", "cream is white"])
    [line] = lines_of(Draw(shelf, AskedWords(shelf, "en", ["ice cream"]), 5).sample(0, 5))
    assert line.text[line.start : line.end] == "ice creams"


def sides_of(values, period=None):
    column = Column("When")
    read = [side for side, _ in column.sides_of(Document("a", {"when": own}) for own in values)]
    names = column.names(period)
    return [names[side] for side in read], list(dict.fromkeys(names.values()))


@pytest.mark.parametrize(
    ("values", "period", "sides"),
    [
        (["2001-03-04T10:00", "2001/3/5"], None, ["2001-03-04", "2001-03-05"]),
        (["2001-03-04", "2001-11-05"], "quarter", ["2001 Q1", "2001 Q4"]),
        (["03/04/2001", 1999.0], None, ["2001", "1999"]),
        (["14 Mar 1950", "June 3, 2010"], None, ["1950", "2010"]),
        (["1851", "1999-12-31"], "century", ["1800-1899", "1900-1999"]),
        (["Blog", " blog", "news"], None, ["Blog", "Blog", "news"]),
    ],
)
def test_a_column_gives_sides(values, period, sides):
    assert sides_of(values, period)[0] == sides


def test_sides_are_few_and_in_order():
    assert sides_of(["week 10", "week 2"])[1] == ["week 2", "week 10"]
    assert sides_of(range(1999, 1899, -1))[1] == [f"19{ten}0-19{ten}9" for ten in range(10)]


@pytest.mark.parametrize(
    ("values", "period", "message"),
    [
        (["2001", "soon"], None, "'soon' in the column 'When' is not a date"),
        (["01/02/2024", "03/04/2024"], "month", "no month"),
        (["2001", "2002"], "decade", "needs two sides"),
        ([f"user {number}" for number in range(50)], None, "over 40 values"),
        (range(1900, 2000), "year", "100 sides"),
        (["", None], None, "is empty"),
    ],
)
def test_a_column_that_gives_no_sides_is_refused(values, period, message):
    with pytest.raises(polysemy.PolysemyError, match=message):
        sides_of(values, period)
