"""The senses that the starter grows from: WordNet's plain meanings, and the written ones."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from nltk.corpus import wordnet as nltk_wordnet

import polysemy
from polysemy.dictionary.plain_meanings import plain_meanings
from polysemy.encoder.synsets import ENCODING, name_vectors, space_name, synset_vectors
from polysemy.induction.substitutes import Substitutes
from polysemy.lexicon.targets import Place
from polysemy.senses.inventory import Inventory
from polysemy.senses.parts import Encoding, Entry, Meanings
from polysemy.support.arrays import Array, Strings, bounds_of, groups, index_of, unit
from polysemy.tagging.batch import Batch
from training.written import definition_vectors, use_vectors, written_meanings

COMMONNESS = {3: 10, 2: 3, 1: 0.6}
"""A written meaning's weight among its word's."""
UNLISTED = 0.05
"""The weight of a WordNet sense that the word's written meanings leave out."""
NAME_SHARE = 0.01
NAME_LABELS = ("name of a person", "name of a place", "name of a group or product")
"""In the order of `name_vectors`."""
PEOPLE = "18"
"""The lexicographer's file of people, in a sense key."""
WRITTEN_USES = 1.0
"""What a meaning's sentences count for in its place, beside its synsets or its definition."""
WRITTEN_CONTEXTS = 0.5
OWN_WORD = 0.3
LABEL_WORDS = 2


class Seed(NamedTuple):
    word: str
    pos: str
    label: str
    members: list[str]
    weight: float
    capitalised: float
    place: Array
    is_sure: bool
    """Whether it stays even if the corpus does not show it."""
    targets: Sequence = ()
    definition: str = ""


class Seeds:
    """Makes each word's seeds."""

    def __init__(self, space):
        self.space = space
        self.wordnet = polysemy.load("wordnet").inventory
        self.written = written_meanings()
        self._synsets = synset_vectors(self.wordnet)
        self._heads = plain_meanings(self.wordnet)
        self._row_of = index_of(self.wordnet.ids)
        self._rows_of_word = defaultdict(list)
        for row, word in enumerate(self.wordnet.words):
            self._rows_of_word[word.lower()].append(row)
        new = [own for meanings in self.written.values() for own in meanings if not own.keys]
        names = [(meaning.word, meaning.label) for meaning in new]
        self._defined = dict(zip(names, definition_vectors(new), strict=True))

    def of(self, word):
        """Written meanings, WordNet's others, and a name of each kind."""
        seeds = [self._from_written(meaning) for meaning in self.written.get(word, [])]
        listed = {key for seed in seeds for key in seed.members}
        by_head = defaultdict(list)
        for row in self._rows_of_word.get(word, []):
            if self.wordnet.ids[row] not in listed and self._is_wanted(row):
                by_head[self._heads[row]].append(row)
        labels = {seed.label for seed in seeds}
        for rows in by_head.values():
            seeds.append(self._from_wordnet(word, rows, labels))
            labels.add(seeds[-1].label)
        if not seeds:
            return []

        weight = NAME_SHARE * sum(seed.weight for seed in seeds)
        for label, place in zip(NAME_LABELS, name_vectors(), strict=True):
            seeds.append(Seed(word, "n", label, [], weight, 0.97, place, is_sure=False))
        return seeds

    def _is_wanted(self, row):
        """A symbol is read only in its capitals, and a surname is seldom WordNet's one person."""
        word = self.wordnet.words[row]
        is_person = self.wordnet.ids[row].partition("%")[2].startswith(f"1:{PEOPLE}")
        is_only_sense = len(self._rows_of_word[word.lower()]) == 1
        if len(word) <= 2 and not word.islower():
            return is_only_sense
        return word.islower() or is_only_sense or not (is_person and self._is_instance(row))

    def _is_instance(self, row):
        return bool(self._synset(row).instance_hypernyms())

    def _from_written(self, meaning):
        rows = [self._row_of[key] for key in meaning.keys]
        if rows:
            place = self._place(rows, 1 / np.arange(1, len(rows) + 1))
            capitalised = self.wordnet.capitalised[rows[0]]
        else:
            place = self._defined[meaning.word, meaning.label]
            capitalised = 0.95 if meaning.pos == "name" else 0.05
        return Seed(
            meaning.word,
            meaning.pos[0],
            meaning.label,
            meaning.keys,
            COMMONNESS[meaning.commonness],
            capitalised,
            place,
            is_sure=meaning.commonness > 1,
            targets=meaning.targets,
            definition=meaning.definition,
        )

    def _from_wordnet(self, word, rows, taken_labels):
        wordnet = self.wordnet
        weights = wordnet.tallies[rows] + 1 / wordnet.numbers[rows]
        is_written = word in self.written
        return Seed(
            word,
            chr(wordnet.pos[rows[0]]),
            self._label(word, rows, taken_labels),
            [wordnet.ids[row] for row in rows],
            UNLISTED if is_written else weights.sum(),
            wordnet.capitalised[rows[0]],
            self._place(rows, np.sqrt(weights)),
            is_sure=not is_written and wordnet.tallies[rows].sum() > 1,
        )

    def _place(self, rows, weights):
        return unit(weights @ self._synsets[self.wordnet.meaning_of[rows]])

    def _label(self, word, rows, taken):
        """Familiar synonyms, or else the words of synsets nearby. Empty if there are none."""
        synset = self._synset(rows[0])
        nearby = synset.hypernyms() + synset.instance_hypernyms() + synset.similar_tos()
        for lemma in synset.lemmas():
            related = lemma.pertainyms() + lemma.derivationally_related_forms()
            nearby += [other.synset() for other in related]
        names = []
        for own in [synset, *nearby]:
            familiar = [name for name in own.lemma_names() if self._is_telling(name, word)]
            names += [name.replace("_", " ") for name in familiar[:LABEL_WORDS]]
        names = list(dict.fromkeys(names))
        labels = (", ".join(names[:length]) for length in range(LABEL_WORDS, len(names) + 3))
        return next((label for label in labels if label not in taken), "")

    def _is_telling(self, name, word):
        """Whether a reader would know the name, and learn something from it."""
        parts = name.lower().replace("-", "_").split("_")
        vectors = self.space.vectors
        is_known = all(vectors.index.get(part, np.inf) < 25_000 for part in parts)
        return is_known and parts != [word] and len(name) > 2 and len(parts) <= 3

    def _synset(self, row):
        return nltk_wordnet.synset(self.wordnet.views[row].synset)


def seed_inventory(counts, space, method):
    """The seeds of the written words and of those that have counts; and the rows of the sure ones.

    Args:
        counts: How often each word occurs, in all its forms.
        space: The word vectors.
        method: Gives the word that a context leads one to expect.
    """
    maker = Seeds(space)
    words = sorted({*counts, *maker.written})
    seeds_of = [maker.of(word) for word in words]
    seeds = [seed for own in seeds_of for seed in own]
    entries = []
    for word, own in zip(words, seeds_of, strict=True):
        scale = max(counts.get(word, 0), 1) / max(sum(seed.weight for seed in own), 1e-9)
        for seed in own:
            count = scale * seed.weight
            entries.append(
                Entry(word, "", len(entries), count, 1, seed.pos, count, seed.capitalised)
            )

    targets = [target for seed in seeds for target in seed.targets]
    own_targets = list(groups(bounds_of([len(seed.targets) for seed in seeds])))

    def means(rows):
        """Each seed's mean direction, which counts for less if it has only one sentence."""
        sums = np.array([rows[own].sum(axis=0) for own in own_targets])
        sizes = np.array([len(seed.targets) for seed in seeds])[:, None]
        return unit(sums) * np.sqrt(sizes.clip(max=3) / 3, dtype=np.float32)

    places = np.array([seed.place for seed in seeds], np.float32)
    places = unit(places + WRITTEN_USES * means(use_vectors(targets)))
    meanings = Meanings(
        labels=Strings.of(seed.label for seed in seeds),
        glosses=Strings.of(seed.definition for seed in seeds),
        encodings={ENCODING: Encoding(space_name(), places)},
    )
    inventory = replace(Inventory.of(entries, meanings), space=space)
    vectors = _among_words(inventory, places, space)
    vectors = unit(vectors + WRITTEN_CONTEXTS * means(_expected_words(targets, inventory, method)))
    members = Strings.of("\n".join(seed.members) for seed in seeds)
    inventory = replace(
        inventory,
        meanings=replace(meanings, vectors=vectors),
        members=members.picked(inventory.meaning_of),
        inflections=[line for line in maker.wordnet.inflections if line.split("\t")[1] in counts],
    )
    is_sure = np.array([seed.is_sure for seed in seeds])[inventory.meaning_of]
    return inventory, set(np.flatnonzero(is_sure).tolist())


def _among_words(inventory, places, space):
    """Each meaning's substitutes are the words that mostly have a meaning like it."""
    rows = inventory.meaning_of.argsort()  # each meaning has one sense
    words = space[space.vectors.rows(inventory.words)][rows]
    shares = inventory.priors[rows]
    familiarity = np.log1p(inventory.tallies[rows])
    is_usual = shares > 0.2
    substitutes = Substitutes(places[is_usual], (words * (shares * familiarity)[:, None])[is_usual])
    return unit(substitutes(places) + OWN_WORD * words)


def _expected_words(targets, inventory, method):
    """The word that each target's context leads one to expect."""
    documents = [polysemy.Document(target.text) for target in targets]
    places = [
        [Place(*document.tokens_in(*target.span), senses=(0,))]
        for document, target in zip(documents, targets, strict=True)
    ]
    return method.expected_in(Batch(inventory, documents, places))
