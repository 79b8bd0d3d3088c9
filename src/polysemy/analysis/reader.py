"""Reading a sample of a word's uses: vectors for them, and what a model makes of them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from polysemy.analysis.samples import Sample
from polysemy.analysis.use_vectors import view_of
from polysemy.lexicon.lexicon import Senses
from polysemy.lexicon.targets import Place, candidates
from polysemy.support.arrays import Array, top, unit
from polysemy.tagging.batch import Batch
from polysemy.tagging.contextual import Contextual
from polysemy.tagging.edited import STAND_IN
from polysemy.tagging.encoder_only import EncoderOnly
from polysemy.tagging.predictor import Prediction, shipped_predictor
from polysemy.tagging.recall import Recall
from polysemy.tagging.tags import Tag
from polysemy.tagging.verdicts import Verdicts
from polysemy.teaching.curated import Curated

FULL_LINE = 12
SHORT_LINE_COST = 0.01
"""In cosine, for each token that a line is short of `FULL_LINE`: a scrap shows a reader little."""


@dataclass(frozen=True, eq=False)
class Reader:
    """A model and a method, for text in one language."""

    model: Curated
    recall: Recall | None
    language: str
    is_english: bool
    """Whether our English networks know the text's words."""
    encoder: str | None = None
    """None for the default method."""

    @property
    def has_vectors(self) -> bool:
        return has_vectors(self.model, self.language)

    @property
    def setting(self) -> str:
        """The name under which fitted numbers are kept for this way of reading."""
        method = "contextual" if self.encoder else "default"
        return method if self.is_english else f"{method}, other language"

    def senses_in(self, sample: Sample) -> list[Senses]:
        """The senses that the model has for each use, as it is written."""
        lexicon = self.model.inventory.lexicon
        return [
            candidates(document, lexicon, first, first + sample.length)
            for document, first in zip(sample.documents, sample.firsts, strict=True)
        ]


def has_vectors(model: Curated, language: str) -> bool:
    """Whether the model has word vectors for the language, without which the encoder must read."""
    return model.inventory.language == language and not isinstance(model.method, EncoderOnly)


class Reading:
    """One sample. Each thing about it is worked out when it is first needed.

    Attributes:
        is_tagged: Whether tags were asked for, and the model has senses for every use.
    """

    def __init__(self, reader: Reader, sample: Sample, with_tags: bool = False) -> None:
        self.reader = reader
        self.sample = sample
        senses: list[Senses] = [()]
        if with_tags:
            of_word = reader.model.inventory.lexicon.of_lemma(sample.word)
            senses = [own or of_word for own in reader.senses_in(sample)]
        self.is_tagged = all(senses)
        if not self.is_tagged:
            senses = [STAND_IN] * len(sample.firsts)
        places = [
            [Place(first, first + sample.length, own)]
            for first, own in zip(sample.firsts, senses, strict=True)
        ]
        self.batch = Batch(reader.model.inventory, sample.documents, places)
        self._views: dict[str, Array] = {}

    def __len__(self) -> int:
        return len(self.batch)

    def view(self, name: str) -> Array:
        """Unit vectors: (uses, dimensions)."""
        if name not in self._views:
            reader = self.reader
            encoded = self.verdicts.encoded if name == "encoded" and self.is_tagged else None
            if encoded:  # tagging has had the encoder read them already
                self._views[name] = encoded[0]
            elif name == "predicted":
                self._views[name] = unit(self.prediction)
            else:
                self._views[name] = view_of(name, self.batch, reader.model.method, reader.encoder)
        return self._views[name]

    @cached_property
    def prediction(self) -> Array:
        """The predictor's vectors, which are short where the context leaves the sense open."""
        return Prediction(shipped_predictor(), self.batch, len(self.batch.tokens)).uses()

    @cached_property
    def verdicts(self) -> Verdicts:
        assert self.is_tagged
        reader = self.reader
        method = reader.model.method
        if reader.encoder and not isinstance(method, Contextual):
            method = Contextual(method, reader.encoder)
        verdicts = Verdicts(self.batch, method, False, reader.model.edits.origins, reader.recall)
        verdicts.allow_none([True] * len(self))
        return verdicts

    @cached_property
    def tags(self) -> list[Tag]:
        return list(self.verdicts.tags(min_confidence=0))

    def typical(self, uses: Array, fitness: Array, count: int) -> list[int]:
        """Those of the uses that are best to show, given a cosine for each."""
        lengths = (self.batch.high - self.batch.low)[uses]
        costs = SHORT_LINE_COST * np.maximum(FULL_LINE - lengths, 0)
        best: list[int] = uses[top(fitness - costs, count)].tolist()
        return best
