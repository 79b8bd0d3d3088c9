"""Find the senses of words in a corpus or a dictionary, and tag text with them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polysemy.disambiguation.tags import Tag
    from polysemy.disambiguation.targets import Target
    from polysemy.errors import PolysemyError, PolysemyWarning
    from polysemy.evaluation.evaluate import evaluate
    from polysemy.evaluation.significance import mcnemar
    from polysemy.inventory.inventory import Inventory
    from polysemy.inventory.sense import Sense
    from polysemy.model.embed import embed
    from polysemy.model.group import group
    from polysemy.model.induce import induce
    from polysemy.model.loading import load
    from polysemy.model.model import SenseModel
    from polysemy.text.document import Document
    from polysemy.thesaurus.thesaurus import Thesaurus
    from polysemy.vectors.words import WordVectors

__all__ = [
    "Document",
    "Inventory",
    "PolysemyError",
    "PolysemyWarning",
    "Sense",
    "SenseModel",
    "Tag",
    "Target",
    "Thesaurus",
    "WordVectors",
    "embed",
    "evaluate",
    "group",
    "induce",
    "load",
    "mcnemar",
]

# Names are imported on first use: tagging a sentence must not wait for Numba.
_HOMES = {
    "Document": "text.document",
    "Inventory": "inventory.inventory",
    "PolysemyError": "errors",
    "PolysemyWarning": "errors",
    "Sense": "inventory.sense",
    "SenseModel": "model.model",
    "Tag": "disambiguation.tags",
    "Target": "disambiguation.targets",
    "Thesaurus": "thesaurus.thesaurus",
    "WordVectors": "vectors.words",
    "embed": "model.embed",
    "evaluate": "evaluation.evaluate",
    "mcnemar": "evaluation.significance",
    "group": "model.group",
    "induce": "model.induce",
    "load": "model.loading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'polysemy' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"polysemy.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
