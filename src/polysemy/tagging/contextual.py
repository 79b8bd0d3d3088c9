"""The default method's score, plus the evidence of a transformer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from polysemy.encoder.encoder import DEFAULT_ENCODER, Passage, load_encoder
from polysemy.encoder.meanings import EncodedMeanings, MeaningVectors, encoded_meanings
from polysemy.encoder.synsets import name_vectors, synset_vectors
from polysemy.senses.parts import Kind
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, dots
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Method, Scores
from polysemy.tagging.clues import CLUE_WINDOW, summed_pulls
from polysemy.tagging.learned import LearnedContext
from polysemy.tagging.passages import Passages
from polysemy.text.english import FUNCTION_WORDS

ENCODED_FEATURES = ("definition", "word", "topic")
"""The cosines of a use with a sense's definition and with its word in that definition and its
examples; and the cosine of the sentence's topic with theirs."""
CONTEXTUAL_FEATURES = ("default", "prior", *ENCODED_FEATURES)
BLOCK = 16_384


@dataclass(frozen=True, eq=False)
class Contextual:
    default: Method
    encoder: str = DEFAULT_ENCODER

    def score(self, batch: Batch) -> Scores:
        by_default = self.default.score(batch)
        evidence = EncodedEvidence(batch, self.encoder)
        weights = read_fitted("contextual-weights")[evidence.setting(self.default)]
        encoded_weights = np.array([weights[name] for name in ENCODED_FEATURES])
        cosines = evidence.features()  # (candidates, ENCODED_FEATURES)
        logits = weights["default"] * by_default.logits
        logits += weights["prior"] * batch.log_priors
        logits += cosines @ encoded_weights

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            parts = [evidence.pulls(targets, winners, rivals, encoded_weights)]
            if by_default.explain:
                positions, pulls = by_default.explain(targets, winners, rivals)
                parts.append((positions, weights["default"] * pulls))
            return summed_pulls(batch, targets, parts)

        encoded = (evidence.uses, evidence.topics)
        if not evidence.encoder.is_trained:  # its cosines mean nothing by themselves
            return replace(by_default, logits=logits, explain=explain, encoded=encoded)
        names = (evidence.uses @ name_vectors().T).max(axis=1)
        fits = cosines[:, ENCODED_FEATURES.index("definition")]
        return Scores(logits, explain, fits, names, encoded=encoded)


class EncodedEvidence:
    """What an encoder makes of one batch."""

    def __init__(self, batch: Batch, encoder: str) -> None:
        self.encoder = load_encoder(encoder)
        self._name = encoder
        self._batch = batch
        self._passages = Passages(batch)
        self.uses, self.topics = self._passages.read(self.encoder)  # a row for each target
        # Our encoders know a wordnet's synsets, and its definitions' topics add nothing.
        self._has_synsets = self.encoder.is_trained and batch.inventory.kind is Kind.WORDNET

    def setting(self, default: Method) -> str:
        """The name under which the weights for this encoder and kind of model are kept."""
        kind = self._batch.inventory.kind
        if not self.encoder.is_trained:
            return f"{kind}, other encoder"
        if isinstance(default, LearnedContext):
            return f"learned wordnet, {self._name}"
        return str(kind)

    def features(self) -> Array:
        """Candidates by `ENCODED_FEATURES`."""
        rows = []
        for candidates in blocks(len(self._batch.senses), BLOCK):
            targets = self._batch.target_of[candidates]
            senses = self._senses(candidates)
            rows.append(_cosines(self.uses[targets], self.topics[targets], senses))
        return np.vstack(rows)

    def pulls(
        self, targets: slice, winners: Array, rivals: Array, weights: Array
    ) -> tuple[Array, Array]:
        """How much each winner's lead falls when the sentence is read again without a word."""
        window = self._batch.window(targets, CLUE_WINDOW)
        pulls = np.zeros(window.positions.shape)
        contested = targets.start + np.flatnonzero(winners != rivals)
        trials = list(self._without_each_word(contested))
        if not trials:
            return window.positions, pulls
        encoded = self.encoder.encode([passage for passage, _, _ in trials])
        sizes = [len(own) for _, own, _ in trials]
        target_of = np.concatenate([own for _, own, _ in trials])  # (uses,)
        left_out = np.repeat([position for _, _, position in trials], sizes)

        rows = target_of - targets.start
        pairs = zip(self._senses(winners), self._senses(rivals), strict=True)
        contrasts = MeaningVectors(*((winner - rival)[rows] for winner, rival in pairs))
        use_changes = self.uses[target_of] - encoded.uses
        topic_changes = self.topics[target_of] - encoded.topics.repeat(sizes, axis=0)
        falls = _cosines(use_changes, topic_changes, contrasts) @ weights
        uses, columns = np.nonzero(
            (window.positions[rows] == left_out[:, None]) & window.inside[rows]
        )
        pulls[rows[uses], columns] = falls[uses]
        return window.positions, pulls

    def _without_each_word(self, targets: Array) -> Iterator[tuple[Passage, Array, int]]:
        """Each passage less one word that could be a clue; the targets in it; and that position."""
        passages = self._passages
        for number in np.unique(passages.passage_of[targets]).tolist():
            spellings = passages.passages[number].spellings
            own = targets[passages.passage_of[targets] == number]
            spans = passages.spans[own]  # (targets, 2)
            for token, spelling in enumerate(spellings):
                word = spelling.strip().lower()
                distances = np.maximum(spans[:, 0] - token, token + 1 - spans[:, 1])
                is_near = (distances > 0) & (distances <= CLUE_WINDOW)
                if word[:1].isalnum() and word not in FUNCTION_WORDS and is_near.any():
                    moved = spans[is_near] - (spans[is_near, :1] > token)
                    rest = spellings[:token] + spellings[token + 1 :]
                    passage = Passage(rest, [(first, last) for first, last in moved.tolist()])
                    yield passage, own[is_near], passages.starts[number] + token

    def _senses(self, candidates: slice | Array) -> MeaningVectors:
        inventory = self._batch.inventory
        meanings = inventory.meaning_of[self._batch.senses[candidates]]
        if not self._has_synsets:
            return self._encoded[meanings]
        definitions = inventory.derived(synset_vectors)[meanings]
        is_new = ~definitions.any(axis=1)
        if is_new.any():
            definitions[is_new] = self._encoded[meanings[is_new]].definitions
        nothing = np.zeros((len(meanings), 1), np.float32)
        return MeaningVectors(definitions, nothing, nothing)

    @cached_property
    def _encoded(self) -> EncodedMeanings:
        return self._batch.inventory.derived(encoded_meanings)[self._name]


def _cosines(uses: Array, topics: Array, senses: MeaningVectors) -> Array:
    """Rows by `ENCODED_FEATURES`."""
    pairs = [(uses, senses.definitions), (uses, senses.words), (topics, senses.topics)]
    return np.column_stack([dots(text, sense) for text, sense in pairs])
