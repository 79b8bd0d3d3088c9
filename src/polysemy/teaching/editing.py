"""Renaming, defining, merging and dropping senses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from polysemy.dictionary.dictionary import Concept
from polysemy.dictionary.senses import label_of
from polysemy.senses.edits import GONE
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.senses.rearranging import with_texts, without_senses
from polysemy.senses.sense import Sense
from polysemy.support.errors import PolysemyError
from polysemy.teaching.curated import Curated, refiled
from polysemy.teaching.definitions import with_evidence_of
from polysemy.teaching.labelled import NONE_NAME


@dataclass
class Changes:
    """Edits that are checked as they are asked for, and then applied together."""

    model: Curated
    labels: dict[int, str] = field(default_factory=dict)
    definitions: dict[int, str] = field(default_factory=dict)
    fates: dict[int, int] = field(default_factory=dict)
    """For each sense that is to go, the sense that takes it in, or `GONE`."""

    def rename(self, sense: Sense | str, label: str) -> None:
        label = _one_line(label, "label")
        if label.lower() == NONE_NAME:
            raise PolysemyError('"none" means that no sense fits, so it cannot be a label.')
        self.labels[self.row_of(sense)] = label

    def define(self, sense: Sense | str, definition: str) -> None:
        self.definitions[self.row_of(sense)] = _one_line(definition, "definition")

    def merge(self, sense: Sense | str, other: Sense | str) -> None:
        """Let `sense` take in `other`."""
        inventory = self.model.inventory
        heir = self.row_of(sense)
        row = self.row_of(other)
        names = f"{inventory.ids[heir]} and {inventory.ids[row]}"
        if inventory.headword_of(heir) != inventory.headword_of(row):
            raise PolysemyError(f"{names} are senses of different words, and cannot be merged.")
        if heir == row:
            raise PolysemyError(f"{inventory.ids[row]} cannot be merged with itself.")
        if self._last_heir(heir) == row:
            raise PolysemyError(f"{names} are each merged into the other. Keep one of them.")
        self.fates[row] = heir

    def drop(self, sense: Sense | str) -> None:
        self.fates[self.row_of(sense)] = GONE

    def row_of(self, sense: Sense | str) -> int:
        id = sense.id if isinstance(sense, Sense) else str(sense)
        edits = self.model.edits
        if id in edits.successors:
            raise PolysemyError(f"{id} was merged into {edits.successors[id]}. Use that id.")
        if id in edits.retired:
            raise PolysemyError(f"{id} is no longer a sense of this model.")
        return self.model.inventory.row_of(id)

    def applied(self) -> Curated:
        model = self.model
        if self.definitions:
            model = _defined(model, self.definitions)
        if self.labels:
            inventory = with_texts(model.inventory, "labels", self.labels)
            renamed = model.edits.renamed | {inventory.ids[row] for row in self.labels}
            edits = replace(model.edits.with_meanings_of(inventory), renamed=renamed)
            model = model._replace(inventory=inventory, edits=edits)
        if self.fates:
            fates = {row: self._last_heir(row) for row in self.fates}
            self._check_heirs(fates)
            inventory = _with_inherited_aliases(model.inventory, fates)
            inventory, edits = without_senses(inventory, model.edits, fates)
            edits = edits.with_meanings_of(inventory)
            lessons = refiled(model.lessons, inventory, edits.successors)
            model = Curated(inventory, model.method, edits, lessons)
        return model

    def _last_heir(self, row: int) -> int:
        """What a sense will be part of, once all the merges are made."""
        while row in self.fates:
            row = self.fates[row]
        return row

    def _check_heirs(self, last_heirs: Mapping[int, int]) -> None:
        ids = self.model.inventory.ids
        for row, heir in self.fates.items():
            if heir != GONE and last_heirs[row] == GONE:
                raise PolysemyError(
                    f"{ids[row]} is merged into {ids[heir]}, which is dropped. Keep that one."
                )


def _defined(model: Curated, definitions: Mapping[int, str]) -> Curated:
    inventory = model.inventory
    senses = {row: inventory.views[row] for row in definitions}
    as_built = {sense.id: sense.gloss or "" for sense in senses.values()}
    edits = replace(model.edits, redefined=as_built | dict(model.edits.redefined))
    inventory = with_texts(inventory, "glosses", definitions)

    # A dictionary's label is the start of the definition, unless a person has chosen another.
    concepts = {
        row: Concept([sense.word, *sense.aliases], definitions[row], sense.examples)
        for row, sense in senses.items()
    }
    if inventory.kind.is_dictionary:
        unnamed = [row for row, sense in senses.items() if sense.id not in edits.renamed]
        labels = {row: label_of(concepts[row]) for row in unnamed}
        inventory = with_texts(inventory, "labels", labels)
    method = model.method
    if inventory.kind is Kind.GLOSSARY:
        inventory, method = with_evidence_of(concepts, inventory, method)
    return Curated(inventory, method, edits.with_meanings_of(inventory), model.lessons)


def _with_inherited_aliases(inventory: Inventory, fates: Mapping[int, int]) -> Inventory:
    """A sense that takes another in is also found under that one's other names."""
    aliases: dict[int, list[str]] = {}
    for row, heir in fates.items():
        inherited = inventory.views[row].aliases
        if heir != GONE and inherited:
            aliases.setdefault(heir, inventory.views[heir].aliases).extend(inherited)
    lines = {row: "\n".join(dict.fromkeys(names)) for row, names in aliases.items()}
    return with_texts(inventory, "aliases", lines) if lines else inventory


def _one_line(text: str, what: str) -> str:
    if not (isinstance(text, str) and text.strip()):
        raise PolysemyError(f"A {what} must be some text, not {text!r}.")
    return " ".join(text.split())
