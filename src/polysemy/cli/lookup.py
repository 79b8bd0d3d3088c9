"""`polysemy senses`, `similar` and `info`."""

from itertools import islice

from polysemy.api.loading import load
from polysemy.cli.options import Flag, Format, ModelName
from polysemy.cli.terminal import paint, print_json, printable, table
from polysemy.support.errors import PolysemyError
from polysemy.veclesk.network import LEMMA_THRESHOLD, SENSE_THRESHOLD

BAR = 10


def senses(
    word: str,
    /,
    *,
    model: ModelName = None,
    pos: str | None = None,
    format: Format = "text",
    plot: str | None = None,
) -> None:
    """List a word's senses, likeliest first.

    Args:
        word: A word or a phrase, in any inflection.
        pos: Only this part of speech: n, v, a or r.
        plot: Also draw the word's ego network into this .svg file.
    """
    opened = load(model)
    found = opened.senses(word, pos)
    if plot is not None:
        opened.plot(word, pos=pos).save(plot)
    if format == "json":
        return print_json([sense.to_dict() for sense in found])
    if not found:
        raise PolysemyError(f"The model has no senses for {word!r}.")
    for sense in found:
        bar = ("█" * round(BAR * sense.prior)).ljust(BAR, "░")
        cells = [sense.id, sense.synset or sense.pos or "", bar, f"{sense.prior:.0%}"]
        print(
            *(
                paint(c, s)
                for c, s in zip(cells, ["bold cyan", "cyan", "green", ""], strict=True)
                if c
            ),
            sep="  ",
        )
        print(" ", printable(sense.gloss or ", ".join(islice(sense.related, 10))))
        for example in sense.examples[:2]:
            print(" ", paint(f"“{example}”", "dim"))
    return None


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
    found = (
        opened.network(sense, lemma_threshold, sense_threshold)
        if network
        else opened.similar(sense, count)
    )
    if format == "json":
        print_json([{"id": s.id, "label": s.label, "cosine": round(c, 4)} for s, c in found])
    else:
        rows = ([other.id, f"{cosine:.2f}", other.label] for other, cosine in found)
        print(table(rows, ["cyan", ">green", ""]), end="")


def info(*, model: ModelName = None, format: Format = "text") -> None:
    """Say what a model holds and how it was built."""
    facts = load(model).info()
    if format == "json":
        return print_json(facts)
    settings = facts.pop("settings", {})
    rows = [
        [name, f"{value:,}" if type(value) is int else str(value)]
        for name, value in (
            facts | {f"  {name}": value for name, value in settings.items()}
        ).items()
        if value is not None
    ]
    rows.insert(len(rows) - sum(v is not None for v in settings.values()), ["settings", ""])
    return print(table(rows, ["cyan", ""]), end="")
