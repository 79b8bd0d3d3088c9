"""An inventory as a record. The names here are the model format's, and docs/formats.md lists them.

Fields of our classes may be renamed freely; these names may not.
"""

from typing import Any

from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Encoding, Kind, Meanings
from polysemy.storage.record import Record
from polysemy.support.bags import Bags
from polysemy.support.errors import PolysemyError
from polysemy.vectors.space import Space
from polysemy.vectors.words import WordVectors


def inventory_to_record(inventory: Inventory) -> Record:
    record = Record({"kind": inventory.kind.value, "language": inventory.language})
    add_sense_columns(record, inventory)
    record.add_strings("headwords.inflections", inventory.inflections)
    _add_meanings(record, inventory.meanings)
    _add_space(record, inventory.working_space)
    return record


def add_sense_columns(record: Record, inventory: Inventory) -> None:
    """Add the headwords, and the columns that have a row for each sense."""
    record.add_strings("headwords.words", inventory.headwords)
    record.add_array("headwords.bounds", inventory.bounds)
    record.add_strings("senses.words", inventory.words)
    record.add_strings("senses.ids", inventory.ids)
    record.add_array("senses.meanings", inventory.meaning_of)
    record.add_array("senses.priors", inventory.priors)
    record.add_array("senses.numbers", inventory.numbers)
    record.add_array("senses.pos", inventory.pos)
    record.add_array("senses.tallies", inventory.tallies)
    record.add_array("senses.capitalised", inventory.capitalised)
    record.add_strings("senses.members", inventory.members)


def sense_columns(record: Record) -> dict[str, Any]:
    """What `add_sense_columns` added, as fields of an inventory."""
    return {
        "headwords": record.string_list("headwords.words"),
        "bounds": record.array("headwords.bounds"),
        "words": record.strings("senses.words"),
        "ids": record.strings("senses.ids"),
        "meaning_of": record.array("senses.meanings"),
        "priors": record.array("senses.priors"),
        "numbers": record.array("senses.numbers"),
        "pos": record.array("senses.pos"),
        "tallies": record.array("senses.tallies"),
        "capitalised": record.array("senses.capitalised"),
        "members": record.optional_strings("senses.members"),
    }


def inventory_from_record(record: Record) -> Inventory:
    kind = record.settings["kind"]
    if kind not in list(Kind):
        raise PolysemyError(f"This release knows no model of the kind {kind!r}. Upgrade polysemy.")
    return Inventory(
        **sense_columns(record),
        inflections=record.string_list("headwords.inflections"),
        meanings=_meanings(record),
        space=_space(record),
        language=record.settings["language"],
        kind=Kind(kind),
    )


def _add_meanings(record: Record, meanings: Meanings) -> None:
    record.add_array("meanings.vectors", meanings.vectors)
    record.add_strings("meanings.labels", meanings.labels)
    record.add_strings("meanings.glosses", meanings.glosses)
    record.add_strings("meanings.examples", meanings.examples)
    record.add_strings("meanings.synsets", meanings.synsets)
    record.add_strings("meanings.aliases", meanings.aliases)
    if meanings.bags is not None:
        record.add_strings("meanings.terms", meanings.bags.terms)
        record.add_sparse("meanings.bags", meanings.bags.weights)
    if meanings.links is not None:
        record.add_sparse("meanings.links", meanings.links)
    record.settings["encodings"] = {}
    for name, encoding in meanings.encodings.items():
        record.settings["encodings"][name] = {"maker": encoding.maker}
        record.add_array(f"encodings.{name}", encoding.rows)


def _meanings(record: Record) -> Meanings:
    vectors = record.array("meanings.vectors")  # (meanings, dimensions)
    bags = None
    if record.has("meanings.bags"):
        terms = record.string_list("meanings.terms")
        bags = Bags(terms, record.sparse("meanings.bags", len(terms)))
    links = None
    if record.has("meanings.links"):
        links = record.sparse("meanings.links", len(vectors))
    encodings = {
        name: Encoding(settings["maker"], record.array(f"encodings.{name}"))
        for name, settings in record.settings.get("encodings", {}).items()
    }
    return Meanings(
        bags=bags,
        vectors=vectors,
        labels=record.optional_strings("meanings.labels"),
        glosses=record.optional_strings("meanings.glosses"),
        examples=record.optional_strings("meanings.examples"),
        synsets=record.optional_strings("meanings.synsets"),
        aliases=record.optional_strings("meanings.aliases"),
        links=links,
        encodings=encodings,
    )


def _add_space(record: Record, space: Space) -> None:
    record.add_strings("vocabulary.words", space.vectors.words)
    record.add_array("vocabulary.vectors", space.vectors.matrix)
    record.add_array("vocabulary.counts", space.vectors.counts)
    record.add_array("vocabulary.contexts", space.vectors.contexts)
    record.add_array("space.mean", space.mean)
    record.add_array("space.basis", space.basis)


def _space(record: Record) -> Space:
    vectors = WordVectors(
        words=record.string_list("vocabulary.words"),
        matrix=record.array("vocabulary.vectors"),
        counts=record.optional_array("vocabulary.counts"),
        contexts=record.optional_array("vocabulary.contexts"),
    )
    return Space(vectors, record.optional_array("space.mean"), record.optional_array("space.basis"))
