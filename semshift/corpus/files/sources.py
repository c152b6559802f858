"""One file of a corpus, on disk or in an archive, and how to tell that it is damaged or has changed."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO

from semshift.corpus.files.folders import files_at
from semshift.errors import SemshiftError

DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
"""What reading a cut-off, corrupt or forbidden file raises."""


def _unknown_position() -> int:
    return 0


@dataclass(frozen=True)
class Source:
    name: PurePosixPath
    """Relative to what the user gave."""
    size: int
    """In bytes, on disk."""
    open: Callable[[], IO[bytes]]
    position: Callable[[], int] = _unknown_position
    """How many of those bytes have been read, where that is known."""
    read_as: dict[str, str] = field(default_factory=dict)
    """Filled in by whatever reads it: its format, encoding and columns."""

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()

    def document_id(self, number: int = 1) -> str:
        """An id for the file's first, second, ... document if it has none: "speech", "speech#2"."""
        name = str(self.name.with_suffix(""))
        return name if number == 1 else f"{name}#{number}"


@contextmanager
def naming_damage(source: Source) -> Iterator[None]:
    """Turn a failure to read into a message that names the file."""
    try:
        yield
    except DAMAGE as error:
        raise SemshiftError(
            f"Cannot read {source.name} ({error}). Check that it is whole, and yours to read."
        ) from error


def file_stamps(paths: Sequence[Path]) -> list[tuple[str, int, int, int]]:
    """Whatever changes when a file does. A stamp is only ever compared whole."""
    stamps = []
    for path in paths:
        for file in files_at(path):
            status = file.stat()
            stamps.append((str(file.absolute()), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return stamps
