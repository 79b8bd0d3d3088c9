"""The thesis's pipeline: a thesaurus, its ego networks, and senses among the raw word vectors."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from polysemy.induction.clustering import Clustering
from polysemy.induction.drafts import with_ids, with_labels
from polysemy.induction.headwords import Selection, chosen_rows, eligible
from polysemy.induction.preparation import Build
from polysemy.induction.seeds import Seeding, seed_senses
from polysemy.induction.stages import settings_for
from polysemy.sensegram.ego import EgoClusters, cluster_thesaurus
from polysemy.sensegram.jobimtext import Features, by_features
from polysemy.sensegram.strategies import Similarity
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.senses.inventory import Inventory
from polysemy.senses.pooling import Pooling, pool
from polysemy.support.errors import PolysemyError
from polysemy.text.corpus import Corpus
from polysemy.vectors.space import Space
from polysemy.vectors.words import WordVectors


class ThesaurusSettings(Selection, Clustering, Features, total=False):
    graph: Literal["frequent", "cosine", "trigram", "bigram", "dependency"]
    """Where neighbours come from: the frequent words, all words, or JoBimText's features."""


class ThesisSettings(Seeding, Pooling, total=False):
    """All that the thesis's pipeline reads once it has clusters, or knows that it has none."""


@dataclass(frozen=True)
class ThesisPipeline:
    settings: ThesisSettings
    build: Build
    vectors: WordVectors

    def find_senses(self, clusters: Inventory | None = None) -> tuple[Inventory, Similarity]:
        """New senses, from draft `clusters` or else from each word's frequent neighbours."""
        if clusters is None:
            clusters = seed_senses(Space(self.vectors), self.settings, self.build, final=True)
        return self.adopt_senses(with_ids(clusters))

    def adopt_senses(self, given: Inventory) -> tuple[Inventory, Similarity]:
        """Senses that have their ids: clusters are pooled, and ready vectors stay as they are."""
        senses = replace(given, language=self.settings["language"])
        senses = pool(senses, Space(self.vectors), self.settings)
        return with_labels(senses, self.build.workers), Similarity()


def build_thesaurus(
    corpus: Corpus | None, vectors: WordVectors, settings: ThesaurusSettings, build: Build
) -> Thesaurus:
    """Each chosen word's neighbours, by cosine or by JoBimText's features."""
    graph = settings["graph"]
    size = max(settings["neighbours"], settings["edges"])
    if graph == "cosine":
        rows = chosen_rows(vectors, settings)
        chosen = WordVectors([vectors.words[row] for row in rows], vectors.matrix[rows])
        search = partial(Thesaurus.by_cosine, chosen, size, build.workers, build.device)
        return build.stages.result("thesaurus", Thesaurus, (chosen, size), search)
    if corpus is None:
        raise PolysemyError("JoBimText's features are counted in a corpus. Give one.")
    choose_words = partial(eligible, settings=settings)
    count = partial(by_features, corpus, graph, choose_words, size, settings, build.workers)
    inputs = corpus, graph, size, settings_for(settings, Selection, Features)
    return build.stages.result("thesaurus", Thesaurus, inputs, count)


def ego_clusters(thesaurus: Thesaurus, settings: Clustering, build: Build) -> Inventory:
    """Draft senses, which either pipeline can finish."""
    inputs = thesaurus, settings_for(settings, Clustering)
    cluster = partial(cluster_thesaurus, thesaurus, settings, build.workers)
    return build.stages.result("clusters", EgoClusters, inputs, cluster).drafts(thesaurus)
