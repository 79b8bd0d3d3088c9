"""The vectors by which a use is compared with the examples that a model was taught."""

from functools import cache
from hashlib import blake2b
from zlib import crc32

import numpy as np

from polysemy.encoder.encoder import load_encoder
from polysemy.encoder.sources import digest_of, other_files
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, Memo, unit
from polysemy.support.parallel import blocks
from polysemy.tagging import weighted
from polysemy.tagging.batch import Batch, Window
from polysemy.tagging.passages import Passages
from polysemy.tagging.predictor import Prediction, Predictor
from polysemy.text.language import stems_of
from polysemy.text.tokens import normalize
from polysemy.vectors.space import Space
from polysemy.vectors.words import UNKNOWN

Views = dict[str, Array]
"""Under each view's name, a unit vector for each use."""

SPACE_VIEWS = ("context", "adjacent")
"""The words around the use, and the two beside it, in the space of the word vectors."""
STATIC_VIEWS = (*SPACE_VIEWS, "stems")
"""With the words around as they are spelled, since jargon has no vectors."""
ENCODED_VIEWS = ("use", "topic")
# Saved lessons rely on these three, so they are part of the model format.
WINDOW = 20
STEM_SLOTS = 1_024
WHITENING = 0.25


def static_views(batch: Batch, predictor: Predictor | None) -> Views:
    """What can be said of each target without a transformer."""
    space = batch.inventory.derived(lesson_space)
    dimensions = space.vectors.matrix.shape[1]
    parts: dict[str, list[Array]] = {name: [] for name in SPACE_VIEWS}
    for targets in blocks(len(batch), weighted.BLOCK):
        window = batch.window(targets, WINDOW)
        features = weighted.features(space, window.pick(batch.rows), window.distances)
        parts["context"].append(features[:, :dimensions])
        parts["adjacent"].append(features[:, dimensions:])
    views = {name: unit(np.vstack(rows)) for name, rows in parts.items()}
    views["stems"] = stem_view(batch)
    if predictor is not None:
        prediction = Prediction(predictor, batch, WINDOW)
        # Among words that it does not know, it would find all uses alike.
        views["predicted"] = unit(prediction.uses()) * prediction.knows_context()[:, None]
    return views


def stem_view(batch: Batch) -> Array:
    """The stems around each target, hashed: (targets, `STEM_SLOTS`)."""
    slots, signs = _stem_slots(batch)
    windows = (batch.window(targets, WINDOW) for targets in blocks(len(batch), weighted.BLOCK))
    return unit(np.vstack([_hashed(window, slots, signs) for window in windows]))


def encoded_views(batch: Batch, encoder: str) -> Views:
    return dict(zip(ENCODED_VIEWS, Passages(batch).read(load_encoder(encoder)), strict=True))


def context_pulls(batch: Batch, targets: slice, contrasts: Array) -> tuple[Array, Array]:
    """Each word's part in the product of the view "context" with its target's contrast."""
    space = batch.inventory.derived(lesson_space)
    window = batch.window(targets, WINDOW)
    rows = window.pick(batch.rows)  # (targets, 2 * WINDOW)
    words = space[rows] * weighted.weights(space, rows, window.distances)[:, :, None]
    lengths = np.linalg.norm(words.sum(axis=1), axis=1, keepdims=True) + 1e-20
    return window.positions, (words @ contrasts[:, :, None])[:, :, 0] / lengths


def digests_of(batch: Batch) -> Array:
    """A number for each target, which is the same wherever its sentence comes again."""
    bounds = np.append(batch.sentence_starts, len(batch.tokens))
    sentences = bounds.searchsorted(batch.first, "right")
    lows = np.maximum(bounds[sentences - 1], batch.first - WINDOW)
    highs = np.maximum(np.minimum(bounds[sentences], batch.last + WINDOW), batch.last)
    digests = []
    for low, first, last, high in np.column_stack([lows, batch.first, batch.last, highs]).tolist():
        text = f"{first - low} {last - low} {' '.join(batch.tokens[low:high])}"
        digests.append(blake2b(text.encode(errors="replace"), digest_size=8).digest())
    return np.frombuffer(b"".join(digests), "<i8")


def lesson_space(inventory: Inventory) -> Space:
    """The working space, whitened if it is not, since raw vectors all resemble each other."""
    space = inventory.working_space
    return space if space.basis is not None else Space.whitened(space.vectors, WHITENING)


@cache
def maker_of(encoder: str) -> str:
    """Names the encoder's weights, in the same way on every machine."""
    loaded = load_encoder(encoder)
    return loaded.identity if loaded.is_trained else digest_of(other_files(encoder).network)


def _stem_slots(batch: Batch) -> tuple[Array, Array]:
    """For each token, the slot into which its stem is hashed, and its weight with a sign."""
    hashes_of = batch.inventory.derived(_stem_hashes)
    hashes = np.array([hashes_of[token] for token in batch.tokens])
    salience = batch.inventory.working_space.salience[batch.rows]
    weights = np.where(batch.rows == UNKNOWN, 1, salience) * (hashes > 0)
    return hashes % STEM_SLOTS, np.where(hashes // STEM_SLOTS % 2, weights, -weights)


def _stem_hashes(inventory: Inventory) -> Memo[str, int]:
    """0 for a token that has no letter."""
    language = inventory.language

    def stem_hash(token: str) -> int:
        if not any(map(str.isalpha, token)):
            return 0
        [stem] = stems_of([normalize(token).lower()], language)
        return crc32(stem.encode(errors="replace"))

    return Memo(stem_hash)


def _hashed(window: Window, slots: Array, signs: Array) -> Array:
    """Targets by `STEM_SLOTS`."""
    count = len(window.positions)
    cells = np.arange(count)[:, None] * STEM_SLOTS + window.pick(slots, 0)
    weights = window.pick(signs, 0) * window.distances**-0.25
    sums = np.bincount(cells.ravel(), weights.ravel(), count * STEM_SLOTS)
    return sums.reshape(count, STEM_SLOTS).astype(np.float32)
