"""Each stage's time, and the peak memory, of a default build from synthetic word vectors.

python benchmarks/growth.py WORDS
"""

import logging
import resource
import sys
import time
from itertools import islice, product

from contests import real_vectors

import polysemy

CONSONANTS = "bcdfghjklmnpqrtvwxz"
"""Strings of these are made-up words that no lemmatiser will change."""


def main(size):
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    spellings = islice(product(CONSONANTS, repeat=5), size)
    words = ["".join(letters) for letters in spellings]
    vectors = polysemy.WordVectors(words, real_vectors(size).matrix)
    zipf_counts = {word: 1e9 / rank for rank, word in enumerate(words, 3)}

    started = time.perf_counter()
    model = polysemy.induce(vectors=vectors, counts=zipf_counts)
    seconds = time.perf_counter() - started
    peak_gigabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{model}: {seconds:.0f} s, {peak_gigabytes:.1f} GB")


if __name__ == "__main__":
    main(int(sys.argv[1]))
