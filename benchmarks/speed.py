"""Time each feature beside its peer, in one run and with the same threads.

python benchmarks/speed.py DATA [ROW...]

DATA holds wikipedia/ and the benchmarks' folders. The peers are faiss-cpu, networkx,
chinese-whispers, nltk with its WordNet, and torch. Each side runs in a process of its own.
"""

import argparse
import multiprocessing
import os
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import contests


def measure(side, data, threads):
    """The seconds of work for each unit of a side, after its preparation; and its peak memory."""
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:threads])
    work, best, spent = side(data), float("inf"), 0
    for _ in range(5):
        started = time.perf_counter()
        units = work()
        seconds = time.perf_counter() - started
        best, spent = min(best, seconds / units), spent + seconds
        if spent > 8:
            break
    peaks = (
        resource.getrusage(who).ru_maxrss
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    return best, max(peaks) / 1024


def isolated(side, data, threads):
    os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], str(threads))
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, side, data, threads).result()


def spelled(seconds):
    scale, unit = next(
        (s, u) for s, u in ((1, "s"), (1e3, "ms"), (1e6, "µs")) if seconds * s >= 1 or s == 1e6
    )
    return f"{seconds * scale:.3g} {unit}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("rows", nargs="*", help=", ".join(contests.CONTESTS))
    arguments = parser.parse_args()
    print("| row | unit | ours | peer | ratio | our MB | peer's MB |\n" + "|---" * 7 + "|")
    for name in arguments.rows or [name for name in contests.CONTESTS if name != "gpu"]:
        unit, threads, *sides = contests.CONTESTS[name]
        (ours, memory), (theirs, their_memory) = (
            isolated(side, arguments.data, threads) for side in sides
        )
        cells = (
            name,
            unit,
            spelled(ours),
            spelled(theirs),
            f"{theirs / ours:.2f}",
            f"{memory:.0f}",
            f"{their_memory:.0f}",
        )
        print(f"| {' | '.join(cells)} |", flush=True)
