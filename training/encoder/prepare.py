"""Gather every sentence and label into the one file that the trainers read."""

import random
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt
from pathlib import Path

import cyclopts
import numpy as np

from polysemy.encoder.encoder import spellings_of
from polysemy.support.arrays import bounds_of
from polysemy.text.document import Document
from polysemy.text.english import FUNCTION_WORDS
from training.encoder import annotated, unlabelled
from training.encoder.annotated import Label, Sentence
from training.encoder.dataset import DEVELOPMENT, Dataset, Source
from training.encoder.wordnet import WordNet
from training.encoder.written import written_sentences

COMMON_LEMMA = 200
"""A lemma with more labels than this weighs less, by the root of their number."""
WEIGHTS = {
    Source.SEMCOR: 1.0,
    Source.MASC: 0.7,
    Source.GLOSS_CORPUS: 0.7,
    Source.EXAMPLE: 1.5,
    Source.SUBSTITUTED: 1.0,
    Source.ACRONYM: 0.7,
    Source.ONE_SENSE: 0.5,
    Source.WRITTEN: 2.0,
}
# In the other sources a rare sense is as likely as a common one.
WITH_PRIORS = (
    Source.SEMCOR,
    Source.MASC,
    Source.GLOSS_CORPUS,
    Source.DEV_SEMCOR,
    Source.DEV_EVERYDAY,
)
NAME_KEYS = ("person%1:03:00::", "location%1:03:00::", "group%1:03:00::")
HELD_OUT_EXAMPLES = 25
RANDOM_NOUNS = 3
MAX_TOKENS = 110
LONGEST_PHRASE = 4
EVERYDAY_QUOTA = 3_000
NOVEL_QUOTA = 40
WIKIPEDIA_QUOTA = 170


class Builder:
    """Collects sentences in columns."""

    def __init__(self, wordnet: WordNet) -> None:
        self.wordnet = wordnet
        self.spellings: dict[str, int] = {}
        self.tokens = array("i")
        self.sentences: list[tuple[int, Source, bool, int]] = []
        self.targets: list[tuple[int, float, str, Source]] = []
        self.candidates: list[list[tuple[int, float, bool]]] = []
        self._names = [wordnet.sense(key) for key in NAME_KEYS]
        self._nouns = [s for s in range(len(wordnet.keys)) if wordnet.pos(s) == "n"]
        self._random = random.Random(0)

    def add_text(
        self, spellings: list[str], source: Source, continues: bool = False, described: int = -1
    ) -> None:
        known = self.spellings
        self.tokens.extend([known.setdefault(word, len(known)) for word in spellings])
        self.sentences.append((len(spellings), source, continues, described))

    def add_labelled(self, sentences: Iterable[Sentence], source: Source) -> None:
        for sentence in sentences:
            document = Document(sentence.text)
            if not 0 < len(document.tokens) <= MAX_TOKENS:
                continue
            labels = {}
            for label in sentence.labels:
                first, last = document.tokens_in(label.start, label.end)
                # Every token of a phrase is a target, but one of them is enough for scoring.
                scored = first + 1 if source in DEVELOPMENT else last
                labels |= dict.fromkeys(range(first, scored), (label, first, last))
            for token, (label, first, last) in sorted(labels.items()):
                senses = self._offered(document.tokens, first, last, label, source)
                lemma = self.wordnet.words[label.senses[0]]
                weight = WEIGHTS.get(source, 1) / (last - first)
                self.targets.append((len(self.tokens) + token, weight, lemma, source))
                self.candidates.append(self._candidates(senses, label, source))
            self.add_text(spellings_of(document), source, sentence.continues)

    def _offered(
        self, tokens: list[str], first: int, last: int, label: Label, source: Source
    ) -> list[int]:
        """The senses among which the label has to be found."""
        lexicon = self.wordnet.lexicon
        lemma = self.wordnet.words[label.senses[0]]
        if source == Source.DEV_SEMCOR:  # as the benchmarks give it
            return list(lexicon.of_lemma(lemma, self.wordnet.pos(label.senses[0])))
        if source == Source.ACRONYM:
            return self._random.sample(self._nouns, RANDOM_NOUNS)
        senses = list(lexicon.of_phrase(" ".join(tokens[first:last])))
        if source in DEVELOPMENT:
            return senses
        if label.is_name or tokens[first].istitle():
            senses += self._names
        if not label.is_name:
            senses += lexicon.of_lemma(lemma)
        # A phrase that happens to stand here, and is not the label, is a wrong reading.
        if source == Source.SEMCOR and last - first == 1:
            for start in range(max(first - LONGEST_PHRASE + 1, 0), last):
                end, phrase = lexicon.longest(tokens, start)
                senses += phrase if end > first else ()
        return senses

    def _candidates(
        self, senses: list[int], label: Label, source: Source
    ) -> list[tuple[int, float, bool]]:
        """Each synset once, with its count and whether it is right."""
        gold = {self.wordnet.synset_of[sense] for sense in label.senses}
        counts: Counter[int] = Counter()
        for sense in dict.fromkeys([*senses, *label.senses]):
            count = self.wordnet.counts[sense] if source in WITH_PRIORS else 0
            if sense in self._names:  # that count says nothing about this word
                count = min(count, 1)
            elif source == Source.SEMCOR and sense in label.senses:
                count = max(count - 1, 0)
            counts[self.wordnet.synset_of[sense]] += count
        return [(synset, count, synset in gold) for synset, count in counts.items()]

    def dataset(self) -> Dataset:
        wordnet = self.wordnet
        lengths, sources, continues, described = zip(*self.sentences, strict=True)
        targets, weights, lemmas, target_sources = zip(*self.targets, strict=True)
        labels = Counter(zip(lemmas, target_sources, strict=True))
        damping = [
            min(sqrt(COMMON_LEMMA / labels[pair]), 1)
            for pair in zip(lemmas, target_sources, strict=True)
        ]
        candidates = np.array([row for own in self.candidates for row in own])  # (candidates, 3)
        readings = [self._readings(spelling.strip()) for spelling in self.spellings]
        senses = np.array([sense for own in readings for sense in own])
        synsets = range(len(wordnet.concepts))
        links = wordnet.inventory.meanings.links
        return Dataset(
            spellings=np.frombuffer("\n".join(self.spellings).encode(), np.uint8),
            spelling_bounds=bounds_of([len(own) for own in readings]),
            spelling_synsets=wordnet.inventory.meaning_of[senses],
            spelling_counts=wordnet.counts[senses],
            tokens=np.array(self.tokens, np.int32),
            sentence_bounds=bounds_of(lengths),
            sources=np.array(sources, np.uint8),
            continues=np.array(continues),
            described=np.array(described, np.int32),
            targets=np.array(targets),
            target_weights=np.multiply(weights, damping, dtype=np.float32),
            target_lemmas=np.unique(lemmas, return_inverse=True)[1],
            candidate_bounds=bounds_of([len(own) for own in self.candidates]),
            candidate_synsets=candidates[:, 0].astype(np.int32),
            candidate_counts=candidates[:, 1].astype(np.float32),
            candidate_is_gold=candidates[:, 2].astype(bool),
            link_bounds=links.indptr,
            links=links.indices,
            lexicographer_files=np.array([wordnet.lexicographer_file(s) for s in synsets]),
        )

    def _readings(self, token: str) -> list[int]:
        if token.lower() in FUNCTION_WORDS and FUNCTION_WORDS[token.lower()][0] != "<":
            senses = ()
        else:
            senses = self.wordnet.lexicon.of_token[token]
        return sorted(senses, key=lambda sense: -self.wordnet.counts[sense])


def descriptions(wordnet: WordNet) -> Iterator[tuple[int, str]]:
    """Other ways in which a sense is described: by related words, or as an acronym's long form."""
    chance = random.Random(0)
    for synset, concept in enumerate(wordnet.concepts):
        word = chance.choice(concept.lemmas)
        near = wordnet.neighbours(synset)
        if len(near) < 4:
            near += [further for other in near for further in wordnet.neighbours(other)]
        related = {lemma for other in [synset, *near] for lemma in wordnet.concepts[other].lemmas}
        related = sorted(lemma for lemma in related - {word} if " " not in lemma)
        if len(related) >= 4 and len(wordnet.lexicon.of_token[word]) > 1:
            chosen = chance.sample(related, min(len(related), chance.randint(4, 12)))
            yield synset, f"{word}: {', '.join(chosen)}"
        elif " " in word and word.islower():
            definition = f", {concept.definition}" if chance.random() < 0.3 else ""
            yield synset, f"{unlabelled.acronym(word)}: {word}{definition}"


def prepare(data: Path, semcor: Path, output: Path) -> None:
    """Write the training data.

    Args:
        data: The folder with sense-tagged, everyday-text, wikipedia and everyday.
        semcor: NLTK's copy of SemCor.
        output: The file to write, ending in .npz.
    """
    wordnet = WordNet()
    builder = Builder(wordnet)
    training, held_out = annotated.semcor_files(semcor)
    development = list(annotated.semcor(held_out, wordnet))
    for sentence in development:
        sentence.labels = [label for label in sentence.labels if not label.is_name]
        for label in sentence.labels:  # WordNet's counts come from these documents too
            wordnet.counts[label.senses] = np.maximum(wordnet.counts[label.senses] - 1, 0)
    examples = list(annotated.examples(wordnet))
    builder.add_labelled(examples[::HELD_OUT_EXAMPLES], Source.DEV_EXAMPLE)
    del examples[::HELD_OUT_EXAMPLES]
    builder.add_labelled(development, Source.DEV_SEMCOR)
    everyday = annotated.everyday(data / "everyday" / "everyday.tsv", wordnet)
    builder.add_labelled(everyday, Source.DEV_EVERYDAY)
    builder.add_labelled(examples, Source.EXAMPLE)
    builder.add_labelled(annotated.semcor(training, wordnet), Source.SEMCOR)
    tagged = data / "sense-tagged"
    builder.add_labelled(annotated.masc(tagged / "masc-noad.tar.xz", wordnet), Source.MASC)
    for name in ("verb.xml.gz", "adv.xml.gz"):
        builder.add_labelled(annotated.gloss_corpus(tagged / name, wordnet), Source.GLOSS_CORPUS)

    for synset in range(len(wordnet.concepts)):
        spellings = spellings_of(Document(wordnet.definition(synset)))
        builder.add_text(spellings[:48], Source.DEFINITION, described=synset)
    for synset, text in descriptions(wordnet):
        spellings = spellings_of(Document(text))
        builder.add_text(spellings[:48], Source.DESCRIPTION, described=synset)

    novels = [data / "everyday-text" / "novels.txt.xz"]
    modern = sorted(set((data / "everyday-text").glob("*.xz")) - set(novels))
    wikipedia = sorted((data / "wikipedia").glob("*.xz"))
    free_labels = unlabelled.FreeLabels(wordnet)
    free = []
    corpora = [(modern, EVERYDAY_QUOTA), (wikipedia, WIKIPEDIA_QUOTA), (novels, NOVEL_QUOTA)]
    for paths, quota in corpora:
        for spellings, continues in unlabelled.sample(paths, quota, wordnet):
            builder.add_text(spellings, Source.CORPUS, continues)
            if 7 <= len(spellings) <= 30:
                free += free_labels.of(spellings)
        print(f"{len(builder.tokens):,} tokens so far", flush=True)
    for source, sentence in free:
        builder.add_labelled([sentence], source)

    builder.add_labelled(written_sentences(wordnet), Source.WRITTEN)

    dataset = builder.dataset()
    dataset.write(output)
    for source in Source:
        tokens = dataset.tokens_from(source).sum()
        print(f"{source.name}: {tokens:,} tokens, {len(dataset.targets_of(source)):,} targets")


if __name__ == "__main__":
    cyclopts.run(prepare)
