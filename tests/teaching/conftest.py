import numpy as np
import pytest

import polysemy


@pytest.fixture(scope="session")
def few_vectors(starter):
    """The starter's commonest words, with which a glossary is quick to build and to save."""
    vectors = starter.vectors
    return polysemy.WordVectors(
        vectors.words[:15_000], np.array(vectors.matrix[:15_000]), vectors.counts[:15_000]
    )


@pytest.fixture(scope="session")
def rows():
    return [
        {"word": "PM", "definition": "Project manager who plans work"},
        {"word": "PM", "definition": "Preventive maintenance of pumps and engines"},
        {"word": "PO", "definition": "A document that orders goods from a supplier"},
        {"word": "PO", "definition": "A post office that delivers letters and mail"},
    ]


@pytest.fixture(scope="session")
def terms(rows, few_vectors):
    return polysemy.embed(rows, vectors=few_vectors)


@pytest.fixture(scope="session")
def politics():
    """Uses of a sense that the glossary lacks. The last is for testing."""
    return [
        "The PM told parliament that the government would call an election.",
        "The opposition party asked the PM and his cabinet to resign.",
        "The PM lost a vote in parliament, and the cabinet resigned.",
    ]


@pytest.fixture(scope="session")
def sense_of():
    def sense_of(model, text, word="PM", **options):
        tag = model.disambiguate(text, word, **options)
        return tag.sense.id if tag.sense else tag.status

    return sense_of
