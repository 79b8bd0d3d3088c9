"""Seeking the senses that share the most words over all pairs in a document.

A sense's overlap with all others is the sum, over its words, of how many of them have that word.
Keeping those totals instead of a table of pairs makes time and memory linear in the document.
"""

from typing import NamedTuple

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.parallel import kernel

SWEEPS = 8
COOLING = 0.02
"""The last sweep's temperature, as a share of the first's."""
LEVY_LOCATION = 5
LEVY_SCALE = 0.5
TIE_BREAK = 1e-3
"""Less than one shared word, so that it decides nothing but ties."""


class Problem(NamedTuple):
    """One document. A sense's signature is the set of terms that stands for it."""

    starts: Array
    terms: Array
    """Signature r is `terms[starts[r] : starts[r + 1]]`."""
    rows: Array
    """Each candidate's signature."""
    bounds: Array
    """Word w has the candidates from `bounds[w]` up to `bounds[w + 1]`."""
    fixed: Array
    """How often each term occurs whatever senses are chosen."""


def search(problem: Problem, algorithm: str, flights: int, seed: int) -> Array:
    """Each candidate's overlap with the other words' chosen senses; the chosen one's is highest."""
    if algorithm == "cuckoo":
        chosen = cuckoo(problem, flights, seed)  # (words,)
    else:
        # Ties fall at random: a dictionary's order would give away its sense frequencies.
        jitter = np.random.default_rng(seed).random(len(problem.rows)) * TIE_BREAK
        chosen = anneal(problem, jitter)
    return _overlaps(problem, chosen)


@kernel
def anneal(problem: Problem, jitter: Array) -> Array:
    """Let each word lean to its best senses, ever more firmly; then climb to a local best."""
    bounds = problem.bounds
    words = len(bounds) - 1
    totals = problem.fixed.copy()  # (terms,)
    beliefs = np.zeros(len(problem.rows))  # (candidates,), summing to 1 for each word
    gains = np.zeros(len(problem.rows))  # (candidates,)

    # At first each word believes in all its senses equally.
    for word in range(words):
        first = bounds[word]
        last = bounds[word + 1]
        beliefs[first:last] = 1 / (last - first)
        _add_word(problem, totals, beliefs, word, 1.0)

    # The usual gap between a word's best and worst sense sets the scale of the temperature.
    spread = 0.0
    for word in range(words):
        overlaps = _take_out_and_weigh(problem, totals, beliefs, gains, word)
        spread += (overlaps.max() - overlaps.min()) / words
        _add_word(problem, totals, beliefs, word, 1.0)

    for sweep in range(SWEEPS):
        temperature = (spread / 2 + 1e-9) * COOLING ** (sweep / (SWEEPS - 1))
        for word in range(words):
            first = bounds[word]
            last = bounds[word + 1]
            overlaps = _take_out_and_weigh(problem, totals, beliefs, gains, word)
            scores = overlaps + jitter[first:last]
            powers = np.exp((scores - scores.max()) / temperature)
            beliefs[first:last] = powers / powers.sum()
            _add_word(problem, totals, beliefs, word, 1.0)

    # Each word now commits to its best sense, until none wants to change.
    chosen = np.full(words, -1)
    changed = True
    while changed:
        changed = False
        for word in range(words):
            first = bounds[word]
            last = bounds[word + 1]
            overlaps = _take_out_and_weigh(problem, totals, beliefs, gains, word)
            best = first + (overlaps + jitter[first:last]).argmax()
            if best != chosen[word]:
                chosen[word] = best
                changed = True
            beliefs[first:last] = 0
            beliefs[best] = 1
            _add_word(problem, totals, beliefs, word, 1.0)
    return chosen


@kernel
def cuckoo(problem: Problem, flights: int, seed: int) -> Array:
    """One cuckoo: give a Lévy-distributed number of words random senses, and keep any gain."""
    np.random.seed(seed)
    bounds = problem.bounds
    words = len(bounds) - 1
    totals = problem.fixed.copy()  # (terms,)
    chosen = np.empty(words, np.int64)
    for word in range(words):
        chosen[word] = np.random.randint(bounds[word], bounds[word + 1])
        _add(problem, totals, chosen[word], 1.0)

    # A flight's steps are noted so that it can be undone.
    moved_words = np.empty(words, np.int64)
    earlier_senses = np.empty(words, np.int64)
    for _ in range(flights):
        levy = LEVY_LOCATION + LEVY_SCALE / (np.random.standard_normal() ** 2 + 1e-300)
        steps = int(min(levy, words))
        gain = 0.0
        for step in range(steps):
            word = np.random.randint(words)
            moved_words[step] = word
            earlier_senses[step] = chosen[word]
            candidate = np.random.randint(bounds[word], bounds[word + 1])
            gain += _move(problem, totals, chosen, word, candidate)
        if gain <= 0:
            for step in range(steps - 1, -1, -1):
                _move(problem, totals, chosen, moved_words[step], earlier_senses[step])
    return chosen


@kernel
def _overlaps(problem: Problem, chosen: Array) -> Array:
    totals = problem.fixed.copy()  # (terms,)
    beliefs = np.zeros(len(problem.rows))  # (candidates,)
    gains = np.zeros(len(problem.rows))  # (candidates,)
    for candidate in chosen:
        beliefs[candidate] = 1
        _add(problem, totals, candidate, 1.0)
    for word in range(len(chosen)):
        overlaps = _take_out_and_weigh(problem, totals, beliefs, gains, word)
        # The search's choice stands, even where it stopped short of the word's best sense.
        gains[chosen[word]] = overlaps.max() + TIE_BREAK
        _add(problem, totals, chosen[word], 1.0)
    return gains


@kernel
def _move(problem: Problem, totals: Array, chosen: Array, word: int, candidate: int) -> float:
    """Give a word another sense; returns the change in the document's score."""
    old = chosen[word]
    if old == candidate:
        return 0.0
    chosen[word] = candidate
    loss = _add(problem, totals, old, -1.0)
    gain = _add(problem, totals, candidate, 1.0)
    return gain - loss


@kernel
def _take_out_and_weigh(
    problem: Problem, totals: Array, beliefs: Array, gains: Array, word: int
) -> Array:
    """Take a word out of the totals; returns its part of `gains`, filled with its overlaps."""
    _add_word(problem, totals, beliefs, word, -1.0)
    first = problem.bounds[word]
    last = problem.bounds[word + 1]
    for candidate in range(first, last):
        gains[candidate] = _add(problem, totals, candidate, 0.0)
    return gains[first:last]


@kernel
def _add_word(problem: Problem, totals: Array, beliefs: Array, word: int, sign: float) -> None:
    """Add a word's senses to the totals, each as far as it is believed; or subtract them."""
    for candidate in range(problem.bounds[word], problem.bounds[word + 1]):
        if beliefs[candidate] > 1e-9:
            _add(problem, totals, candidate, sign * beliefs[candidate])


@kernel
def _add(problem: Problem, totals: Array, candidate: int, amount: float) -> float:
    """Add a signature to the totals; returns its overlap with them, not counting itself."""
    row = problem.rows[candidate]
    terms = problem.terms
    overlap = 0.0
    for at in range(problem.starts[row], problem.starts[row + 1]):
        # A signature that is being subtracted is still in the totals.
        overlap += totals[terms[at]] + min(amount, 0)
        totals[terms[at]] += amount
    return overlap
