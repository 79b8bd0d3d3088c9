"""One sense, as callers see it."""

from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any
from xml.etree.ElementTree import Element

from polysemy.senses.interlingual import offset_of
from polysemy.support.arrays import Array, Strings
from polysemy.support.markup import PALETTE, element, hue_of
from polysemy.support.notebook import bar, faint, output, table

if TYPE_CHECKING:
    from polysemy.senses.inventory import Inventory

LABEL_WORDS = 4
SHOWN_WORDS = 10
SHOWN_EXAMPLES = 2


class Sense:
    """A view of one row of an inventory; each field is read when it is asked for.

    It cannot be changed. `SenseModel.rename` and its kin make a model with other senses.
    """

    def __init__(self, inventory: "Inventory", row: int, share: float | None = None) -> None:
        self._inventory = inventory
        self._row = row
        self._share = share

    @cached_property
    def id(self) -> str:
        """`mouse#1`, or the dictionary's own key."""
        return self._inventory.ids[self._row]

    @property
    def key(self) -> str:
        """The sense as one token, `word#id`."""
        prefix = f"{self.word}#"
        key = self.id if self.id.startswith(prefix) else prefix + self.id
        return "_".join(key.split())

    @property
    def word(self) -> str:
        return self._inventory.words[self._row]

    @property
    def pos(self) -> str | None:
        """n, v, a or r, where the dictionary says."""
        return chr(self._inventory.pos[self._row]).strip() or None

    @property
    def prior(self) -> float:
        """The sense's share of its word's uses, or of those of the form that was looked up."""
        if self._share is not None:
            return self._share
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
        """The definition, if the sense has one or an installed WordNet has its first member's."""
        stored = self._text(self._inventory.meanings.glosses)
        define = self._inventory.define
        if stored or define is None:
            return stored
        return next(map(define, self.members), None)

    @property
    def examples(self) -> list[str]:
        lines = self._text(self._inventory.meanings.examples)
        return lines.split("\n") if lines else []

    @property
    def aliases(self) -> list[str]:
        """The other names that a glossary gives the sense, under which it is tagged too."""
        lines = self._text(self._inventory.meanings.aliases)
        return lines.split("\n") if lines else []

    @property
    def members(self) -> list[str]:
        """The dictionary's ids for this meaning, such as WordNet's keys, the commonest first."""
        return self._inventory.members_of(self._row)

    @cached_property
    def synset(self) -> str | None:
        """A wordnet's name for the meaning, such as `mouse.n.01`."""
        return self._text(self._inventory.meanings.synsets)

    @property
    def offset(self) -> str | None:
        """The synset in Princeton WordNet 3.0, such as `02084071-n`, whatever the version."""
        return offset_of(self._ili_number)

    @property
    def ili(self) -> str | None:
        """The meaning in the Collaborative Interlingual Index, such as `i46360`."""
        return f"i{self._ili_number}" if self._ili_number else None

    @property
    def _ili_number(self) -> int:
        return int(self._inventory.ilis[self._inventory.meaning_of[self._row]])

    @property
    def vector(self) -> Array | None:
        """In the model's working space; None in an inventory that is not part of a model."""
        pooled = self._inventory.meanings.vectors is not None
        return self._inventory.vectors_of(self._row).copy() if pooled else None

    def to_dict(self) -> dict[str, Any]:
        """Every field but the vector, ready for JSON."""
        names = "id", "word", "pos", "prior", "label", "synset", "gloss", "examples", "related"
        fields = {name: getattr(self, name) for name in (*names, "members", "offset", "ili")}
        return fields | {"prior": round(self.prior, 6)}

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            raise AttributeError(
                f"A sense's {name} cannot be set, since the change would not be saved. "
                "Use model.rename or model.define, which return a new model."
            )
        super().__setattr__(name, value)

    def __reduce__(self) -> tuple[Any, ...]:
        return Sense, (self._inventory.alone(self._row), 0, self._share)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sense) and (self.id, self.label) == (other.id, other.label)

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"Sense({self.id!r}, {self.label!r}, prior={self.prior:.2f})"

    def _repr_html_(self) -> str:
        return _senses_html([self])

    def _text(self, column: Strings | None) -> str | None:
        if column is None:
            return None
        return column[self._inventory.meaning_of[self._row]] or None


class SenseList(list[Sense]):
    """A plain list, except that a notebook shows it as a table."""

    def _repr_html_(self) -> str | None:
        return _senses_html(self) if self else None


def name_element(sense: Sense) -> Element:
    """The sense's name, for a notebook."""
    return element("code", sense.synset or sense.id, title=sense.id)


def _senses_html(senses: list[Sense]) -> str:
    rows = [
        [name_element(sense), bar(sense.prior, PALETTE[hue_of(place)]), _description(sense)]
        for place, sense in enumerate(senses)
    ]
    return output(table(["sense", "share", "meaning"], rows))


def _description(sense: Sense) -> Element:
    meaning = sense.gloss or ", ".join(islice(sense.related, SHOWN_WORDS))
    examples = [faint(f"“{example}”") for example in sense.examples[:SHOWN_EXAMPLES]]
    return element("div", meaning, *examples)
