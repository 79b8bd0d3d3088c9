"""One sense, as callers see it."""

from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from polysemy.support.arrays import Array, Strings

if TYPE_CHECKING:
    from polysemy.senses.inventory import Inventory

LABEL_WORDS = 4


class Sense:
    """A view of one row of an inventory; each field is read when it is asked for."""

    def __init__(self, inventory: "Inventory", row: int) -> None:
        self._inventory, self._row = inventory, row

    @cached_property
    def id(self) -> str:
        return self._inventory.ids[self._row]

    @property
    def key(self) -> str:
        """The sense as one token, `word#id`."""
        word = self.word
        return "_".join(
            (self.id if self.id.startswith(f"{word}#") else f"{word}#{self.id}").split()
        )

    @property
    def word(self) -> str:
        return self._inventory.words[self._row]

    @property
    def pos(self) -> str | None:
        return chr(self._inventory.pos[self._row]).strip() or None

    @property
    def prior(self) -> float:
        return float(self._inventory.priors[self._row])

    @cached_property
    def label(self) -> str:
        """A few words by which a person recognises the sense."""
        stored = self._text(self._inventory.meanings.labels)
        return stored or ", ".join(islice(self.related, LABEL_WORDS))

    @property
    def related(self) -> dict[str, float]:
        """Words and their weights, heaviest first."""
        return self._inventory.related([self._row])[0]

    @property
    def gloss(self) -> str | None:
        return self._text(self._inventory.meanings.glosses)

    @property
    def examples(self) -> list[str]:
        lines = self._text(self._inventory.meanings.examples)
        return lines.split("\n") if lines else []

    @cached_property
    def synset(self) -> str | None:
        """A wordnet's name for the meaning, such as `mouse.n.01`."""
        return self._text(self._inventory.meanings.synsets)

    @property
    def vector(self) -> Array | None:
        pooled = self._inventory.meanings.vectors is not None
        return self._inventory.vectors_of(self._row).copy() if pooled else None

    def to_dict(self) -> dict[str, Any]:
        """Every field but the vector, ready for JSON."""
        names = "id", "word", "pos", "prior", "label", "synset", "gloss", "examples", "related"
        return {name: getattr(self, name) for name in names} | {"prior": round(self.prior, 6)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Sense, (self._inventory.alone(self._row), 0)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sense) and (self.id, self.label) == (other.id, other.label)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Sense({self.id!r}, {self.label!r}, prior={self.prior:.2f})"

    def _repr_html_(self) -> str:
        from polysemy.display.notebook import senses_html

        return senses_html([self])

    def _text(self, column: Strings | None) -> str | None:
        return None if column is None else column[self._inventory.meaning_of[self._row]] or None
