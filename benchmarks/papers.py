"""Rerun the thesis's Tables 6.2 to 6.5 and 7.1, and the VecLesk paper's Tables 1 and 2.

python benchmarks/papers.py DATA --thesis MODEL --vectors lg=lg.bin --vectors news=news.bin
"""

import argparse
import warnings
from functools import cache
from itertools import combinations
from pathlib import Path

import polysemy

INVENTORIES = {
    "TWSI": "Inventory-TWSI-2.csv",
    "JBT Malt": "Inventory-JST-*",
    **{f"JBT Stanford n={n}": f"Inventory-WP-Stanford*_n{n}.*" for n in (200, 100, 50)},
}
MAIN = "w2v", "JBT Malt", "TWSI"


def show(title, header, rows):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n{'|---' * len(header)}|", flush=True)
    for row in rows:
        cells = (f"{round(cell, 6):.3g}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)


def thesis_tables(data, thesis):
    @cache
    def model(name, weighted):
        source = thesis.inventory if name == "w2v" else next(data.glob(f"twsi/{INVENTORIES[name]}"))
        return polysemy.induce(vectors=thesis, inventory=source, preset="thesis", weighted=weighted)

    @cache
    def twsi(name, weighted=True, method="similarity", keep=2):
        return polysemy.evaluate(
            "twsi", data / "twsi", model(name, weighted), method=method, keep=keep
        )

    def f_scores(report):
        return report.rows["system"]["F"], report.rows["system"]["weighted F"]

    def mid_p(first, second):
        return polysemy.mcnemar(first.correct, second.correct)["mid-p"]

    plain = {name: twsi(name, False, "probability", 0).rows for name in ["w2v", *INVENTORIES]}
    rows = (
        [n, r["system"]["senses a word"], r["upper bound"]["recall"], r["system"]["F"]]
        for n, r in plain.items()
    )
    show("Table 6.2", ["inventory", "senses a word", "upper bound", "F"], rows)
    rows = (
        [keep or "all", *f_scores(twsi("w2v", keep=keep)), *f_scores(twsi("JBT Malt", keep=keep))]
        for keep in (0, 5, 3, 2, 1)
    )
    show("Table 6.3", ["p", "w2v F", "w2v weighted F", "JBT F", "JBT weighted F"], rows)
    setups = (
        (False, "probability", 0),
        (True, "probability", 0),
        (True, "similarity", 0),
        (True, "similarity", 2),
    )
    rows = ([name, *setup, *f_scores(twsi(name, *setup))] for name in MAIN for setup in setups)
    show("Table 6.4", ["inventory", "weighted", "method", "p", "F", "weighted F"], rows)
    filters = [
        [f"{name}: no filter, p = 2", mid_p(twsi(name, keep=0), twsi(name))] for name in MAIN
    ]
    pairs = [[f"{a}, {b}", mid_p(twsi(a), twsi(b))] for a, b in combinations(MAIN, 2)]
    show("Table 6.5", ["pair", "mid-p"], filters + pairs)
    graded = polysemy.evaluate("semeval2013", data / "semeval2013-task13", thesis).rows
    show(
        "Table 7.1",
        ["", *graded["system"]],
        ([name, *row.values()] for name, row in graded.items()),
    )


def veclesk_tables(data, vectors, runs):
    tasks = [
        ("semeval2007", data / "semeval2007-task7"),
        ("raganato", data / "raganato/semeval2015"),
    ]

    def f_score(task, model, **options):
        system = polysemy.evaluate(*task, model, runs=runs, **options).rows["system"]
        return f"{100 * system['F']:.1f} ± {100 * system.get('F deviation', 0):.1f}"

    def rows():
        wordnet = polysemy.load("wordnet")
        for method in "lesk", "extended-lesk":
            for search in "annealing", "cuckoo":
                scores = (f_score(task, wordnet, method=method, search=search) for task in tasks)
                yield [f"{method}, {search}", *scores, "", ""]
        for name, source in {"starter": None, **vectors}.items():
            model = polysemy.embed("wordnet", vectors=source) if source else wordnet
            best = [polysemy.evaluate(*task, model, tune_on=task[1]).options for task in tasks]
            scores = [
                f_score(task, model, **other) for task, other in zip(tasks, best[::-1], strict=True)
            ]
            yield [
                f"veclesk, {name}",
                *scores,
                *(f"{b['lemma_threshold']}, {b['sense_threshold']}" for b in best),
            ]

    header = ["", "task 7", "SemEval-2015", "best δ1, δ2 on task 7", "on SemEval-2015"]
    show("VecLesk Tables 1 and 2", header, rows())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the benchmarks' folders")
    parser.add_argument("--thesis", help="a model built from a corpus with --preset thesis")
    parser.add_argument("--vectors", action="append", default=[], metavar="NAME=FILE")
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", polysemy.PolysemyWarning)
    if arguments.thesis:
        thesis_tables(arguments.data, polysemy.load(arguments.thesis))
    named = dict(pair.split("=", 1) for pair in arguments.vectors)
    veclesk_tables(arguments.data, named, arguments.runs)
