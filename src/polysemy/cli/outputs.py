"""The model folder that a command writes."""

import sys
from pathlib import Path

from polysemy.api.model import SenseModel
from polysemy.storage.folder import check_destination, is_model
from polysemy.support.errors import PolysemyError


def check_output(output: str, force: bool, update: bool, *inputs: str | Path | None) -> str | None:
    """Refuse a folder that must not be written. Returns it if it holds a model to update."""
    check_destination(Path(output))
    if force and update:
        raise PolysemyError("Give --update to build on the old model or --force to discard it.")
    if any(path and Path(path).resolve().is_relative_to(Path(output).resolve()) for path in inputs):
        raise PolysemyError(f"{output} is also an input of this command. Choose another name.")
    if not is_model(Path(output)):
        return None
    if not (force or update):
        raise PolysemyError(
            f"{output} already holds a model. Choose another name, keep its ids, edits and "
            "lessons with --update, or replace it with --force."
        )
    return output if update else None


def save(model: SenseModel, output: str, compact: bool) -> None:
    model.save(output, compact)
    facts = model.info()
    print(
        f"Saved {facts['senses']:,} senses of {facts['words']:,} words in {output}.",
        file=sys.stderr,
    )
