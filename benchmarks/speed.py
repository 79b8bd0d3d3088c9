"""Time each feature beside its peer, in one run and with the same threads.

python benchmarks/speed.py DATA [ROW...]

DATA holds wikipedia/ and the benchmarks' folders. The peers are faiss-cpu, networkx,
chinese-whispers, and nltk with its WordNet. Each side runs in a process of its own.
"""

import argparse
import multiprocessing
import os
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from contests import CONTESTS

MOST_REPEATS = 5
ENOUGH_SECONDS = 8


def measure(side, data, threads):
    """The best seconds for a unit of a side's work, and the side's peak memory in megabytes."""
    cores = sorted(os.sched_getaffinity(0))
    os.sched_setaffinity(0, cores[:threads])
    work = side(data)

    best = float("inf")
    spent = 0
    for _ in range(MOST_REPEATS):
        started = time.perf_counter()
        units = work()
        seconds = time.perf_counter() - started
        best = min(best, seconds / units)
        spent += seconds
        if spent > ENOUGH_SECONDS:
            break

    own_peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    children_peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    return best, max(own_peak, children_peak) / 1024


def measure_in_new_process(side, data, threads):
    """A new process has no warm caches, and its BLAS reads the limit on threads as it starts."""
    os.environ["OMP_NUM_THREADS"] = str(threads)
    os.environ["OPENBLAS_NUM_THREADS"] = str(threads)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, side, data, threads).result()


def spelled(seconds):
    if seconds >= 1:
        return f"{seconds:.3g} s"
    if seconds >= 1e-3:
        return f"{seconds * 1e3:.3g} ms"
    return f"{seconds * 1e6:.3g} µs"


def main(data, names):
    print("| row | unit | ours | peer | ratio | our MB | peer's MB |")
    print("|---" * 7 + "|")
    for name in names:
        contest = CONTESTS[name]
        our_seconds, our_memory = measure_in_new_process(contest.ours, data, contest.threads)
        peer_seconds, peer_memory = measure_in_new_process(contest.peer, data, contest.threads)
        cells = [
            name,
            contest.unit,
            spelled(our_seconds),
            spelled(peer_seconds),
            f"{peer_seconds / our_seconds:.2f}",
            f"{our_memory:.0f}",
            f"{peer_memory:.0f}",
        ]
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", nargs="*", help=", ".join(CONTESTS))
    arguments = parser.parse_args()
    main(arguments.data, arguments.rows or list(CONTESTS))
