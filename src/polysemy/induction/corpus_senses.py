"""Refining a whole inventory on a corpus: true frequencies, sharper vectors and examples."""

from dataclasses import replace
from typing import Literal, NamedTuple, TypedDict

import numpy as np

from polysemy.induction.refinement import (
    GRANULARITIES,
    Contexts,
    Mixture,
    simplify,
    stray_contexts,
)
from polysemy.induction.uses import Uses
from polysemy.senses.inventory import Entry, Inventory, Meanings, numbered
from polysemy.support.arrays import Array, Strings, groups, top, unit
from polysemy.support.errors import choose
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import stage, track
from polysemy.tagging.weighted import WeightedContext
from polysemy.text.corpus import Corpus

BLOCK = 64
MIN_USES_TO_SEARCH = 300
SEED_WORDS = 20


class Refinement(TypedDict, total=False):
    granularity: Literal["coarse", "medium", "fine"]
    """How finely words are split."""
    uses: int
    """Refine each word on at most this many of its uses."""
    examples: int
    """Corpus sentences to keep for each sense."""
    seed: int
    """Seeds every random choice."""


class Refined(NamedTuple):
    mixture: Mixture
    examples: list[str]


def refine(
    inventory: Inventory, corpus: Corpus, settings: Refinement, fixed: bool, workers: Workers
) -> tuple[Inventory, WeightedContext]:
    """If `fixed`, the senses are a user's own: none is dropped, merged or renamed."""
    granularity = choose("granularity", settings["granularity"], GRANULARITIES)
    with stage("Sampling uses"):
        uses = Uses(corpus, inventory.working_space, settings["seed"])
        projection, background = uses.learn_projection()
        headwords = np.fromiter(map(inventory.lexicon.headword, corpus.forms), np.int32)
        positions, bounds = uses.sample_by(headwords, len(inventory), settings["uses"])
    frequent = inventory.frequent
    senses, samples = list(groups(inventory.bounds)), list(groups(bounds))

    def refine_word(senses: slice, positions: Array) -> Refined:
        seeds = inventory.vectors_of(senses)
        word = inventory.words[senses.start]
        ego = uses.space.phrases([word])[0]
        mixture = Mixture(
            ego, seeds, seeds, inventory.priors[senses], inventory.capitalised[senses]
        )
        if not len(positions):
            return Refined(mixture, [""] * len(seeds))
        features, cases = uses.features(positions), uses.cases(positions).astype(np.float32)
        contexts = Contexts(features @ projection, features[:, : seeds.shape[1]], cases)
        if not fixed and len(positions) >= MIN_USES_TO_SEARCH:
            mixture.fit(contexts)
            queries = stray_contexts(mixture, contexts) + ego / 2
            found = frequent.nearest(queries, [word] * len(queries), SEED_WORDS)
            mixture.add(unit(np.array([frequent.matrix[places].sum(0) for places, _ in found])))
        memberships = (
            mixture.fit(contexts) if fixed else simplify(mixture, contexts, background, granularity)
        )
        fits = (mixture.vectors @ contexts.expected.T) * (memberships > 0.5)
        return Refined(mixture, [examples(positions, fit) for fit in fits])

    def examples(positions: Array, fits: Array) -> str:
        best = top(fits, settings["examples"])
        sentences = map(uses.sentence, positions[best[fits[best] > 0]].tolist())
        return "\n".join(dict.fromkeys(filter(None, sentences)))

    def refine_block(words: slice) -> list[Refined]:
        return list(map(refine_word, senses[words], (positions[s] for s in samples[words])))

    spans = blocks(len(inventory), BLOCK)
    results = track(run(refine_block, spans, workers), "Refining on the corpus", len(spans))
    refined = [word for block in results for word in block]
    return _rebuilt(inventory, refined, fixed), WeightedContext(projection=projection)


def _rebuilt(inventory: Inventory, refined: list[Refined], fixed: bool) -> Inventory:
    entries: list[Entry] = []
    for word, (mixture, _) in zip(inventory, refined, strict=True):
        fresh = numbered(word, mixture.priors.tolist(), len(entries))
        rates = mixture.capitalised.tolist()
        entries += [e._replace(capitalised=rate) for e, rate in zip(fresh, rates, strict=True)]
    bags = inventory.meanings.bags if fixed else None
    if fixed:
        entries = [e._replace(id=id) for e, id in zip(entries, inventory.ids, strict=True)]
    meanings = Meanings(
        bags and replace(bags, weights=bags.weights[inventory.meaning_of]),
        np.concatenate([word.mixture.vectors for word in refined]).astype(np.float32),
        examples=Strings.of(lines for word in refined for lines in word.examples),
    )
    rebuilt = Inventory.of(entries, meanings, inventory.language)
    return replace(rebuilt, inflections=inventory.inflections, space=inventory.space)
