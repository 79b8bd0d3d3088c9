"""How established each long form is, by how much the rest of its glossary speaks of it."""

from collections import defaultdict

import numpy as np

from polysemy.dictionary.dictionary import Concept
from polysemy.support.arrays import Array
from polysemy.text.acronyms import long_forms, words_of
from polysemy.text.english import FUNCTION_WORDS
from polysemy.text.language import stems_of


def mention_counts(concepts: list[Concept], language: str) -> Array:
    """For each concept, how many other terms have an entry with all the words of its long form.

    "Convolutional neural network" comes again under DCNN and FCN, and its rarer rivals do not.
    """

    def stems(text: str) -> set[str]:
        return set(stems_of(set(words_of(text)) - FUNCTION_WORDS.keys(), language))

    concepts_with: dict[str, set[int]] = defaultdict(set)
    for row, concept in enumerate(concepts):
        for stem in stems(" ".join([concept.definition, *concept.lemmas[1:]])):
            concepts_with[stem].add(row)

    counts = np.zeros(len(concepts))
    for row, concept in enumerate(concepts):
        forms = long_forms(concept.lemmas, concept.definition)
        own = sorted((concepts_with[stem] for stem in stems(forms[0] if forms else "")), key=len)
        if len(own) > 1:
            terms = {concepts[other].lemmas[0] for other in set.intersection(*own)}
            counts[row] = len(terms - {concept.lemmas[0]})
    return counts
