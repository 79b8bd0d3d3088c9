import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy.lexicon.scanning import scan
from polysemy.lexicon.targets import find
from polysemy.senses.inventory import Inventory
from polysemy.senses.lookup import look_up
from polysemy.senses.parts import Entry, Kind, Meanings
from polysemy.text.document import Document


def inventory_of(words, kind, language="en"):
    """From items such as `gut/v/3`: a word, and perhaps its part of speech and its count."""
    entries = []
    headwords = []
    for item in words.split(", "):
        word, pos, count = [*item.split("/"), "", ""][:3]
        tally = int(count or 0)
        entries.append(Entry(word, item, 0, tally + 1, pos=pos, tally=tally))
        headwords.append(word if kind is Kind.GLOSSARY and word[1:].isupper() else word.lower())
    inventory = Inventory.of(entries, Meanings(), language, headwords, kind)
    if kind is Kind.WORDNET:
        return inventory.with_inflections([("was", "be", "v"), ("leaves", "leaf", "n")])
    return inventory


WORDNET = inventory_of(
    "be/v/90, WA/n, At/n, US/n, AIDS/n, aid/n, R/n, D/n, cafe/n, jam/v, tidy/v, tidy/a, hop/v, "
    "hope/v, cupful/n, leaf/n/3, leave/v/5, Banks/n, bank/n/8, dog/n, art/n, ice cream/n, TV/n, "
    "7/n",
    Kind.WORDNET,
)
GLOSSARY = inventory_of(
    "A, Rust, Run, shelf, QoS, tRNA, OS, BoB, F, F#, B cell, DNA, box, Fußweg, crème brûlée, IT",
    Kind.GLOSSARY,
)


def found(inventory, text):
    document = Document(text)
    words = []
    for place in scan(document, inventory.lexicon, 1, True):
        words += [inventory.words[sense] for sense in place.senses]
    return ", ".join(words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jammed, tidied, tidiest", "jam, tidy, tidy"),
        ("hoped, hopped", "hope, hop"),
        ("cupsful of ice-creams", "cupful, ice cream"),
        ("leaves", "leaf, leave"),
        ("two cafés", "cafe"),
        ("with AIDS", "AIDS"),
        ("GIVE THEM AIDS NOW", "AIDS, aid"),
        ("tvs and TVs", "TV, TV"),
        ("R&D, plan D", ""),
        ("wa wa, 7 tv", "TV"),
        ("dog.art, bank(), aid@dog.org, http://x.org/dog", ""),
        ("a dog(s), hope (art).Cafe", "dog, hope, art, cafe"),
        ("LOOK AT US ALL now", ""),
        ("look AT the US", "US"),
        ("dog-friendly, out-of-the-art", "dog"),
    ],
)
def test_a_wordnet_finds(text, expected):
    assert found(WORDNET, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("we ran a race", ""),
        ("A fuse of 5 A", "A"),
        ("rust on shelves", "Rust, shelf"),
        ("tRNAs, OSes, qos", "tRNA, OS, QoS"),
        ("Bob and bob met BoB", "BoB"),
        ("f# and F and f and F++", "F#, F"),
        ("DNA-based B-cells, outside-the-box-ish", "DNA, B cell"),
        ("FUSSWEG, creme brulee", "Fußweg, crème brûlée"),
        ("call IT about it", "IT"),
        ("DO NOT DROP IT ON THE DNA", "DNA"),
    ],
)
def test_a_glossary_finds(text, expected):
    assert found(GLOSSARY, text) == expected


def test_accents_tell_words_apart_outside_english():
    spanish = inventory_of("papá, mama", Kind.GLOSSARY, "es")
    assert found(spanish, "papa y mamá") == ""
    assert found(spanish, "PAPA") == "papá"


@pytest.mark.parametrize(
    ("form", "lemmas"),
    [
        ("leaves", "leaf leave"),
        ("lives", "life live"),
        ("felt", "felt feel"),
        ("rose", "rose rise"),
        ("vlogged", "vlog"),
        ("building", "building build"),
        ("gene-free", "gene"),
    ],
)
def test_the_starter_finds_a_form_under_each_lemma(starter, form, lemmas):
    for lemma in lemmas.split():
        assert find(Document(f"so {form} here"), starter.inventory.lexicon, lemma)


@pytest.mark.parametrize(("form", "word"), [("news", "new"), ("corner", "corn"), ("seed", "see")])
def test_a_word_that_only_looks_inflected_is_not_found(starter, form, word):
    assert not find(Document(form), starter.inventory.lexicon, word)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("banks", {"bank": 0.9, "Banks": 0.1}),
        ("was", {"be": 1}),
        ("leaves", {"leave": 0.6, "leaf": 0.4}),
    ],
)
def test_looking_up_shares_a_form_among_its_lemmas(word, expected):
    senses = look_up(WORDNET, word)
    assert [sense.word for sense in senses] == list(expected)
    assert [sense.prior for sense in senses] == pytest.approx(list(expected.values()))


@given(st.lists(st.sampled_from(["bat", "cave", "wings", "ball", "fruit", ","])))
def test_tokens_are_taken_as_a_text(toy, tokens):
    tags = toy.tag(" ".join(tokens))
    assert toy.tag(tokens) == tags
    assert list(toy.tag_many([tokens])) == [tags]


def test_tokens_can_be_disambiguated(toy):
    assert toy.disambiguate(["cave", "bat"], "bat").sense.id == "bat#2"
    with pytest.raises(polysemy.PolysemyError, match="list of str"):
        toy.tag([1, 2])
