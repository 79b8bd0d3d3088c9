import random
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from polysemy.text.wrapping import paragraphs

WORDS = ["the", "of", "a", "river", "bank", "raised", "interest", "mouse", "in", "afternoon", "we"]


def phrase(dice, longest=25):
    return " ".join(dice.choices(WORDS, k=dice.randint(4, longest)))


def prose(dice):
    return [
        " ".join(phrase(dice).capitalize() + "." for _ in range(dice.randint(2, 6)))
        for _ in range(120)
    ]


@given(st.integers(0, 999), st.integers(40, 120))
def test_wrapping_is_undone(seed, width):
    written = prose(random.Random(seed))
    lines = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in written).split("\n")
    assert [" ".join(group) for group in paragraphs(lines) if group != [""]] == written


def test_without_blank_lines_short_lines_end_the_paragraphs():
    written = prose(random.Random(0))
    lines = [line for paragraph in written for line in textwrap.wrap(paragraph, 70)]
    found = {" ".join(group) for group in paragraphs(lines)}
    assert len(found & set(written)) > 0.7 * len(written)


@pytest.mark.parametrize(
    "record",
    [
        lambda dice: phrase(dice).capitalize() + ".",
        lambda dice: phrase(dice) + ".",
        lambda dice: phrase(dice),
        lambda dice: phrase(dice) + dice.choice([".", "", "?"]),
        lambda dice: (phrase(dice) * 9)[:60].strip(),
        lambda dice: phrase(dice, 12).title(),
    ],
)
def test_records_stay_apart(record):
    dice = random.Random(0)
    lines = [record(dice) for _ in range(1_000)]
    assert list(paragraphs(lines)) == [[line] for line in lines]


@given(st.lists(st.text("ab .\t", max_size=60)))
def test_no_line_is_lost(lines):
    assert [line for group in paragraphs(lines) for line in group] == lines
