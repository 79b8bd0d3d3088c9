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

if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    size = int(sys.argv[1])
    words = ["".join(letters) for letters in islice(product("bcdfghjklmnpqrtvwxz", repeat=5), size)]
    vectors = polysemy.WordVectors(words, real_vectors(size).matrix)
    started = time.perf_counter()
    model = polysemy.induce(vectors=vectors, counts={w: 1e9 / n for n, w in enumerate(words, 3)})
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    print(f"{model}: {time.perf_counter() - started:.0f} s, {peak:.1f} GB")
