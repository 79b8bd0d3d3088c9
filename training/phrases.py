"""Count how often each of WordNet's phrases is meant as a whole where its words occur.

python -m training.phrases SEMCOR
"""

import sys
from collections import defaultdict

import polysemy
from polysemy.lexicon.function_words import BOUNDARY, class_at, is_function_word
from polysemy.lexicon.phrases import phrases_in
from polysemy.storage.fitted import write_fitted
from polysemy.tagging.contests import names_of
from training.semcor_text import passage_of, read_documents


def is_meant(inventory, passage, phrase):
    """Whether the phrase is meant as a whole; None where the annotators' marks do not say."""
    document = passage.document
    start, end = document.span(phrase.first, phrase.last)
    unit = passage.units.get((start, end))
    if unit is None:
        is_inside = any(low <= start and end <= high for low, high in passage.units)
        return None if is_inside else False
    if any(inventory.ids[sense] in unit.keys for sense in phrase.senses):
        return True
    if phrase.particle is not None:
        # They often passed over a particle that stands apart, so the grammar has to decide.
        particle = passage.units.get(document.span(phrase.particle, phrase.particle + 1))
        is_adverb = particle is not None and particle.tag in ("RB", "RP")
        ends_clause = class_at(document.tokens, phrase.particle + 1) == BOUNDARY
        return (unit.tag or "").startswith("VB") and (is_adverb or ends_clause)
    if unit.name:
        return True
    # They joined "went to" even where they found that it had none of the phrase's senses.
    return False if is_function_word(document.tokens[phrase.last - 1]) else None


def main(folder):
    inventory = polysemy.load("wordnet").inventory
    counts = defaultdict(lambda: [0, 0])  # whole, apart
    for sentences in read_documents(folder, held_out=False):
        for sentence in sentences:
            passage = passage_of([sentence])
            for phrase in phrases_in(passage.document, inventory.lexicon):
                verdict = is_meant(inventory, passage, phrase)
                if verdict is not None:
                    for name in filter(None, names_of(inventory, passage.document, phrase)):
                        counts[name][0 if verdict else 1] += 1
    names = sorted(counts)
    whole = {name: counts[name][0] for name in names if counts[name][0]}
    apart = {name: counts[name][1] for name in names if counts[name][1]}
    write_fitted("phrases", {"whole": whole, "apart": apart})


if __name__ == "__main__":
    main(sys.argv[1])
