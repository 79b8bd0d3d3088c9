"""Compare two random halves of one corpus, in which some changes are planted.

python benchmarks/comparing.py CORPUS [default|contextual]

Documents are dealt to the halves at random. In the second half, each of some words is written as
another word that is about as common, which thereby gains a meaning. No other word has changed.
"""

import random
import re
import sys
from collections import Counter

import polysemy
from polysemy.text.corpus import documents_in
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.language import is_ordinary, lemma_of

PLANTED = 40
RANKS = slice(300, 2_500)
"""Among the words, commonest first."""
WORD = re.compile(r"\b[a-z]{4,}\b")


def hosts_of_donors(texts, dice):
    counts = Counter(word for text in texts for word in WORD.findall(text))
    words = [word for word, _ in counts.most_common()[RANKS] if word not in FUNCTION_WORDS]
    words = [word for word in words if is_ordinary(word, "en") and lemma_of(word, "en") == word]
    return {words[at]: words[at + 1] for at in dice.sample(range(0, len(words) - 1, 2), PLANTED)}


def main(corpus, method="default"):
    dice = random.Random(0)
    halves = ([], [])
    for document in documents_in(corpus):
        dice.choice(halves).append(document.text)
    old, new = halves
    host_of = hosts_of_donors(new, dice)
    new = (WORD.sub(lambda word: host_of.get(word[0], word[0]), text) for text in new)
    changes = polysemy.compare(iter(old), new, method=method)

    hosts = set(host_of.values())
    # What is left of a donor is its other inflections, which may well differ in meaning.
    changes = [change for change in changes if change.word not in host_of]
    planted = [change for change in changes if change.word in hosts]
    others = [change for change in changes if change.word not in hosts]
    false = [change.word for change in others if change.significant]
    print(f"unchanged: {len(false)} of {len(others):,} significant", false)
    print(f"planted: {sum(change.significant for change in planted)} of {len(planted)} significant")
    first = sum(change.word in hosts for change in changes[: len(planted)])
    print(f"planted among the first {len(planted)}: {first}")


if __name__ == "__main__":
    main(*sys.argv[1:])
