"""Each Lesk method on a text that only its own kind of evidence can decide."""

import pytest

import polysemy
from polysemy import PolysemyError

SEEDS = range(8)
"""Ties fall by the seed, so a method without evidence does not agree with itself on all."""

# No sense of "bat" shares a word with "grotto" or "racket". Its second sense is linked to
# "roost", which shares one with "grotto"; its first has a vector near that of "club", which
# shares one with "racket".
DEFINITIONS = {
    "bat": ["ball", "wings"],
    "bird": ["wings"],
    "pitch": ["ball"],
    "roost": ["night"],
    "grotto": ["night"],
    "club": ["swing hit"],
    "racket": ["hit"],
}


@pytest.fixture(scope="module")
def model(tmp_path_factory, toy_vectors):
    parts = []
    for word, definitions in DEFINITIONS.items():
        senses = ""
        for number, definition in enumerate(definitions, 1):
            id = f"{word}-{number}"
            senses += f'<Sense id="{id}" synset="of-{id}"/>'
            link = '<SynsetRelation target="of-roost-1"/>' if id == "bat-2" else ""
            parts.append(
                f'<Synset id="of-{id}"><Definition>{definition}</Definition>{link}</Synset>'
            )
        parts.append(
            f'<LexicalEntry><Lemma writtenForm="{word}" partOfSpeech="n"/>{senses}</LexicalEntry>'
        )
    path = tmp_path_factory.mktemp("lesk") / "wordnet.xml"
    path.write_text(f'<Lexicon language="en">{"".join(parts)}</Lexicon>')
    return polysemy.embed(path, vectors=toy_vectors)


@pytest.fixture(params=[{"search": "annealing"}, {"search": "cuckoo", "flights": 200}])
def choices(model, request):
    def choices(text, method, **options):
        options |= request.param
        tags = [model.disambiguate(text, "bat", method=method, seed=s, **options) for s in SEEDS]
        return {tag.sense.id for tag in tags}

    return choices


def test_lesk_chooses_the_definition_that_shares_a_word(choices):
    assert choices("the bat and the bird", "lesk") == {"bat-2"}
    assert choices("the bat and the pitch", "lesk") == {"bat-1"}


def test_extended_lesk_follows_the_dictionarys_links(choices):
    assert choices("a bat in the grotto", "lesk") == {"bat-1", "bat-2"}
    assert choices("a bat in the grotto", "extended-lesk") == {"bat-2"}


def test_veclesk_follows_links_that_the_dictionary_lacks(choices):
    assert choices("a bat and a racket", "extended-lesk") == {"bat-1", "bat-2"}
    assert choices("a bat and a racket", "veclesk", sense_threshold=0.8) == {"bat-1"}


@pytest.mark.parametrize("threshold", ["lemma_threshold", "sense_threshold"])
def test_either_threshold_can_cut_the_generated_links(choices, threshold):
    assert choices("a bat and a racket", "veclesk", **{threshold: 0.999}) == {"bat-1", "bat-2"}


def test_the_clue_is_the_word_whose_definition_overlapped(model):
    tag = model.disambiguate("a racket, a bat and a grotto", "bat", method="extended-lesk")
    assert "grotto" in str(tag.clues)
    assert "racket" not in str(tag.clues)


def test_extended_lesk_needs_links(write, toy_vectors):
    glossary = write("glossary.csv", "word,definition\nbat,ball\nbat,wings\n")
    with pytest.raises(PolysemyError, match="no links"):
        polysemy.embed(glossary, vectors=toy_vectors).tag("a bat", method="extended-lesk")
