"""Phrases against their words, names against words, and "none of these"."""

import pickle
import shutil
import warnings
from dataclasses import dataclass, replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import polysemy
from polysemy import PolysemyWarning, Target
from polysemy.storage.fitted import read_fitted
from polysemy.tagging.batch import Scores

MORE_SENSES = [
    ("verb", 38, "go", "move or travel to another place"),
    ("verb", 42, "go_to", "be present at a school, a church or a meeting"),
    ("verb", 40, "give", "hand something to someone"),
    ("verb", 41, "give_up", "stop trying"),
    ("verb", 30, "switch", "exchange one thing for another"),
    ("verb", 35, "switch_off", "stop a lamp or a machine"),
    ("verb", 35, "put", "place somewhere"),
    ("verb", 29, "put_on", "dress in clothes"),
    ("verb", 40, "have", "own or hold"),
    ("noun", 6, "john", "a toilet"),
    ("noun", 5, "jaguar", "a large spotted cat"),
    ("noun", 15, "Paris", "the capital of France"),
    ("noun", 14, "college", "a place of higher education"),
    ("noun", 6, "glass", "a thing for seeing"),
    ("noun", 6, "glasses", "a thing for seeing"),
    ("adv", 2, "very", "to a high degree"),
    ("adv", 2, "in_fact", "really"),
]


@pytest.fixture(scope="module")
def model(wordnet_folder, starter, tmp_path_factory):
    folder = shutil.copytree(wordnet_folder, tmp_path_factory.mktemp("readings") / "wordnet")
    for offset, (part, field, word, gloss) in enumerate(MORE_SENSES, 100):
        pos = {"verb": "v", "noun": "n", "adv": "r"}[part]
        with (folder / f"data.{part}").open("a") as file:
            file.write(f"{offset:08} {field:02} {pos} 01 {word} 0 000 | {gloss}\n")
        with (folder / f"index.{part}").open("a") as file:
            file.write(f"{word.lower()} {pos} 1 0 1 0 {offset:08}\n")
    with (folder / "verb.exc").open("a") as file:
        file.write("went go\ngave give\n")
    return polysemy.embed(folder, vectors=starter)


@pytest.fixture(scope="module")
def glossary(starter):
    terms = {"cast": "A hard plaster bandage for a broken bone", "MRI": "A scan of the body"}
    rows = [{"word": word, "definition": definition} for word, definition in terms.items()]
    return polysemy.embed(rows, vectors=starter)


def words_of(tags):
    return [(tag.text, tag.sense.word) for tag in tags]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("They went to the harbour.", ("went", "go")),
        ("They went to see it.", ("went", "go")),
        ("At last they gave up.", ("gave up", "give up")),
        ("We switched the heater off.", ("switched", "switch off")),
        ("We put the hat on.", ("put", "put on")),
        ("We put the hat on the hook.", ("put", "put")),
        ("In fact it rains.", ("In fact", "in fact")),
    ],
)
def test_a_phrase_competes_with_its_words(model, text, expected):
    first = model.tag(text, all_words=True, force_choice=True)[0]
    assert words_of([first]) == [expected]
    asked = model.disambiguate(text, span=(first.start, first.end), force_choice=True)
    assert asked == first


def test_asking_about_a_verb_finds_its_phrase(model):
    assert words_of([model.disambiguate("They gave up.", "give")]) == [("gave up", "give up")]
    tags = model.tag("We switched it off.", word="switch off")
    assert words_of(tags) == [("switched", "switch off")]


def test_a_given_lemma_is_not_replaced_by_a_phrase(model):
    assert model.disambiguate("They gave up.", "give", span=(5, 9)).sense.word == "give"


def test_a_phrase_with_one_sense_is_shown_and_a_word_is_not(model):
    assert [tag.text for tag in model.tag("The cat ate ice cream.")] == ["ice cream"]


def test_the_papers_methods_take_the_longest_phrase(model):
    assert model.tag("They went to the harbour.", method="lesk")[0].text == "went to"


def test_all_words_takes_light_words_where_they_mean_something(model):
    text = "We have a very old hat, and they have gone."
    assert [(tag.text, tag.start) for tag in model.tag(text, all_words=True)] == [
        ("have", 3),
        ("very", 10),
    ]


def test_a_plural_with_its_own_entry_is_favoured(model):
    scores = model.disambiguate("He lost his glasses again", "glasses").scores
    assert scores["glasses%1:06:00::"] > 1.05 * scores["glass%1:06:00::"]


@pytest.mark.parametrize(
    ("text", "word", "status"),
    [
        ("John paid for the meal.", "John", "none"),
        ("We need to flush the john.", "john", "sense"),
        ("He works for Jaguar Motors now.", "Jaguar", "none"),
        ("The jaguar is a wild cat.", "jaguar", "sense"),
        ("We flew to Paris in France.", "Paris", "sense"),
    ],
)
def test_a_name_competes_with_a_word(model, text, word, status):
    assert model.disambiguate(text, word).status == status


def test_none_has_a_span_scores_and_a_confidence(model):
    [tag] = model.tag("Ask John Baker.", all_words=True)
    assert (tag.start, tag.end, tag.status, tag.sense, tag.clues) == (4, 8, "none", None, [])
    assert tag.scores == {"john%1:06:00::": 1}
    assert tag.confidence > 0.5
    assert tag.to_dict()["status"] == pickle.loads(pickle.dumps(tag)).status == "none"
    assert "no listed sense fits" in tag._repr_html_()


@pytest.mark.parametrize("options", [{"force_choice": True}, {"method": "first-sense"}])
def test_a_choice_can_be_forced(model, options):
    tag = model.disambiguate("Ask John Baker.", "John", **options)
    assert (tag.status, tag.confidence) == ("sense", 1)


def test_the_other_statuses(model):
    assert model.disambiguate("Ask John Baker.", "John", min_confidence=1).status == "unsure"
    assert model.disambiguate("Ask John Baker.", "Baker").status == "unknown"


def test_a_term_with_one_sense_must_fit_its_context(glossary):
    fitting = glossary.disambiguate("The doctor put her broken arm in a plaster cast.", "cast")
    other = glossary.disambiguate("Voters will cast their ballots in the election.", "cast")
    assert (fitting.status, other.status) == ("sense", "none")
    assert fitting.confidence < 1


def test_a_word_alone_has_its_prior(model):
    for word in ("mouse", "saw"):
        priors = {sense.id: sense.prior for sense in model.senses(word)}
        tag = model.disambiguate(f'"{word}!"', word)
        assert tag.scores == pytest.approx(priors)
        assert tag.confidence == pytest.approx(max(priors.values()))


WORDS = ["we", "gave", "up", "switched", "off", "the", "mouse", "John", "can", "saw", "cat", "."]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=4))
def test_every_call_gives_the_same_answer(model, texts):
    for text, tags in zip(texts, model.tag_many(texts, all_words=True), strict=True):
        assert tags == model.tag(text, all_words=True)
        targets = [Target(text, None, (tag.start, tag.end)) for tag in tags]
        assert list(model.disambiguate_many(targets)) == tags


FOREIGN = ["Der Mann sitzt auf der Bank.", "Il y a un chat dans la rue.", "Это новый bank города"]


def test_foreign_texts_get_no_tags_and_one_warning(starter):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        *foreign, english = starter.tag_many([*FOREIGN, "The bank is shut."], all_words=True)
    assert foreign == [[], [], []]
    assert english
    assert ["not in the model's language" in str(warning.message) for warning in caught] == [True]


def test_a_word_of_a_foreign_text_is_unknown_unless_a_choice_is_forced(starter):
    with pytest.warns(PolysemyWarning):
        assert starter.disambiguate(FOREIGN[0], "Bank").status == "unknown"
    assert starter.disambiguate(FOREIGN[0], "Bank", force_choice=True).sense


@pytest.mark.parametrize(
    "text", ["Los Angeles bank", "titrate levothyroxine bank", "a café de luxe by the bank"]
)
def test_names_and_jargon_are_not_another_language(starter, text):
    assert starter.disambiguate(text, "bank").scores


def test_a_glossary_still_tags_its_terms_in_a_foreign_text(glossary):
    with pytest.warns(PolysemyWarning):
        [tag] = glossary.tag("Das MRI ist auf morgen verschoben.")
    assert tag.sense.id == "MRI#1"


@pytest.mark.parametrize(
    ("format", "shown"),
    [
        ("text", "no listed sense fits"),
        ("jsonl", '"none"'),
        ("csv", ",none,"),
        ("conllu", "SenseStatus=none"),
    ],
)
def test_each_format_shows_none(model, cli, tmp_path, format, shown):
    model.save(tmp_path / "model")
    command = [
        "tag",
        "Ask John Baker.",
        "-m",
        tmp_path / "model",
        "--all-words",
        "--format",
        format,
    ]
    assert shown in cli(*command)
    assert shown not in cli(*command, "--force-choice")


def test_spacy_tokens_have_a_status(model, tmp_path):
    nlp = pytest.importorskip("spacy").blank("en")
    pytest.importorskip("polysemy.integrations.spacy_component")
    model.save(tmp_path / "model")
    nlp.add_pipe("polysemy", config={"model": str(tmp_path / "model")})
    statuses = [token._.sense_status for token in nlp("Ask John Baker about cats")]
    assert statuses == [None, "none", None, None, "sense"]


def test_a_method_s_own_fits_decide_where_there_are_weights_for_them(model, monkeypatch):
    @dataclass(frozen=True)
    class Fitting:
        fit: float

        def score(self, batch):
            fits = np.full(len(batch.senses), self.fit)
            return Scores(batch.log_priors, None, fits, np.zeros(len(batch)))

    def status(fit):
        return replace(model, method=Fitting(fit)).disambiguate("a furry cat", "cat").status

    settings = read_fitted("decisions")
    weights = {"missing": {"likely fit": -20, "bias": 10}, "threshold": 0.5}
    monkeypatch.setitem(settings, "wordnet, predictor", settings["wordnet, vectors"] | weights)
    assert [status(0.1), status(0.9)] == ["none", "sense"]
    monkeypatch.delitem(settings, "wordnet, predictor")
    assert [status(0.1), status(0.9)] == ["sense", "sense"]


def test_plain_text_is_scored_by_exact_spans(model, write):
    words = '<instance id="1" lemma="cat" pos="NOUN">cats</instance> eat '
    words += '<instance id="2" lemma="cream" pos="NOUN">ice</instance> cream'
    path = write("set/a.data.xml", f"<corpus><text><sentence>{words}</sentence></text></corpus>")
    write("set/a.gold.key.txt", "1 cat%1:18:00::\n2 ice_cream%1:13:00::\n")
    row = polysemy.evaluate("raganato", path, model, plain_text=True).rows["system"]
    assert (row["spans"], row["recall"]) == (0.5, 0.5)
