"""The methods by name, and their options."""

from dataclasses import fields, replace
from typing import Any, Literal, TypedDict

from polysemy.sensegram.strategies import Probability, Similarity
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.settings import check
from polysemy.tagging.batch import Method
from polysemy.tagging.contextual import Contextual
from polysemy.tagging.first_sense import FirstSense
from polysemy.tagging.glosses import GlossContext, GlossTables
from polysemy.tagging.weighted import WeightedContext
from polysemy.veclesk.lesk import ExtendedLesk, Lesk, VecLesk

METHODS: dict[str, Any] = {
    "first-sense": FirstSense,
    "similarity": Similarity,
    "probability": Probability,
    "lesk": Lesk,
    "extended-lesk": ExtendedLesk,
    "veclesk": VecLesk,
}
STORED = WeightedContext, Similarity, GlossContext, GlossTables
"""The methods that a saved model may have as its default."""


class MethodOptions(TypedDict, total=False):
    method: str
    """default, contextual, first-sense, similarity, probability, lesk, extended-lesk or veclesk."""
    window: int
    """Tokens on each side that count as context."""
    encoder: str
    """contextual: the transformer, as a Hugging Face name or a folder."""
    keep: int
    """similarity and probability: keep the p most telling context words, or 0 for all."""
    search: Literal["annealing", "cuckoo"]
    """The Lesk methods: how the best senses for a whole document are sought."""
    flights: int
    """The length of a cuckoo search."""
    seed: int
    """The Lesk methods: seeds cuckoo search, and the breaking of ties."""
    lemma_threshold: float
    """veclesk: δ1, the least cosine of a related sense with the word."""
    sense_threshold: float
    """veclesk: δ2, the least cosine of a related sense with the sense."""


def configure(default: Method, options: MethodOptions) -> Method:
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if not given:
        return default
    check(given, MethodOptions, may_be_zero=("keep", "seed"))
    name = given.pop("method", "default")
    method: Any = choose(
        "method",
        name,
        {"default": lambda: default, "contextual": lambda: Contextual(default)} | METHODS,
    )()
    if foreign := given.keys() - {field.name for field in fields(method)}:
        raise PolysemyError(f"The {name} method has no option {min(foreign)!r}.")
    configured: Method = replace(method, **given)
    return configured
