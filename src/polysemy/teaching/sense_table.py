"""The table of senses that a person edits in a spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from polysemy.senses.sense import Sense
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.support.records import column_key, read_records
from polysemy.support.spreadsheets import cell_text, without_guard
from polysemy.teaching.curated import Curated
from polysemy.teaching.editing import Changes

COLUMNS = ("id", "word", "pos", "prior", "label", "definition", "merge_into", "drop")
EDITABLE = frozenset({"label", "definition", "merge_into", "drop"})
OTHER_NAMES = {"gloss": "definition", "merge": "merge_into"}
YES = ("x", "y", "yes", "true", "1", "drop")
NO = ("", "n", "no", "false", "0")
NO_HEADER = "the column id and one to edit. Start from: polysemy senses --all --format csv"


def sense_rows(senses: Iterable[Sense]) -> Iterator[list[Any]]:
    """A row of `COLUMNS` for each sense."""
    for sense in senses:
        prior = round(sense.prior, 4)
        yield [sense.id, sense.word, sense.pos, prior, sense.label, sense.gloss, None, None]


def read_changes(model: Curated, path: StrPath, encoding: str) -> Changes:
    """Where the table differs from the model. A missing row or a blank cell changes nothing."""
    changes = Changes(model)
    places: dict[str, str] = {}
    for record in read_records(path, encoding, _is_header, NO_HEADER):
        cells = {
            _column(name): " ".join(without_guard(cell_text(cell)).split())
            for name, cell in record.fields.items()
        }
        id = cells.get("id", "")
        try:
            if not id:
                raise PolysemyError("the id is missing. To add a sense, teach it with examples.")
            if id in places:
                raise PolysemyError(f"{id} also has a row at {places[id]}. Keep one of them.")
            _read_row(changes, id, cells)
        except PolysemyError as error:
            raise PolysemyError(f"{record.place}: {error}") from None
        places[id] = record.place
    return changes


def _read_row(changes: Changes, id: str, cells: Mapping[str, str]) -> None:
    edits = changes.model.edits
    heir = cells.get("merge_into", "")
    heir = edits.successors.get(heir, heir)
    is_dropped = _is_yes(cells.get("drop", ""))
    if heir and is_dropped:
        raise PolysemyError(f"{id} is both merged and dropped. Clear one of the two cells.")
    is_done = edits.successors.get(id) == heir if heir else is_dropped and id in edits.retired
    if is_done:  # the table has been applied before
        return

    sense = changes.model.inventory.views[changes.row_of(id)]
    if cells.get("label") and cells["label"] != " ".join(sense.label.split()):
        changes.rename(id, cells["label"])
    if cells.get("definition") and cells["definition"] != " ".join((sense.gloss or "").split()):
        changes.define(id, cells["definition"])
    if heir:
        changes.merge(heir, id)
    if is_dropped:
        changes.drop(id)


def _is_yes(cell: str) -> bool:
    if cell.lower() not in YES + NO:
        raise PolysemyError(f"drop is {cell!r}. Write x to drop the sense, or leave it blank.")
    return cell.lower() in YES


def _is_header(cells: list[str]) -> bool:
    names = set(map(_column, cells))
    return "id" in names and not EDITABLE.isdisjoint(names)


def _column(name: str) -> str:
    key = column_key(name).replace(" ", "_")
    return OTHER_NAMES.get(key, key)
