"""Lists that are plain in every way, except that a notebook shows them as tables."""

from collections.abc import Iterable

from polysemy.senses.sense import Sense
from polysemy.tagging.tags import Tag


class SenseList(list[Sense]):
    def _repr_html_(self) -> str | None:
        from polysemy.display.notebook import senses_html

        return senses_html(self) if self else None


class TagList(list[Tag]):
    def __init__(self, tags: Iterable[Tag] = (), text: str = "") -> None:
        super().__init__(tags)
        self._text = text

    def _repr_html_(self) -> str | None:
        from polysemy.display.notebook import tags_html

        return tags_html(self._text, self) if self else None
