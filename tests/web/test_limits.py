"""The limits on the work and the answer of one request."""

import tracemalloc

import pytest

import polysemy

pytest.importorskip("fastapi")
pytest.importorskip("httpx")

from fastapi.testclient import TestClient

from polysemy.api.methods import METHODS
from polysemy.web.app import create_app

CUT_SENSES = 75


@pytest.fixture(scope="module")
def model(starter):
    """It gives "cut" as many senses as WordNet does, and "tome" a long id and definition."""
    words = starter.vectors.words[1_000:]
    entries = [{"word": "cut", "definition": f"to {word}"} for word in words[:CUT_SENSES]]
    entries.append({"word": "tome", "definition": "a big book " * 500, "id": "t" * 300})
    return polysemy.embed(entries, vectors=starter)


def client_of(model, **limits):
    return TestClient(create_app({"model": model}, **limits), base_url="http://localhost")


@pytest.fixture
def no_tagging(monkeypatch):
    def fail(*arguments, **options):
        raise AssertionError("The request should have been refused before any tagging.")

    for name in ("tag", "tag_many", "disambiguate"):
        monkeypatch.setattr(polysemy.SenseModel, name, fail)


@pytest.mark.parametrize("method", ["default", "contextual", *METHODS])
@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("tag", {"text": "cut " * 249_000}),
        ("tag", {"text": "cut " * 7_000, "word": "cut", "details": False}),
        ("tag/batch", {"texts": ["cut"] * 7_000}),
        ("disambiguate", {"text": "cut " * 7_000, "span": [0, 3]}),
    ],
    ids=["a full body", "one word", "a batch", "a span"],
)
def test_too_many_candidates_are_refused_untagged(model, no_tagging, path, body, method):
    response = client_of(model).post(f"/api/{path}", json=body | {"method": method})
    assert response.status_code == 413
    assert "--max-work" in response.json()["detail"]


@pytest.mark.parametrize(
    ("text", "costly"),
    [
        ("cut " * 100, {"method": "similarity", "window": 1_000}),
        ("cut " * 500, {"method": "veclesk"}),
        ("cut " + "word " * 20_000, {"method": "contextual"}),
    ],
    ids=["window", "signatures", "transformer"],
)
def test_a_slow_method_may_read_less(model, text, costly):
    client = client_of(model)
    assert client.post("/api/tag", json={"text": text}).status_code == 200
    assert client.post("/api/tag", json={"text": text, **costly}).status_code == 413


def test_a_wide_window_may_read_less(toy):
    client = client_of(toy, max_work=10_000)
    request = {"text": "bat " * 1_000}
    assert client.post("/api/tag", json=request).status_code == 200
    assert client.post("/api/tag", json=request | {"window": 1_000}).status_code == 413


def test_a_window_costs_no_more_than_the_text_can_fill(model):
    request = {"text": "cut it, cut it and cut it", "method": "similarity", "window": 1_000}
    assert client_of(model).post("/api/tag", json=request).status_code == 200


def test_the_models_own_method_sets_the_cost(toy, toy_vectors, toy_clusters):
    thesis = polysemy.induce(vectors=toy_vectors, inventory=toy_clusters, preset="thesis")
    request = {"text": "bat " * 1_000}
    assert client_of(toy, max_work=10_000).post("/api/tag", json=request).status_code == 200
    assert client_of(thesis, max_work=10_000).post("/api/tag", json=request).status_code == 413


@pytest.mark.parametrize("texts", [[""] * 300, [" " * 30_000], ["unknown " * 1_000]])
def test_texts_without_senses_count_too(toy, texts):
    response = client_of(toy, max_work=1_000).post("/api/tag/batch", json={"texts": texts})
    assert response.status_code == 413


def test_a_long_answer_is_refused(model):
    client = client_of(model, max_work=1_000)
    responses = [
        client.post("/api/tag", json={"text": "tome " * 200}),
        client.post("/api/tag/batch", json={"texts": ["tome " * 20] * 10}),
        client.get("/api/senses", params={"id": ["t" * 300] * 20}),
    ]
    for response in responses:
        assert response.status_code == 413
        assert "answer would be larger than 50,000 bytes" in response.json()["detail"]
    assert client.post("/api/tag", json={"text": "tome " * 20}).status_code == 200


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"window": 1_000},
        {"method": "first-sense"},
        {"method": "similarity"},
        {"method": "similarity", "window": 100},
        {"method": "lesk"},
    ],
    ids=str,
)
def test_the_largest_request_that_is_answered_takes_a_kilobyte_a_step(model, options):
    max_work = 50_000
    client = client_of(model, max_work=max_work)

    def status(repeats):
        request = {"text": "cut " * repeats + "the " * 200, **options}
        return client.post("/api/tag", json=request).status_code

    repeats = 1_000
    while status(repeats) == 413:
        repeats = repeats * 4 // 5
    tracemalloc.start()
    try:
        assert status(repeats) == 200
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000 * max_work
