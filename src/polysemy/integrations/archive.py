"""A model folder as bytes, for libraries that serialise their parts in memory."""

import io
import shutil
import weakref
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from zipfile import BadZipFile, ZipFile, ZipInfo

from polysemy.support.errors import PolysemyError


def packed(save: Callable[[Path], None]) -> bytes:
    """The folder that `save` writes, as a ZIP archive without compression."""
    output = io.BytesIO()
    with TemporaryDirectory() as temporary, ZipFile(output, "w") as archive:
        folder = Path(temporary, "model")
        save(folder)
        for file in sorted(folder.rglob("*")):
            if file.is_file():
                # A bare ZipInfo has a fixed date, so the same model gives the same bytes.
                member = ZipInfo(file.relative_to(folder).as_posix())
                archive.writestr(member, file.read_bytes())
    return output.getvalue()


class Unpacked:
    """A packed folder on disk again, where its arrays can be mapped, for as long as this lives."""

    def __init__(self, data: bytes) -> None:
        self.folder = Path(mkdtemp(prefix="polysemy-"))
        weakref.finalize(self, shutil.rmtree, self.folder, ignore_errors=True)
        try:
            with ZipFile(io.BytesIO(data)) as archive:
                archive.extractall(self.folder)
        except BadZipFile as error:
            raise PolysemyError(
                f"These bytes are not a whole model ({error}). Give what to_bytes returned."
            ) from None
