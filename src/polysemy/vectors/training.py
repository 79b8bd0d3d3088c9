"""Training word2vec on a corpus."""

from pathlib import Path
from typing import TypedDict

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError
from polysemy.support.files import writing
from polysemy.support.parallel import Workers, core_count
from polysemy.support.progress import stage
from polysemy.text.corpus import BREAK, Corpus
from polysemy.vectors.words import WordVectors

MIN_VOCABULARY = 20


class Training(TypedDict, total=False):
    lowercase: bool
    """Give "Apple" and "apple" one vector."""
    min_count: int
    """Train vectors for words seen this often."""
    skip_gram: bool
    """Train skip-gram instead of CBOW."""
    dimensions: int
    """The length of a word vector."""
    training_window: int
    """Words on each side that word2vec predicts from."""
    negatives: int
    """Negative samples for each word."""
    epochs: int
    """Passes over the corpus."""
    sample: float
    """Words more frequent than this are thinned out."""
    learning_rate: float
    """word2vec's starting rate."""
    seed: int
    """Seeds every random choice."""


def train(corpus: Corpus, settings: Training, workers: Workers = None) -> WordVectors:
    """Word and context vectors for the corpus's words, commonest first."""
    from gensim.models import Word2Vec
    from gensim.models.callbacks import CallbackAny2Vec

    words, counts, word_of_form = corpus.vocabulary(settings["lowercase"], settings["min_count"])
    if len(words) < MIN_VOCABULARY:
        raise PolysemyError(
            f"The corpus is too small to train on: only {len(words)} words occur "
            f"{settings['min_count']} times. Give more text, or ready vectors (--vectors)."
        )
    model = Word2Vec(
        vector_size=settings["dimensions"],
        sg=int(settings["skip_gram"]),
        window=settings["training_window"],
        negative=settings["negatives"],
        sample=settings["sample"],
        alpha=settings["learning_rate"],
        seed=settings["seed"],
        min_count=1,
        sorted_vocab=0,
        workers=core_count(workers),
    )
    model.build_vocab_from_freq(dict(zip(words, counts.tolist(), strict=True)))
    text = _write_text(corpus, words, word_of_form)
    with stage("Training word2vec", settings["epochs"]) as advance:
        callback = CallbackAny2Vec()
        callback.on_epoch_end = lambda _: advance()
        model.train(
            corpus_file=str(text),
            total_words=int(counts.sum()),
            epochs=settings["epochs"],
            callbacks=[callback],
        )
    text.unlink()
    rows = [model.wv.key_to_index[word] for word in words]
    return WordVectors(words, model.wv.vectors[rows], counts, model.syn1neg[rows])


def _write_text(corpus: Corpus, words: list[str], word_of_form: Array) -> Path:
    """Write the corpus as gensim reads it fastest: a file of words between spaces."""
    # A form that is too rare to have a word gets the last, empty spelling.
    spelling = np.array([f"{word} " for word in words] + [""], object)[word_of_form]
    spelling[BREAK] = "\n"
    path = corpus.folder / "training.txt"
    with writing(path), path.open("w", encoding="utf-8", newline="") as file:
        for _, ids in corpus.blocks():
            file.write("".join(spelling[ids].tolist()))
    return path
