"""The methods by name: those that a caller can ask for, and those that a model can hold."""

from dataclasses import fields, replace
from typing import Any, Literal, TypedDict

from polysemy.encoder.encoder import encoder_for
from polysemy.sensegram.strategies import Probability, Similarity
from polysemy.storage.record import Record
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.settings import check
from polysemy.tagging.batch import FittedMethod, Method
from polysemy.tagging.contextual import Contextual
from polysemy.tagging.encoder_only import EncoderOnly
from polysemy.tagging.first_sense import FirstSense
from polysemy.tagging.glosses import GlossContext
from polysemy.tagging.learned import LearnedContext
from polysemy.tagging.placed import PlacedContext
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
"""Methods that learn nothing, so that a caller can ask for them with any model."""

FITTED_METHODS: dict[str, type[FittedMethod]] = {
    "weighted-context": WeightedContext,
    "placed-context": PlacedContext,
    "gloss-context": GlossContext,
    "learned-context": LearnedContext,
    "encoder-only": EncoderOnly,
}
"""Methods that are fitted when a model is built. The names are part of the model format."""


class MethodOptions(TypedDict, total=False):
    method: str
    """default, contextual, first-sense, similarity, probability, lesk, extended-lesk or veclesk."""
    window: int
    """Tokens on each side that count as context."""
    encoder: str
    """contextual: english or multilingual, by default as the language asks; or an ONNX model."""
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


def configure(default: Method, options: MethodOptions, language: str = "en") -> Method:
    """The method that the options ask for, where `default` is the model's own."""
    given: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    if not given:
        return default
    check(given, MethodOptions, may_be_zero=("keep", "seed"))
    name = given.pop("method", "default")
    is_contextual = isinstance(default, Contextual)
    contextual = default if is_contextual else Contextual(default, encoder_for(language))
    makers = {"default": lambda: default, "contextual": lambda: contextual} | METHODS
    method: Any = choose("method", name, makers)()
    foreign = given.keys() - set(_options_of(method))
    if foreign:
        raise PolysemyError(f"The {name} method has no option {min(foreign)!r}.")
    configured: Method = replace(method, **given)
    return configured


def method_to_record(method: Method) -> Record:
    """A fitted method's own record, or else the method's options; and its name."""
    names = {method_type: name for name, method_type in (METHODS | FITTED_METHODS).items()}
    if type(method) not in names:
        raise PolysemyError(f"A model cannot be saved with the method {type(method).__name__}.")
    if isinstance(method, FittedMethod):
        record = method.to_record()
    else:
        record = Record({option: getattr(method, option) for option in _options_of(method)})
    return Record({"name": names[type(method)]} | record.settings, record.arrays)


def method_from_record(record: Record) -> Method:
    name = record.settings["name"]
    if name in FITTED_METHODS:
        return FITTED_METHODS[name].from_record(record)
    if name not in METHODS:
        raise PolysemyError(f"This release lacks the model's method {name!r}. Upgrade polysemy.")
    stored_options = record.settings.keys() & _options_of(METHODS[name])
    method: Method = METHODS[name](**{option: record.settings[option] for option in stored_options})
    return method


def _options_of(method: Any) -> list[str]:
    """The names under which callers set the method's options, which are those of its fields."""
    return [field.name for field in fields(method)]
