"""Load `polysemy serve` with concurrent clients, and compare their answers with one client's.

python benchmarks/serve_load.py TEXT_FILE [--model M] [--batch N]      (needs psutil)
"""

import argparse
import json
import re
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from itertools import count, islice, pairwise

import numpy as np
import psutil

from polysemy.text.sources import read_documents

MEMORY_SAMPLES = 6


def sentences(path):
    """Those of five tokens or more, each with its length: headings would flatter the rate."""
    for document in read_documents([path]):
        for first, last in pairwise([*document.sentences, len(document.tokens)]):
            if last - first >= 5:
                yield document.text[slice(*document.span(first, last))], last - first


@contextmanager
def serving(model, workers):
    command = [sys.executable, "-m", "polysemy", "serve", "-m", model, "--port", "0"]
    command += ["--workers", str(workers)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                if address := re.search(r"http://(\S+)", line):
                    first = psutil.Process(server.pid)
                    yield [first, *first.children()], address[1]
                    return
                print(line, end="", file=sys.stderr)
            sys.exit("The server did not start.")
        finally:
            server.terminate()


def cpu_seconds(processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def ask(connection, path, body):
    """The answer, or None for any kind of failure."""
    try:
        connection.request("POST", path, body, {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer = response.read()
    except (OSError, HTTPException):
        connection.close()
        return None
    return answer if response.status == 200 else None


def main(settings):
    texts, lengths = zip(*islice(sentences(settings.text), settings.sentences), strict=True)
    size, path = settings.batch, "/api/tag/batch" if settings.batch > 1 else "/api/tag"
    requests = [
        {"texts": texts[at : at + size]} if size > 1 else {"text": texts[at]}
        for at in range(0, len(texts) - size + 1, size)
    ]
    bodies = [json.dumps(r | {"details": not settings.no_details}).encode() for r in requests]

    def client(number):
        outcomes, waits = Counter(), []
        with closing(HTTPConnection(address)) as connection:
            for turn in count(number * len(bodies) // settings.clients):
                if (sent := time.perf_counter()) > started + settings.seconds:
                    break
                answer = ask(connection, path, bodies[turn % len(bodies)])
                waits.append(time.perf_counter() - sent)
                same = answer == expected[turn % len(bodies)]
                outcomes["errors" if answer is None else "same" if same else "different"] += 1
        return outcomes, waits

    with serving(settings.model, settings.workers) as (processes, address):
        with closing(HTTPConnection(address)) as connection:
            expected = [ask(connection, path, body) for body in bodies]
        started, busy, memory = time.perf_counter(), cpu_seconds(processes), []
        with ThreadPoolExecutor(settings.clients) as pool:
            results = pool.map(client, range(settings.clients))
            for _ in range(MEMORY_SAMPLES):
                time.sleep(settings.seconds / MEMORY_SAMPLES)
                memory.append(sum(process.memory_info().rss for process in processes) // 2**20)
        seconds, busy = time.perf_counter() - started, cpu_seconds(processes) - busy
    outcomes, waits = zip(*results, strict=True)
    total, waits = sum(outcomes, Counter()), 1_000 * np.concatenate(waits)
    print(f"{len(texts):,} sentences of {np.mean(lengths):.1f} tokens, {size} a request")
    print(f"{settings.clients} clients, {seconds:.0f} s; server CPU {busy / seconds:.0%}")
    print(f"sentences a second: {size * len(waits) / seconds:,.0f}")
    print("latency, median and 99th: {:.0f} and {:.0f} ms".format(*np.percentile(waits, [50, 99])))
    print("answers:", *(f"{total[kind]:,} {kind}" for kind in ("same", "different", "errors")))
    print("resident MiB:", *memory)
    return total["same"] < len(waits)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text")
    parser.add_argument("--model", default="starter")
    parser.add_argument("--batch", type=int, default=1, help="sentences in a request")
    parser.add_argument("--no-details", action="store_true", help="no scores or clues")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--clients", type=int, default=16)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--sentences", type=int, default=2_000)
    sys.exit(main(parser.parse_args()))
