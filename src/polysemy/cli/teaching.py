"""`polysemy teach` and `edit`."""

import sys
from pathlib import Path
from typing import Literal

from polysemy.api.loading import load
from polysemy.api.model import SenseModel
from polysemy.cli.options import Encoding, Flag, ModelName, Output
from polysemy.cli.outputs import check_output, save
from polysemy.cli.terminal import printable
from polysemy.support.errors import PolysemyError
from polysemy.teaching.curated import listed
from polysemy.teaching.sense_table import read_changes


def teach(
    examples: list[str],
    /,
    *,
    output: Output,
    model: ModelName = None,
    update: Flag = False,
    force: Flag = False,
    keep_text: Flag = False,
    method: Literal["default", "contextual"] | None = None,
    encoder: str | None = None,
    language: str | None = None,
    compact: Flag = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Teach a model from labelled examples, or from tags that you have corrected.

    Args:
        examples: Tables with the columns text, word and sense, or from tag --format csv.
        update: Teach the model that is in the output folder.
        force: Replace the model that is already in the output folder.
        keep_text: Keep the sentences in the model, so that any later encoder can read them.
        method: contextual insists that the encoder reads the examples too, and default leaves it
            out. Otherwise it reads them if its extra is installed.
        encoder: The contextual method's transformer, if it is not ours.
        language: The examples' language, for a glossary that was built for another.
        compact: Store vectors at a quarter of the size.
    """
    before = _model_to_change(model, output, force, update, *examples)
    taught = before.teach(
        examples,
        keep_text=keep_text,
        method=method,
        encoder=encoder,
        language=language,
        encoding=encoding,
    )
    known = set(before.inventory.ids)
    new = [id for id in taught.inventory.ids if id not in known]
    if new:
        _say(f"New senses, {len(new):,}: {listed(new, taught.inventory)}.")
    count = _examples_in(taught)
    _say(f"Examples taught: {count:,}, of which {count - _examples_in(before):,} are new.")
    save(taught, output, compact)


def edit(
    table: str,
    /,
    *,
    output: Output,
    model: ModelName = None,
    update: Flag = False,
    force: Flag = False,
    compact: Flag = False,
    encoding: Encoding = "utf-8",
) -> None:
    """Rename, define, merge and drop senses, as an edited table says.

    Args:
        table: The output of senses --all --format csv, with your changes.
        update: Edit the model that is in the output folder.
        force: Replace the model that is already in the output folder.
        compact: Store vectors at a quarter of the size.
    """
    before = _model_to_change(model, output, force, update, table)
    changes = read_changes(before.curated, table, encoding)
    edited = before.with_curated(changes.applied())
    merged = sum(heir >= 0 for heir in changes.fates.values())
    _say(
        f"Renamed {len(changes.labels):,}, defined {len(changes.definitions):,}, "
        f"merged {merged:,} and dropped {len(changes.fates) - merged:,}."
    )
    save(edited, output, compact)


def _model_to_change(
    model: str | None, output: str, force: bool, update: bool, *inputs: str
) -> SenseModel:
    own = check_output(output, force, update, *inputs)
    if update and not (own or model):
        raise PolysemyError(f"{output} holds no model to update. Name one with -m.")
    if own and model and Path(model).resolve() != Path(own).resolve():
        raise PolysemyError(
            f"--update changes the model in {output}, but -m names {model}. "
            "Leave out -m, or give --force instead."
        )
    return load(own or model)


def _examples_in(model: SenseModel) -> int:
    return len(model.lessons.by_people()) if model.lessons else 0


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)
