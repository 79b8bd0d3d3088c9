"""The model-written sentences, labelled with WordNet's senses."""

from collections.abc import Iterator

from polysemy.encoder.synsets import synset_vectors
from training.encoder.annotated import Label, Sentence
from training.encoder.wordnet import WordNet
from training.written import definition_vectors, written_meanings


def written_sentences(wordnet: WordNet) -> Iterator[Sentence]:
    """A meaning that WordNet lacks is labelled with the synset nearest to its definition.

    That draws its uses away from the word's own senses, so that none of them fits.
    """
    meanings = [meaning for own in written_meanings().values() for meaning in own]
    new = [meaning for meaning in meanings if not meaning.keys]
    synsets = synset_vectors(wordnet.inventory)
    nearest = iter([(synsets @ vector).argmax() for vector in definition_vectors(new)])
    for meaning in meanings:
        senses = [wordnet.sense(key) for key in meaning.keys] or wordnet.senses_of[next(nearest)][
            :1
        ]
        for target in meaning.targets:
            yield Sentence(target.text, [Label(*target.span, senses)])
