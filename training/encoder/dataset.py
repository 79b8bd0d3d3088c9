"""The one file of arrays that every trainer reads. `prepare` writes it."""

from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import numpy as np

from polysemy.support.arrays import Array


class Source(IntEnum):
    """Where a sentence comes from."""

    SEMCOR = 0
    MASC = 1
    GLOSS_CORPUS = 2
    EXAMPLE = 3
    SUBSTITUTED = 4
    """A word with one sense, replaced by an ambiguous one that can mean the same."""
    ACRONYM = 5
    ONE_SENSE = 6
    DEFINITION = 7
    """A synset's lemmas and definition. There is one for each synset, in their order."""
    DESCRIPTION = 8
    """A synset as a glossary or an induced sense would describe it."""
    CORPUS = 9
    DEV_SEMCOR = 10
    DEV_EXAMPLE = 11
    DEV_EVERYDAY = 12
    WRITTEN = 13
    """A model-written sentence for a plain meaning."""


LABELLED = [*(source for source in Source if source <= Source.ONE_SENSE), Source.WRITTEN]
DEVELOPMENT = [Source.DEV_SEMCOR, Source.DEV_EXAMPLE, Source.DEV_EVERYDAY]


@dataclass(frozen=True)
class Dataset:
    """Sentences laid end to end, the targets in them that have labels, and WordNet's graph."""

    spellings: Array
    """UTF-8, a line for each distinct token. A token that follows a gap starts with a space."""
    spelling_bounds: Array  # (spellings + 1,) into the two arrays below
    spelling_synsets: Array
    """The synsets that each spelling can have, the commonest first."""
    spelling_counts: Array

    tokens: Array  # (tokens,) each a spelling
    sentence_bounds: Array  # (sentences + 1,) into the tokens
    sources: Array  # (sentences,)
    continues: Array  # (sentences,) whether it follows the one before in a document
    described: Array  # (sentences,) the synset that it defines or describes, or -1

    targets: Array  # (targets,) each a token, in rising order
    target_weights: Array
    target_lemmas: Array  # (targets,) the same number for the same lemma
    candidate_bounds: Array  # (targets + 1,) into the three arrays below
    candidate_synsets: Array
    candidate_counts: Array
    """How often SemCor has the sense, without this target. Zero where priors play no part."""
    candidate_is_gold: Array

    link_bounds: Array  # (synsets + 1,) into the links
    links: Array
    lexicographer_files: Array  # (synsets,)

    @classmethod
    def read(cls, path: Path) -> "Dataset":
        with np.load(path) as arrays:
            return cls(**arrays)

    def write(self, path: Path) -> None:
        np.savez(path, **{field.name: getattr(self, field.name) for field in fields(self)})

    @cached_property
    def words(self) -> list[str]:
        """The spellings, as text."""
        return self.spellings.tobytes().decode().split("\n")

    def sentences_of(self, *sources: Source) -> Array:
        return np.flatnonzero(np.isin(self.sources, sources))

    def targets_of(self, source: Source) -> Array:
        sentences = self.sentence_bounds.searchsorted(self.targets, "right") - 1
        return np.flatnonzero(self.sources[sentences] == source)

    def gold_synsets(self, targets: Array) -> Array:
        """The first right synset of each of these targets, which must have one."""
        gold = np.flatnonzero(self.candidate_is_gold)
        return self.candidate_synsets[gold[gold.searchsorted(self.candidate_bounds[targets])]]

    def tokens_from(self, *sources: Source) -> Array:
        """Whether each token lies in a sentence of these sources."""
        return np.isin(self.sources, sources).repeat(np.diff(self.sentence_bounds))
