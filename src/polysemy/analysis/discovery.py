"""Searching a shelf for meanings that a model lacks."""

from dataclasses import replace
from itertools import chain

import numpy as np

from polysemy.analysis.candidates import Candidate
from polysemy.analysis.looks import Looks, each_word
from polysemy.analysis.mentions import finder_for
from polysemy.analysis.prospecting import Prospector
from polysemy.analysis.reader import Reader
from polysemy.analysis.samples import Draw
from polysemy.analysis.shelf import Shelf
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Kind
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.parallel import Workers
from polysemy.support.progress import stage

SHOWN_WORDS = 5


def candidates_in(
    shelf: Shelf,
    prospector: Prospector,
    asked: list[str] | None,
    looks: Looks,
    with_names: bool,
    workers: Workers,
) -> list[Candidate]:
    """The meanings, best first; and then, if they are wanted, the names."""
    reader = prospector.reader
    with stage("Sampling uses"):
        draw = Draw(
            shelf, finder_for(reader.model.inventory, shelf, asked, prospector.fewest), looks.uses
        )
    words = _searchable(draw, reader, prospector.fewest, were_asked=asked is not None)
    if len(words) > looks.words:
        first = replace(prospector, reader=looks.first_reader(reader))
        promises = list(each_word("First look", first.promise, draw, words, looks.first, workers))
        # A word with more uses has more to show on a close look.
        room = np.log(np.minimum(draw.distinct[words, 0], looks.uses))
        chosen = set()
        for column in np.array(promises).T[: 1 + with_names]:
            chosen.update(np.argsort(-column * room, kind="stable")[: looks.words].tolist())
        words = [words[place] for place in sorted(chosen)]
    found = chain.from_iterable(
        each_word("Close look", prospector, draw, words, looks.uses, workers)
    )
    kept = [candidate for candidate in found if with_names or candidate.kind != "name"]
    return sorted(kept, key=lambda own: (own.kind == "name", -own.score, -own.count, own.word))


def _searchable(draw: Draw, reader: Reader, fewest: int, were_asked: bool) -> list[int]:
    """The words that have enough uses, or an error that says why there is none."""
    distinct = draw.distinct[:, 0]
    words: list[int] = np.flatnonzero(distinct >= fewest).tolist()
    need = f"A candidate needs {fewest} uses in different sentences."
    if not were_asked:
        words = [word for word in words if has_entry(reader.model.inventory, draw.words[word])]
        if not words:
            raise PolysemyError(
                f"The corpus has too few uses of any of the model's words. {need} "
                "Give more text, name the words (--word), or lower --min-uses."
            )
        return words
    rare = np.flatnonzero(distinct < fewest).tolist()
    listed = ", ".join(f"{draw.words[word]!r} ({distinct[word]})" for word in rare[:SHOWN_WORDS])
    if len(rare) > SHOWN_WORDS:
        listed += f" and {len(rare) - SHOWN_WORDS:,} more words"
    if not words:
        raise PolysemyError(f"There are too few uses of {listed}. {need}")
    if rare:
        warn(f"Left out for too few uses: {listed}. {need}")
    return words


def has_entry(inventory: Inventory, word: str) -> bool:
    """In this very spelling: a wordnet's entries for "Apr" and "NH" are not for "apr" and "NHS"."""
    lexicon = inventory.lexicon
    senses = lexicon.of_lemma(word)
    if inventory.kind is Kind.WORDNET:
        return bool(lexicon.spelled_as(senses, word))
    return bool(senses)
