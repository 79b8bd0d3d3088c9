import csv
import json

import pytest

import polysemy
from polysemy import PolysemyError

NAMES = [
    "We saw Modest Mouse play a concert in Portland.",
    "The new album by Modest Mouse has a great guitar solo.",
    "My favourite band is Modest Mouse, and I know every song.",
]


@pytest.fixture(scope="module")
def everything(texts):
    return [line for lines in texts.values() for line in lines]


def test_a_meaning_that_wordnet_lacks_is_found(princeton, everything, texts, method):
    words = ["mouse", "week", "bookmark"]
    found = polysemy.discover(everything, model=princeton, method=method, words=words)[0]
    assert (found.word, found.kind, found.count) == ("bookmark", "meaning", 6)
    assert "browser" in found.label
    assert found.nearest.id == "bookmark%1:06:00::"
    assert set(found.examples) <= set(texts["bookmark"])


def test_two_uses_are_enough_and_listed_meanings_are_not_candidates(princeton, old, new, texts):
    corpus = old + new + texts["bookmark"][:2]
    found = polysemy.discover(corpus, model=princeton, words=["mouse", "week", "bookmark"])
    assert [(candidate.word, candidate.count) for candidate in found] == [("bookmark", 2)]


def test_the_first_look_chooses_the_doubtful_word(princeton, everything):
    planted = [line.replace("bookmark", "river") for line in everything]
    found = polysemy.discover(planted, model=princeton, close_words=1, min_score=0)
    assert {candidate.word for candidate in found} == {"river"}


def test_names_are_told_from_meanings(princeton, texts):
    corpus = texts["animal"] + NAMES
    assert not polysemy.discover(corpus, model=princeton, words="mouse")
    [name] = polysemy.discover(corpus, model=princeton, words="mouse", names=True)
    assert (name.kind, name.sense) == ("name", "none")
    assert set(name.examples) <= set(NAMES)


def test_a_listed_phrase_is_no_new_meaning(princeton):
    lines = [
        f"We bought a hot dog with mustard and {extra}." for extra in ("onions", "fries", "tea")
    ]
    assert not polysemy.discover(lines, model=princeton, words="dog", min_score=0)


def test_teaching_the_table_adds_the_sense(princeton, texts, tmp_path):
    found = polysemy.discover(texts["bookmark"], model=princeton, words="bookmark")
    found.write(tmp_path / "new.csv")
    taught = princeton.teach(tmp_path / "new.csv", method="default")
    tag = taught.disambiguate("Add a bookmark for this tab to the browser's toolbar.", "bookmark")
    assert tag.sense.label == found[0].label
    assert not polysemy.discover(texts["bookmark"], model=taught, words="bookmark")


def test_a_word_without_an_entry_can_be_asked_about_and_taught(wordnet, texts):
    [found] = polysemy.discover(texts["bookmark"], model=wordnet, words="bookmark")
    assert found.nearest is None
    taught = wordnet.teach(found.as_examples("saved address"), method="default")
    assert [sense.label for sense in taught.senses("bookmark")] == ["saved address"]


def test_a_glossary_is_searched_for_its_phrases(write, starter, texts):
    glossary = write("terms.csv", "term,definition\nweb page,a strip of paper in a printed book\n")
    model = polysemy.embed(glossary, vectors=starter)
    lines = [line.replace("bookmark", "web page") for line in texts["bookmark"]]
    found = polysemy.discover(lines, model=model, min_score=0, min_uses=2)
    assert {candidate.word for candidate in found} == {"web page"}


def test_a_model_without_word_vectors_is_read_by_the_encoder(spanish):
    glossary = [{"word": "banco", "definition": "Entidad financiera que guarda y presta dinero"}]
    model = polysemy.embed(glossary, language="es")
    best = polysemy.discover(spanish[0] + spanish[1], model=model, words="banco", min_score=0.1)[0]
    assert set(best.examples) <= set(spanish[0])


def test_the_command_writes_a_table_that_teach_takes(wordnet, texts, write, cli, tmp_path):
    wordnet.save(tmp_path / "model")
    corpus = write("bugs.txt", "\n".join(f"={line}" for line in texts["bookmark"]))
    table = tmp_path / "new.csv"
    arguments = ["discover", corpus, "-m", tmp_path / "model", "-w", "bookmark"]
    assert "no entry" in cli(*arguments, "-o", table)
    assert all(
        row["text"].startswith("'=") for row in csv.DictReader(table.read_text().splitlines())
    )
    label = json.loads(cli(*arguments, "--format", "jsonl"))["label"]
    cli("teach", table, "-m", tmp_path / "model", "-o", tmp_path / "more", "--method", "default")
    assert label in cli("senses", "bookmark", "-m", tmp_path / "more")


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        ([], {}, "is empty"),
        (["A mouse ran."], {}, "too few uses of any"),
        (["A mouse ran."], {"words": ["mouse"]}, r"too few uses of 'mouse' \(1\)"),
        (["A mouse ran."], {"language": "de"}, "such as wordnet:de"),
        (["A mouse ran."], {"min_uses": 1}, "2 or more"),
    ],
)
def test_what_cannot_be_searched_gets_a_message(wordnet, corpus, options, message):
    with pytest.raises(PolysemyError, match=message):
        polysemy.discover(corpus, model=wordnet, **options)
