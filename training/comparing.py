"""Fit data/comparing.json: how `compare` turns the vectors of uses into a score.

python -m training.comparing SEMCOR OLD NEW

OLD and NEW are two corpora of unlike kinds, such as novels and modern text. The settings are those
with the best mean of three figures:

- the rank correlation with the true distance between SemCor's fiction and the rest of it;
- how well a planted change stands out from words of one meaning, between OLD and NEW;
- how well it stands out from any words, between two halves of one corpus.

A change is planted by writing a word in the place of another in half of one side's uses.
"""

import random
import sys
from collections import defaultdict
from itertools import chain, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr

import polysemy
from polysemy.analysis.comparison import drift_of
from polysemy.analysis.divergence import Kernel, divergence_of_shares, largest_divergence, scores_of
from polysemy.analysis.mentions import Vocabulary
from polysemy.analysis.reader import Reader, Reading
from polysemy.analysis.samples import Draw
from polysemy.analysis.shelf import Shelf, with_text
from polysemy.encoder.encoder import DEFAULT_ENCODER
from polysemy.storage.fitted import write_fitted
from polysemy.support.arrays import Array, unit
from polysemy.text.corpus import documents_in
from polysemy.text.sentences import quote
from training.planting import renamed, sample_of
from training.semcor_targets import documents

USES = 40
FEWEST_USES = 25
TAGGED_WORDS = 150
PLAIN_WORDS = 90
FICTION = "klmnpr"
"""The Brown corpus's letters for its kinds of fiction."""
VIEWS = ("static", "predicted", "encoded")
KERNELS = list(product([0.5, 0.6, 0.7, 0.8], [12, 18, 27]))
SETTINGS = {
    "default": ([{"predicted": 1, "static": weight} for weight in (0.3, 0.5, 0.8)], KERNELS),
    "contextual": ([{"encoded": 1, "static": weight} for weight in (0.3, 0.5, 0.8)], KERNELS),
    "default, other language": (
        [{"static": 1}],
        list(product([0.1, 0.2, 0.3, 0.4], [8, 12, 18])),
    ),
    "contextual, other language": ([{"encoded": 1}], KERNELS),
}
"""The views and the kernels to try. English stands in for the other languages."""


class Case(NamedTuple):
    views: dict[str, Array]
    side_of: Array

    def picked(self, uses, side_of):
        return Case({name: vectors[uses] for name, vectors in self.views.items()}, side_of)

    def ending_in(self, other):
        """With the other's uses in place of the last ones."""
        views = {
            name: np.vstack([vectors[: -len(other.side_of)], other.views[name]])
            for name, vectors in self.views.items()
        }
        return Case(views, self.side_of)


class Cases(NamedTuple):
    tagged: list[Case]
    distances: list[float]
    unlike: list[Case]
    planted_in_unlike: list[Case]
    halves: list[Case]
    planted_in_halves: list[Case]


def case_of(reader, sample):
    reading = Reading(reader, sample)
    return Case({name: reading.view(name) for name in VIEWS}, sample.side_of)


def tagged_samples(folder, inventory):
    """Samples from SemCor's two kinds of text, each with the distance of its plain meanings."""
    paths = sorted(Path(folder).glob("brown[12]/tagfiles/*.xml"))
    known = set(chain.from_iterable(map(inventory.members_of, range(len(inventory.ids)))))
    uses = defaultdict(lambda: ([], []))
    for path, document in zip(paths, documents(folder), strict=True):
        side = int(path.stem[3] in FICTION)
        for (text, word, (start, end), _), keys in zip(*document[:2], strict=True):
            if min(keys) in known and text.text[start:end].isalpha():
                uses[word][side].append((text, start, end, inventory.row_of(min(keys))))
    dice = random.Random(0)
    words = [word for word, sides in uses.items() if min(map(len, sides)) >= FEWEST_USES]
    for word in dice.sample(words, min(len(words), TAGGED_WORDS)):
        sides = [dice.sample(own, min(len(own), USES)) for own in uses[word]]
        _, meanings = np.unique([use[-1] for use in chain(*sides)], return_inverse=True)
        sample = sample_of(word, [[quote(*use[:3]) for use in own] for own in sides])
        shares = [np.bincount(meanings, sample.side_of == side) for side in (0, 1)]
        yield sample, divergence_of_shares(*(own / own.sum() for own in shares))


def gather(semcor, old, new):
    wordnet = polysemy.load("wordnet-coarse")
    reader = Reader(polysemy.load().curated, None, "en", True, DEFAULT_ENCODER)
    samples, distances = zip(*tagged_samples(semcor, wordnet.inventory), strict=True)
    tagged = [case_of(reader, sample) for sample in samples]

    with TemporaryDirectory() as folder:
        sides = chain(with_text(documents_in(old), "old"), with_text(documents_in(new), "new"))
        shelf = Shelf.spool(sides, Path(folder))
        draw = Draw(shelf, Vocabulary(shelf, "en", 2 * USES, with_names=False), USES)
        words = np.flatnonzero((draw.distinct >= USES).all(axis=1)).tolist()
        random.Random(0).shuffle(words)
        plain = [word for word in words if len(wordnet.senses(draw.words[word])) == 1]
        plain = plain[:PLAIN_WORDS]
        unlike = [case_of(reader, draw.sample(word, USES)) for word in plain]
        planted = []
        for host, donor in zip(plain, reversed(words), strict=False):
            of_donor = draw.sample(donor, USES).only(list(range(USES, USES + USES // 2)))
            planted.append(case_of(reader, renamed(of_donor, draw.words[host])))

    two_halves = np.arange(USES) * 2 // USES
    halves = [case.picked(slice(USES, None), two_halves) for case in unlike]
    quarters = [case.picked(slice(USES // 4), np.ones(USES // 4)) for case in planted]
    dice = np.random.default_rng(0)
    shuffled = [case.picked(dice.permutation(len(case.side_of)), case.side_of) for case in tagged]
    return Cases(
        tagged=tagged,
        distances=list(distances),
        unlike=unlike,
        planted_in_unlike=list(map(Case.ending_in, unlike, planted)),
        halves=halves + shuffled,
        planted_in_halves=list(map(Case.ending_in, halves, quarters)),
    )


def figures(cases, views, kernel):
    def vectors(case):
        return unit(np.hstack([weight**0.5 * case.views[name] for name, weight in views.items()]))

    def scores(group, drift):
        divergences = [
            largest_divergence(
                unit(vectors(case) - drift[case.side_of]), case.side_of, [0, 1], kernel
            )
            for case in group
        ]
        return scores_of(divergences)

    def area(higher, lower, drift):
        """Under the ROC curve."""
        of_higher, of_lower = np.split(scores(higher + lower, drift), [len(higher)])
        return (np.sign(of_higher[:, None] - of_lower).mean() + 1) / 2

    drift = drift_of(list(map(vectors, cases.unlike)), [own.side_of for own in cases.unlike], 2)
    return [
        spearmanr(scores(cases.tagged, 0 * drift), cases.distances).statistic,
        area(cases.planted_in_unlike, cases.unlike, drift),
        area(cases.planted_in_halves, cases.halves, 0 * drift),
    ]


def best_setting(cases, choices, kernels):
    """Each of the two parts in turn, with the other held."""

    def worth(views, kernel):
        return np.mean(figures(cases, views, Kernel(*kernel)))

    views = choices[len(choices) // 2]
    kernel = max(kernels, key=lambda kernel: worth(views, kernel))
    views = max(choices, key=lambda views: worth(views, kernel))
    return views, Kernel(*kernel)


def fit(cases):
    fitted = {}
    for setting, (choices, kernels) in SETTINGS.items():
        views, kernel = best_setting(cases, choices, kernels)
        print(setting, views, kernel, np.round(figures(cases, views, kernel), 3), file=sys.stderr)
        fitted[setting] = {"views": views, "kernel": kernel._asdict()}
    write_fitted("comparing", fitted)


if __name__ == "__main__":
    fit(gather(*sys.argv[1:]))
