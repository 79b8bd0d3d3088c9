"""The stages that come before either pipeline: reading the corpus, and its word vectors."""

from collections import Counter
from typing import NamedTuple

from polysemy.induction.stages import Stages, settings_for
from polysemy.support.parallel import Workers
from polysemy.text.corpus import Corpus, Texts, documents_in, stamps_of
from polysemy.text.phrases import Phrasing, join_phrases
from polysemy.vectors.training import Training, train
from polysemy.vectors.words import WordVectors


class Build(NamedTuple):
    """Where a build runs. Nothing here changes its result."""

    stages: Stages
    workers: Workers = None
    device: str | None = None


class Preparation(Training, Phrasing, total=False):
    ignore: str | None
    """Leave out corpus tokens that match this regular expression."""


def read_corpus(
    texts: Texts, encoding: str, field: str, settings: Preparation, build: Build
) -> Corpus:
    """The texts as tokens on disk, with phrases joined if the settings ask for them."""
    folder = build.stages.scratch

    def read() -> Corpus:
        documents = documents_in(texts, encoding, field)
        corpus = Corpus.spool(documents, folder, settings["ignore"], build.workers)
        if settings["phrases"]:
            return join_phrases(corpus, settings, build.workers)
        return corpus

    stamps = stamps_of(texts)
    phrasing = settings_for(settings, Phrasing) if settings["phrases"] else None
    inputs = (stamps, folder, encoding, field, settings["ignore"], phrasing) if stamps else None
    return build.stages.result("corpus", Corpus, inputs, read)


def train_vectors(corpus: Corpus, settings: Preparation, build: Build) -> WordVectors:
    inputs = corpus.forms, corpus.ids, settings_for(settings, Training)
    return build.stages.result(
        "vectors", WordVectors, inputs, lambda: train(corpus, settings, build.workers)
    )


def with_corpus_counts(vectors: WordVectors, corpus: Corpus) -> WordVectors:
    """Ready vectors with their words counted in the corpus, unless they came with counts."""
    if vectors.counts is not None:
        return vectors
    counts: Counter[str] = Counter()
    for form, count in zip(corpus.forms, corpus.counts.tolist(), strict=True):
        row = vectors.find(form)
        if row >= 0:
            counts[vectors.words[row]] += count
    return vectors.with_counts(counts)
