from xml.etree import ElementTree

import pytest

import polysemy

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx")

from polysemy.web import schemas  # noqa: E402

TEXT = "🐭 Click the left mouse button to open the file."


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=60) as client:
        yield client


def test_tags_are_the_librarys(client, starter):
    answer = client.post("/api/tag", json={"text": TEXT}).json()
    tags, expected = schemas.Tagged(**answer).tags, starter.tag(TEXT)
    assert expected
    assert [(t.start, t.end, t.sense) for t in tags] == [
        (t.start, t.end, t.sense.id) for t in expected
    ]
    assert [[c.text for c in t.clues] for t in tags] == [
        [c.text for c in t.clues] for t in expected
    ]


def test_a_batch_keeps_its_order_and_options(client):
    texts = ["the bat left its cave", "", "hit the ball with a bat"]
    request = {"texts": texts, "model": "terms", "details": False}
    documents = client.post("/api/tag/batch", json=request).json()["documents"]
    assert [[tag["sense"] for tag in d["tags"]] for d in documents] == [["bat#2"], [], ["bat#1"]]
    assert "scores" not in documents[0]["tags"][0]


def test_one_word_by_its_span(client):
    request = {"text": "a saw; we saw it", "span": [10, 13], "pos": "v", "model": "net"}
    tag = schemas.Tag(**client.post("/api/disambiguate", json=request).json())
    assert (tag.start, tag.synset) == (10, "see.v.01")


def test_senses_by_word_and_by_id(client, starter):
    senses = [schemas.Sense(**s) for s in client.get("/api/senses?word=mouse").json()]
    assert [sense.id for sense in senses] == [sense.id for sense in starter.senses("mouse")]
    named = client.get("/api/senses", params={"id": ["mouse#2", "bank#1"]}).json()
    assert [sense["id"] for sense in named] == ["mouse#2", "bank#1"]
    assert client.get("/api/senses?word=zzzzqx").json() == []


@pytest.mark.parametrize("relation", ["similar", "network"])
def test_neighbours(client, starter, relation):
    found = client.get(f"/api/{relation}", params={"sense": "mouse#1", "count": 3}).json()
    expected = getattr(starter, relation)("mouse#1")[:3]
    assert [schemas.Neighbour(**n).id for n in found] == [sense.id for sense, _ in expected] != []


def test_plot_models_and_suggestions(client):
    picture = client.get("/api/plot?word=mouse&width=400")
    assert picture.headers["content-type"] == "image/svg+xml"
    assert ElementTree.fromstring(picture.text).get("width") == "400"
    models = {model["name"]: model["dictionary"] for model in client.get("/api/models").json()}
    assert models == {"starter": False, "terms": True, "net": True}
    assert client.get("/api/words?prefix=ice&model=net").json() == ["ice cream"]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("tag", "{", 422, "not JSON"),
        ("tag", "", 422, "body"),
        ("tag", "[" * 20_000, 400, "parsing the body"),
        ("tag", b'{"text": "\xff"}', 400, "parsing the body"),
        ("tag", "{}", 422, "text: Field required"),
        ("tag", '{"text": 3}', 422, "text: Input should be a valid string"),
        ("tag", '{"text": "a", "widow": 3}', 422, "widow"),
        ("tag", '{"text": "a", "window": 99999999}', 422, "window"),
        ("tag", '{"text": "a", "min_confidence": NaN}', 422, "min_confidence"),
        ("tag", '{"text": "a", "method": "magic"}', 400, "first-sense"),
        ("tag", '{"text": "a", "word": "mouse"}', 400, "does not occur"),
        ("tag", '{"text": "a", "model": "other"}', 404, "starter, terms, net"),
        ("tag/batch", '{"texts": ["a", null]}', 422, "texts.1"),
        ("disambiguate", '{"text": "a", "span": [0, 9]}', 400, "span"),
        ("disambiguate", '{"text": "a"}', 400, "Name the word"),
        ("senses", None, 400, "either a word"),
        ("senses?word=mouse&pos=q", None, 400, "part of speech"),
        ("similar?sense=mouse", None, 400, "mouse#1"),
        ("similar?sense=mouse%231&count=0", None, 422, "count"),
        ("plot?word=zzzzqx", None, 400, "no senses"),
        ("tag", None, 405, "no GET /api/tag"),
        ("nothing", None, 404, "/docs"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_bad_requests_name_their_cause(client, path, body, status, cause):
    method, headers = "GET" if body is None else "POST", {"content-type": "application/json"}
    response = client.request(method, f"/api/{path}", content=body, headers=headers)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_half_a_surrogate_pair_is_no_server_error(client):
    body = r'{"text": "a \ud83d mouse", "span": [0, 9]}'
    headers = {"content-type": "application/json"}
    assert client.post("/api/disambiguate", content=body, headers=headers).json()["end"] == 9


def test_no_path_in_a_request_is_opened(client, toy, tmp_path):
    toy.save(tmp_path / "toy")
    assert polysemy.load(tmp_path / "toy").senses("bat")
    assert (
        client.get(
            "/api/senses", params={"word": "bat", "model": str(tmp_path / "toy")}
        ).status_code
        == 404
    )
    assert client.get("/static/..%2Fapp.py").status_code == 404


def test_the_description_is_served(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/tag", "/api/tag/batch", "/api/senses", "/api/similar"} <= paths.keys()
