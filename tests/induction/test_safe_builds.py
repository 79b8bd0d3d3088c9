import logging
import shutil
import stat
import threading

import pytest

import polysemy
from polysemy.induction import pipeline
from polysemy.induction.work_folder import discard, stages_in
from polysemy.text.corpus import MASK


def test_sentences_are_stored_only_on_request_and_masked(induced, corpus, small, topics):
    assert [sense.examples for sense in induced.senses("bat")] == [[], []]
    lines = (f"078-05-1120 {line}" for line in corpus.read_text().splitlines())
    model = polysemy.induce(lines, vectors=induced, examples=2, ignore=r"[\d-]+", **small)
    examples = model.senses("bat")[1].examples
    assert len(examples) == 2
    for example in examples:
        assert example.startswith(MASK)
        assert set(example.rstrip(".").split()) <= {MASK, "bat", *topics[1]}


def described(model):
    return {s.id: (s.word, s.pos, s.label, s.gloss, s.examples) for s in model.senses("bat")}


def test_a_refined_glossary_keeps_all_that_it_said(induced, corpus, topics, write):
    rows = [
        f"{id},bat,n,{' '.join(topics[topic][:6])},a {label} bat"
        for id, label, topic in [("rare", "animal", 1), ("usual", "club", 0)]
    ]
    path = write("g.csv", "\n".join(["id,word,pos,definition,examples", *rows]))
    glossary = polysemy.embed(path, vectors=induced)
    refined = polysemy.induce(corpus, vectors=induced, inventory=glossary.inventory)
    assert described(refined) == described(glossary)
    assert refined.kind == glossary.kind
    assert refined.senses("bat")[0].id == "usual"
    assert refined.senses("bat")[0].prior == pytest.approx(2 / 3, abs=0.05)


def test_another_models_senses_keep_their_labels_and_examples(induced, corpus, small):
    first = polysemy.induce(corpus, vectors=induced, examples=1, **small)
    second = polysemy.induce(corpus, vectors=induced, inventory=first.inventory)
    assert described(second) == described(first)


def test_a_failed_build_names_its_private_folder(corpus, induced, tmp_path, monkeypatch, caplog):
    work = tmp_path / "work"
    work.mkdir(0o755)
    monkeypatch.setattr(pipeline, "refine", lambda *_: 1 / 0)
    with caplog.at_level(logging.WARNING, "polysemy"), pytest.raises(ZeroDivisionError):
        polysemy.induce(corpus, vectors=induced, work=work)
    assert str(work) in caplog.text
    assert stat.S_IMODE(work.stat().st_mode) == 0o700


def test_builds_that_share_a_folder_take_turns(tmp_path):
    work = tmp_path / "work"
    entered = threading.Event()

    def second_build():
        with stages_in(work) as stages:
            if stages.scratch.is_dir():
                entered.set()

    thread = threading.Thread(target=second_build)
    with stages_in(work) as stages:
        (work / "corpus").mkdir()
        thread.start()
        assert not entered.wait(0.4)
        discard(work)
        assert (work / "corpus").exists()
    thread.join()
    assert entered.is_set()
    assert not stages.scratch.exists()
    discard(work)
    assert not work.exists()


def test_a_damaged_stage_is_computed_again(corpus, induced, small, tmp_path):
    first = polysemy.induce(corpus, vectors=induced, work=tmp_path, **small)
    (tmp_path / "refinement/vectors.npy").write_bytes(b"")
    second = polysemy.induce(corpus, vectors=induced, work=tmp_path, **small)
    assert (first.inventory.meaning_vectors == second.inventory.meaning_vectors).all()


@pytest.mark.parametrize("work", [[], ["--work", "stages"]])
def test_a_build_does_not_read_its_own_files(corpus, induced, cli, tmp_path, monkeypatch, work):
    induced.save(tmp_path / "vectors")
    (tmp_path / "texts").mkdir()
    shutil.copy(corpus, tmp_path / "texts")
    monkeypatch.chdir(tmp_path / "texts")
    for _ in range(2):
        cli("induce", ".", "--vectors", "../vectors", "-o", "model", "--force", *work)
        assert polysemy.load("model").info()["corpus tokens"] == induced.info()["corpus tokens"]


@pytest.mark.parametrize("command", ["induce", "embed"])
def test_a_model_is_not_replaced_without_force(toy, cli, tmp_path, command):
    toy.save(tmp_path / "model")
    arguments = command, tmp_path / "missing.csv", "-o", tmp_path / "model"
    assert "--force" in cli(*arguments, fails=True)
    assert "missing.csv" in cli(*arguments, "--force", fails=True)
    assert polysemy.load(tmp_path / "model").senses("bat")
