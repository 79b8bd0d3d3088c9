"""The senses of one model that mean the same as those of another."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from polysemy.analysis.links import FEWEST_USES, Answers, DoubleTagger, links
from polysemy.analysis.looks import each_word
from polysemy.analysis.mentions import checked_words, finder_for
from polysemy.analysis.samples import Draw
from polysemy.analysis.shelf import Shelf, with_text
from polysemy.api.corpora import (
    MethodName,
    check_numbers,
    documents_of,
    encoder_of,
    opened,
    reader_for,
    workplace,
)
from polysemy.api.model import SenseModel
from polysemy.display.links import LinkList
from polysemy.senses.alignment import ALIKE
from polysemy.senses.inventory import Inventory
from polysemy.support.arrays import groups
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath
from polysemy.text.corpus import Texts

USES = 100


def link(
    first: SenseModel | StrPath,
    second: SenseModel | StrPath,
    *,
    words: str | Iterable[str] | None = None,
    corpus: Texts | None = None,
    method: MethodName = "default",
    min_score: float = ALIKE,
    encoding: str = "utf-8",
    field: str = "text",
    workers: int | None = None,
) -> LinkList:
    """For each sense of one model, find the sense of another that means the same.

    Args:
        first: A model or its name.
        second: Another, for the same language. Several senses may match one of its senses.
        words: Link only the senses of these words. Default: of all words that both models have.
        corpus: Text that both models tag, so that senses are linked by the uses they share.
        method: How the corpus is tagged. "contextual" needs the extra of that name.
        min_score: Under this score, a sense has no match.
        encoding: The encoding of text files.
        field: The field of a record that holds its text.
        workers: How many cores to use. Default: all.

    Returns:
        A list of `Link`, word by word.
    """
    check_numbers({"min_score": min_score, "workers": workers})
    first = opened(first)
    second = opened(second)
    language = first.inventory.language
    if language != second.inventory.language:
        raise PolysemyError(
            f"The models are for different languages: {language} and {second.inventory.language}."
        )
    if corpus is None and method != "default":
        raise PolysemyError("A method is for tagging a corpus. Give one (--corpus).")
    asked = None if words is None else checked_words(words)
    rows = _rows(first.inventory, second.inventory, asked)

    answers: dict[str, Answers] = defaultdict(Counter)
    if corpus is not None:
        encoders = [encoder_of(own, method, language) for own in (first, second)]
        with workplace(workers, None, None) as (folder, executor):
            shelf = Shelf.spool(with_text(documents_of(corpus, encoding, field)), folder)
            smaller = min(first.inventory, second.inventory, key=len)
            draw = Draw(shelf, finder_for(smaller, shelf, asked, FEWEST_USES), USES)
            used = np.flatnonzero(draw.distinct[:, 0] >= FEWEST_USES).tolist()
            shared = [
                word
                for word in used
                if draw.words[word] in first.inventory and draw.words[word] in second.inventory
            ]
            task = DoubleTagger(
                reader_for(first, language, encoders[0], shelf),
                reader_for(second, language, encoders[1], shelf),
            )
            for of_word in each_word("Tagging with both", task, draw, shared, USES, executor):
                for id, own in of_word.items():
                    answers[id].update(own)
    return LinkList(links(first.inventory, second.inventory, rows, answers, min_score))


def _rows(first: Inventory, second: Inventory, asked: list[str] | None) -> list[int]:
    """The senses to link."""
    rows: list[int] = []
    if asked is None:
        others = {headword.lower() for headword in second.headwords}
        for headword, own in zip(first.headwords, groups(first.bounds), strict=True):
            if headword.lower() in others:
                rows += range(own.start, own.stop)
        if not rows:
            raise PolysemyError("The two models have no shared words.")
    for word in asked or ():
        senses = first.lexicon.of_lemma(word)
        if not senses:
            raise PolysemyError(f"The first model has no entry for {word!r}.")
        rows += senses
    return list(dict.fromkeys(rows))
