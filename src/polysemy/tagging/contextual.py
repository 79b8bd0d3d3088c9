"""The default method's score, plus the evidence of a transformer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from polysemy.encoder.encoder import DEFAULT_ENCODER, Passage, load_encoder
from polysemy.encoder.meanings import EncodedMeanings, MeaningVectors, encoded_meanings
from polysemy.encoder.synsets import ENCODING, name_vectors, space_name, synset_vectors
from polysemy.senses.parts import Kind
from polysemy.storage.fitted import read_fitted
from polysemy.support.arrays import Array, dots, unit
from polysemy.support.parallel import blocks
from polysemy.tagging.batch import Batch, Method, Scores
from polysemy.tagging.clues import CLUE_WINDOW, can_be_clue, summed_pulls
from polysemy.tagging.fellow_terms import fellow_fits
from polysemy.tagging.gloss_tables import CONSTANT_FEATURES
from polysemy.tagging.glosses import GlossContext
from polysemy.tagging.learned import LearnedContext
from polysemy.tagging.passages import Passages
from polysemy.tagging.placed import PlacedEvidence
from polysemy.tagging.plain_terms import synset_signs
from polysemy.tagging.weighted import WeightedContext

ENCODED_FEATURES = ("definition", "word", "topic")
"""The cosines of a use with a sense's definition and with its word in that definition and its
examples; and the cosine of the sentence's topic with theirs."""
CONTEXTUAL_FEATURES = ("default", "prior", *ENCODED_FEATURES)
STANDING_FEATURES = ("generality", "mentions", "fellow terms")
"""How near a sense's topic is to the whole glossary's, how often other entries speak of it, and
how near it is to the topics of the terms around."""
BLOCK = 16_384


@dataclass(frozen=True, eq=False)
class Contextual:
    default: Method
    encoder: str = DEFAULT_ENCODER

    def score(self, batch: Batch) -> Scores:
        evidence = EncodedEvidence(batch, self.encoder)
        default = self.default
        if evidence.places is not None and isinstance(default, WeightedContext):
            return _placed_scores(batch, default, evidence, evidence.places)
        # The predictor only guesses at our encoder's vectors, so beside them it would add noise.
        if evidence.encoder.is_trained and isinstance(default, LearnedContext):
            default = default.of_glosses()
        by_default = default.score(batch)
        features = evidence.with_default(default, by_default)
        weights = evidence.weights(list(features))  # (targets, features)
        table = np.column_stack(list(features.values()))  # (candidates, features)
        logits = dots(table, weights[batch.target_of])
        encoded_columns = [list(features).index(name) for name in ENCODED_FEATURES]
        cosines = table[:, encoded_columns]

        def explain(targets: slice, winners: Array, rivals: Array) -> tuple[Array, Array]:
            parts = [evidence.pulls(targets, winners, rivals, weights[:, encoded_columns])]
            if by_default.explain:
                positions, pulls = by_default.explain(targets, winners, rivals)
                parts.append((positions, weights[targets, :1] * pulls))
            return summed_pulls(batch, targets, parts)

        encoded = (evidence.uses, evidence.topics)
        if not evidence.encoder.is_trained:  # its cosines mean nothing by themselves
            return replace(by_default, logits=logits, explain=explain, encoded=encoded)
        names = (evidence.uses @ name_vectors().T).max(axis=1)
        fits = cosines[:, ENCODED_FEATURES.index("definition")]
        signs = by_default.signs
        if signs is not None:
            _, words, topics = np.maximum.reduceat(cosines, batch.bounds[:-1]).T  # (targets,) each
            signs = signs | {
                "word fit": words,
                "topic fit": topics,
                "field fit": evidence.field_fits(),
                **synset_signs(batch, evidence.uses, evidence.definitions()),
            }
        return Scores(logits, explain, fits, names, encoded, signs)


def _placed_scores(
    batch: Batch, default: WeightedContext, evidence: "EncodedEvidence", places: Array
) -> Scores:
    """For senses that were induced in the sense space, and so need no description."""
    only_use = np.zeros((len(batch), len(ENCODED_FEATURES)))
    only_use[:, ENCODED_FEATURES.index("definition")] = 1
    weights = read_fitted("placed-weights")["encoder"]
    placed = PlacedEvidence(batch, default, evidence.uses, places)
    scores = placed.scores(weights, partial(evidence.pulls, weights=only_use))
    return replace(scores, encoded=(evidence.uses, evidence.topics))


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
        self.places = None
        """Each meaning's vector, if the senses were induced in this encoder's space."""
        if self.encoder.is_trained and batch.inventory.kind is Kind.INDUCED:
            self.places = batch.inventory.encoding(ENCODING, space_name())

    def setting(self) -> str:
        """The name under which the weights for this encoder and kind of model are kept."""
        kind = self._batch.inventory.kind
        return str(kind) if self.encoder.is_trained else f"{kind}, other encoder"

    def weights(self, names: list[str]) -> Array:
        """Targets by features. An acronym's letters say little, so it has weights of its own."""
        fitted = read_fitted("contextual-weights")
        setting = self.setting()
        of_words = fitted[setting]
        of_acronyms = fitted.get(f"{setting}, acronyms", of_words)
        table = np.array([[own.get(name, 0) for name in names] for own in (of_words, of_acronyms)])
        if of_acronyms is of_words:
            return np.broadcast_to(table[0], (len(self._batch), len(names)))
        weights: Array = table[self._batch.is_acronym.astype(int)]
        return weights

    def with_default(self, default: Method, scores: Scores) -> dict[str, Array]:
        """Each candidate's `CONTEXTUAL_FEATURES`, and in a glossary its `STANDING_FEATURES`."""
        batch = self._batch
        features = {"default": scores.logits, "prior": batch.log_priors}
        features |= zip(ENCODED_FEATURES, self.features().T, strict=True)
        if batch.inventory.kind is Kind.GLOSSARY:
            features["generality"] = self._senses(slice(None)).topics @ self._encoded.mean.topics
            features["fellow terms"] = fellow_fits(batch, self._encoded)
            if isinstance(default, GlossContext):
                column = CONSTANT_FEATURES.index("links")
                features["mentions"] = default.tables.constants[batch.senses, column]
        return features

    def definitions(self) -> Array:
        """The vector of each candidate's definition."""
        return self._senses(slice(None)).definitions

    def field_fits(self) -> Array:
        """Each use's cosine with the mean of the glossary's definitions."""
        fits: Array = self.uses @ unit(self._encoded.mean.definitions)
        return fits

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
        falls = dots(_cosines(use_changes, topic_changes, contrasts), weights[target_of])
        uses, columns = np.nonzero(
            (window.positions[rows] == left_out[:, None]) & window.inside[rows]
        )
        pulls[rows[uses], columns] = falls[uses]
        return window.positions, pulls

    def _without_each_word(self, targets: Array) -> Iterator[tuple[Passage, Array, int]]:
        """Each passage less one word that could be a clue; the targets in it; and that position."""
        passages = self._passages
        language = self._batch.inventory.language
        for number in np.unique(passages.passage_of[targets]).tolist():
            spellings = passages.passages[number].spellings
            own = targets[passages.passage_of[targets] == number]
            spans = passages.spans[own]  # (targets, 2)
            for token, spelling in enumerate(spellings):
                distances = np.maximum(spans[:, 0] - token, token + 1 - spans[:, 1])
                is_near = (distances > 0) & (distances <= CLUE_WINDOW)
                if can_be_clue(spelling.strip(), language) and is_near.any():
                    moved = spans[is_near] - (spans[is_near, :1] > token)
                    rest = spellings[:token] + spellings[token + 1 :]
                    passage = Passage(rest, [(first, last) for first, last in moved.tolist()])
                    yield passage, own[is_near], passages.starts[number] + token

    def _senses(self, candidates: slice | Array) -> MeaningVectors:
        inventory = self._batch.inventory
        meanings = inventory.meaning_of[self._batch.senses[candidates]]
        nothing = np.zeros((len(meanings), 1), np.float32)
        if self.places is not None:
            return MeaningVectors(self.places[meanings], nothing, nothing)
        if not self._has_synsets:
            return self._encoded[meanings]
        definitions = inventory.derived(synset_vectors)[meanings]
        is_new = ~definitions.any(axis=1)
        if is_new.any():
            definitions[is_new] = self._encoded[meanings[is_new]].definitions
        return MeaningVectors(definitions, nothing, nothing)

    @cached_property
    def _encoded(self) -> EncodedMeanings:
        return self._batch.inventory.derived(encoded_meanings)[self._name]


def _cosines(uses: Array, topics: Array, senses: MeaningVectors) -> Array:
    """Rows by `ENCODED_FEATURES`."""
    pairs = [(uses, senses.definitions), (uses, senses.words), (topics, senses.topics)]
    return np.column_stack([dots(text, sense) for text, sense in pairs])
