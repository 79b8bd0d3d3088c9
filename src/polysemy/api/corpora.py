"""What `compare`, `discover` and `link` share: their corpora, their reader and their workers."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypedDict

from polysemy.analysis.reader import Reader, has_vectors
from polysemy.analysis.shelf import Shelf
from polysemy.api.loading import load
from polysemy.api.model import SenseModel
from polysemy.encoder.encoder import encoder_for, load_encoder, require_extra
from polysemy.support.dask_executor import Cluster
from polysemy.support.errors import PolysemyError, choose, warn
from polysemy.support.files import StrPath, writing
from polysemy.support.parallel import Workers, core_count
from polysemy.support.settings import check
from polysemy.tagging.predictor import MARKS, shipped_predictor
from polysemy.text.corpus import Texts, documents_in
from polysemy.text.document import Document
from polysemy.text.language import language_code

MethodName = Literal["default", "contextual"]

MOST_USES = 2_000
"""Of one word on all sides together, since each is compared with every other."""
KNOWN_ENOUGH = 0.6
"""Of a text's running words. English vocabularies know some words of any language."""


class Numbers(TypedDict, total=False):
    uses: int
    min_uses: int | None
    close_words: int
    rate: float
    min_score: float
    workers: int | None


def check_numbers(numbers: Numbers) -> None:
    check(numbers, Numbers, may_be_zero=["min_score"])
    for name, value in ("uses", numbers.get("uses")), ("min_uses", numbers.get("min_uses")):
        if value == 1:
            raise PolysemyError(f"{name} must be 2 or more.")
    if numbers.get("uses", 0) > MOST_USES:
        raise PolysemyError(f"uses can be at most {MOST_USES:,}.")
    for name, share in ("rate", numbers.get("rate", 0)), ("min_score", numbers.get("min_score", 0)):
        if share >= 1:
            raise PolysemyError(f"{name} must be below 1, not {share!r}.")


def opened(model: SenseModel | StrPath | None) -> SenseModel:
    return model if isinstance(model, SenseModel) else load(model)


def encoder_of(model: SenseModel, method: str, language: str) -> str | None:
    """The encoder, if one is to read. It is loaded now, so that it cannot fail after long work."""
    choose("method", method, dict.fromkeys(["default", "contextual"]))
    if method == "default" and has_vectors(model.curated, language):
        return None
    if method == "default":
        require_extra(language)
    encoder = encoder_for(language)
    load_encoder(encoder)
    return encoder


def language_of(model: SenseModel, language: str | None, needs_senses: bool) -> str:
    """The text's language, which must be the model's if its senses are needed."""
    own = model.inventory.language
    language = own if language is None else language_code(language)
    if needs_senses and language != own:
        raise PolysemyError(
            f"The model is for the language {own!r}, not {language!r}. "
            f"Name a model for that (-m), such as wordnet:{language}."
        )
    return language


def reader_for(model: SenseModel, language: str, encoder: str | None, shelf: Shelf) -> Reader:
    """With a warning if the text does not seem to be in the model's language."""
    vectors = model.vectors
    known = shelf.known_share(lambda word: vectors.rows([word])[0] >= 0)
    if has_vectors(model.curated, language) and known < KNOWN_ENOUGH:
        warn(
            "The model knows few of the text's words, so the results will be poor. "
            "If the text is in another language, name that (--language)."
        )
    is_english = language == "en"
    if is_english:
        rows = shipped_predictor().rows
        is_english = shelf.known_share(lambda word: rows[word] >= len(MARKS)) >= KNOWN_ENOUGH
    return Reader(model.curated, model.recall, language, is_english, encoder)


def documents_of(corpus: Texts, encoding: str, field: str) -> Iterator[Document]:
    if not isinstance(corpus, os.PathLike | Iterable):
        raise PolysemyError(f"A corpus is files, folders or texts, not {type(corpus).__name__}.")
    return documents_in(corpus, encoding, field)


@contextmanager
def workplace(
    workers: int | None, scheduler: str | None, work: StrPath | None
) -> Iterator[tuple[Path, Workers]]:
    """A temporary folder for the corpora, and the executor."""
    with ExitStack() as stack:
        parent = Path.cwd() if scheduler and work is None else work
        with writing(parent or "a temporary folder"):
            temporary = TemporaryDirectory(
                prefix=".polysemy-", dir=parent, ignore_cleanup_errors=True
            )
        folder = Path(stack.enter_context(temporary))
        if scheduler:
            yield folder, stack.enter_context(closing(Cluster(scheduler, folder)))
        else:
            yield folder, core_count(workers)
