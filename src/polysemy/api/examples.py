"""Examples of a model's senses, drawn from a corpus that is given when they are wanted."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import tee
from typing import Any

from polysemy.api.model import SenseModel
from polysemy.senses.sense import Sense
from polysemy.support.progress import track
from polysemy.text.corpus import masked
from polysemy.text.document import Document
from polysemy.text.sentences import quote

EXAMPLES = 2
READABLE = range(30, 201)
"""A sentence of so many characters is preferred to a fragment or a very long one."""
CHARACTERS_FOR_ONE_WORD = 50_000_000
CHARACTERS_FOR_ALL_WORDS = 10_000_000

Examples = Mapping[str, list[str]]
"""Sentences by a sense's id. They are kept beside a model, since its own examples affect tags."""
Candidate = tuple[bool, float, str]
"""Whether a sentence is of a readable length, the tag's confidence, and the sentence."""


def find_examples(
    model: SenseModel, documents: Iterable[Document], word: str | None = None
) -> Examples:
    """The uses of each sense of which the model is surest.

    Args:
        model: The model that tags the corpus.
        documents: The corpus. Only its start is read, so that the wait is bounded.
        word: Find examples of this word's senses only.
    """
    limit = CHARACTERS_FOR_ALL_WORDS if word is None else CHARACTERS_FOR_ONE_WORD
    surest = _surest_uses(model, start_of(documents, limit), word)

    # What was kept out of the model is kept out of its examples too.
    ignore = model.about.get("settings", {}).get("ignore")
    examples = {}
    for id, candidates in surest.items():
        best_first = sorted(candidates, reverse=True)
        examples[id] = [masked(sentence, ignore) for *_, sentence in best_first]
    return examples


def examples_of(sense: Sense, found: Examples) -> list[str]:
    """Those that were found for the sense, and then its own."""
    return list(dict.fromkeys([*found.get(sense.id, []), *sense.examples]))


def sense_record(sense: Sense, found: Examples) -> dict[str, Any]:
    """`Sense.to_dict`, with the examples that were found."""
    return sense.to_dict() | {"examples": examples_of(sense, found)}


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


def start_of(documents: Iterable[Document], characters: int) -> Iterator[Document]:
    for document in documents:
        if len(document.text) > characters:
            yield Document(document.text[:characters])
            return
        yield document
        characters -= len(document.text)
