"""Hide a tenth of WordNet's plain meanings of common words, and see whether `discover` finds them.

python benchmarks/discovering.py CORPUS [default|contextual]

A candidate counts as hidden if the whole WordNet gives most of its lines a hidden meaning. The
others are printed for a reader to judge, since WordNet really lacks some of them.
"""

import random
import sys
import time

import polysemy
from polysemy.teaching.editing import Changes

COMMON_WORDS = 10_000
HIDDEN_SHARE = 0.1
JUDGED = 50


def with_hidden(wordnet, seed):
    """The model without some meanings, and their ids. Every word keeps at least one."""
    dice = random.Random(seed)
    inventory = wordnet.inventory
    headwords = set(inventory.headwords)
    common = [word for word in wordnet.vectors.words if word in headwords][:COMMON_WORDS]
    changes = Changes(wordnet.curated)
    hidden = set()
    for word in common:
        senses = inventory[word]
        for sense in [own for own in senses if dice.random() < HIDDEN_SHARE][: len(senses) - 1]:
            changes.drop(sense)
            hidden.add(sense.id)
    return wordnet.with_curated(changes.applied()), hidden


def judge(candidates, wordnet, hidden):
    found = 0
    for rank, candidate in enumerate(candidates, 1):
        targets = [polysemy.Target(line.text, None, line[1:3]) for line in candidate.lines]
        tags = list(wordnet.disambiguate_many(targets, method="contextual", force_choice=True))
        senses = [tag.sense for tag in tags if tag.sense and tag.sense.id in hidden]
        is_hidden = 2 * len(senses) > len(tags)
        found += is_hidden
        print(rank, candidate.word, candidate.score, candidate.count, candidate.label, sep="  ")
        if is_hidden:
            print(f"    hidden: {senses[0].label}")
            continue
        print(f"    nearest: {candidate.nearest.label}")
        for line in candidate.lines[:3]:
            print("      " + "".join(line.parts(50)))
    print(f"{found} of the first {len(candidates)} are hidden meanings.")


def main(corpus, method="default"):
    wordnet = polysemy.load("wordnet-coarse")
    model, hidden = with_hidden(wordnet, seed=0)
    started = time.process_time()
    candidates = polysemy.discover(corpus, model, method=method)
    print(f"{len(hidden):,} hidden; {len(candidates):,} candidates")
    print(f"{time.process_time() - started:.0f} s of processor time")
    judge(candidates[:JUDGED], wordnet, hidden)


if __name__ == "__main__":
    main(*sys.argv[1:])
