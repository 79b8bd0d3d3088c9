"""The stages of induction, each a plain function from earlier results to the next."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

import numpy as np

from polysemy.api.loading import require_frequencies
from polysemy.api.model import SenseModel
from polysemy.induction.clustering import Clustering
from polysemy.induction.corpus_senses import Refinement, refine
from polysemy.induction.headwords import Selection, eligible, inflections_among, subset
from polysemy.induction.recipe import Recipe
from polysemy.induction.refinement import GRANULARITIES
from polysemy.induction.seeds import seed_senses
from polysemy.induction.stages import Stages
from polysemy.sensegram.ego import cluster_thesaurus
from polysemy.sensegram.jobimtext import Features, by_features
from polysemy.sensegram.strategies import Similarity
from polysemy.sensegram.thesaurus import Thesaurus
from polysemy.senses.inventory import Inventory
from polysemy.senses.pooling import pool
from polysemy.support.arrays import Array, Strings
from polysemy.support.errors import PolysemyError
from polysemy.support.parallel import Workers, blocks, run
from polysemy.support.progress import track
from polysemy.tagging.weighted import WeightedContext
from polysemy.text.corpus import Corpus, Texts, documents_in, stamps_of
from polysemy.text.phrases import Phrasing, join_phrases
from polysemy.vectors.neighbours import FrequentWords
from polysemy.vectors.space import Space
from polysemy.vectors.training import Training, train
from polysemy.vectors.words import WordVectors


@dataclass(frozen=True)
class Pipeline:
    recipe: Recipe
    stage: Stages
    workers: Workers = None
    device: str | None = None

    def corpus(self, texts: Texts, encoding: str, field: str) -> Corpus:
        recipe, folder = self.recipe, self.stage.scratch

        def read() -> Corpus:
            documents = documents_in(texts, encoding, field)
            corpus = Corpus.spool(documents, folder, recipe["ignore"], self.workers)
            return join_phrases(corpus, recipe, self.workers) if recipe["phrases"] else corpus

        phrasing = recipe["phrases"] and self._settings(Phrasing)
        stamps = stamps_of(texts)
        inputs = (stamps, folder, encoding, field, recipe["ignore"], phrasing) if stamps else None
        return self.stage("corpus", inputs, read)

    def vectors(self, corpus: Corpus, given: WordVectors | None) -> WordVectors:
        if given is None:
            inputs = corpus.forms, corpus.ids, self._settings(Training)
            return self.stage("vectors", inputs, lambda: train(corpus, self.recipe, self.workers))
        if given.counts is not None:
            return given
        counts: Counter[str] = Counter()
        for form, count in zip(corpus.forms, corpus.counts.tolist(), strict=True):
            counts[given.words[row] if (row := given.find(form)) >= 0 else ""] += count
        return given.with_counts(counts)

    def thesaurus(self, corpus: Corpus | None, vectors: WordVectors) -> Thesaurus | None:
        """None if neighbours are to come from the frequent words, which needs no thesaurus."""
        recipe, kind = self.recipe, self.recipe["graph"]
        size = max(recipe["neighbours"], recipe["edges"])
        if kind == "cosine":
            words = subset(vectors, self._chosen(vectors))
            by_cosine = partial(Thesaurus.by_cosine, words, size, self.workers, self.device)
            return self.stage("thesaurus", (words, size), by_cosine)
        if kind == "frequent" or corpus is None:
            return None
        inputs = corpus, kind, size, self._settings(Selection, Features)
        chosen = partial(eligible, settings=recipe)
        return self.stage(
            "thesaurus",
            inputs,
            partial(by_features, corpus, kind, chosen, size, recipe, self.workers),
        )

    def model(
        self, corpus: Corpus | None, vectors: WordVectors, source: Inventory | Thesaurus | None
    ) -> SenseModel:
        recipe, given = self.recipe, source if isinstance(source, Inventory) else None
        # Ready sense vectors lie among the raw word vectors, where the thesis's method reads them.
        whiten = recipe["whiten"] and (given is None or given.meanings.bags is not None)
        if whiten or source is None:
            require_frequencies(vectors)
        space = Space.whitened(vectors, 0.5 if corpus else 0.25) if whiten else Space(vectors)
        senses = (
            source
            if isinstance(source, Inventory)
            else self._clusters(space, source, not (whiten and corpus))
        )
        senses = pool(replace(senses, language=recipe["language"]), space, recipe)
        model = SenseModel(senses, WeightedContext() if whiten else Similarity())
        if whiten and corpus:
            inputs = senses, corpus, given is None, self._settings(Refinement)
            refined = partial(refine, senses, corpus, recipe, given is not None, self.workers)
            model = SenseModel(*self.stage("refinement", inputs, refined))
        return replace(model, inventory=self._labelled(model.inventory))

    def _clusters(self, space: Space, thesaurus: Thesaurus | None, final: bool) -> Inventory:
        recipe, language = self.recipe, self.recipe["language"]
        if thesaurus is not None:
            clustered = partial(cluster_thesaurus, thesaurus, recipe, self.workers)
            return self.stage("clusters", (thesaurus, self._settings(Clustering)), clustered)
        words = [space.vectors.words[row] for row in np.flatnonzero(self._chosen(space.vectors))]

        granularity = GRANULARITIES[recipe["granularity"]] if final else None

        def seeded() -> Inventory:
            lemmas = inflections_among(words, space, language)
            headwords = [word for word in words if word not in lemmas]
            senses = seed_senses(
                headwords, FrequentWords(space, language), recipe, granularity, self.workers
            )
            return senses.with_inflections((form, lemma, "") for form, lemma in lemmas.items())

        return self.stage(
            "clusters", (space, words, language, granularity, self._settings(Clustering)), seeded
        )

    def _chosen(self, vectors: WordVectors) -> Array:
        chosen = eligible(vectors.words, vectors.counts, self.recipe)
        if not chosen.any():
            count = self.recipe["sense_count"]
            raise PolysemyError(
                f"No word occurs {count} times. Give more text, or lower --sense-count."
            )
        return chosen

    def _labelled(self, inventory: Inventory) -> Inventory:
        """Labels are shown with every tag, so those that take a search are stored."""
        if inventory.meanings.bags is not None:
            return inventory
        frequent, vectors = inventory.frequent, inventory.meaning_vectors
        word_of = dict(zip(inventory.meaning_of.tolist(), inventory.words, strict=True))
        words = [word_of.get(row, "") for row in range(len(vectors))]
        spans = blocks(len(vectors), 512)
        found = run(
            lambda block: frequent.labels(vectors[block], words[block]), spans, self.workers
        )
        labels = Strings.of(chain.from_iterable(track(found, "Labelling senses", len(spans))))
        return replace(inventory, meanings=replace(inventory.meanings, labels=labels))

    def _settings(self, *stages: type) -> str:
        names = {name for stage in stages for name in stage.__annotations__}
        return repr([setting for setting in self.recipe.items() if setting[0] in names])
