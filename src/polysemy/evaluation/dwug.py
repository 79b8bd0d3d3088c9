"""DWUG: words with uses from two periods, and how far annotators found each to have changed."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.stats import spearmanr

from polysemy.analysis.comparison import Comparison
from polysemy.analysis.looks import Looks
from polysemy.analysis.mentions import Mentions
from polysemy.analysis.reader import Reader, Reading
from polysemy.analysis.samples import Draw
from polysemy.analysis.shelf import Shelf
from polysemy.api.compare import CLOSE_USES, FEWEST_ASKED, RATE
from polysemy.api.corpora import encoder_of, language_of, opened, reader_for, workplace
from polysemy.api.model import SenseModel
from polysemy.evaluation.report import Measures, Report, file_in
from polysemy.support.arrays import index_of, unit
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines
from polysemy.support.tables import number_in
from polysemy.text.document import Document
from polysemy.text.sentences import quote


class Use(NamedTuple):
    word: str
    period: str
    sentence: str
    first: int
    """The word's token in the sentence."""


class Gold(NamedTuple):
    graded: float
    has_changed: bool


def evaluate_dwug(
    folder: StrPath, model: SenseModel | StrPath | None, language: str, method: str = "default"
) -> Report:
    """`compare` on the two periods' texts, for the uses that were annotated."""
    gold = read_gold(folder)
    uses = [use for use in read_uses(folder) if use.word in gold]
    model = opened(model)
    language = language_of(model, language, needs_senses=False)
    encoder = encoder_of(model, method, language)
    with workplace(None, None, None) as (place, workers):
        documents = ((use.period, Document(use.sentence)) for use in uses)
        shelf = Shelf.spool(documents, place, are_sentences=True)
        reader = reader_for(model, language, encoder, shelf)
        finder = AnnotatedUses(shelf, uses)
        looks = Looks(CLOSE_USES, len(gold))
        comparison = Comparison(shelf, reader, finder, FEWEST_ASKED, looks, False, workers)
        changes = comparison.changes(RATE)
        baselines = _baselines(reader, Draw(shelf, finder, CLOSE_USES))

    def correlation(scores: dict[str, float]) -> Measures:
        graded = [gold[word].graded for word in scores]
        return {"Spearman": float(spearmanr(list(scores.values()), graded).statistic)}

    correct = [change.significant == gold[change.word].has_changed for change in changes]
    system = correlation({change.word: change.score for change in changes})
    rows = {"system": system | {"binary accuracy": float(np.mean(correct))}}
    rows |= {name: correlation(scores) for name, scores in baselines.items()}
    unchanged = np.mean([not gold[change.word].has_changed for change in changes])
    rows["no change"] = {"binary accuracy": float(unchanged)}
    answers = [f"{change.word}\t{change.score}\t{change.significant:d}" for change in changes]
    return Report(rows, len(changes), answers, correct)


class AnnotatedUses:
    """Finds on a shelf, which has a sentence for each use, those uses and no others."""

    def __init__(self, shelf: Shelf, uses: list[Use]) -> None:
        self.words = sorted({use.word for use in uses})
        self.lengths = [1] * len(self.words)
        numbers = index_of(self.words)
        words = np.array([numbers[use.word] for use in uses])
        self._mentions = Mentions(words, shelf.starts + [use.first for use in uses])

    def mentions(self) -> Iterator[Mentions]:
        yield self._mentions


def read_gold(folder: StrPath) -> dict[str, Gold]:
    gold = {}
    for place, (word, graded, binary) in _columns(folder, "change.tsv*", "word graded binary"):
        gold[word] = Gold(_number(graded, place), bool(_number(binary, place)))
    return gold


def read_uses(folder: StrPath) -> list[Use]:
    """Each use with the sentence around it, the earlier period first."""
    uses = []
    rows = _columns(folder, "uses.tsv*", "word period start end text")
    for place, (word, period, start, end, text) in rows:
        span = int(_number(start, place)), int(_number(end, place))
        if not text[span[0] : span[1]].strip():
            raise PolysemyError(f"{place}: there is no word from {start} to {end}.")
        sentence, position = quote(Document(text), *span)
        first, _ = Document(sentence).tokens_in(position, position + 1)
        uses.append(Use(word, period, sentence, first))
    return sorted(uses, key=lambda use: use.period)


def _baselines(reader: Reader, draw: Draw) -> dict[str, dict[str, float]]:
    """The two usual measures, on the same uses and the method's own vectors."""
    view = "encoded" if reader.encoder else "predicted" if reader.is_english else "static"
    scores: dict[str, dict[str, float]] = defaultdict(dict)
    for number, word in enumerate(draw.words):
        sample = draw.sample(number, CLOSE_USES)
        vectors = Reading(reader, sample).view(view)
        old, new = (vectors[sample.side_of == side].mean(axis=0) for side in (0, 1))
        scores["mean distance of pairs"][word] = float(1 - old @ new)
        scores["distance of means"][word] = float(1 - unit(old) @ unit(new))
    return scores


def _columns(folder: StrPath, pattern: str, names: str) -> Iterator[tuple[str, list[str]]]:
    """Each row's place and these cells. Nothing is unquoted, since offsets count every mark."""
    path = file_in(folder, pattern)
    lines = numbered_lines(path)
    header = next(lines, (0, ""))[1].split("\t")
    if not set(names.split()) <= set(header):
        raise PolysemyError(f"{path} needs the columns {names}, separated by tabs.")
    for number, line in lines:
        cells = dict(zip(header, line.split("\t", len(header) - 1), strict=False))
        if line.strip() and len(cells) < len(header):
            raise PolysemyError(f"{path}, line {number}: expected {len(header)} cells.")
        if line.strip():
            yield f"{path}, line {number}", [cells[name] for name in names.split()]


def _number(cell: str, place: str) -> float:
    number = number_in(cell)
    if number is None:
        raise PolysemyError(f"{place}: {cell!r} is not a number.")
    return number
