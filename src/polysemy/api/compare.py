"""The words whose meaning differs between corpora."""

import os
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path

from polysemy.analysis.comparison import Comparison
from polysemy.analysis.looks import CLOSE_WORDS, Looks
from polysemy.analysis.mentions import AskedWords, checked_words
from polysemy.analysis.periods import MOST_SIDES, PERIODS, Column, Period
from polysemy.analysis.shelf import Shelf, with_text
from polysemy.api.corpora import (
    MOST_USES,
    MethodName,
    check_numbers,
    documents_of,
    encoder_of,
    language_of,
    opened,
    reader_for,
    workplace,
)
from polysemy.api.model import SenseModel
from polysemy.display.changes import ChangeList
from polysemy.support.errors import PolysemyError, choose
from polysemy.support.files import STANDARD_INPUT, StrPath
from polysemy.text.corpus import Texts

FEWEST_USES = 20
FEWEST_ASKED = 10
RATE = 0.05
CLOSE_USES = 100


def compare(
    old: Texts | Mapping[str, Texts],
    new: Texts | None = None,
    *later: Texts,
    model: SenseModel | StrPath | None = None,
    method: MethodName = "default",
    words: str | Iterable[str] | None = None,
    by: str | None = None,
    period: Period | None = None,
    language: str | None = None,
    rate: float = RATE,
    min_uses: int | None = None,
    uses: int = CLOSE_USES,
    close_words: int = CLOSE_WORDS,
    encoding: str = "utf-8",
    field: str = "text",
    workers: int | None = None,
    scheduler: str | None = None,
    work: StrPath | None = None,
) -> ChangeList:
    """Rank words by how much their meaning differs between corpora.

    Args:
        old: Files, folders or an iterable of texts; or a mapping from names to all the corpora.
        new: The second corpus.
        *later: Any further corpora, in order.
        model: A model whose senses are to describe the words. Default: senses are found in the
            uses themselves, with the starter's word vectors.
        method: "contextual" is more accurate, and needs the extra of that name.
        words: Compare only these words or phrases. Default: all shared content words.
        by: Take the sides from this column of dates or groups, in a corpus of tables.
        period: How dates are divided. Default: the shortest period that gives up to 12 sides.
        language: The text's ISO code. Default: the model's. Where the model has no word vectors
            for it, the multilingual encoder is used, whatever the method.
        rate: The share of the significant words that may be expected to be false discoveries.
        min_uses: The uses that a word needs on each of two sides. Default: 20, or 10 with `words`.
        uses: How many uses of a word on each side the close look reads.
        close_words: How many words get the close look. The rest get 30 uses and the default method.
        encoding: The encoding of text files.
        field: The field of a record that holds its text.
        workers: How many cores to use. Default: all.
        scheduler: The address of a Dask scheduler to work on.
        work: A folder for temporary files, which a scheduler's workers must share.

    Returns:
        A list of `Change`, the most changed first.
    """
    check_numbers(
        {
            "uses": uses,
            "min_uses": min_uses,
            "close_words": close_words,
            "rate": rate,
            "workers": workers,
        }
    )
    corpora = _named(old, [] if new is None else [new, *later])
    _check_sides(len(corpora), by, period)
    asked = None if words is None else checked_words(words)
    fewest = min_uses or (FEWEST_ASKED if asked else FEWEST_USES)
    with_tags = model is not None
    model = opened(model)
    language = language_of(model, language, needs_senses=with_tags)
    encoder = encoder_of(model, method, language)

    documents = chain.from_iterable(
        with_text(documents_of(corpus, encoding, field), name) for name, corpus in corpora.items()
    )
    with workplace(workers, scheduler, work) as (folder, executor):
        if by is None:
            shelf = Shelf.spool(documents, folder)
        else:
            column = Column(by)
            shelf = Shelf.spool(column.sides_of(document for _, document in documents), folder)
            shelf = shelf.regrouped(column.names(period))
        reader = reader_for(model, language, encoder, shelf)
        looks = Looks(min(uses, 2 * MOST_USES // len(shelf.sides)), close_words)
        finder = AskedWords(shelf, language, asked) if asked else None
        comparison = Comparison(shelf, reader, finder, fewest, looks, with_tags, executor)
        return ChangeList(comparison.changes(rate))


def _check_sides(count: int, by: str | None, period: str | None) -> None:
    if by is None and count < 2:
        raise PolysemyError("Give two corpora, or name a column of dates or groups (--by).")
    if by is None and count > MOST_SIDES:
        raise PolysemyError(f"There are {count:,} corpora, and the limit is {MOST_SIDES}.")
    if not isinstance(by, str | None):
        raise PolysemyError(f"by is the name of a column, not {by!r}.")
    if period is not None:
        choose("period", period, dict.fromkeys(PERIODS))
        if by is None:
            raise PolysemyError("A period divides a column of dates. Name the column with --by.")


def _named(first: Texts | Mapping[str, Texts], others: list[Texts]) -> dict[str, Texts]:
    if isinstance(first, Mapping):
        if others:
            raise PolysemyError("Give either a mapping of corpora or the corpora one by one.")
        return {str(name): corpus for name, corpus in first.items()}
    corpora = [first, *others]
    return dict(zip(side_names(corpora), corpora, strict=True))


def side_names(corpora: Sequence[Texts]) -> list[str]:
    """The shortest kind of name that tells all the corpora apart."""
    choices = []
    paths = [Path(corpus) for corpus in corpora if isinstance(corpus, str | os.PathLike)]
    if Path(STANDARD_INPUT) not in paths:
        choices.append([path.name.partition(".")[0] for path in paths])
        choices.append([path.name for path in paths])
        choices.append([str(path) for path in paths])
    choices.append(["old", "new"])
    choices.append([f"corpus {number}" for number in range(1, len(corpora) + 1)])
    return next(own for own in choices if all(own) and len(set(own)) == len(own) == len(corpora))
