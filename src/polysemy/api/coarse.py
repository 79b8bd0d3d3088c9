"""A dictionary's model, with its senses merged into plain meanings."""

from polysemy.api.model import SenseModel
from polysemy.dictionary.plain_meanings import coarsened
from polysemy.support.progress import stage
from polysemy.teaching.curated import Curated, refiled


def coarse_model(model: SenseModel) -> SenseModel:
    """The method goes on scoring the fine senses, and each plain meaning gets their sum."""
    with stage("Merging senses into plain meanings"):
        inventory, edits = coarsened(model.inventory, model.edits)
    taught = set(model.lessons.senses if model.lessons else ()) & set(model.inventory.ids)
    heirs = {id: inventory.ids[inventory.row_of(id)] for id in taught}
    lessons = refiled(model.lessons, inventory, heirs)
    return model.with_curated(Curated(inventory, model.method, edits, lessons))
