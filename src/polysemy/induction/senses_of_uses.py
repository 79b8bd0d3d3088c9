"""A whole inventory from the vectors of a corpus's uses, and from seeds if there are any."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from polysemy.encoder.synsets import ENCODING, space_name
from polysemy.induction.corpus_senses import best_examples
from polysemy.induction.form_groups import NO_GROUP, FormGroups, Group
from polysemy.induction.placing import (
    NEW,
    Fineness,
    PlacedSenses,
    WordUses,
    memberships,
    place_word,
)
from polysemy.induction.reading import ReadUses
from polysemy.induction.substitutes import Substitutes
from polysemy.induction.uses import Uses
from polysemy.senses.inventory import Inventory
from polysemy.senses.lookup import form_weights
from polysemy.senses.parts import Encoding, Entry, Meanings
from polysemy.support.arrays import Array, Strings, bounds_of, groups, unit
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import track

BLOCK = 64
OWN_WORD = 0.5
"""How far a new sense's own word draws it from its substitutes."""


class Found(NamedTuple):
    headword: str
    senses: PlacedSenses
    """With counts for priors."""
    examples: list[str]


@dataclass(frozen=True, eq=False)
class Placing:
    """All that is needed to find any word's senses."""

    uses: Uses
    read: ReadUses
    forms: FormGroups
    projection: Array
    seeds: Inventory | None
    substitutes: Substitutes
    fineness: Fineness
    example_count: int = 0
    kept: Container[int] = ()
    """The seeds that stay even if the corpus does not show them."""

    def find(self, least_count: int, workers: Workers) -> list[Found]:
        """The senses of every headword that has so many uses, or a seed that is kept."""
        group_of_use = self.forms.group_of_form[self.uses.corpus.ids[self.read.positions]]
        order = np.argsort(group_of_use, kind="stable")
        sizes = np.bincount(group_of_use - NO_GROUP, minlength=len(self.forms.groups) + 1)
        uses_of_group = [order[own] for own in groups(bounds_of(sizes))][1:]
        weights = np.append(self.forms.counts / sizes[1:].clip(1), 0)[group_of_use]  # (uses,)

        parts = defaultdict(list)
        for group, uses in zip(self.forms.groups, uses_of_group, strict=True):
            for headword, own in self._by_headword(group, uses, weights):
                parts[headword].append(own)
        uses_of = {headword: np.sort(np.concatenate(own)) for headword, own in parts.items()}
        headwords = [
            headword
            for headword, uses in sorted(uses_of.items())
            if weights[uses].sum() > least_count - 0.5 or (len(uses) and self._is_kept(headword))
        ]

        def find_block(block: slice) -> list[Found]:
            return [self._found(word, uses_of[word], weights) for word in headwords[block]]

        spans = blocks(len(headwords), BLOCK)
        found = track(run(find_block, spans, workers), "Finding senses", len(spans))
        return list(chain.from_iterable(found))

    def _by_headword(self, group: Group, uses: Array, weights: Array) -> list[tuple[str, Array]]:
        """The uses of each headword that the group's forms may belong to."""
        if len(group.headwords) == 1 or not len(uses):
            return [(group.headwords[0], uses)]
        assert self.seeds is not None
        rows = np.array(group.seeds)
        chances = memberships(self._seeds(rows), self._word_uses(uses, weights))
        headwords = np.array([self.seeds.headword_of(row) for row in group.seeds])
        likeliest = headwords[chances.argmax(axis=0)]  # (uses,)
        return [(headword, uses[likeliest == headword]) for headword in group.headwords]

    def _found(self, headword: str, uses: Array, weights: Array) -> Found:
        rows = self._seed_rows(headword)
        word_uses = self._word_uses(uses, weights)
        word = self.uses.space.phrases([headword])

        def describe(places: Array) -> Array:
            return unit(self.substitutes(places) + OWN_WORD * word)

        is_kept = np.array([row in self.kept for row in rows.tolist()], bool)
        senses, chances = place_word(self._seeds(rows), word_uses, is_kept, self.fineness, describe)
        fits = (senses.places @ word_uses.vectors.T) * (chances > 0.5)  # (senses, uses)
        positions = self.read.positions[uses]
        examples = [best_examples(self.uses, positions, fit, self.example_count) for fit in fits]
        return Found(headword, senses, examples)

    def _is_kept(self, headword: str) -> bool:
        return any(row in self.kept for row in self._seed_rows(headword).tolist())

    def _seed_rows(self, headword: str) -> Array:
        return np.array(self.seeds.lexicon.of_lemma(headword) if self.seeds else (), int)

    def _seeds(self, rows: Array) -> PlacedSenses:
        seeds = self.seeds
        if seeds is None:
            nothing = np.zeros(0, np.float32)
            return PlacedSenses(
                rows,
                self.substitutes.places[rows],
                self.substitutes.vectors[rows],
                nothing,
                nothing,
            )
        places = seeds.meanings.encodings[ENCODING].rows[seeds.meaning_of[rows]]
        weights = form_weights(seeds, rows)
        priors = weights / weights.sum()
        return PlacedSenses(rows, places, seeds.vectors_of(rows), priors, seeds.capitalised[rows])

    def _word_uses(self, uses: Array, weights: Array) -> WordUses:
        positions = self.read.positions[uses]
        return WordUses(
            vectors=self.read.vectors[uses].astype(np.float32),
            expected=self.uses.features(positions) @ self.projection,
            cases=self.uses.cases(positions).astype(np.float32),
            weights=weights[uses],
        )


def as_drafts(found: list[Found], seeds: Inventory | None, language: str) -> Inventory:
    """The senses, without ids. One that grew from a seed has its label, definition and members."""
    senses = PlacedSenses.joined([word.senses for word in found])
    words = [word.headword for word in found for _ in range(len(word.senses))]
    entries = []
    labels = []
    glosses = []
    members = []
    for row, (word, seed) in enumerate(zip(words, senses.seeds.tolist(), strict=True)):
        known = seeds.views[seed] if seeds and seed != NEW else None
        count = senses.priors[row]
        pos = (known and known.pos) or ""
        entries.append(Entry(word, "", row, count, 1, pos, count, senses.capitalised[row]))
        labels.append(known.label if known else "")
        glosses.append(_stored_gloss(seeds, seed) if seeds and known else "")
        members.append("\n".join(known.members) if known else "")
    meanings = Meanings(
        vectors=senses.vectors.astype(np.float32),
        labels=Strings.of(labels),
        glosses=Strings.of(glosses) if any(glosses) else None,
        examples=Strings.of(chain.from_iterable(word.examples for word in found)),
        encodings={ENCODING: Encoding(space_name(), senses.places.astype(np.float32))},
    )
    inventory = Inventory.of(entries, meanings, language)
    if seeds is None:
        return inventory
    of_senses = Strings.of(members).picked(inventory.meaning_of)
    return replace(inventory, members=of_senses, inflections=seeds.inflections)


def _stored_gloss(inventory: Inventory, row: int) -> str:
    """A definition that is looked up in WordNet is not copied into a model."""
    glosses = inventory.meanings.glosses
    return "" if glosses is None else glosses[inventory.meaning_of[row]]
