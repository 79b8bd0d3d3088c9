"""Rerun the thesis's Tables 6.2 to 6.5 and 7.1, and the VecLesk paper's Tables 1 and 2.

python benchmarks/papers.py DATA --thesis MODEL --vectors lg=lg.bin --vectors news=news.bin
"""

import argparse
import warnings
from functools import cache
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import polysemy

INVENTORY_FILES = {
    "TWSI": "Inventory-TWSI-2.csv",
    "JBT Malt": "Inventory-JST-*",
    "JBT Stanford n=200": "Inventory-WP-Stanford*_n200.*",
    "JBT Stanford n=100": "Inventory-WP-Stanford*_n100.*",
    "JBT Stanford n=50": "Inventory-WP-Stanford*_n50.*",
}
MAIN_INVENTORIES = ["w2v", "JBT Malt", "TWSI"]
"""The thesis calls the inventory that it induces from word vectors w2v."""


class Setup(NamedTuple):
    """One of the thesis's configurations. The defaults are its best."""

    weighted: bool = True
    """Pool a sense's related words by their weights."""
    method: str = "similarity"
    keep: int = 2
    """The thesis's p: how many context words are kept, or 0 for all."""


BEST = Setup()
UNFILTERED = Setup(keep=0)
PLAIN = Setup(weighted=False, method="probability", keep=0)


def show(title, header, rows):
    """Print a Markdown table, each row as soon as it is ready."""
    print(f"\n### {title}\n")
    print(f"| {' | '.join(header)} |")
    print("|---" * len(header) + "|", flush=True)
    for row in rows:
        cells = [f"{round(cell, 6):.3g}" if isinstance(cell, float) else str(cell) for cell in row]
        print(f"| {' | '.join(cells)} |", flush=True)


def thesis_tables(data, thesis):
    @cache
    def model(inventory, weighted):
        if inventory == "w2v":
            source = thesis.inventory
        else:
            source = next(data.glob(f"twsi/{INVENTORY_FILES[inventory]}"))
        return polysemy.induce(vectors=thesis, inventory=source, preset="thesis", weighted=weighted)

    @cache
    def twsi(inventory, setup):
        pooled = model(inventory, setup.weighted)
        return polysemy.evaluate(
            "twsi", data / "twsi", pooled, method=setup.method, keep=setup.keep
        )

    show("Table 6.2", ["inventory", "senses a word", "upper bound", "F"], inventory_rows(twsi))
    header = ["p", "w2v F", "w2v weighted F", "JBT F", "JBT weighted F"]
    show("Table 6.3", header, filtering_rows(twsi))
    header = ["inventory", "weighted", "method", "p", "F", "weighted F"]
    show("Table 6.4", header, setup_rows(twsi))
    show("Table 6.5", ["pair", "mid-p"], significance_rows(twsi))

    graded = polysemy.evaluate("semeval2013", data / "semeval2013-task13", thesis).rows
    rows = [[name, *measures.values()] for name, measures in graded.items()]
    show("Table 7.1", ["", *graded["system"]], rows)


def inventory_rows(twsi):
    for inventory in ["w2v", *INVENTORY_FILES]:
        rows = twsi(inventory, PLAIN).rows
        system = rows["system"]
        yield [inventory, system["senses a word"], rows["upper bound"]["recall"], system["F"]]


def filtering_rows(twsi):
    for keep in (0, 5, 3, 2, 1):
        setup = Setup(keep=keep)
        yield [keep or "all", *f_scores(twsi("w2v", setup)), *f_scores(twsi("JBT Malt", setup))]


def setup_rows(twsi):
    """From the plain setup to the best, one change at a time."""
    for inventory in MAIN_INVENTORIES:
        for setup in (PLAIN, PLAIN._replace(weighted=True), UNFILTERED, BEST):
            yield [inventory, *setup, *f_scores(twsi(inventory, setup))]


def significance_rows(twsi):
    for inventory in MAIN_INVENTORIES:
        p_value = mid_p(twsi(inventory, UNFILTERED), twsi(inventory, BEST))
        yield [f"{inventory}: no filter, p = 2", p_value]
    for first, second in combinations(MAIN_INVENTORIES, 2):
        yield [f"{first}, {second}", mid_p(twsi(first, BEST), twsi(second, BEST))]


def f_scores(report):
    system = report.rows["system"]
    return system["F"], system["weighted F"]


def mid_p(first_report, second_report):
    return polysemy.mcnemar(first_report.correct, second_report.correct)["mid-p"]


class Task(NamedTuple):
    """One of the VecLesk paper's two data sets."""

    benchmark: str
    folder: Path

    def f_score(self, model, runs, **options):
        """The mean and deviation of F over the runs, of 100."""
        report = polysemy.evaluate(self.benchmark, self.folder, model, runs=runs, **options)
        system = report.rows["system"]
        return f"{100 * system['F']:.1f} ± {100 * system.get('F deviation', 0):.1f}"

    def best_options(self, model):
        return polysemy.evaluate(self.benchmark, self.folder, model, tune_on=self.folder).options


def veclesk_tables(data, vector_files, runs):
    header = ["", "task 7", "SemEval-2015", "best δ1, δ2 on task 7", "on SemEval-2015"]
    show("VecLesk Tables 1 and 2", header, lesk_rows(data, vector_files, runs))


def lesk_rows(data, vector_files, runs):
    task7 = Task("semeval2007", data / "semeval2007-task7")
    semeval2015 = Task("raganato", data / "raganato/semeval2015")
    wordnet = polysemy.load("wordnet")

    for method in ("lesk", "extended-lesk"):
        for search in ("annealing", "cuckoo"):
            yield [
                f"{method}, {search}",
                task7.f_score(wordnet, runs, method=method, search=search),
                semeval2015.f_score(wordnet, runs, method=method, search=search),
                "",
                "",
            ]

    # As in the paper, each data set is scored with the thresholds that are best on the other.
    for name, file in {"starter": None, **vector_files}.items():
        model = polysemy.embed("wordnet", vectors=file) if file else wordnet
        best_on_task7 = task7.best_options(model)
        best_on_semeval2015 = semeval2015.best_options(model)
        yield [
            f"veclesk, {name}",
            task7.f_score(model, runs, **best_on_semeval2015),
            semeval2015.f_score(model, runs, **best_on_task7),
            thresholds(best_on_task7),
            thresholds(best_on_semeval2015),
        ]


def thresholds(options):
    return f"{options['lemma_threshold']}, {options['sense_threshold']}"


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
    vector_files = dict(pair.split("=", 1) for pair in arguments.vectors)
    veclesk_tables(arguments.data, vector_files, arguments.runs)
