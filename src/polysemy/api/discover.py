"""The meanings that a corpus has and a model lacks."""

from collections.abc import Iterable

from polysemy.analysis.discovery import candidates_in
from polysemy.analysis.looks import CLOSE_WORDS, Looks
from polysemy.analysis.mentions import checked_words
from polysemy.analysis.prospecting import Prospector
from polysemy.analysis.shelf import Shelf, with_text
from polysemy.api.corpora import (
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
from polysemy.display.candidates import CandidateList
from polysemy.support.files import StrPath
from polysemy.text.corpus import Texts

FEWEST_USES = 5
FEWEST_ASKED = 2
LEAST_FREQUENCY = 1e-6
"""A large corpus has so many rarer words that some are bound to fit their senses badly."""
MIN_SCORE = 0.3
CLOSE_USES = 150


def discover(
    corpus: Texts,
    model: SenseModel | StrPath | None = None,
    *,
    method: MethodName = "default",
    words: str | Iterable[str] | None = None,
    names: bool = False,
    language: str | None = None,
    min_score: float = MIN_SCORE,
    min_uses: int | None = None,
    uses: int = CLOSE_USES,
    close_words: int = CLOSE_WORDS,
    encoding: str = "utf-8",
    field: str = "text",
    workers: int | None = None,
    scheduler: str | None = None,
    work: StrPath | None = None,
) -> CandidateList:
    """Find groups of uses that none of a model's senses fits.

    Args:
        corpus: Files, folders or an iterable of texts.
        model: A model or its name. Default: the starter.
        method: "contextual" is more accurate, and needs the extra of that name.
        words: Look only at these words or phrases, which the model need not have. Default: all
            the model's content words.
        names: Also list, after the meanings, the words that are used as names.
        language: The text's ISO code, which must be the model's.
        min_score: Leave out candidates with a lower score.
        min_uses: The uses that a candidate needs. Default: one for each million tokens and at
            least 5; or 2 with `words`.
        uses: How many uses of a word the close look reads.
        close_words: How many words get the close look, after a first look at 30 uses of each.
        encoding: The encoding of text files.
        field: The field of a record that holds its text.
        workers: How many cores to use. Default: all.
        scheduler: The address of a Dask scheduler to work on.
        work: A folder for temporary files, which a scheduler's workers must share.

    Returns:
        A list of `Candidate`, the best first.
    """
    check_numbers(
        {
            "uses": uses,
            "min_uses": min_uses,
            "close_words": close_words,
            "min_score": min_score,
            "workers": workers,
        }
    )
    asked = None if words is None else checked_words(words)
    model = opened(model)
    language = language_of(model, language, needs_senses=True)
    encoder = encoder_of(model, method, language)
    with workplace(workers, scheduler, work) as (folder, executor):
        shelf = Shelf.spool(with_text(documents_of(corpus, encoding, field)), folder)
        reader = reader_for(model, language, encoder, shelf)
        usual = max(FEWEST_USES, int(shelf.corpus.counts.sum() * LEAST_FREQUENCY))
        fewest = min_uses or (FEWEST_ASKED if asked else usual)
        prospector = Prospector(reader, fewest, min_score, is_asked=asked is not None)
        looks = Looks(uses, close_words)
        return CandidateList(candidates_in(shelf, prospector, asked, looks, names, executor))
