"""Examples of a model's senses, drawn from a corpus that is given when they are wanted."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import tee

from polysemy.api.model import SenseModel
from polysemy.support.arrays import Strings
from polysemy.support.progress import track
from polysemy.text.corpus import masked
from polysemy.text.document import Document
from polysemy.text.sentences import quote

EXAMPLES = 2
READABLE = range(30, 201)
"""A sentence of so many characters is preferred to a fragment or a very long one."""
CHARACTERS_FOR_ONE_WORD = 50_000_000
CHARACTERS_FOR_ALL_WORDS = 10_000_000

Candidate = tuple[bool, float, str]
"""Whether a sentence is of a readable length, the tag's confidence, and the sentence."""


def with_examples(
    model: SenseModel, documents: Iterable[Document], word: str | None = None
) -> SenseModel:
    """A copy of the model whose senses have their surest uses as their first examples.

    Args:
        model: It is left as it is.
        documents: The corpus. Only its start is read, so that the wait is bounded.
        word: Find examples of this word's senses only.
    """
    inventory = model.inventory
    limit = CHARACTERS_FOR_ALL_WORDS if word is None else CHARACTERS_FOR_ONE_WORD
    surest = _surest_uses(model, _start_of(documents, limit), word)

    # What was kept out of the model is kept out of its examples too.
    ignore = model.about.get("settings", {}).get("ignore")
    stored = inventory.meanings.examples
    examples = [""] * len(inventory.meaning_vectors) if stored is None else list(stored)
    for id, candidates in surest.items():
        meaning = inventory.meaning_of[inventory.row_of(id)]
        sentences = [masked(sentence, ignore) for *_, sentence in sorted(candidates, reverse=True)]
        distinct = dict.fromkeys([*sentences, *examples[meaning].splitlines()])
        examples[meaning] = "\n".join(distinct)
    meanings = replace(inventory.meanings, examples=Strings.of(examples))
    return replace(model, inventory=replace(inventory, meanings=meanings))


def _surest_uses(
    model: SenseModel, documents: Iterable[Document], word: str | None
) -> dict[str, list[Candidate]]:
    """For each sense's id, a heap of its best sentences."""
    surest: dict[str, list[Candidate]] = defaultdict(list)
    documents, to_tag = tee(track(documents, "Finding examples"))
    tagged = model.tag_many(to_tag, word=word, all_words=True)
    for document, tags in zip(documents, tagged, strict=True):
        for tag in tags:
            if tag.sense is None or tag.confidence is None:
                continue
            best = surest[tag.sense.id]
            if len(best) == EXAMPLES and best[0][:2] >= (True, tag.confidence):
                continue  # most uses end here, before their sentence is cut out
            sentence = quote(document, tag.start, tag.end).sentence
            if all(sentence != other for *_, other in best):
                heapq.heappush(best, (len(sentence) in READABLE, tag.confidence, sentence))
            if len(best) > EXAMPLES:
                heapq.heappop(best)
    return surest


def _start_of(documents: Iterable[Document], characters: int) -> Iterator[Document]:
    for document in documents:
        if len(document.text) > characters:
            yield Document(document.text[:characters])
            return
        yield document
        characters -= len(document.text)
