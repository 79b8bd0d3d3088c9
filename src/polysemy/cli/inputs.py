"""The files that a command reads while it writes to standard output."""

import os
import stat
import sys
from collections.abc import Iterable

from polysemy.support.errors import PolysemyError
from polysemy.support.files import STANDARD_INPUT, StrPath, files_in, name_of, standard_input


def input_files(paths: Iterable[StrPath]) -> list[StrPath]:
    """The files under these paths, without the command's own output. Call it before writing."""
    files: list[StrPath] = []
    for path in paths:
        if os.path.isdir(path):  # noqa: PTH112 (it never raises)
            # A file that is empty now may be about to receive the output, as with `| tee out.txt`.
            filled = [file for file in files_in(path) if os.stat(file).st_size]  # noqa: PTH116
            files += [file for file in filled if not _is_output(file)]
        elif _is_output(path):
            raise PolysemyError(f"{name_of(path)} is also the output. Write to another file.")
        else:
            files.append(path)
    return files


def _is_output(path: StrPath) -> bool:
    try:
        output = os.fstat(sys.stdout.fileno())
        file = os.stat(standard_input() if path == STANDARD_INPUT else path)  # noqa: PTH116
    except (OSError, ValueError):  # the output is not a file, or the input is reported when read
        return False
    return stat.S_ISREG(output.st_mode) and os.path.samestat(output, file)
