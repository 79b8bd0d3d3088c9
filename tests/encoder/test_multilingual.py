import json

import pytest

import polysemy
from polysemy import Example, PolysemyError
from polysemy.dictionary import omw
from polysemy.dictionary.dictionary import Concept, Dictionary
from polysemy.encoder.encoder import spellings_of
from polysemy.senses.interlingual import ili_named

SYNSETS = {
    "02828884-n": ("bench.n.01", "banco"),
    "08420278-n": ("depository_financial_institution.n.01", "banco"),
    "02121620-n": ("cat.n.01", "gato"),
    "03588414-n": ("jack.n.10", "gato"),
    "02084071-n": ("dog.n.01", "perro"),
}
GLOSSARY = [
    {"word": "Port", "id": "harbour", "definition": "A harbour where ships load their cargo"},
    {"word": "Port", "id": "socket", "definition": "A numbered network endpoint on a server"},
]
SHIP = "Das Schiff legte am Morgen im Port an."
SERVER = "Die Firewall blockiert den Port der Datenbank."


@pytest.fixture
def spanish(write, tmp_path, wordnet_folder, monkeypatch):
    """`wordnet:es`, beside a WordNet that has only the numbers of its synsets and no text."""
    concepts = [Concept([], "", [], name, ili=ili_named(own)) for own, (name, _) in SYNSETS.items()]
    princeton = Dictionary(concepts=concepts), {own: row for row, own in enumerate(SYNSETS)}
    monkeypatch.setattr(omw, "princeton_copies", lambda: iter([princeton]))
    rows = [f"{offset}\tlemma\t{word}\n" for offset, (_, word) in SYNSETS.items()]
    write("corpora/omw-1.4/mcr/wn-data-spa.tab", "# A\tspa\turl\tCC BY 3.0\n" + "".join(rows))
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    monkeypatch.setenv("WNSEARCHDIR", str(wordnet_folder))
    return polysemy.load("wordnet:es")


def test_another_language_in_one_line(spanish, cli):
    for text, synset in [
        ("Nos sentamos en los bancos del jardín.", "bench.n.01"),
        ("El banco me cobra intereses por la hipoteca.", "depository_financial_institution.n.01"),
    ]:
        [tag] = json.loads(cli("tag", "-m", "wordnet:es", "--format", "jsonl", text))["tags"]
        assert (tag["synset"], bool(tag["clues"])) == (synset, True)
    assert "CC BY 3.0" in cli("info", "-m", "wordnet:es")


def test_senses_lie_in_the_english_space(spanish):
    [(nearest, _)] = spanish.similar("02084071-n", 1)
    assert (nearest.word, nearest.synset) == ("gato", "cat.n.01")


def test_a_meaning_that_a_glossary_lacks_gets_no_sense():
    text = "Nos sentamos en un banco de madera del jardín."
    only_money = polysemy.embed(
        [{"word": "banco", "definition": "a firm that keeps and lends money"}], language="es"
    )
    assert only_money.disambiguate(text, "banco").status == "none"
    assert only_money.disambiguate("El banco me dio un crédito.", "banco").status == "sense"


def test_an_english_glossary_explains_german_text(tmp_path):
    polysemy.embed(GLOSSARY, language="de").save(tmp_path / "model")
    for model in polysemy.load(tmp_path / "model"), polysemy.embed(GLOSSARY).for_language("de"):
        assert [model.tag(text)[0].sense.id for text in (SHIP, SERVER)] == ["harbour", "socket"]


def test_teaching_chooses_the_encoder_by_the_language():
    examples = [
        Example("Zum Käse trinken wir ein Glas Port.", "Port", "wine"),
        Example("Der Port reift zehn Jahre im Fass.", "Port", "wine"),
    ]
    taught = polysemy.embed(GLOSSARY).teach(examples, language="de")
    assert taught.lessons.encoder.startswith("multilingual")
    assert taught.tag("Er schenkte uns süßen Port aus der Flasche ein.")[0].sense.label == "wine"
    assert taught.tag(SERVER)[0].sense.id == "socket"


def test_only_a_glossary_changes_its_language(starter):
    with pytest.raises(PolysemyError, match="wordnet:de"):
        starter.for_language("de")


def test_uses_are_grouped_in_another_language(write, cli):
    courts = [
        "Das Gericht verurteilte den Angeklagten.",
        "Der Anwalt zog vor das Gericht.",
        "Das Gericht wies die Klage ab.",
    ]
    dishes = [
        "Das Gericht wird mit Reis serviert.",
        "Der Koch würzte das Gericht mit Pfeffer.",
        "Dieses Gericht schmeckt mit Nudeln am besten.",
    ]
    path = write("text.txt", "\n\n".join(courts + dishes))
    lines = cli("group", "Gericht", path, "--language", "de", "--format", "jsonl").splitlines()
    groups = [json.loads(line)["sense"] for line in lines]
    assert set(groups[:3]) == {groups[0]}
    assert groups[3:].count(groups[0]) <= 1


def test_spaces_that_a_tokeniser_put_into_japanese_are_not_read():
    assert "".join(spellings_of(polysemy.Document("銀行 へ 2 回 行く"))) == " 銀行へ2回行く"


def test_the_server_counts_the_encoders_work_where_it_is_the_default(starter):
    work = pytest.importorskip("polysemy.web.work")
    model = polysemy.embed(GLOSSARY, language="de")
    assert work.cost_of(model, None, None, 10) == work.cost_of(starter, "contextual", None, 10)
