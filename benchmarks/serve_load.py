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
FEWEST_TOKENS = 5
"""Shorter sentences are mostly headings, which would flatter the rate."""


def sentences(path):
    """Each sentence of a file, with its number of tokens."""
    for document in read_documents([path]):
        for first_token, end_token in pairwise([*document.sentences, len(document.tokens)]):
            if end_token - first_token >= FEWEST_TOKENS:
                start, end = document.span(first_token, end_token)
                yield document.text[start:end], end_token - first_token


def request_bodies(texts, batch, details):
    """A body for each whole batch of texts."""
    bodies = []
    for start in range(0, len(texts) - batch + 1, batch):
        request = {"texts": texts[start : start + batch]} if batch > 1 else {"text": texts[start]}
        request["details"] = details
        bodies.append(json.dumps(request).encode())
    return bodies


@contextmanager
def serving(model, workers):
    """Run a server on a free port, and give its processes and its address."""
    command = [sys.executable, "-m", "polysemy", "serve", "-m", model, "--port", "0"]
    command += ["--workers", str(workers)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stderr:
                announcement = re.search(r"http://(\S+)", line)
                if announcement:
                    parent = psutil.Process(server.pid)
                    yield [parent, *parent.children()], announcement[1]
                    return
                print(line, end="", file=sys.stderr)
            sys.exit("The server did not start.")
        finally:
            server.terminate()


def cpu_seconds(processes):
    times = [process.cpu_times() for process in processes]
    return sum(each.user + each.system for each in times)


def resident_mebibytes(processes):
    return sum(process.memory_info().rss for process in processes) // 2**20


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


def client(address, path, bodies, expected, first_turn, deadline):
    """Send the bodies round and round. Gives the count of each outcome, and each wait."""
    outcomes = Counter()
    waits = []
    with closing(HTTPConnection(address)) as connection:
        for turn in count(first_turn):
            sent = time.perf_counter()
            if sent > deadline:
                break
            request = turn % len(bodies)
            answer = ask(connection, path, bodies[request])
            waits.append(time.perf_counter() - sent)
            if answer is None:
                outcomes["errors"] += 1
            elif answer == expected[request]:
                outcomes["same"] += 1
            else:
                outcomes["different"] += 1
    return outcomes, waits


def main(settings):
    """Print the figures. Gives whether any answer was missing or differed."""
    texts, lengths = zip(*islice(sentences(settings.text), settings.sentences), strict=True)
    bodies = request_bodies(texts, settings.batch, not settings.no_details)
    path = "/api/tag/batch" if settings.batch > 1 else "/api/tag"

    with serving(settings.model, settings.workers) as (processes, address):
        with closing(HTTPConnection(address)) as connection:
            expected = [ask(connection, path, body) for body in bodies]
        started = time.perf_counter()
        deadline = started + settings.seconds
        cpu_before = cpu_seconds(processes)
        clients = []
        memory = []
        with ThreadPoolExecutor(settings.clients) as pool:
            for number in range(settings.clients):
                first_turn = number * len(bodies) // settings.clients
                clients.append(
                    pool.submit(client, address, path, bodies, expected, first_turn, deadline)
                )
            for _ in range(MEMORY_SAMPLES):
                time.sleep(settings.seconds / MEMORY_SAMPLES)
                memory.append(resident_mebibytes(processes))
        seconds = time.perf_counter() - started
        busy_seconds = cpu_seconds(processes) - cpu_before

    outcomes = Counter()
    waits = []
    for finished in clients:
        client_outcomes, client_waits = finished.result()
        outcomes += client_outcomes
        waits += client_waits
    median, slowest = 1_000 * np.percentile(waits, [50, 99])
    print(f"{len(texts):,} sentences of {np.mean(lengths):.1f} tokens, {settings.batch} a request")
    print(f"{settings.clients} clients, {seconds:.0f} s; server CPU {busy_seconds / seconds:.0%}")
    print(f"sentences a second: {settings.batch * len(waits) / seconds:,.0f}")
    print(f"latency, median and 99th: {median:.0f} and {slowest:.0f} ms")
    print("answers:", *(f"{outcomes[kind]:,} {kind}" for kind in ("same", "different", "errors")))
    print("resident MiB:", *memory)
    return outcomes["same"] < len(waits)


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
