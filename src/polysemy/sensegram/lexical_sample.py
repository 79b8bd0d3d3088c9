"""SenseGram's nine-column lexical sample, in and out."""

import codecs
import re
from collections.abc import Callable, Iterator, Mapping
from itertools import tee
from pathlib import Path
from typing import NamedTuple, Protocol

from polysemy.lexicon.targets import Target, find
from polysemy.senses.inventory import Inventory
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import StrPath, numbered_lines, reading
from polysemy.tagging.tags import Tag
from polysemy.text.document import Document
from polysemy.text.pos import known_pos

COLUMNS = (
    "context_id",
    "target",
    "target_pos",
    "target_position",
    "gold_sense_ids",
    "predict_sense_ids",
    "golden_related",
    "predict_related",
    "context",
)
"""The usual order, which a file without a header must have."""
MAX_HEADER = 2_000
SHARED_LETTERS = 3


class Model(Protocol):
    @property
    def inventory(self) -> Inventory: ...

    @property
    def disambiguate_many(self) -> Callable[..., Iterator[Tag]]: ...


class Row(NamedTuple):
    cells: list[str]
    """Taken literally."""
    ending: str
    prediction: int | None = None
    """The cell for the predicted sense. A header or a blank line has none."""
    target: Target | None = None


def is_sample(path: StrPath, encoding: str = "utf-8") -> bool:
    """Whether the file starts with the header of a lexical sample."""
    if not Path(path).is_file():  # a look at a pipe would use it up
        return False
    with reading(path, encoding) as file:
        return _header_names(file.readline(MAX_HEADER)) is not None


def read_sample(inventory: Inventory, path: StrPath, encoding: str = "utf-8") -> Iterator[Row]:
    """Every line of the file. Columns are found by their names, in any order and case."""
    names = list(COLUMNS)
    lacking = []
    for number, line in numbered_lines(path, encoding, ends=True, mark=True):
        place = f"{path}, line {number}"
        text = line.rstrip("\r\n")
        ending = line[len(text) :]
        header = _header_names(text)
        if header is not None:
            names = _completed(header, place)
        if header is not None or not text.strip():
            yield Row([text], ending)
            continue
        cells = _cells(text, names, place)
        target = _target(inventory, dict(zip(names, cells, strict=True)))
        if target is None:
            lacking.append(place)
        yield Row(cells, ending, names.index("predict_sense_ids"), target)
    if lacking:
        warn(
            f"{lacking[0]}: the target is not in the context. {len(lacking):,} row(s) got no sense."
        )


def tag_sample(
    model: Model, path: StrPath, encoding: str, min_confidence: float, options: Mapping[str, object]
) -> Iterator[bytes]:
    """The file with `predict_sense_ids` filled in and every other byte as it was."""
    rows, copies = tee(read_sample(model.inventory, path, encoding))
    targets = (row.target for row in copies if row.target)
    tags = model.disambiguate_many(targets, min_confidence=min_confidence, **options)

    def lines() -> Iterator[str]:
        for row in rows:
            if row.prediction is not None:
                sense = next(tags).sense if row.target else None
                row.cells[row.prediction] = sense.id.removeprefix(f"{sense.word}#") if sense else ""
            yield "\t".join(row.cells) + row.ending

    return codecs.iterencode(lines(), encoding)


def _header_names(line: str) -> list[str] | None:
    names = [cell.strip().lower() for cell in line.lstrip("\ufeff").split("\t")]
    return names if "context_id" in names and "target" in names else None


def _completed(names: list[str], place: str) -> list[str]:
    """Nine columns with some renamed are read by position, if no known name has moved."""
    if len(names) == len(COLUMNS):
        pairs = zip(names, COLUMNS, strict=True)
        in_place = [name == usual or name not in COLUMNS for name, usual in pairs]
        if all(in_place) and "gold" not in names[COLUMNS.index("predict_sense_ids")]:
            return list(COLUMNS)
    for needed in ("predict_sense_ids", "context"):
        if needed not in names:
            raise PolysemyError(f"{place}: the header has no column {needed}. Add one.")
    return names


def _cells(text: str, names: list[str], place: str) -> list[str]:
    """Tabs beyond those between the columns belong to the context."""
    cells = text.split("\t")
    extra = len(cells) - len(names)
    if extra < 0:
        raise PolysemyError(f"{place}: expected {len(names)} cells, separated by tabs.")
    start = names.index("context")
    context = slice(start, start + extra + 1)
    cells[context] = ["\t".join(cells[context])]
    return cells


def _target(inventory: Inventory, cells: dict[str, str]) -> Target | None:
    """The occurrence nearest to the stated position, or None if the context lacks the word."""
    word = cells["target"]
    pos = known_pos(cells.get("target_pos", ""))
    document = Document(cells["context"])
    offsets = [int(offset) for offset in re.findall(r"\d{1,9}", cells.get("target_position", ""))]
    start = offsets[0] if offsets else 0
    end = offsets[1] if len(offsets) > 1 else 0
    spans = [place.characters(document) for place in find(document, inventory.lexicon, word)]
    if spans:
        return Target(document, word, min(spans, key=lambda span: abs(span[0] - start)), pos)
    # The position may hold a spelling that the lexicon does not know: "colour" for "color".
    written = document.text[start:end].strip().lower()
    if written and end <= len(document.text) and written.startswith(word[:SHARED_LETTERS].lower()):
        return Target(document, word, (start, end), pos)
    return None
