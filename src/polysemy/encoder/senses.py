"""A transformer's vectors for the meanings of an inventory."""

import hashlib
from itertools import islice

import numpy as np

from polysemy.encoder.encoder import load_encoder
from polysemy.encoder.store import Store
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import Array, Memo, bounds_of, owners, unit
from polysemy.support.bags import row_of, sparse
from polysemy.support.files import cache_folder
from polysemy.text.tokens import tokenize

RECIPE = 1
"""Raised whenever the same meaning would get different vectors."""
RELATED_WORDS = 12
MAX_EXAMPLES = 4
MAX_NEIGHBOURS = 16


class EncodedSenses:
    """Two vectors for each meaning: of what is said about it, and of its word where it is used."""

    def __init__(self, inventory: Inventory, encoder: str) -> None:
        self.encoder, self._inventory = load_encoder(encoder), inventory
        self._senses = np.argsort(inventory.meaning_of, kind="stable")
        self._bounds = bounds_of(
            np.bincount(inventory.meaning_of, minlength=len(inventory.meaning_vectors))
        )
        folder, width = (
            cache_folder() / "encoded" / self._fingerprint(),
            2 * self.encoder.dimensions,
        )
        self._centres = Store(folder / "centres.db", width, self._centre)[np.zeros(1, int)].reshape(
            2, -1
        )
        self._own = Store(folder / "own.db", width, self._encode)
        self._blended = Store(folder / "blended.db", width, self._blend)

    def __getitem__(self, meanings: Array) -> Array:
        return self._blended[meanings].reshape(len(meanings), 2, -1)

    def centred(self, sentences: list[list[str]], spans: Array) -> tuple[Array, Array]:
        """`Encoder.encode`, without the direction that all texts share."""
        whole, parts = self.encoder.encode(sentences, spans)
        return unit(whole - self._centres[0]), unit(parts - self._centres[1])

    def _centre(self, _: Array) -> Array:
        words = self._inventory.working_space.vectors.words[:1_024]
        sentences = [words[start::64] for start in range(min(64, len(words)))]
        spans = np.arange(len(words))[:, None] + [0, 1]
        return np.concatenate([side.mean(0) for side in self.encoder.encode(sentences, spans)])[
            None
        ]

    def _encode(self, meanings: Array) -> Array:
        texts = list(map(self._texts, meanings.tolist()))
        sentences = [tokens for own in texts for tokens, _ in own]
        starts, bounds = bounds_of(list(map(len, sentences))), bounds_of(list(map(len, texts)))
        spans = np.array([span for own in texts for _, span in own]) + starts[:-1, None]
        whole, words = self.centred(sentences, spans)
        words *= spans[:, 1:] > spans[:, :1]
        is_example = np.arange(len(sentences)) != bounds[owners(bounds)]
        examples = sparse(is_example.astype("f"), np.arange(len(sentences)), bounds, len(sentences))
        said = unit(whole[bounds[:-1]] + 0.5 * unit(examples @ whole))
        used = unit(words[bounds[:-1]] + unit(examples @ words))
        return np.hstack([said, used])

    def _blend(self, meanings: Array) -> Array:
        """Each meaning's vectors plus the mean of its neighbours'."""
        if (links := self._inventory.meanings.links) is None:
            return self._own[meanings]
        linked = [row_of(links, meaning)[0] for meaning in meanings]
        linked = [near[:: len(near) // MAX_NEIGHBOURS + 1] for near in linked]
        sizes = np.array(list(map(len, linked)))
        needed, places = np.unique(np.concatenate([meanings, *linked]), return_inverse=True)
        vectors, (own, near) = self._own[needed], np.split(places, [len(meanings)])
        mean = sparse((1 / sizes.repeat(sizes)).astype("f"), near, bounds_of(sizes), len(needed))
        blended = (vectors[own] + mean @ vectors).reshape(len(meanings), 2, -1)
        return unit(blended).reshape(len(meanings), -1)

    def _texts(self, meaning: int) -> list[tuple[list[str], tuple[int, int]]]:
        """A description and the examples, as tokens, each with the place of the word itself."""
        inventory = self._inventory
        senses = [
            inventory.views[s]
            for s in self._senses[self._bounds[meaning] : self._bounds[meaning + 1]].tolist()
        ]
        if not senses:
            return [([], (0, 0))]
        names = tokenize(" , ".join(sense.word.replace("_", " ") for sense in senses))
        description = senses[0].gloss or " , ".join(islice(senses[0].related, RELATED_WORDS))
        texts = [([*names, ":", *tokenize(description)], (0, len(names)))]
        heads = {
            word.lower() for sense in senses for word in tokenize(sense.word.replace("_", " "))[:1]
        }
        for tokens in map(tokenize, senses[0].examples[:MAX_EXAMPLES]):
            places = (
                at
                for at, t in enumerate(tokens)
                if not heads.isdisjoint(inventory.lexicon.forms[t])
            )
            texts.append((tokens, next(((at, at + 1) for at in places), (0, 0))))
        return texts

    def _fingerprint(self) -> str:
        inventory, meanings = self._inventory, self._inventory.meanings
        digest = hashlib.sha256(f"{RECIPE} {self.encoder.identity}".encode(errors="replace"))
        texts = inventory.words, meanings.glosses, meanings.examples
        arrays = [inventory.meaning_of, *(column.utf8 for column in texts if column is not None)]
        arrays.append(
            inventory.meaning_vectors if meanings.links is None else meanings.links.indices
        )
        digest.update(
            " ".join(inventory.working_space.vectors.words[:1_024]).encode(errors="replace")
        )
        for array in arrays:
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()[:16]


def encoded_senses(inventory: Inventory) -> Memo[str, EncodedSenses]:
    return Memo(lambda encoder: EncodedSenses(inventory, encoder))
