"""Vector files: word2vec text and binary, GloVe and fastText."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import IO

import numpy as np

from polysemy.support.arrays import Array
from polysemy.support.errors import PolysemyError, warn
from polysemy.support.files import StrPath, numbered_lines, reading, writing

MAX_DIMENSIONS = 20_000
CHUNK = 4_096

Chunk = tuple[Sequence[int], list[str], Array]
"""Line or record numbers, keys, and vectors. A row that cannot be read is NaN."""


def read_vectors(path: StrPath, encoding: str = "utf-8") -> tuple[list[str], Array]:
    """The usable rows of a file; the others are reported in one warning for each kind of fault."""
    with reading(path, None) as file:
        header, sample = (
            _header(file.readline(100).decode("utf-8-sig", "replace")),
            file.read(4_000),
        )
    if header and _is_binary(sample):
        place, chunks = "record", _binary_chunks(path, header[1], encoding)
    else:
        header, chunks = _text_chunks(path, encoding)
        place = "line"
    words: dict[str, None] = {}
    faults: dict[str, list[int]] = defaultdict(list)
    packed, width = bytearray(), 0
    for numbers, keys, matrix in chunks:
        broken = set(np.flatnonzero(~np.isfinite(matrix).all(1)).tolist())
        zeros = set(np.flatnonzero(~matrix.any(1)).tolist())
        kept = []
        for row, key in enumerate(keys):
            if row in broken:
                faults["with missing or bad numbers"].append(numbers[row])
            elif row in zeros:
                faults["of zeros"].append(numbers[row])
            elif not key.strip(" \t") or "\ufffd" in key:
                faults["with a blank or damaged word"].append(numbers[row])
            elif key in words:
                faults["repeating an earlier word"].append(numbers[row])
            else:
                words[key] = None
                kept.append(row)
        packed += matrix[kept].tobytes()
        width = matrix.shape[1]
    rows = len(words) + sum(map(len, faults.values()))
    if header and header[0] != rows:
        raise PolysemyError(
            f"{path}: the header promises {header[0]:,} rows and there are {rows:,}. "
            "If the file is whole, correct its first line."
        )
    if not words:
        size = f"{header[1]} numbers, as the header says" if header else "its numbers"
        raise PolysemyError(f"{path} holds no word vectors: each row needs a word and {size}.")
    for fault, where in faults.items():
        listed = ", ".join(map(str, where[:5])) + (", ..." if len(where) > 5 else "")
        warn(f"{path}: left out {len(where):,} row(s) {fault} ({place} {listed}).")
    return list(words), np.frombuffer(packed, np.float32).reshape(len(words), width)


def write_vectors(path: Path, keys: Sequence[str], matrix: Array) -> None:
    """Write word2vec text. Other readers end a key at a space, so spaces become `_`."""
    numbers = " %.7g" * matrix.shape[1] + "\n"
    with writing(path), path.open("w", encoding="utf-8", newline="") as file:
        file.write(f"{len(keys)} {matrix.shape[1]}\n")
        for key, vector in zip(keys, matrix, strict=True):
            file.write(key.replace(" ", "_") + numbers % tuple(vector.tolist()))


def _header(line: str) -> tuple[int, int] | None:
    fields = line.split()
    if len(fields) != 2 or not all(f.isascii() and f.isdigit() and len(f) < 19 for f in fields):
        return None
    if not 0 < int(fields[1]) <= MAX_DIMENSIONS:
        raise PolysemyError(f"Vectors have 1 to {MAX_DIMENSIONS:,} dimensions, not {fields[1]}.")
    return int(fields[0]), int(fields[1])


def _is_binary(sample: bytes) -> bool:
    """Raw floats hold control characters or, in a tiny file, at least end no line as text would."""
    has_controls = any(byte < 32 and byte not in b"\t\n\r" for byte in sample)
    lines = [line.split() for line in sample.decode("latin-1").split("\n")]
    spelled = sum(len(fields) > 1 and _is_number(fields[-1]) for fields in lines)
    return spelled < len(lines) / 2 if has_controls else not (spelled or sample.isascii())


def _is_number(field: str) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True


def _text_chunks(path: StrPath, encoding: str) -> tuple[tuple[int, int] | None, Iterator[Chunk]]:
    lines = (line for line in numbered_lines(path, encoding) if line[1] and not line[1].isspace())
    start = list(islice(lines, 21))
    header = _header(start[0][1]) if start else None
    widths = sorted(_numbers_at_end(line) for _, line in start[bool(header) :])
    width = widths[len(widths) // 2] if widths else 0
    if header and widths and header[1] not in widths:
        raise PolysemyError(
            f"{path}: the header promises {header[1]} dimensions and the rows have {width}."
        )
    width = header[1] if header else width
    rows = chain(start[bool(header) :], lines if width else ())
    return header, (
        _parse(chunk, width or 1) for chunk in iter(lambda: list(islice(rows, CHUNK)), [])
    )


def _numbers_at_end(line: str) -> int:
    fields = line.split()[1:][::-1]
    return next((n for n, field in enumerate(fields) if not _is_number(field)), len(fields))


def _parse(lines: list[tuple[int, str]], width: int) -> Chunk:
    """Parse the lines together if they are all regular, or else one by one."""
    numbers = [number for number, _ in lines]
    keys, _, values = zip(*(line.partition(" ") for _, line in lines), strict=True)
    try:
        if all(map(str.strip, values)):
            matrix = np.loadtxt(values, np.float32, comments=None, ndmin=2)
            if matrix.shape == (len(lines), width) and not any("\t" in key for key in keys):
                return numbers, list(keys), matrix
    except ValueError:
        pass
    parsed = [_parse_line(line, width) for _, line in lines]
    return numbers, [key for key, _ in parsed], np.array([vector for _, vector in parsed])


def _parse_line(line: str, width: int) -> tuple[str, Array]:
    """The last `width` fields are the vector and the rest, spaces and all, is the key."""
    fields = line.encode(errors="replace").rsplit(None, width)
    try:
        with np.errstate(over="ignore"):
            vector = np.array(fields[-width:], np.float32).reshape(width)
        if len(fields) > width or line[0] in " \t":
            return fields[0].decode() if len(fields) > width else "", vector
    except ValueError:
        pass
    return "", np.full(width, np.nan, np.float32)


def _binary_chunks(path: StrPath, width: int, encoding: str) -> Iterator[Chunk]:
    with reading(path, None) as file:
        file.readline()
        records, done = _records(file, 4 * width), 0
        while chunk := list(islice(records, CHUNK)):
            keys = [key.lstrip(b"\n").decode(encoding, "replace") for key, _ in chunk]
            matrix = np.frombuffer(b"".join(vector for _, vector in chunk), "<f4")
            yield range(done + 1, done + len(chunk) + 1), keys, matrix.reshape(-1, width)
            done += len(chunk)


def _records(file: IO[bytes], size: int) -> Iterator[tuple[bytes, bytes]]:
    rest = b""
    while len(rest) < 2**20 and (more := file.read(2**22)):
        buffer, start = rest + more, 0
        while 0 <= (space := buffer.find(b" ", start)) < len(buffer) - size:
            yield buffer[start:space], buffer[space + 1 : space + 1 + size]
            start = space + 1 + size
        rest = buffer[start:]
