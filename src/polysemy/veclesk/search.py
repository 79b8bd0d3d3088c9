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
LEVY_LOCATION, LEVY_SCALE = 5, 0.5


class Problem(NamedTuple):
    starts: Array
    terms: Array
    """Signature r is `terms[starts[r] : starts[r + 1]]`."""
    rows: Array
    """Each candidate's signature."""
    bounds: Array
    """Each word's candidates."""
    fixed: Array
    """How often each term occurs whatever senses are chosen."""


def search(problem: Problem, algorithm: str, flights: int, seed: int) -> Array:
    """Each candidate's overlap with the other words' chosen senses; the chosen one's is highest."""
    # Ties fall at random: a dictionary's order would give away its sense frequencies.
    jitter = np.random.default_rng(seed).random(len(problem.rows)) * 1e-3
    if algorithm == "cuckoo":
        return _overlaps(problem, cuckoo(problem, flights, seed))
    return _overlaps(problem, anneal(problem, jitter))


@kernel
def anneal(problem: Problem, jitter: Array) -> Array:
    """Let each word lean to its best senses, ever more firmly; then climb to a local best."""
    bounds, totals, words = problem.bounds, problem.fixed.copy(), len(problem.bounds) - 1
    beliefs, gains = np.zeros(len(problem.rows)), np.zeros(len(problem.rows))
    for word in range(words):
        beliefs[bounds[word] : bounds[word + 1]] = 1 / (bounds[word + 1] - bounds[word])
        _add_word(problem, totals, beliefs, word, 1.0)
    spread = 0.0
    for word in range(words):
        own = _weigh_word(problem, totals, beliefs, gains, word)
        spread += (own.max() - own.min()) / words
        _add_word(problem, totals, beliefs, word, 1.0)
    chosen, sweep, changed = np.full(words, -1), 0, True
    while changed:
        temperature, changed = (
            (spread / 2 + 1e-9) * COOLING ** (sweep / (SWEEPS - 1)),
            sweep < SWEEPS,
        )
        for word in range(words):
            first, last = bounds[word], bounds[word + 1]
            own = _weigh_word(problem, totals, beliefs, gains, word) + jitter[first:last]
            if sweep < SWEEPS:
                powers = np.exp((own - own.max()) / temperature)
                beliefs[first:last] = powers / powers.sum()
            else:
                changed |= chosen[word] != first + own.argmax()
                chosen[word], beliefs[first:last] = first + own.argmax(), 0
                beliefs[chosen[word]] = 1
            _add_word(problem, totals, beliefs, word, 1.0)
        sweep += 1
    return chosen


@kernel
def cuckoo(problem: Problem, flights: int, seed: int) -> Array:
    """One cuckoo: give a Lévy-distributed number of words random senses, and keep any gain."""
    np.random.seed(seed)
    bounds, totals, words = problem.bounds, problem.fixed.copy(), len(problem.bounds) - 1
    chosen = np.array([np.random.randint(bounds[w], bounds[w + 1]) for w in range(words)])
    for candidate in chosen:
        _add(problem, totals, candidate, 1.0)
    moved, before = np.empty(words, np.int64), np.empty(words, np.int64)
    for _ in range(flights):
        levy = LEVY_LOCATION + LEVY_SCALE / (np.random.standard_normal() ** 2 + 1e-300)
        distance, gain = int(min(levy, words)), 0.0
        for step in range(distance):
            word = np.random.randint(words)
            moved[step], before[step] = word, chosen[word]
            gain += _move(
                problem, totals, chosen, word, np.random.randint(bounds[word], bounds[word + 1])
            )
        for step in range(distance - 1 if gain <= 0 else -1, -1, -1):
            _move(problem, totals, chosen, moved[step], before[step])
    return chosen


@kernel
def _overlaps(problem: Problem, chosen: Array) -> Array:
    totals, beliefs, gains = (
        problem.fixed.copy(),
        np.zeros(len(problem.rows)),
        np.zeros(len(problem.rows)),
    )
    for candidate in chosen:
        beliefs[candidate] = 1
        _add(problem, totals, candidate, 1.0)
    for word in range(len(chosen)):
        gains[chosen[word]] = _weigh_word(problem, totals, beliefs, gains, word).max() + 1e-3
        _add(problem, totals, chosen[word], 1.0)
    return gains


@kernel
def _move(problem: Problem, totals: Array, chosen: Array, word: int, candidate: int) -> float:
    """Give a word another sense; returns the change in the document's score."""
    old, chosen[word] = chosen[word], candidate
    if old == candidate:
        return 0.0
    loss = _add(problem, totals, old, -1.0)
    return _add(problem, totals, candidate, 1.0) - loss


@kernel
def _weigh_word(problem: Problem, totals: Array, beliefs: Array, gains: Array, word: int) -> Array:
    """Take a word out of the totals, and find each of its senses' overlap with the rest."""
    _add_word(problem, totals, beliefs, word, -1.0)
    for candidate in range(problem.bounds[word], problem.bounds[word + 1]):
        gains[candidate] = _add(problem, totals, candidate, 0.0)
    return gains[problem.bounds[word] : problem.bounds[word + 1]]


@kernel
def _add_word(problem: Problem, totals: Array, beliefs: Array, word: int, sign: float) -> None:
    for candidate in range(problem.bounds[word], problem.bounds[word + 1]):
        if beliefs[candidate] > 1e-9:
            _add(problem, totals, candidate, sign * beliefs[candidate])


@kernel
def _add(problem: Problem, totals: Array, candidate: int, amount: float) -> float:
    """Add a signature to the totals; returns its overlap with them, not counting itself."""
    row, overlap, terms = problem.rows[candidate], 0.0, problem.terms
    for at in range(problem.starts[row], problem.starts[row + 1]):
        overlap += totals[terms[at]] + min(amount, 0)
        totals[terms[at]] += amount
    return overlap
