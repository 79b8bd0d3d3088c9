"""Label the most useful sentences with an encoder that ships, for the predictor to learn from."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch

from polysemy.encoder.encoder import Encoder, Passage
from polysemy.support.arrays import Array, ranges
from polysemy.support.progress import track
from training.encoder.dataset import LABELLED, Dataset, Source
from training.encoder.labels import LABELLED_TOKENS, LABELS, SYNSETS, as_steps

ROUND = 4_000
"""Sentences that are chosen, and kept in a file, together."""
COMMON_WORD = 5_000
"""A word with more uses than this matters no more."""
FIRST_USES = 30
"""Added to the labels that a word has, so that the rarest words do not take the first rounds."""


def label(data: Path, folder: Path, encoder: Encoder, rounds: int) -> None:
    """Write the labels into the teacher's folder. Rounds that it already holds are kept."""
    dataset = Dataset.read(data)
    tokens, labels = _gold_labels(dataset, np.load(folder / SYNSETS))
    token_parts = [tokens]
    label_parts = [labels]
    kept = folder / f"labels of {encoder.identity}"
    kept.mkdir(exist_ok=True)
    for number, sentences in enumerate(track(most_needed(dataset, rounds), "Labelling", rounds)):
        path = kept / f"{number}.npy"
        if not path.exists():
            passages = [_passage(dataset, sentence) for sentence in sentences]
            np.save(kept / "partial.npy", _steps(encoder.encode(passages).uses))
            (kept / "partial.npy").replace(path)
        token_parts.append(_tokens_of(dataset, sentences))
        label_parts.append(np.load(path))

    tokens = np.concatenate(token_parts)
    is_labelled = np.zeros(len(dataset.tokens), bool)
    is_labelled[tokens] = True
    np.save(folder / LABELLED_TOKENS, is_labelled)
    np.save(folder / LABELS, np.vstack(label_parts)[tokens.argsort()])
    print(f"{len(tokens):,} tokens have a label")


def most_needed(dataset: Dataset, rounds: int) -> Iterator[Array]:
    """Rounds of unlabelled sentences, each rich in ambiguous words that have few labels so far."""
    sentences = dataset.sentences_of(Source.CORPUS)
    lengths = np.diff(dataset.sentence_bounds)[sentences]
    spellings = dataset.tokens[dataset.tokens_from(Source.CORPUS)]
    starts = lengths.cumsum() - lengths
    counts = np.bincount(spellings, minlength=len(dataset.words))
    sense_counts = np.diff(dataset.spelling_bounds).clip(1)
    is_lower = np.array([word.islower() for word in dataset.words])
    importance = is_lower * np.sqrt(counts.clip(max=COMMON_WORD)) * np.log(sense_counts)

    labelled = np.full(len(dataset.words), FIRST_USES)  # (spellings,)
    # Some luck, or only the sentences that are densest in such words would ever be read.
    luck = np.random.default_rng(0).uniform(0.5, 1, len(sentences))
    for _ in range(min(rounds, -(-len(sentences) // ROUND))):
        needs = (importance / labelled).astype(np.float32)
        gains = (np.add.reduceat(needs[spellings], starts) + 1e-9) * luck / (lengths + 4)
        chosen = np.argsort(-gains)[:ROUND]
        chosen = chosen[luck[chosen] > 0]
        luck[chosen] = 0
        read = dataset.tokens[_tokens_of(dataset, sentences[chosen])]
        labelled += np.bincount(read, minlength=len(labelled))
        yield sentences[chosen]


def _gold_labels(dataset: Dataset, synsets: Array) -> tuple[Array, Array]:
    """The tokens whose sense is known, and as their labels the vectors of those senses."""
    targets = np.concatenate([dataset.targets_of(source) for source in LABELLED])
    return dataset.targets[targets], _steps(synsets)[dataset.gold_synsets(targets)]


def _steps(vectors: Array) -> Array:
    return as_steps(torch.from_numpy(vectors)).numpy()


def _tokens_of(dataset: Dataset, sentences: Array) -> Array:
    return ranges(dataset.sentence_bounds[sentences], dataset.sentence_bounds[sentences + 1])


def _passage(dataset: Dataset, sentence: int) -> Passage:
    first, last = dataset.sentence_bounds[sentence : sentence + 2]
    spellings = [dataset.words[spelling] for spelling in dataset.tokens[first:last]]
    return Passage(spellings, [(at, at + 1) for at in range(len(spellings))])
