import pytest

pytest.importorskip("fastapi")
httpx = pytest.importorskip("httpx")

from polysemy.web import schemas  # noqa: E402

TEXT = "The old bat shouted at the children."
CORRECTION = {"text": TEXT, "start": 8, "end": 11, "sense": "an unpleasant person"}


@pytest.fixture(scope="module")
def post(server):
    with httpx.Client(base_url=server, trust_env=False, timeout=60) as client:
        yield lambda path, **body: client.post(f"/api/{path}", json={"model": "terms", **body})


def test_corrections_change_only_the_request_that_brings_them(post):
    before = post("tag", text=TEXT).json()
    corrected = schemas.Tagged(**post("tag", text=TEXT, corrections=[CORRECTION]).json())
    assert [tag.sense for tag in corrected.tags] == [sense.id for sense in corrected.new_senses]
    assert corrected.tags[0].label == "an unpleasant person"
    assert post("tag", text=TEXT).json() == before
    none = post("disambiguate", text=TEXT, word="bat", corrections=[CORRECTION | {"sense": None}])
    assert none.json()["status"] == "none"


@pytest.mark.parametrize("change", [{"sense": "bat#9"}, {"end": 900}, {"sense": " "}])
def test_a_bad_correction_is_refused(post, change):
    assert post("tag", text=TEXT, corrections=[CORRECTION | change]).status_code == 400


def test_the_least_certain_uses_come_first_until_they_are_corrected(post):
    uses = schemas.Uses(**post("uncertain", word="bat").json()).uses
    confidences = [use.tag.confidence for use in uses]
    assert (len(uses), confidences) == (3, sorted(confidences))
    assert uses[0].text == "I found a bat there."
    correction = {"text": uses[0].text, "start": 10, "end": 13, "sense": "bat#2"}
    rest = post("uncertain", word="bat", corrections=[correction]).json()["uses"]
    assert {use["text"] for use in rest} == {use.text for use in uses[1:]}
    assert post("uncertain", word="set").json() == {"uses": []}
