"""The migration from format 1, whose manifest was a tree of the first release's classes."""

from typing import Any

from polysemy.storage.container import array_at
from polysemy.storage.record import Record
from polysemy.support.arrays import Array

ARRAYS = {
    "inventory.headwords": "headwords.words",
    "inventory.bounds": "headwords.bounds",
    "inventory.inflections": "headwords.inflections",
    "inventory.words": "senses.words",
    "inventory.ids": "senses.ids",
    "inventory.meaning_of": "senses.meanings",
    "inventory.priors": "senses.priors",
    "inventory.numbers": "senses.numbers",
    "inventory.pos": "senses.pos",
    "inventory.tallies": "senses.tallies",
    "inventory.capitalised": "senses.capitalised",
    "inventory.meanings.vectors": "meanings.vectors",
    "inventory.meanings.labels": "meanings.labels",
    "inventory.meanings.glosses": "meanings.glosses",
    "inventory.meanings.examples": "meanings.examples",
    "inventory.meanings.synsets": "meanings.synsets",
    "inventory.meanings.links": "meanings.links",
    "inventory.meanings.bags.terms": "meanings.terms",
    "inventory.meanings.bags.weights": "meanings.bags",
    "inventory.space.vectors.words": "vocabulary.words",
    "inventory.space.vectors.matrix": "vocabulary.vectors",
    "inventory.space.vectors.counts": "vocabulary.counts",
    "inventory.space.vectors.contexts": "vocabulary.contexts",
    "inventory.space.mean": "space.mean",
    "inventory.space.basis": "space.basis",
    "method.projection": "method.projection",
    "method.weights": "method.weights",
    "method.tables.idf": "method.idf",
    "method.tables.constants": "method.constants",
    "method.tables.stems": "method.stems",
    "method.tables.overlaps": "method.overlaps",
    "method.tables.cues": "method.cues",
    "method.tables.frames": "method.frames",
    "method.tables.frame_floors": "method.frame_floors",
    "method.tables.class_cues": "method.class_cues",
}
"""Each place in format 1's tree, and the name that its array has in format 2."""

METHODS = {
    "WeightedContext": ("weighted-context", ["window", "sharpness", "calibration", "doubt"]),
    "Similarity": ("similarity", ["window", "keep"]),
    "GlossContext": ("gloss-context", ["window"]),
}
"""Each method's class in format 1, with its name and its settings in format 2."""

GLOSS_COLUMNS = [
    *("count", "number", "links", "self"),
    *("near", "near senses", "far", "near overlap", "overlap", "discourse", "frame", "case"),
    *(f"class cue {cue}" for cue in range(6)),
    *("is n", "is v", "is a", "is r"),
]
"""Format 1 did not name the columns of its weights. They were these."""


def migrate(manifest: dict[str, Any], data: Array) -> Record:
    """The record of a model in format 1, from its manifest and the bytes of its arrays."""
    content = manifest["content"]
    settings = {
        "kind": _kind(content),
        "language": content["inventory"]["language"],
        "method": _method_settings(content["method"]),
        "about": manifest["about"],
    }
    record = Record(settings)
    for place, name in ARRAYS.items():
        node = _node_at(content, place)
        if node is not None:
            record.arrays |= _arrays_of(node, name, data)
    return record


def _kind(content: dict[str, Any]) -> str:
    if content["is_glossary"]:
        return "glossary"
    # Format 1 marked a wordnet only by its having glosses.
    return "induced" if content["inventory"]["meanings"]["glosses"] is None else "wordnet"


def _method_settings(method: dict[str, Any]) -> dict[str, Any]:
    name, setting_names = METHODS[method["type"]]
    settings = {"name": name} | {setting: method[setting] for setting in setting_names}
    if name == "gloss-context":
        settings["features"] = GLOSS_COLUMNS
    return settings


def _node_at(tree: dict[str, Any], place: str) -> dict[str, Any] | None:
    node = tree
    for step in place.split("."):
        if node.get(step) is None:
            return None
        node = node[step]
    return node


def _arrays_of(node: dict[str, Any], name: str, data: Array) -> dict[str, Array]:
    def array(leaf: dict[str, Any]) -> Array:
        return array_at(data, leaf["offset"], leaf["dtype"], leaf["shape"])

    match node["type"]:
        case "array":
            return {name: array(node)}
        case "list" | "Strings":
            return {name: array(node["utf8"])}
        case "quantized":
            return {f"{name}.{part}": array(node[part]) for part in ("steps", "scales")}
        case "sparse":
            parts = ("values", "columns", "bounds")
            return {f"{name}.{part}": array(node[part]) for part in parts}
    raise ValueError(f"{name} is of the unknown type {node['type']!r}")
