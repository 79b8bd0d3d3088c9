import gc
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import polysemy

spacy = pytest.importorskip("spacy")

from spacy.tokens import Doc, DocBin  # noqa: E402

from polysemy.integrations.spacy_component import _convert  # noqa: E402

TEXTS = [
    "Swing the bat, hit the ball.",
    "",
    "  The bat \n\n has wings.",
    "A fruit bat at night",
    " ",
]
SENSES = [
    {"bat": "bat#1"},
    {},
    {"bat": "bat#2"},
    {"fruit": "fruit_bat#1", "bat": "fruit_bat#1"},
    {},
]


@pytest.fixture
def pipeline(tmp_path):
    def pipeline(model, name="model", **config):
        model.save(tmp_path / name, compact=True)
        nlp = spacy.blank("en")
        nlp.add_pipe("polysemy", config={"model": str(tmp_path / name), **config})
        return nlp

    return pipeline


def senses(doc):
    return {token.text: token._.sense.id for token in doc if token._.sense}


def test_singly_and_in_batches(pipeline, toy):
    nlp = pipeline(toy)
    assert [senses(nlp(text)) for text in TEXTS] == SENSES
    assert list(map(senses, nlp.pipe(TEXTS * 20, batch_size=7))) == SENSES * 20
    bat = nlp("The bat has wings")[1]
    tag = toy.disambiguate("The bat has wings", "bat")
    assert (bat._.sense, bat._.sense_id) == (tag.sense, "bat#2")
    assert bat._.sense_confidence == pytest.approx(tag.confidence)


def test_spacys_lemmas_and_tags_decide(pipeline, wordnet):
    nlp = pipeline(wordnet)
    doc = Doc(
        nlp.vocab,
        ["saw", "saw", "meese", "can"],
        pos=["NOUN", "VERB", "NOUN", "AUX"],
        lemmas=["saw", "see", "cat", "can"],
    )
    assert [t._.sense and t._.sense.synset for t in nlp(doc)] == [
        "saw.n.01",
        "see.v.01",
        "cat.n.01",
        None,
    ]


def test_options(pipeline, toy):
    assert senses(pipeline(toy)("a cave")) == {"cave": "cave#1"}
    assert senses(pipeline(toy, all_words=False)("a cave")) == {}
    assert senses(pipeline(toy, min_confidence=0.99)("a bat")) == {}
    assert senses(pipeline(toy, method="first-sense")("bat wings")) == {"bat": "bat#1"}


def test_two_models_keep_their_own_senses(pipeline, toy, starter):
    default = spacy.blank("en")
    default.add_pipe("polysemy")
    first = pipeline(toy)("a bat")[1]
    second = default("a bat")[1]
    assert first._.sense in toy.senses("bat")
    assert second._.sense in starter.senses("bat")


def test_documents_and_pipelines_can_be_serialised(pipeline, toy):
    nlp = pipeline(toy)
    stored = DocBin(store_user_data=True, docs=nlp.pipe(TEXTS)).to_bytes()
    assert list(map(senses, DocBin().from_bytes(stored).get_docs(nlp.vocab))) == SENSES
    assert senses(nlp(TEXTS[0])[2:].as_doc(copy_user_data=True)) == SENSES[0]
    assert list(map(senses, pickle.loads(pickle.dumps(nlp)).pipe(TEXTS))) == SENSES


def test_a_saved_pipeline_runs_alone_in_two_processes(pipeline, toy, tmp_path):
    pipeline(toy).to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "model")
    script = f"""
import spacy
docs = spacy.load("saved").pipe({TEXTS}, n_process=2, batch_size=2)
print([{{token.text: token._.sense.id for token in doc if token._.sense}} for doc in docs])"""
    assert (
        subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
        == f"{SENSES}\n"
    )


def restored(nlp):
    """A new pipeline from the config and the bytes, as spaCy's manual does it."""
    return spacy.util.load_model_from_config(nlp.config).from_bytes(nlp.to_bytes())


def test_a_pipeline_from_bytes_needs_no_model_folder(pipeline, toy, tmp_path):
    nlp = pipeline(toy)
    copy = restored(nlp)
    shutil.rmtree(tmp_path / "model")
    assert list(map(senses, copy.pipe(TEXTS))) == SENSES
    assert copy.get_pipe("polysemy").to_bytes() == nlp.get_pipe("polysemy").to_bytes()


def test_bytes_replace_a_model_that_is_already_open(pipeline, toy):
    default = spacy.blank("en")
    component = default.add_pipe("polysemy")
    assert default("a bat")[1]._.sense not in toy.senses("bat")
    component.from_bytes(pipeline(toy).get_pipe("polysemy").to_bytes())
    assert default("a bat")[1]._.sense in toy.senses("bat")


def test_a_pipeline_from_bytes_leaves_no_files_and_its_pickle_outlives_it(pipeline, toy):
    copy = restored(pipeline(toy))
    folder = Path(copy.get_pipe("polysemy").source)
    pickled = pickle.dumps(copy)
    assert folder.exists()
    del copy
    gc.collect()
    assert not folder.exists()
    assert list(map(senses, pickle.loads(pickled).pipe(TEXTS))) == SENSES


def test_damaged_bytes_are_refused_and_change_nothing(pipeline, toy):
    nlp = pipeline(toy)
    component = nlp.get_pipe("polysemy")
    with pytest.raises(polysemy.PolysemyError, match="not a whole model"):
        component.from_bytes(component.to_bytes()[:-100])
    assert senses(nlp(TEXTS[0])) == SENSES[0]


def test_spacys_sentences_are_kept_when_one_starts_with_white_space():
    nlp = spacy.blank("en")
    words = ["One", "bat", "\n", "Two", "bats", "Three"]
    doc = Doc(nlp.vocab, words, sent_starts=[True, False, True, False, False, True])
    assert _convert(doc).document.sentences == [0, 2, 4]


def test_a_missing_model_is_named():
    nlp = spacy.blank("en")
    nlp.add_pipe("polysemy", config={"model": "nowhere"})
    with pytest.raises(polysemy.PolysemyError, match="nowhere does not exist"):
        nlp("a bat")
