import logging
import os
import subprocess
import sys

import numpy as np
import pytest

import polysemy
from polysemy import PolysemyError, Thesaurus, WordVectors
from polysemy.cli import tagging
from polysemy.induction import pipeline
from polysemy.support.dask_executor import Cluster
from polysemy.support.parallel import run


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        yield local.scheduler_address


def saved(model, folder):
    model.save(folder)
    return (folder / "manifest.json").read_text()


@pytest.mark.parametrize(
    "settings", [{}, {"preset": "thesis"}, {"graph": "bigram", "phrases": True}]
)
def test_a_cluster_builds_the_same_model(cluster, induced, corpus, small, tmp_path, settings):
    local = polysemy.induce(corpus, vectors=induced, **small | settings)
    remote = polysemy.induce(corpus, vectors=induced, scheduler=cluster, **small | settings)
    assert saved(local, tmp_path / "local") == saved(remote, tmp_path / "remote")


def test_arrays_are_mapped_and_a_killed_worker_costs_only_time(cluster, tmp_path):
    numbers, mark = np.arange(100_000), tmp_path / "killed"

    def task(at):
        if at == 3 and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), 9)
        return int(numbers[at]), isinstance(numbers.base, np.memmap)

    workers = Cluster(cluster, tmp_path)
    assert list(run(task, range(8), workers)) == [(at, True) for at in range(8)]
    assert list(tmp_path.iterdir()) == [mark]
    workers.close()


@pytest.mark.parametrize("remote", [False, True])
def test_bulk_tagging_keeps_its_order(request, remote, toy, cli, write, tmp_path, monkeypatch):
    monkeypatch.setattr(tagging, "BATCH_CHARACTERS", 100)
    toy.save(tmp_path / "toy")
    path = write("a.txt", "".join(f"{n} {['cave', 'ball'][n % 2]} bat\n" for n in range(500)))
    command = "tag", "-i", path, "-m", tmp_path / "toy", "--format", "csv"
    spread = (
        ["--scheduler", request.getfixturevalue("cluster"), "--work", tmp_path]
        if remote
        else ["--workers", 2]
    )
    assert cli(*command, *spread) == cli(*command, "--workers", 1)


def test_a_build_goes_on_where_it_stopped(corpus, small, induced, tmp_path, monkeypatch, caplog):
    def build(**settings):
        caplog.clear()
        with caplog.at_level(logging.INFO, "polysemy"):
            model = polysemy.induce(corpus, work=tmp_path / "work", **small | settings)
        return model, [m.split()[2] for m in caplog.messages if m.startswith("Reusing")]

    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(pipeline, "refine", lambda *_: 1 / 0)
        build()
    model, reused = build()
    assert reused == ["corpus", "vectors", "clusters"]
    assert saved(model, tmp_path / "resumed") == saved(induced, tmp_path / "straight")
    assert build(edges=4)[1] == ["corpus", "vectors"]
    os.utime(corpus, (0, 0))
    assert build(edges=4)[1] == ["vectors", "clusters", "refinement"]


def test_a_work_folder_with_other_files_is_left_alone(corpus, write, tmp_path):
    write("mine.txt", "")
    with pytest.raises(PolysemyError, match="other files"):
        polysemy.induce(corpus, work=tmp_path)


def test_two_processes_may_build_the_same_cache(wordnet_folder, tmp_path):
    environment = os.environ | {"WNSEARCHDIR": str(wordnet_folder), "POLYSEMY_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "polysemy", "senses", "mice", "-m", "wordnet"]
    processes = [subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) for _ in "ab"]
    assert all(b"mouse.n.02" in process.communicate()[0] for process in processes)
    assert polysemy.load(next(tmp_path.iterdir())).senses("mouse")


@pytest.mark.parametrize("size", [3, 1_501])
def test_pytorch_finds_the_same_neighbours(size):
    pytest.importorskip("torch")
    vectors = WordVectors(
        list(map(str, range(size))), np.random.default_rng(0).normal(size=(size, 21))
    )
    ours, theirs = (Thesaurus.by_cosine(vectors, 9, device=device) for device in (None, "cpu"))
    assert np.allclose(ours.scores, theirs.scores, atol=1e-6)
    assert (ours.neighbours == theirs.neighbours).mean() > 0.999
    with pytest.raises(PolysemyError, match="Cannot use the device"):
        Thesaurus.by_cosine(vectors, device="abacus")


def test_pytorch_finds_the_same_network(wordnet, cli, tmp_path):
    pytest.importorskip("torch")
    wordnet.save(tmp_path / "model")
    for folder, options in ("a", []), ("b", ["--device", "cpu"]):
        cli(
            "export",
            tmp_path / "model",
            tmp_path / folder,
            "--network",
            "--lemma-threshold=0.1",
            *options,
        )
    assert (tmp_path / "a/model.network").read_text() == (tmp_path / "b/model.network").read_text()
