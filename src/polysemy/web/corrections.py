"""Visitors' corrections. Each request brings its own, and the server keeps none."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock

from polysemy.api.model import SenseModel
from polysemy.senses.sense import Sense
from polysemy.teaching.examples import Example
from polysemy.web.schemas import Correction

CACHED_MODELS = 4
"""A model with a new sense holds a copy of the senses' vectors, so few are cached."""


class Corrector:
    """Teaches copies of one model, which is itself never changed."""

    def __init__(self, model: SenseModel) -> None:
        self._model = model
        self._taught = lru_cache(CACHED_MODELS)(self._teach)
        self._one_at_a_time = Lock()

    def taught(self, corrections: Sequence[Correction], method: str | None) -> SenseModel:
        if not corrections:
            return self._model
        examples = tuple(
            Example(own.text, None, own.sense, (own.start, own.end)) for own in corrections
        )
        return self._taught(examples, "contextual" if method == "contextual" else "default")

    def new_senses(self, taught: SenseModel) -> list[Sense]:
        """The senses that corrections named. Their meanings come after the model's own."""
        inventory = taught.inventory
        is_new = inventory.meaning_of >= len(self._model.inventory.meaning_vectors)
        return [inventory.views[row] for row in is_new.nonzero()[0].tolist()]

    def _teach(self, examples: tuple[Example, ...], method: str) -> SenseModel:
        with self._one_at_a_time:  # which bounds the memory of copies that are being made
            return self._model.teach(examples, method=method)
