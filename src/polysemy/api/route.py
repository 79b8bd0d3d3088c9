"""Whether `induce` finds senses among word vectors, or among the vectors of uses."""

from collections.abc import Mapping
from typing import NamedTuple, Self, cast

from polysemy.api.model import SenseModel
from polysemy.api.recipe import Recipe
from polysemy.encoder.encoder import encoder_for, load_encoder
from polysemy.induction.corpus_vectors import coverage
from polysemy.induction.preparation import Build
from polysemy.induction.stages import settings_for
from polysemy.induction.use_pipeline import Base, UsePipeline, UseSettings
from polysemy.storage.fitted import STARTER
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.progress import logger
from polysemy.tagging.placed import PlacedContext
from polysemy.text.corpus import Corpus

LARGE_CORPUS = 20_000_000
"""From so many tokens on, a corpus can teach word2vec its own language."""
MIN_COVERAGE = 0.7
"""A corpus is not ordinary English if the starter knows a smaller share of its words."""


class Route(NamedTuple):
    encoder: str | None
    may_use_starter: bool

    @classmethod
    def of(
        cls, method: str, from_scratch: bool, language: str, asked: Mapping[str, object]
    ) -> Self:
        """`asked` has the ready stages, the settings and any preset that the caller gave."""
        is_contextual = choose("method", method, {"default": False, "contextual": True})
        # Whoever asks for something that only word2vec's pipelines have wants one of them.
        others = {name for name, value in asked.items() if value is not None}
        others -= UseSettings.__annotations__.keys()
        encoder = None
        if is_contextual:
            if others:
                raise PolysemyError(
                    "The contextual method needs only a corpus, and trains no word2vec. "
                    f"Leave out {', '.join(sorted(others))}."
                )
            encoder = encoder_for(language)
            load_encoder(encoder)  # what is missing is reported before the corpus is read
        return cls(encoder, language == "en" and not (from_scratch or others))

    def pipeline(self, corpus: Corpus, recipe: Recipe, build: Build) -> UsePipeline | None:
        """None if the senses are to be found among word vectors."""
        base = None
        if self.may_use_starter and (self.encoder or corpus.counts.sum() < LARGE_CORPUS):
            starter = SenseModel.open(STARTER)
            assert isinstance(starter.method, PlacedContext)
            if coverage(corpus, starter.vectors) >= MIN_COVERAGE:
                logger.info("Building on the starter.")
                base = Base(starter.inventory, starter.method)
        if not (base or self.encoder):
            return None
        settings = cast(UseSettings, settings_for(recipe, UseSettings))
        return UsePipeline(settings, build, corpus, base, self.encoder)


def facts_of(pipeline: UsePipeline) -> dict[str, object]:
    """What `info` says about how the model was built."""
    return {
        "built on": "starter" if pipeline.base else None,
        "encoder": pipeline.encoder,
        "settings": dict(pipeline.settings),
    }
