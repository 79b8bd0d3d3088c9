"""Vector files: word2vec text and binary, GloVe and fastText."""

import codecs
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO, NamedTuple

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import StrPath, numbered_lines, reading, writing

MAX_DIMENSIONS = 20_000
CHUNK = 4_096
"""The rows that are parsed together."""
SAMPLE_LINES = 21
"""The lines from which a text file's width is judged."""
LONGEST_BINARY_RECORD = 2**20

_FROM_GENSIM = "Load it in gensim and write it with save_word2vec_format."
_PICKLE_STARTS = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")
# Files that are often taken for vector files, by their first bytes.
_LOOKALIKES = {
    (b"\xba\x16\x4f\x2f",): "a fastText model, not a list of vectors. Use its .vec file.",
    _PICKLE_STARTS: (
        f"a pickle, as gensim's own files are, and opening one can run any code. {_FROM_GENSIM}"
    ),
    (b"\x93NUMPY",): f"a NumPy array without words, as gensim saves beside a model. {_FROM_GENSIM}",
    (b"PK\x03\x04",): "a zip archive. Unpack it, and name one of the files in it.",
    (b"\x1f\x8b",): "compressed with gzip. Decompress it, or end its name in .gz.",
}
_UNDECODABLE = "whose word is damaged or in another encoding"


class Header(NamedTuple):
    """The first line of a word2vec or fastText file. GloVe has none."""

    rows: int
    dimensions: int


class Chunk(NamedTuple):
    numbers: Sequence[int]
    """Each row's line or record number."""
    keys: list[str]
    matrix: Array
    """A row that cannot be read is NaN."""


def read_vectors(path: StrPath, encoding: str = "utf-8") -> tuple[list[str], Array]:
    """The usable rows of a file; the others are reported in one warning for each kind of fault."""
    with reading(path, None) as file:
        first_line = file.readline(100)
        sample = file.read(4_000)
    _refuse_lookalikes(path, first_line, encoding)
    header = _header(first_line.decode("utf-8-sig", "replace"))
    if header and _is_binary(sample):
        row_name = "record"
        chunks = _binary_chunks(path, header.dimensions, encoding)
    else:
        row_name = "line"
        header, chunks = _text_chunks(path, encoding)
    words, matrix, faults = _usable_rows(chunks)

    rows = len(words) + sum(len(numbers) for numbers in faults.values())
    if header and header.rows != rows:
        raise PolysemyError(
            f"{path}: the header promises {header.rows:,} rows and there are {rows:,}. "
            "If the file is whole, correct its first line."
        )
    if len(faults.get(_UNDECODABLE, [])) > len(words):
        raise _wrong_encoding(path, encoding)
    if not words:
        size = f"{header.dimensions} numbers, as the header says" if header else "its numbers"
        raise PolysemyError(f"{path} holds no word vectors: each row needs a word and {size}.")
    for fault, numbers in faults.items():
        listed = ", ".join(str(number) for number in numbers[:5])
        if len(numbers) > 5:
            listed += ", ..."
        warn(f"{path}: left out {len(numbers):,} row(s) {fault} ({row_name} {listed}).")
    return words, matrix


def write_vectors(path: Path, keys: Sequence[str], matrix: Array) -> None:
    """Write word2vec text. Other readers end a key at a space, so spaces become `_`."""
    numbers = " %.7g" * matrix.shape[1] + "\n"
    with writing(path), path.open("w", encoding="utf-8", newline="") as file:
        file.write(f"{len(keys)} {matrix.shape[1]}\n")
        for key, vector in zip(keys, matrix, strict=True):
            file.write(key.replace(" ", "_") + numbers % tuple(vector.tolist()))


def _refuse_lookalikes(path: StrPath, start: bytes, encoding: str) -> None:
    for signatures, cause in _LOOKALIKES.items():
        if start.startswith(signatures):
            raise PolysemyError(f"{path} is {cause}")
    has_utf16_mark = start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if has_utf16_mark and encoding.lower() in ("utf-8", "utf8"):
        raise _wrong_encoding(path, encoding)


def _wrong_encoding(path: StrPath, encoding: str) -> PolysemyError:
    return PolysemyError(
        f"The words in {path} are not {encoding} text. Name their encoding (--encoding)."
    )


def _usable_rows(chunks: Iterator[Chunk]) -> tuple[list[str], Array, dict[str, list[int]]]:
    """The good rows' words and vectors, and the other rows' numbers by their fault."""
    words: dict[str, None] = {}  # an ordered set
    faults: dict[str, list[int]] = defaultdict(list)
    packed = bytearray()  # grows in place, where joining arrays would need twice the memory
    width = 0
    for numbers, keys, matrix in chunks:
        broken = set(np.flatnonzero(~np.isfinite(matrix).all(axis=1)).tolist())
        zeros = set(np.flatnonzero(~matrix.any(axis=1)).tolist())
        kept = []
        for row, key in enumerate(keys):
            if row in broken:
                faults["with missing or bad numbers"].append(numbers[row])
            elif row in zeros:
                faults["of zeros"].append(numbers[row])
            elif not key.strip(" \t"):
                faults["with a blank word"].append(numbers[row])
            elif "\ufffd" in key:
                faults[_UNDECODABLE].append(numbers[row])
            elif key in words:
                faults["repeating an earlier word"].append(numbers[row])
            else:
                words[key] = None
                kept.append(row)
        packed += matrix[kept].tobytes()
        width = matrix.shape[1]
    return list(words), np.frombuffer(packed, np.float32).reshape(len(words), width), faults


def _header(line: str) -> Header | None:
    fields = line.split()
    if len(fields) != 2:
        return None
    if not all(field.isascii() and field.isdigit() and len(field) < 19 for field in fields):
        return None
    header = Header(rows=int(fields[0]), dimensions=int(fields[1]))
    if not 0 < header.dimensions <= MAX_DIMENSIONS:
        raise PolysemyError(f"Vectors have 1 to {MAX_DIMENSIONS:,} dimensions, not {fields[1]}.")
    return header


def _is_binary(sample: bytes) -> bool:
    """Raw floats hold control characters or, in a tiny file, at least end no line as text would."""
    lines = [line.split() for line in sample.decode("latin-1").split("\n")]
    ending_in_numbers = sum(len(fields) > 1 and _is_number(fields[-1]) for fields in lines)
    has_controls = any(byte < 32 and byte not in b"\t\n\r" for byte in sample)
    if has_controls:
        return ending_in_numbers < len(lines) / 2
    return ending_in_numbers == 0 and not sample.isascii()


def _is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _text_chunks(path: StrPath, encoding: str) -> tuple[Header | None, Iterator[Chunk]]:
    # word2vec cuts long words off in the middle of a character. Only that row should be lost.
    all_lines = numbered_lines(path, encoding, errors="replace")
    lines = ((number, line) for number, line in all_lines if line and not line.isspace())
    sample = list(islice(lines, SAMPLE_LINES))
    header = _header(sample[0][1]) if sample else None
    if header:
        del sample[0]

    widths = sorted(_numbers_at_end(line) for _, line in sample)
    width = widths[len(widths) // 2] if widths else 0
    if header:
        if widths and header.dimensions not in widths:
            raise PolysemyError(
                f"{path}: the header promises {header.dimensions} dimensions "
                f"and the rows have {width}."
            )
        width = header.dimensions
    if not width:  # probably no vector file at all, so the rest is not worth reading
        return header, _parse_in_chunks(iter(sample), 1)
    return header, _parse_in_chunks(chain(sample, lines), width)


def _numbers_at_end(line: str) -> int:
    """How many numbers end the line. The first field is a word, even if it looks like a number."""
    count = 0
    for field in reversed(line.split()[1:]):
        if not _is_number(field):
            break
        count += 1
    return count


def _parse_in_chunks(lines: Iterator[tuple[int, str]], width: int) -> Iterator[Chunk]:
    while chunk := list(islice(lines, CHUNK)):
        yield _parse_together(chunk, width) or _parse_singly(chunk, width)


def _parse_together(lines: list[tuple[int, str]], width: int) -> Chunk | None:
    """The fast way, which works if every line is a key, a space and `width` numbers."""
    keys = []
    values = []
    for _, line in lines:
        key, _space, rest = line.partition(" ")
        if "\t" in key or not rest or rest.isspace():
            return None
        keys.append(key)
        values.append(rest)
    try:
        matrix = np.loadtxt(values, np.float32, comments=None, ndmin=2)
    except ValueError:
        return None
    if matrix.shape != (len(lines), width):
        return None
    return Chunk([number for number, _ in lines], keys, matrix)


def _parse_singly(lines: list[tuple[int, str]], width: int) -> Chunk:
    """The last `width` fields of a line are the vector and the rest, spaces and all, is the key."""
    keys = [""] * len(lines)
    matrix = np.full((len(lines), width), np.nan, np.float32)
    for row, (_, line) in enumerate(lines):
        # Bytes split only at ASCII spaces, so a no-break space stays in its key.
        fields = line.encode(errors="replace").rsplit(None, width)
        has_key = len(fields) > width
        has_blank_key = len(fields) == width and line[0] in " \t"
        if not (has_key or has_blank_key):
            continue
        try:
            with np.errstate(over="ignore"):
                matrix[row] = np.array(fields[-width:], np.float32)
        except ValueError:
            continue
        if has_key:
            keys[row] = fields[0].decode()
    return Chunk([number for number, _ in lines], keys, matrix)


def _binary_chunks(path: StrPath, width: int, encoding: str) -> Iterator[Chunk]:
    with reading(path, None) as file:
        file.readline()  # the header
        records = _records(file, 4 * width)
        first = 1
        while chunk := list(islice(records, CHUNK)):
            keys = [key.lstrip(b"\n").decode(encoding, "replace") for key, _ in chunk]
            floats = np.frombuffer(b"".join(vector for _, vector in chunk), "<f4")
            yield Chunk(range(first, first + len(chunk)), keys, floats.reshape(-1, width))
            first += len(chunk)


def _records(file: IO[bytes], vector_bytes: int) -> Iterator[tuple[bytes, bytes]]:
    """Each key and its vector. A record is a key, a space and a fixed number of bytes."""
    unfinished = b""
    while len(unfinished) < LONGEST_BINARY_RECORD:
        more = file.read(2**22)
        if not more:
            return
        buffer = unfinished + more
        start = 0
        while True:
            space = buffer.find(b" ", start)
            end = space + 1 + vector_bytes
            if space < 0 or end > len(buffer):
                break
            yield buffer[start:space], buffer[space + 1 : end]
            start = end
        unfinished = buffer[start:]
