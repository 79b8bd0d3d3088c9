"""A save is all or nothing, whoever else uses the folder and however it ends."""

import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import polysemy
from polysemy import PolysemyError
from polysemy.storage import folder as storage
from polysemy.storage.folder import read_record, write_record
from polysemy.storage.record import Record

KILLED_SAVER = """
import os, sys, pathlib, numpy
from polysemy.storage.folder import Record, write_record
syncs = []
def fsync(_):
    syncs.append(1)
    if len(syncs) == int(sys.argv[2]):
        os._exit(9)
os.fsync = fsync
write_record(pathlib.Path(sys.argv[1]), Record({}, {"lost": numpy.ones(9)}))
"""


def files_in(folder):
    return sorted(file.name for file in folder.iterdir() if file.name != storage.LOCK)


def numbered(number):
    return Record({"number": number}, {"numbers": np.full(10_000, number)})


def test_a_model_can_be_saved_over_itself(toy, induced, tmp_path):
    toy.save(tmp_path)
    opened = polysemy.load(tmp_path)
    induced.save(tmp_path)
    assert len(files_in(tmp_path)) == 2
    opened.save(tmp_path)
    assert polysemy.load(tmp_path).senses("cave")


def test_only_a_model_is_ever_replaced(toy, write, tmp_path):
    notes = write("manifest.json", '{"name": "mine"}')
    for place in tmp_path, notes:
        with pytest.raises(PolysemyError, match="is not a model"):
            toy.save(place)
    assert notes.read_text() == '{"name": "mine"}'


@pytest.mark.parametrize("failing", [1, 2])
@pytest.mark.parametrize("fault", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
def test_a_failed_save_leaves_the_old_model(toy, induced, tmp_path, monkeypatch, failing, fault):
    toy.save(tmp_path)
    before = files_in(tmp_path)
    calls = []

    def fsync(_):
        calls.append(1)
        if len(calls) == failing:
            raise fault

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises((PolysemyError, KeyboardInterrupt)):
        induced.save(tmp_path)
    assert files_in(tmp_path) == before
    assert polysemy.load(tmp_path).senses("cave")


def test_savers_and_a_reader_share_a_folder(tmp_path):
    def save_many(first):
        for number in range(first, first + 10):
            write_record(tmp_path, numbered(number))

    write_record(tmp_path, numbered(0))
    with ThreadPoolExecutor() as pool:
        savers = [pool.submit(save_many, first) for first in (100, 200, 300)]
        while not all(saver.done() for saver in savers):
            record = read_record(tmp_path)
            assert (record.array("numbers") == record.settings["number"]).all()
    for saver in savers:
        saver.result()
    assert read_record(tmp_path).settings["number"] in (109, 209, 309)
    assert len(files_in(tmp_path)) == 2


def test_a_reader_that_a_save_overtakes_gets_the_new_model(tmp_path, monkeypatch):
    write_record(tmp_path, numbered(1))

    def save_first(path):
        monkeypatch.undo()
        write_record(tmp_path, numbered(2))
        return storage.map_file(path)

    monkeypatch.setattr(storage, "map_file", save_first)
    assert read_record(tmp_path).settings == {"number": 2}


@pytest.mark.parametrize(("fatal_sync", "has_model"), [(1, False), (2, True)])
def test_the_next_save_clears_what_a_killed_one_left(tmp_path, fatal_sync, has_model):
    if has_model:
        write_record(tmp_path, numbered(1))
    killed = subprocess.run([sys.executable, "-c", KILLED_SAVER, tmp_path, str(fatal_sync)])
    assert killed.returncode == 9
    assert storage.PARTIAL in files_in(tmp_path)
    if has_model:
        assert read_record(tmp_path).settings == {"number": 1}
    write_record(tmp_path, numbered(2))
    assert len(files_in(tmp_path)) == 2


def test_a_mapped_file_is_not_replaced(tmp_path):
    write_record(tmp_path, numbered(1))
    [arrays] = tmp_path.glob("arrays-*")
    inode = arrays.stat().st_ino
    write_record(tmp_path, read_record(tmp_path))
    assert arrays.stat().st_ino == inode


def test_a_file_that_cannot_be_removed_waits_for_a_later_save(tmp_path, monkeypatch):
    def refuse(path, missing_ok=False):
        raise PermissionError("in use")

    write_record(tmp_path, numbered(1))
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", refuse)
        write_record(tmp_path, numbered(2))
    assert read_record(tmp_path).settings == {"number": 2}
    write_record(tmp_path, numbered(3))
    assert len(files_in(tmp_path)) == 2


def test_other_files_in_a_model_folder_stay(tmp_path, write):
    write_record(tmp_path, numbered(1))
    notes = write("notes.txt", "mine")
    write_record(tmp_path, numbered(2))
    assert notes.read_text() == "mine"
