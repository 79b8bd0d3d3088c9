"""Vectors that are computed when first needed, and then kept on disk."""

import sqlite3
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from polysemy.support.errors import warn
from polysemy.support.parallel import blocks

KEYS_PER_QUERY = 900
"""SQLite may allow a statement no more than 999 values."""


class Store:
    """A table from digests to bytes. If the disk fails, it warns once and keeps nothing."""

    def __init__(self, path: Path) -> None:
        self._path: Path | None = path

    def get(self, keys: list[bytes]) -> dict[bytes, bytes]:
        found: dict[bytes, bytes] = {}
        for block in blocks(len(keys), KEYS_PER_QUERY):
            marks = ",".join("?" * len(keys[block]))
            found.update(self._run(f"SELECT * FROM vectors WHERE key IN ({marks})", [keys[block]]))
        return found

    def put(self, values: Mapping[bytes, bytes]) -> None:
        rows = [[key, value] for key, value in values.items()]
        self._run("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)

    def _run(self, statement: str, rows: list[list[bytes]]) -> list[tuple[bytes, bytes]]:
        """Run the statement for each row of values, in one transaction."""
        if self._path is None:
            return []
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._path, timeout=60)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key PRIMARY KEY, value)")
                return [found for row in rows for found in database.execute(statement, row)]
        except (OSError, sqlite3.Error) as error:
            warn(f"Cannot use the cache {self._path} ({error}), so senses are encoded on each run.")
            self._path = None
            return []
