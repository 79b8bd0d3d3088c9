"""Write data/compounds.npz: WordNet's nouns of two words, such as "step stool", as digests.

python -m training.compounds

It also prints how well their cosine with a definition of the last word tells whether they are a
kind of that sense. The limits in tagging/plain_terms.py were read off these figures.
"""

import random

import numpy as np

import polysemy
from polysemy.encoder.synsets import synset_vectors
from polysemy.senses.interlingual import definition_digests, digests
from polysemy.storage.fitted import DATA
from polysemy.tagging.plain_terms import in_definitions

SAMPLE = 2_000


def compounds_in(inventory):
    """The row of each compound's first sense."""
    rows = {}
    for row, word in enumerate(inventory.words):
        if word.count(" ") == 1 and word.islower() and inventory.pos[row] == ord("n"):
            rows.setdefault(word, row)
    return rows


def print_cosines(inventory, compounds):
    synsets = synset_vectors(inventory)
    defined = in_definitions(inventory)
    cosines = {True: [], False: []}
    for word, row in random.Random(0).sample(list(compounds.items()), SAMPLE):
        meaning = inventory.meaning_of[row]
        related = {meaning, *inventory.meanings.links[[meaning]].indices}
        senses = inventory.lexicon.only(inventory.lexicon.of_lemma(word.split()[1]), "n")
        are_related = [inventory.meaning_of[sense] in related for sense in senses]
        if any(are_related):
            for sense, is_related in zip(senses, are_related, strict=True):
                cosines[is_related].append(synsets[meaning] @ defined[sense])
    for is_related, title in (True, "its own sense"), (False, "another sense"):
        quantiles = np.quantile(cosines[is_related], [0.05, 0.25, 0.5, 0.75, 0.95]).round(2)
        print(f"With {title}, at 5, 25, 50, 75 and 95%: {quantiles}")


def main():
    inventory = polysemy.load("wordnet").inventory
    compounds = compounds_in(inventory)
    definitions = definition_digests(inventory.views[row].gloss for row in compounds.values())
    np.savez_compressed(DATA / "compounds.npz", words=digests(compounds), definitions=definitions)
    print_cosines(inventory, compounds)


if __name__ == "__main__":
    main()
