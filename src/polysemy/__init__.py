"""Find the senses of words in a corpus or a dictionary, and tag text with them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from polysemy.analysis.candidates import Candidate
    from polysemy.analysis.changes import Change
    from polysemy.analysis.links import Link
    from polysemy.api.compare import compare
    from polysemy.api.discover import discover
    from polysemy.api.embed import embed
    from polysemy.api.group import group
    from polysemy.api.induce import induce
    from polysemy.api.link import link
    from polysemy.api.loading import load
    from polysemy.api.model import SenseModel
    from polysemy.evaluation.evaluate import evaluate
    from polysemy.evaluation.significance import mcnemar
    from polysemy.lexicon.targets import Target
    from polysemy.sensegram.thesaurus import Thesaurus
    from polysemy.senses.inventory import Inventory
    from polysemy.senses.sense import Sense
    from polysemy.support.errors import PolysemyError, PolysemyWarning
    from polysemy.tagging.tags import Tag
    from polysemy.teaching.examples import Example
    from polysemy.text.document import Document
    from polysemy.vectors.words import WordVectors

__all__ = [
    "Candidate",
    "Change",
    "Document",
    "Example",
    "Inventory",
    "Link",
    "PolysemyError",
    "PolysemyWarning",
    "Sense",
    "SenseModel",
    "Tag",
    "Target",
    "Thesaurus",
    "WordVectors",
    "compare",
    "discover",
    "embed",
    "evaluate",
    "group",
    "induce",
    "link",
    "load",
    "mcnemar",
]

# Names are imported on first use: tagging a sentence must not wait for Numba.
_HOMES = {
    "Candidate": "analysis.candidates",
    "Change": "analysis.changes",
    "Document": "text.document",
    "Example": "teaching.examples",
    "Inventory": "senses.inventory",
    "Link": "analysis.links",
    "PolysemyError": "support.errors",
    "PolysemyWarning": "support.errors",
    "Sense": "senses.sense",
    "SenseModel": "api.model",
    "Tag": "tagging.tags",
    "Target": "lexicon.targets",
    "Thesaurus": "sensegram.thesaurus",
    "WordVectors": "vectors.words",
    "compare": "api.compare",
    "discover": "api.discover",
    "embed": "api.embed",
    "evaluate": "evaluation.evaluate",
    "mcnemar": "evaluation.significance",
    "group": "api.group",
    "induce": "api.induce",
    "link": "api.link",
    "load": "api.loading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'polysemy' has no attribute {name!r}")
    value = getattr(import_module(f"polysemy.{_HOMES[name]}"), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return __all__
