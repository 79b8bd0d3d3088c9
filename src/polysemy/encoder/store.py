"""Vectors that are computed when first needed, and then kept on disk."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import warn
from polysemy.support.parallel import blocks

BLOCK = 4_096


class Store:
    def __init__(self, path: Path, width: int, compute: Callable[[Array], Array]) -> None:
        self._path: Path | None = path
        self._width, self._compute = width, compute
        self._known: dict[int, bytes] = {}

    def __getitem__(self, keys: Array) -> Array:
        wanted = keys.tolist()
        missing = sorted(set(wanted) - self._known.keys())
        for block in blocks(len(missing), BLOCK):
            self._fill(missing[block])
        packed = b"".join(map(self._known.__getitem__, wanted))
        return np.frombuffer(packed, np.float16).reshape(-1, self._width).astype(np.float32)

    def _fill(self, keys: list[int]) -> None:
        listed = ",".join(map(str, keys))
        self._known.update(self._query(f"SELECT * FROM vectors WHERE key IN ({listed})"))
        if missing := [key for key in keys if key not in self._known]:
            vectors = self._compute(np.array(missing)).astype(np.float16)
            rows = list(zip(missing, map(np.ndarray.tobytes, vectors), strict=True))
            self._known.update(rows)
            self._query("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    def _query(
        self, statement: str, rows: list[tuple[int, bytes]] | None = None
    ) -> list[tuple[int, bytes]]:
        if self._path is None:
            return []
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                database.execute(
                    "CREATE TABLE IF NOT EXISTS vectors (key INTEGER PRIMARY KEY, vector)"
                )
                return (
                    database.executemany(statement, rows) if rows else database.execute(statement)
                ).fetchall()
        except (OSError, sqlite3.Error) as error:
            warn(f"Cannot use the cache {self._path} ({error}), so senses are encoded on each run.")
            self._path = None
            return []
