"""The default pipeline: senses in a whitened space, refined on the corpus if there is one."""

from dataclasses import dataclass, replace

from polysemy.induction.corpus_senses import (
    RefinedSenses,
    Refinement,
    as_new_senses,
    onto_given_senses,
    refine,
)
from polysemy.induction.drafts import with_ids, with_labels
from polysemy.induction.preparation import Build
from polysemy.induction.seeds import Seeding, seed_senses
from polysemy.induction.stages import settings_for
from polysemy.senses.inventory import Inventory
from polysemy.senses.pooling import Pooling, pool
from polysemy.tagging.weighted import WeightedContext
from polysemy.text.corpus import Corpus
from polysemy.vectors.space import Space
from polysemy.vectors.words import WordVectors

WHITENING_WITH_CORPUS = 0.5
WHITENING_WITHOUT_CORPUS = 0.25


class DefaultSettings(Seeding, Pooling, Refinement, total=False):
    """All that the default pipeline reads."""


@dataclass(frozen=True)
class DefaultPipeline:
    settings: DefaultSettings
    build: Build
    vectors: WordVectors
    corpus: Corpus | None

    def find_senses(self, clusters: Inventory | None = None) -> tuple[Inventory, WeightedContext]:
        """New senses, from draft `clusters` or else from each word's frequent neighbours."""
        space = self._space()
        if clusters is None:
            clusters = seed_senses(space, self.settings, self.build, final=self.corpus is None)
        drafts = self._pooled(clusters, space)
        method = WeightedContext()
        if self.corpus is not None:
            refined = self._refined(drafts, self.corpus, fixed=False)
            drafts = as_new_senses(refined, drafts)
            method = WeightedContext(projection=refined.projection)
        return with_labels(with_ids(drafts), self.build.workers), method

    def adopt_senses(self, given: Inventory) -> tuple[Inventory, WeightedContext]:
        """A user's own senses. None is added, dropped, merged or renamed."""
        senses = self._pooled(given, self._space())
        if self.corpus is None:
            return senses, WeightedContext()
        refined = self._refined(senses, self.corpus, fixed=True)
        return onto_given_senses(refined, senses), WeightedContext(projection=refined.projection)

    def _space(self) -> Space:
        power = WHITENING_WITHOUT_CORPUS if self.corpus is None else WHITENING_WITH_CORPUS
        return Space.whitened(self.vectors, power)

    def _pooled(self, senses: Inventory, space: Space) -> Inventory:
        return pool(replace(senses, language=self.settings["language"]), space, self.settings)

    def _refined(self, senses: Inventory, corpus: Corpus, fixed: bool) -> RefinedSenses:
        inputs = senses, corpus, fixed, settings_for(self.settings, Refinement)
        return self.build.stages.result(
            "refinement",
            RefinedSenses,
            inputs,
            lambda: refine(senses, corpus, self.settings, fixed, self.build.workers),
        )
