"""Finding the places that targets point to, word by word."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from polysemy.lexicon.targets import Place, Target, document_of, locate
from polysemy.senses.inventory import Inventory
from polysemy.tagging.batch import Batch
from polysemy.tagging.tagger import as_target
from polysemy.text.document import Document
from polysemy.text.language import lemma_of


class Use(NamedTuple):
    document: Document
    first: int
    """The word's first token."""
    last: int
    """The token after the word."""


def uses_by_word(inventory: Inventory, targets: Iterable[Target]) -> dict[str, dict[int, Use]]:
    """Each word's uses, under their places among the targets."""
    uses: dict[str, dict[int, Use]] = defaultdict(dict)
    document = Document("")
    for number, target in enumerate(map(as_target, targets)):
        if target.text != document.text:
            document = document_of(target.text)
        place = locate(document, inventory.lexicon, target)
        written = " ".join(document.tokens[place.first : place.last])
        word = target.word or lemma_of(written.lower(), inventory.language)
        if not word.isupper():  # an acronym is not its lower-case twin
            word = word.lower()
        uses[word][number] = Use(document, place.first, place.last)
    return uses


def batch_of(inventory: Inventory, uses: Iterable[Use], senses: int = 1) -> Batch:
    """The uses as a batch, each with the inventory's first `senses` senses as its candidates."""
    candidates = tuple(range(senses))
    documents = []
    places = []
    for document, own in groupby(uses, lambda use: use.document):
        documents.append(document)
        places.append([Place(use.first, use.last, candidates) for use in own])
    return Batch(inventory, documents, places)
