"""The default first guess at senses: clusters of a word's frequent neighbours."""

import math
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from polysemy.induction.clustering import Clusterer, Clustering, nearest_graph
from polysemy.induction.drafts import draft_entries
from polysemy.induction.headwords import Selection, chosen_rows, inflections_among
from polysemy.induction.preparation import Build
from polysemy.induction.refinement import GRANULARITIES, Granularity, GranularityName, merge
from polysemy.induction.stages import settings_for
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Meanings
from polysemy.support.arrays import Array, unit
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import track
from polysemy.vectors.neighbours import FrequentWords
from polysemy.vectors.space import Space

BLOCK = 128
RESIDUAL_WEIGHT = 0.3
MIN_COSINE = 0.2
DUPLICATE = 0.6
# With no corpus to confirm it, a sense must have nearer words, and be further from its siblings.
SURE_COSINE = 0.17
UNREFINED_MARGIN = 0.1


class Seeding(Selection, Clustering, total=False):
    language: str
    """The text's ISO code, for lemmas and stems."""
    granularity: GranularityName
    """How finely words are split."""


class Seed(NamedTuple):
    vector: Array
    weight: float
    coherence: float = 1
    """The length of its words' mean: 1 if they all point one way."""


@dataclass(frozen=True, eq=False)
class SeededWords:
    headwords: list[str]
    sense_counts: Array  # (headwords,)
    weights: Array  # (senses,)
    vectors: Array  # (senses, dimensions)
    forms: list[str]
    """Inflected words, each of which shares the senses of its entry in `lemmas`."""
    lemmas: list[str]


def seed_senses(space: Space, settings: Seeding, build: Build, final: bool) -> Inventory:
    """Draft senses. Unless they are `final`, doubtful ones stay for a corpus to sort out."""
    words = [space.vectors.words[row] for row in chosen_rows(space.vectors, settings)]
    granularity = GRANULARITIES[settings["granularity"]] if final else None
    inputs = space, words, settings["language"], granularity, settings_for(settings, Clustering)
    seeded = build.stages.result(
        "clusters",
        SeededWords,
        inputs,
        lambda: _seed_words(words, space, settings, granularity, build.workers),
    )
    entries = draft_entries(seeded.headwords, seeded.sense_counts, seeded.weights)
    drafts = Inventory.of(entries, Meanings(vectors=seeded.vectors))
    inflections = zip(seeded.forms, seeded.lemmas, strict=True)
    return drafts.with_inflections((form, lemma, "") for form, lemma in inflections)


def _seed_words(
    words: list[str],
    space: Space,
    settings: Seeding,
    granularity: Granularity | None,
    workers: Workers,
) -> SeededWords:
    lemmas = inflections_among(words, space, settings["language"])
    headwords = [word for word in words if word not in lemmas]
    seeder = _Seeder(FrequentWords(space, settings["language"]), settings, granularity)
    spans = blocks(len(headwords), BLOCK)
    results = run(lambda block: seeder.seeds_of(headwords[block]), spans, workers)
    seeds_by_word = list(chain.from_iterable(track(results, "Clustering ego networks", len(spans))))
    seeds = list(chain.from_iterable(seeds_by_word))
    return SeededWords(
        headwords,
        sense_counts=np.array([len(own) for own in seeds_by_word]),
        weights=np.array([seed.weight for seed in seeds], float),
        vectors=np.array([seed.vector for seed in seeds]),
        forms=list(lemmas.keys()),
        lemmas=list(lemmas.values()),
    )


class _Seeder:
    def __init__(
        self, frequent: FrequentWords, settings: Clustering, granularity: Granularity | None
    ) -> None:
        self.frequent = frequent
        self.settings = settings
        self.granularity = granularity
        self.clusterer = Clusterer(settings)

    def seeds_of(self, words: list[str]) -> list[list[Seed]]:
        space = self.frequent.space
        rows = space.vectors.rows(words)
        egos = unit(space[rows])  # (words, dimensions)
        major = self._search(egos, words)
        # A word's vector is a blend of its senses, so minor ones show once the rest is taken out.
        residuals = np.array(list(map(_residual, egos, major)))
        minor = self._search(residuals, words)
        found = list(map(_combine, egos, major, minor))
        if self.granularity is None:
            return found
        grammatical = space.vectors.is_function_word(rows)
        return [
            [Seed(ego, 1)] if is_grammatical else _settle(ego, seeds, self.granularity)
            for ego, seeds, is_grammatical in zip(egos, found, grammatical, strict=True)
        ]

    def _search(self, queries: Array, words: list[str]) -> list[list[Seed]]:
        """For each query, a seed for each cluster of the frequent words nearest to it."""
        nearest = self.frequent.nearest(queries, words, self.settings["neighbours"])
        return [
            self._split(query, self.frequent.matrix[places], cosines)
            for query, (places, cosines) in zip(queries, nearest, strict=True)
        ]

    def _split(self, ego: Array, neighbours: Array, cosines: Array) -> list[Seed]:
        # All neighbours resemble the ego word; what tells them apart is the rest.
        apart = unit(neighbours - cosines[:, None] * ego)  # (neighbours, dimensions)
        graph = nearest_graph(apart @ apart.T, self.settings["edges"])
        weights = np.maximum(cosines, 0)
        seeds = []
        for members in self.clusterer.clusters(graph):
            mean = weights[members] @ neighbours[members] / (weights[members].sum() + 1e-9)
            seeds.append(Seed(unit(mean), len(members), coherence=math.sqrt(mean @ mean)))
        return seeds


def _residual(ego: Array, seeds: list[Seed]) -> Array:
    """The direction of what is left of a word's vector after the best blend of its seeds."""
    if not seeds:
        return ego
    vectors = np.array([seed.vector for seed in seeds])  # (seeds, dimensions)
    ridge = 1e-4 * np.eye(len(vectors), dtype=np.float32)
    blend = np.linalg.solve(vectors @ vectors.T + ridge, vectors @ ego)  # (seeds,)
    return unit(ego - blend @ vectors)


def _combine(ego: Array, major: list[Seed], minor: list[Seed]) -> list[Seed]:
    """The seeds of both searches that are near the word and repeat no earlier seed."""
    lighter = [seed._replace(weight=RESIDUAL_WEIGHT * seed.weight) for seed in minor]
    kept: list[Seed] = []
    for seed in major + lighter:
        is_near = seed.vector @ ego > MIN_COSINE
        if is_near and all(seed.vector @ earlier.vector < DUPLICATE for earlier in kept):
            kept.append(seed)
    return kept or [Seed(ego, 1)]


def _settle(ego: Array, seeds: list[Seed], granularity: Granularity) -> list[Seed]:
    """Merge and drop seeds by their vectors alone."""
    sure = [seed for seed in seeds if seed.coherence * (seed.vector @ ego) > SURE_COSINE]
    sure = sure or [Seed(ego, 1)]
    vectors = np.array([seed.vector for seed in sure])  # (seeds, dimensions)
    weights = np.array([seed.weight for seed in sure], np.float32)
    max_cosine = granularity.max_cosine - UNREFINED_MARGIN
    kept, _ = merge(vectors, weights, vectors @ vectors.T, max_cosine)
    kept &= weights >= granularity.min_share * weights[kept].sum()
    return list(map(Seed, vectors[kept], weights[kept].tolist()))
