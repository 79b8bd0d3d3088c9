"""`polysemy senses`, `similar` and `info`."""

from itertools import islice
from typing import Any, Literal

from polysemy.api.examples import Examples, examples_of, find_examples, sense_record
from polysemy.api.loading import load
from polysemy.cli.options import Encoding, ExampleCorpus, Field, Flag, Format, ModelName
from polysemy.cli.terminal import paint, print_json, printable, table
from polysemy.senses.inventory import Inventory
from polysemy.senses.sense import Sense
from polysemy.support.csv_text import csv_lines
from polysemy.support.errors import PolysemyError
from polysemy.teaching.sense_table import COLUMNS, sense_rows
from polysemy.text.pos import pos_of
from polysemy.text.sources import read_documents
from polysemy.veclesk.network import LEMMA_THRESHOLD, SENSE_THRESHOLD

BAR_WIDTH = 10
RELATED_SHOWN = 10
EXAMPLES_SHOWN = 2


def senses(
    word: str | None = None,
    /,
    *,
    all: Flag = False,
    model: ModelName = None,
    pos: str | None = None,
    format: Literal["text", "json", "csv"] = "text",
    plot: str | None = None,
    corpus: ExampleCorpus = None,
    encoding: Encoding = "utf-8",
    field: Field = "text",
) -> None:
    """List a word's senses, likeliest first.

    Args:
        word: A word or a phrase, in any inflection.
        all: List the senses of every word instead.
        pos: Only this part of speech: n, v, a or r.
        format: text for people, json for programs, or csv as a table for `polysemy edit`.
        plot: Also draw the word's ego network into this .svg file.
    """
    if all == (word is not None):
        raise PolysemyError("Give either a word, as in: polysemy senses mouse; or --all.")
    if all and plot is not None:
        raise PolysemyError("--plot draws one word. Name it in place of --all.")
    opened = load(model)
    found = _all_senses(opened.inventory, pos) if word is None else opened.senses(word, pos)
    examples: Examples = {}
    if corpus and found:
        documents = read_documents(corpus, encoding=encoding, field=field)
        examples = find_examples(opened, documents, word)
    if plot is not None and word is not None:
        opened.plot(word, pos=pos).save(plot)
    if format == "json":
        print_json([sense_record(sense, examples) for sense in found])
        return
    if word is not None and not found:
        raise PolysemyError(f"The model has no senses for {word!r}.")
    if format == "csv":
        print(csv_lines([COLUMNS, *sense_rows(found)]), end="")
        return
    for sense in found:
        _print_sense(sense, examples_of(sense, examples), opened.is_named(sense))


def similar(
    sense: str,
    /,
    *,
    model: ModelName = None,
    count: int = 10,
    network: Flag = False,
    lemma_threshold: float = LEMMA_THRESHOLD,
    sense_threshold: float = SENSE_THRESHOLD,
    format: Format = "text",
) -> None:
    """List the senses nearest to a sense.

    Args:
        sense: A sense's id, such as mouse#1, or a synset's name.
        count: How many to list.
        network: List all of its neighbours in VecLesk's generated network instead.
        lemma_threshold: The network's δ1.
        sense_threshold: The network's δ2.
    """
    opened = load(model)
    if network:
        neighbours = opened.network(sense, lemma_threshold, sense_threshold)
    else:
        neighbours = opened.similar(sense, count)

    if format == "json":
        records = [
            {"id": other.id, "label": other.label, "cosine": round(cosine, 4)}
            for other, cosine in neighbours
        ]
        print_json(records)
    else:
        rows = [[other.id, f"{cosine:.2f}", other.label] for other, cosine in neighbours]
        print(table(rows, ["cyan", ">green", ""]), end="")


def info(*, model: ModelName = None, format: Format = "text") -> None:
    """Say what a model holds and how it was built."""
    facts = load(model).info()
    if format == "json":
        print_json(facts)
        return
    settings = _fact_rows(facts.pop("settings", {}), indent="  ")
    changed = {f"senses {how}": len(ids) for how, ids in facts.pop("update", {}).items()}
    rows = _fact_rows(facts | changed)
    if settings:
        rows += [["settings", ""], *settings]
    print(table(rows, ["cyan", ""]), end="")


def _all_senses(inventory: Inventory, pos: str | None) -> list[Sense]:
    rows = inventory.lexicon.only(tuple(range(len(inventory.ids))), pos_of(pos))
    return [Sense(inventory, row) for row in rows]


def _print_sense(sense: Sense, examples: list[str], is_named: bool) -> None:
    """A heading with a bar for the prior, then the gloss or related words, then examples."""
    bar = ("█" * round(BAR_WIDTH * sense.prior)).ljust(BAR_WIDTH, "░")
    heading = [paint(sense.id, "bold cyan")]
    synset_or_pos = sense.synset or sense.pos
    if synset_or_pos:
        heading.append(paint(synset_or_pos, "cyan"))
    heading += [paint(bar, "green"), f"{sense.prior:.0%}"]
    if is_named:
        heading.append(paint(sense.label, "bold"))
    print("  ".join(heading))

    description = sense.gloss or ", ".join(islice(sense.related, RELATED_SHOWN))
    print(" ", printable(description))
    for example in examples[:EXAMPLES_SHOWN]:
        print(" ", paint(f"“{example}”", "dim"))


def _fact_rows(facts: dict[str, Any], indent: str = "") -> list[list[str]]:
    """A name and a value for each fact that has one."""
    rows = []
    for name, value in facts.items():
        if value is not None:
            is_count = type(value) is int  # a bool is an instance of int too
            rows.append([indent + name, f"{value:,}" if is_count else str(value)])
    return rows
