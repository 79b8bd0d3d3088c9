"""The keyword `update` of `induce` and `embed`."""

from collections import Counter
from dataclasses import replace

from polysemy.api.loading import load
from polysemy.api.model import SenseModel
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import StrPath
from polysemy.support.progress import logger, stage
from polysemy.teaching.curated import listed
from polysemy.teaching.update import Outcome, updated
from polysemy.text.language import language_code


def model_to_update(update: SenseModel | StrPath | None, is_dictionary: bool) -> SenseModel | None:
    """The earlier model, checked before the work of a rebuild begins."""
    if update is None:
        return None
    model = update if isinstance(update, SenseModel) else load(update)
    if model.kind.is_dictionary != is_dictionary:
        command = "embed" if model.kind.is_dictionary else "induce"
        raise PolysemyError(f"The model to update is of the kind {model.kind}. Use {command}.")
    return model


def as_update(new: SenseModel, old: SenseModel | None) -> SenseModel:
    """The new model with the old one's ids, edits and lessons, and a report of what changed."""
    if old is None:
        return new
    languages = language_code(old.inventory.language), new.inventory.language
    if old.kind is not new.kind or languages[0] != languages[1]:
        raise PolysemyError(
            f"The model to update is {old.kind} ({languages[0]}), and the new one is {new.kind} "
            f"({languages[1]}). Build the new one without updating."
        )
    with stage("Matching the old senses"):
        curated, outcome = updated(old.curated, new.curated)
    model = replace(new.with_curated(curated), about=new.about | {"update": outcome._asdict()})
    _report(old, model, outcome)
    return model


def _report(old: SenseModel, new: SenseModel, outcome: Outcome) -> None:
    for title, ids in outcome._asdict().items():
        model = old if title == "vanished" else new
        names = f": {listed(ids, model.inventory)}" if ids else ""
        logger.info("%s, %s%s.", title.capitalize(), f"{len(ids):,}", names)
    if outcome.unmatched:
        warn(
            f"These senses could not be matched, and are kept for their examples: "
            f"{listed(outcome.unmatched, new.inventory)}. Merge each into a new sense, or drop it."
        )
    examples = Counter(old.lessons.by_people().senses if old.lessons else [])
    edited = {*examples, *old.edits.renamed, *old.edits.redefined}
    lost = [id for id in outcome.vanished if id in edited]
    if lost:
        warn(f"These senses vanished with their edits and examples: {listed(lost, old.inventory)}.")
