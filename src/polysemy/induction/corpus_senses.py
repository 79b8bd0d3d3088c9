"""Refining a whole inventory on a corpus: true frequencies, sharper vectors and examples."""

from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple, TypedDict

import numpy as np

from polysemy.induction.drafts import draft_entries, meanings_by_sense
from polysemy.induction.refinement import (
    GRANULARITIES,
    Contexts,
    GranularityName,
    Mixture,
    simplify,
    stray_contexts,
)
from polysemy.induction.uses import Uses
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Meanings
from polysemy.support.arrays import Array, Strings, groups, owners, shares, top, unit
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import stage, track
from polysemy.text.corpus import Corpus
from polysemy.vectors.neighbours import FrequentWords

BLOCK = 64
MIN_USES_TO_SEARCH = 300
SEED_WORDS = 20


class Refinement(TypedDict, total=False):
    granularity: GranularityName
    """How finely words are split."""
    uses: int
    """Refine each word on at most this many of its uses."""
    examples: int
    """Corpus sentences to store in the model for each sense."""
    ignore: str | None
    """Leave out corpus tokens that match this regular expression."""
    seed: int
    """Seeds every random choice."""


@dataclass(frozen=True, eq=False)
class RefinedSenses:
    """What the corpus showed, for one headword's senses after another's."""

    sense_counts: Array  # (headwords,)
    priors: Array  # (senses,)
    capitalised: Array  # (senses,)
    vectors: Array  # (senses, dimensions)
    examples: Strings  # (senses,), with a line for each example
    projection: Array  # (features, dimensions)


class RefinedWord(NamedTuple):
    mixture: Mixture
    examples: list[str]


def refine(
    inventory: Inventory, corpus: Corpus, settings: Refinement, fixed: bool, workers: Workers
) -> RefinedSenses:
    """Fit each word's senses to its uses. If `fixed`, none is added, dropped or merged."""
    granularity = GRANULARITIES[settings["granularity"]]
    with stage("Sampling uses"):
        uses = Uses(corpus, inventory.working_space, settings["seed"], settings["ignore"])
        projection, background = uses.learn_projection()
        headword_of_form = np.fromiter(map(inventory.lexicon.headword, corpus.forms), np.int32)
        sampled, sample_bounds = uses.sample_by(headword_of_form, len(inventory), settings["uses"])
    frequent = inventory.frequent
    senses_of_word = list(groups(inventory.bounds))
    sample_of_word = list(groups(sample_bounds))

    def refine_word(headword: int) -> RefinedWord:
        senses = senses_of_word[headword]
        positions = sampled[sample_of_word[headword]]  # (uses,)
        seeds = inventory.vectors_of(senses)  # (senses, dimensions)
        word = inventory.words[senses.start]
        mixture = Mixture(
            word=uses.space.phrases([word])[0],
            seeds=seeds,
            vectors=seeds,
            priors=inventory.priors[senses],
            capitalised=inventory.capitalised[senses],
        )
        if not len(positions):
            return RefinedWord(mixture, [""] * len(seeds))
        features = uses.features(positions)  # (uses, features)
        contexts = Contexts(
            expected=features @ projection,
            topics=features[:, : seeds.shape[1]],
            cases=uses.cases(positions).astype(np.float32),
        )
        if fixed:
            memberships = mixture.fit(contexts)
        else:
            if len(positions) >= MIN_USES_TO_SEARCH:
                _add_stray_seeds(mixture, contexts, word, frequent)
            memberships = simplify(mixture, contexts, background, granularity)
        fits = (mixture.vectors @ contexts.expected.T) * (memberships > 0.5)  # (senses, uses)
        examples = [best_examples(uses, positions, fit, settings["examples"]) for fit in fits]
        return RefinedWord(mixture, examples)

    def refine_block(block: slice) -> list[RefinedWord]:
        return [refine_word(headword) for headword in range(block.start, block.stop)]

    spans = blocks(len(inventory), BLOCK)
    results = track(run(refine_block, spans, workers), "Refining on the corpus", len(spans))
    words = list(chain.from_iterable(results))
    mixtures = [word.mixture for word in words]
    return RefinedSenses(
        sense_counts=np.array([len(mixture.priors) for mixture in mixtures]),
        priors=np.concatenate([mixture.priors for mixture in mixtures]),
        capitalised=np.concatenate([mixture.capitalised for mixture in mixtures]),
        vectors=np.concatenate([mixture.vectors for mixture in mixtures]).astype(np.float32),
        examples=Strings.of(chain.from_iterable(word.examples for word in words)),
        projection=projection,
    )


def as_new_senses(refined: RefinedSenses, drafts: Inventory) -> Inventory:
    """The senses that came through refinement, in place of the drafts. They have no ids yet."""
    entries = draft_entries(drafts, refined.sense_counts, refined.priors)
    rates = refined.capitalised.tolist()
    entries = [entry._replace(capitalised=rates[entry.meaning]) for entry in entries]
    meanings = Meanings(vectors=refined.vectors, examples=refined.examples)
    inventory = Inventory.of(entries, meanings, drafts.language)
    return replace(inventory, inflections=drafts.inflections, space=drafts.space)


def onto_given_senses(refined: RefinedSenses, given: Inventory) -> Inventory:
    """The given senses with all that they had, and with what the corpus showed."""
    meanings = meanings_by_sense(given)
    examples = refined.examples
    if meanings.examples is not None:
        examples = Strings.of(map(_joined_lines, meanings.examples, refined.examples))
    meanings = replace(meanings, vectors=refined.vectors, examples=examples)
    # A headword's senses stand likeliest first, so new priors may reorder them.
    order = np.lexsort((-refined.priors, owners(given.bounds)))  # (senses,)
    priors = shares(refined.priors[order].astype(float), given.bounds)
    words = list(given.words)
    ids = list(given.ids)
    return replace(
        given,
        words=Strings.of(words[sense] for sense in order.tolist()),
        ids=Strings.of(ids[sense] for sense in order.tolist()),
        meaning_of=order.astype(np.int32),
        priors=priors.astype(np.float32),
        numbers=given.numbers[order],
        pos=given.pos[order],
        tallies=given.tallies[order],
        capitalised=refined.capitalised[order].astype(np.float32),
        meanings=meanings,
    )


def _add_stray_seeds(
    mixture: Mixture, contexts: Contexts, word: str, frequent: FrequentWords
) -> None:
    """Propose senses for the uses that fit none, from the words that such contexts expect."""
    mixture.fit(contexts)
    queries = stray_contexts(mixture, contexts) + mixture.word / 2  # (groups, dimensions)
    nearest = frequent.nearest(queries, [word] * len(queries), SEED_WORDS)
    sums = [frequent.matrix[places].sum(0) for places, _ in nearest]
    mixture.add(unit(np.array(sums)))


def best_examples(uses: Uses, positions: Array, fits: Array, count: int) -> str:
    """The sentences of the uses that fit a sense best, a line each."""
    if not count:
        return ""
    best = top(fits, count)
    best = best[fits[best] > 0]
    return _joined_lines(*[uses.sentence(position) for position in positions[best].tolist()])


def _joined_lines(*texts: str) -> str:
    """The texts' lines in order, without blanks or repeats."""
    lines = "\n".join(texts).split("\n")
    return "\n".join(dict.fromkeys(filter(None, lines)))
