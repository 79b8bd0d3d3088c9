from xml.etree import ElementTree

import pytest

import polysemy

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx")

from fastapi.testclient import TestClient  # noqa: E402

from polysemy.web import schemas  # noqa: E402
from polysemy.web.app import create_app  # noqa: E402

TEXT = "🐭 Click the left mouse button to open the file."


@pytest.fixture(scope="module")
def client(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=60) as client:
        yield client


def test_tags_are_the_librarys(client, starter):
    answer = client.post("/api/tag", json={"text": TEXT}).json()
    tags = schemas.Tagged(**answer).tags
    assert tags
    for tag, expected in zip(tags, starter.tag(TEXT), strict=True):
        assert (tag.start, tag.end, tag.sense) == (expected.start, expected.end, expected.sense.id)
        assert [clue.text for clue in tag.clues] == [clue.text for clue in expected.clues]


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
    named = client.get("/api/senses", params={"id": ["mouse#3", "bank#1"]}).json()
    assert [sense["id"] for sense in named] == ["mouse#3", "bank#1"]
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
        ("tag", "[" * 20_000, 422, "nested too deeply"),
        ("tag", b'{"text": "\xff"}', 422, "can't decode byte 0xff"),
        ("tag", '{"window": ' + "9" * 5_000 + "}", 422, "not JSON"),
        ("tag?model=net", '{"text": "a"}', 422, "no parameter 'model'"),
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
        ("disambiguate", '{"text": "a"}', 422, "Name the word"),
        ("senses", None, 422, "either a word"),
        ("senses?word=mouse&id=mouse%231", None, 422, "either a word"),
        ("senses?id=mouse%231&pos=n", None, 422, "either a word"),
        ("senses?word=mouse&modle=net", None, 422, "'modle'. Choose from: word, id, pos, model"),
        ("senses?word=mouse&model=net&model=terms", None, 422, "model: Give it only once"),
        ("similar", None, 422, "sense: Field required"),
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
    method = "GET" if body is None else "POST"
    headers = {"content-type": "application/json"}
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
    query = {"word": "bat", "model": str(tmp_path / "toy")}
    assert client.get("/api/senses", params=query).status_code == 404
    assert client.get("/static/..%2Fapp.py").status_code == 404


def test_the_description_is_served(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert {"/api/tag", "/api/tag/batch", "/api/senses", "/api/similar"} <= paths.keys()


def test_every_call_refuses_an_unknown_parameter(client):
    for path, operations in client.get("/openapi.json").json()["paths"].items():
        [method] = operations
        response = client.request(method, f"{path}?modle=net")
        assert response.status_code == 422, path
        assert "'modle'" in response.json()["detail"]


@pytest.fixture(scope="module")
def spellings(starter):
    words = [
        "Alzheimer's disease",
        "Mount Everest",
        "mouse",
        "ice cream",
        "iceberg",
        "C++",
        "Éclair",
    ]
    entries = [{"word": word, "definition": "some kind of thing"} for word in words]
    app = create_app({"spellings": polysemy.embed(entries, vectors=starter)})
    return TestClient(app, base_url="http://localhost")


@pytest.mark.parametrize(
    ("prefix", "words"),
    [
        ("alz", ["Alzheimer's disease"]),
        ("Alzheimer’s  D", ["Alzheimer's disease"]),
        ("Mou", ["Mount Everest", "mouse"]),
        ("mou", ["Mount Everest", "mouse"]),
        ("ice", ["ice cream", "iceberg"]),
        ("ice ", ["ice cream"]),
        ("c+", ["C++"]),
        ("e\u0301c", ["Éclair"]),
        ("x", []),
    ],
)
def test_suggestions_are_written_words_that_the_lookup_knows(spellings, prefix, words):
    assert spellings.get("/api/words", params={"prefix": prefix}).json() == words
    for word in words:
        [sense] = spellings.get("/api/senses", params={"word": word}).json()
        assert sense["word"] == word


def test_ten_words_are_suggested(client):
    words = client.get("/api/words?prefix=Ca").json()
    assert len(words) == 10
    assert all(word.lower().startswith("ca") for word in words)


def examples_in(schemas_by_name):
    return {
        name: schema["examples"][0]
        for name, schema in schemas_by_name.items()
        if "examples" in schema
    }


@pytest.mark.parametrize("name", ["toy", "glossary", "wordnet"])
def test_the_descriptions_examples_work_on_the_default_model(name, request):
    app = create_app({name: request.getfixturevalue(name)})
    client = TestClient(app, base_url="http://localhost")
    description = client.get("/openapi.json").json()
    for path, operations in description["paths"].items():
        if "get" in operations:
            parameters = operations["get"].get("parameters", [])
            query = examples_in({each["name"]: each["schema"] for each in parameters})
            response = client.get(path, params=query)
        else:
            reference = operations["post"]["requestBody"]["content"]["application/json"]["schema"]
            shape = description["components"]["schemas"][reference["$ref"].split("/")[-1]]
            response = client.post(path, json=examples_in(shape["properties"]))
        assert response.status_code == 200, (path, response.text)
        if path != "/api/network":  # a tiny model may have no links
            assert "[]" != response.text != '{"tags":[]}', path


def test_the_application_can_be_mounted(toy):
    from fastapi import FastAPI

    site = FastAPI()
    site.mount("/senses", create_app({"toy": toy}))
    client = TestClient(site, base_url="http://localhost")
    assert len(client.get("/senses/api/senses?word=bat").json()) == 2
    assert client.get("/senses/api/senses?wrod=bat").status_code == 422
