"""From the paths that the user gave to the sources of the corpus."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import IO

from semshift.corpus.files.archives import unpacked
from semshift.corpus.files.folders import files_at
from semshift.corpus.files.sources import Source
from semshift.errors import SemshiftError


class _FileOnDisk:
    """Remembers the last time it was opened, so that progress can be shown without asking the reader."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._last_opened: IO[bytes] | None = None

    def open(self) -> IO[bytes]:
        self._last_opened = self._path.open("rb")
        return self._last_opened

    def position(self) -> int:
        if self._last_opened is None or self._last_opened.closed:
            return 0
        return self._last_opened.tell()


def _file_sizes(path: Path) -> dict[Path, int]:
    try:
        return {file: file.stat().st_size for file in files_at(path)}
    except FileNotFoundError:
        raise SemshiftError(f"There is no file or folder called {path}. Check the path.") from None
    except OSError as error:
        raise SemshiftError(f"Cannot read {error.filename} ({error.strerror}). Check the path.") from error


def find_sources(paths: Sequence[Path]) -> list[Source]:
    """Every file at these paths, inside folders and archives too."""
    sources: list[Source] = []
    for path in paths:
        # Among several folders, each keeps its name, which may be its date.
        base = path if path.is_dir() and len(paths) == 1 else path.parent
        for file, size in _file_sizes(path).items():
            name = PurePosixPath(file.relative_to(base).as_posix())
            on_disk = _FileOnDisk(file)
            source = Source(name, size, on_disk.open, on_disk.position)
            sources.extend(unpacked(source, is_whole_corpus=paths == [file]))
    return sources
