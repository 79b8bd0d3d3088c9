"""What a model makes of some examples before it is taught them."""

from typing import NamedTuple

import numpy as np

from polysemy.support.arrays import Array
from polysemy.tagging.batch import Batch, Method
from polysemy.tagging.contextual import Contextual
from polysemy.tagging.glosses import GlossContext
from polysemy.tagging.lesson_views import ENCODED_VIEWS, Views, encoded_views
from polysemy.tagging.verdicts import Verdicts
from polysemy.teaching.curated import Curated


class Reading(NamedTuple):
    views: Views
    """The encoder's, if there is one."""
    doubts: Array
    """As in `Lessons`."""


def first_reading(model: Curated, batch: Batch, encoder: str | None) -> Reading:
    """Only a glossary is asked for its doubts, since only its definitions may be useless."""
    doubts = np.zeros((len(batch), 2))
    if not (model.inventory.lexicon.is_glossary and isinstance(model.method, GlossContext)):
        return Reading(encoded_views(batch, encoder) if encoder else {}, doubts)

    origins = model.edits.origins
    methods: list[Method] = [model.method]
    if encoder:
        methods.append(Contextual(model.method, encoder))
    for column, method in enumerate(methods):
        verdicts = Verdicts(batch, method, origins=origins)
        verdicts.allow_none([True] * len(batch.documents))
        doubts[:, column:] = verdicts.absent[:, None]  # until the contextual method has its say
    if origins:  # the method cannot judge a word whose senses were all taught
        is_built = [bool(origins.parts(row)) for row in batch.senses.tolist()]
        doubts *= np.logical_or.reduceat(is_built, batch.bounds[:-1])[:, None]
    return Reading(dict(zip(ENCODED_VIEWS, verdicts.encoded or (), strict=False)), doubts)
