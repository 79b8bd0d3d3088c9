"""SenseGram's nine-column lexical sample, in and out."""

import codecs
import re
from collections.abc import Iterator
from itertools import tee
from pathlib import Path

from polysemy.api.methods import MethodOptions
from polysemy.api.model import SenseModel
from polysemy.lexicon.targets import Target, find
from polysemy.support.errors import PolysemyError
from polysemy.support.files import StrPath, numbered_lines, reading
from polysemy.text.document import Document
from polysemy.text.pos import known_pos

HEADER = "context_id\ttarget\t"
PREDICTION, CONTEXT = 5, 8


def is_sample(path: StrPath, encoding: str = "utf-8") -> bool:
    if not Path(path).is_file():  # a look at a pipe would use it up
        return False
    with reading(path, encoding) as file:
        return bool(file.read(len(HEADER)) == HEADER)


def read_sample(
    model: SenseModel, path: StrPath, encoding: str = "utf-8"
) -> Iterator[tuple[list[str], Target | None]]:
    """Each line's cells, taken literally, and its target; a header or a blank line has none."""
    for number, line in numbered_lines(path, encoding, ends=True, mark=True):
        cells = line.split("\t", CONTEXT)
        if not line.strip() or line.lstrip("\ufeff").startswith(HEADER):
            yield cells, None
        elif len(cells) <= CONTEXT:
            raise PolysemyError(f"{path}, line {number}: expected nine cells, separated by tabs.")
        elif target := _target(model, cells):
            yield cells, target
        else:
            raise PolysemyError(f"{path}, line {number}: {cells[1]!r} is not in the context.")


def tag_sample(
    model: SenseModel, path: StrPath, encoding: str, min_confidence: float, options: MethodOptions
) -> Iterator[bytes]:
    """The file with `predict_sense_ids` filled in and every other byte as it was."""
    rows, copies = tee(read_sample(model, path, encoding))
    targets = (target for _, target in copies if target)
    tags = model.disambiguate_many(targets, min_confidence=min_confidence, **options)

    def lines() -> Iterator[str]:
        for cells, target in rows:
            if target:
                sense = next(tags).sense
                cells[PREDICTION] = sense.id.removeprefix(f"{sense.word}#") if sense else ""
            yield "\t".join(cells)

    return codecs.iterencode(lines(), encoding)


def _target(model: SenseModel, cells: list[str]) -> Target | None:
    """The occurrence nearest to the stated position or, if the word has none, that position."""
    word, pos, document = cells[1], known_pos(cells[2]), Document(cells[CONTEXT].rstrip("\r\n"))
    stated = [int(offset) for offset in re.findall(r"\d{1,9}", cells[3])]
    start, end = [*stated, 0, 0][:2]
    spans = [document.span(*place[:2]) for place in find(document, model.inventory.lexicon, word)]
    if spans:
        return Target(document, word, min(spans, key=lambda span: abs(span[0] - start)), pos)
    return (
        Target(document, word, (start, end), pos)
        if document.text[start:end].strip() and end <= len(document.text)
        else None
    )
