"""The files of a corpus, inside folders and archives, and their text. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet

from semshift.errors import SemshiftError
from semshift.store.folder import StudyFolder

MOST_EXPANSION, ALWAYS_EXPANDED = 200, 1 << 28
"""An archive may grow 200-fold, or to 256 MB if that is more. Real text grows about fourfold."""
MOST_NESTED = 3
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_CHUNK = 1 << 20
_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


@dataclass(frozen=True)
class Source:
    name: PurePosixPath
    """Relative to what the user gave."""
    size: int
    """On disk."""
    open: Callable[[], IO[bytes]]
    position: Callable[[], int] = int
    """How many of those bytes have been read, where that is known."""
    read_as: dict[str, str] = field(default_factory=dict)
    """Filled in by whatever reads it: its format, encoding and columns."""

    @property
    def suffix(self) -> str:
        return self.name.suffix.lower()


def _check_expansion(source: Source, size: int) -> None:
    if size > max(ALWAYS_EXPANDED, MOST_EXPANSION * source.size):
        raise SemshiftError(
            f"{source.name} unpacks to over {MOST_EXPANSION} times its size, as no real text does. If "
            "you trust it, unpack it first."
        )


class _Unpacking(io.RawIOBase):
    """A compressed file declares no size, so its growth is checked as it is read."""

    def __init__(self, source: Source) -> None:
        self._source, self._packed = source, source.open()
        self._file = _COMPRESSED[source.suffix](self._packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        _check_expansion(self._source, self._file.tell())
        return self._file.readinto(buffer)

    def close(self) -> None:
        self._packed.close()
        super().close()


def _is_hidden(name: PurePosixPath) -> bool:
    return any(part.startswith((".", "~$", "__MACOSX")) and part not in (".", "..") for part in name.parts)


def _members(source: Source, folder: PurePosixPath) -> Iterator[Source]:
    try:
        archive = zipfile.ZipFile(source.open())
    except DAMAGE as error:
        raise SemshiftError(
            f"{source.name} is not a whole zip file ({error}). Download or pack it again."
        ) from error
    _check_expansion(source, sum(member.file_size for member in archive.infolist()))
    for member in sorted(archive.infolist(), key=lambda member: PurePosixPath(member.filename).parts):
        name = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
        if member.flag_bits & 1 or member.compress_type not in (0, 8, 12, 14):
            raise SemshiftError(f"{source.name} has a password or an unusual compression. Unpack it first.")
        if not member.is_dir() and not _is_hidden(name):
            yield Source(folder / name, member.compress_size, partial(archive.open, member))


def _unpacked(source: Source, depth: int, *, alone: bool = False) -> Iterator[Source]:
    if source.suffix not in (".zip", *_COMPRESSED):
        yield source
    elif depth == MOST_NESTED:
        raise SemshiftError(f"{source.name} lies inside {MOST_NESTED} archives. Unpack the outer ones first.")
    elif source.suffix == ".zip":
        for member in _members(source, PurePosixPath() if alone else source.name.with_suffix("")):
            yield from _unpacked(member, depth + 1)
    else:
        inner = Source(
            source.name.with_suffix(""),
            source.size,
            lambda: io.BufferedReader(_Unpacking(source), _CHUNK),
            source.position,
        )
        yield from _unpacked(inner, depth + 1)


class _OnDisk:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._last: IO[bytes] | None = None

    def open(self) -> IO[bytes]:
        self._last = self._path.open("rb")
        return self._last

    def position(self) -> int:
        return self._last.tell() if self._last and not self._last.closed else 0


def _files_in(folder: Path) -> Iterator[Path]:
    """Without hidden files, and without a study that was built in there."""
    for entry in sorted(folder.iterdir()):
        if not _is_hidden(PurePosixPath(entry.name)):
            if entry.is_file():
                yield entry
            elif entry.is_dir() and not entry.is_symlink() and not StudyFolder(entry).is_ours():
                yield from _files_in(entry)


def file_stamps(paths: Sequence[Path]) -> list[tuple[str, int, int, int]]:
    """Whatever changes when a file does."""
    files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
    statuses = ((str(file.absolute()), file.stat()) for file in files)
    return [(name, status.st_size, status.st_mtime_ns, status.st_ctime_ns) for name, status in statuses]


def find_sources(paths: Sequence[Path]) -> list[Source]:
    sources: list[Source] = []
    for path in paths:
        base = path if path.is_dir() and len(paths) == 1 else path.parent
        try:
            sizes = {file: file.stat().st_size for file in (_files_in(path) if path.is_dir() else [path])}
        except FileNotFoundError:
            raise SemshiftError(f"There is no file or folder called {path}. Check the path.") from None
        except OSError as error:
            raise SemshiftError(
                f"Cannot read {error.filename} ({error.strerror}). Check the path."
            ) from error
        for file, size in sizes.items():
            name, disk = PurePosixPath(file.relative_to(base).as_posix()), _OnDisk(file)
            sources += _unpacked(Source(name, size, disk.open, disk.position), 0, alone=[file] == paths)
    return sources


@contextmanager
def open_text(source: Source, encoding: str | None) -> Iterator[io.TextIOWrapper]:
    """Open with line ends as they are, so that offsets count the file's own characters."""
    if not (encoding := encoding or source.read_as.get("encoding")):
        with source.open() as binary:
            telling = (piece for piece in iter(partial(binary.read, 4096), b"") if not piece.isascii())
            encoding = chardet.detect(b"".join(islice(telling, 40)), prefer_superset=True)["encoding"]
    source.read_as["encoding"] = encoding = encoding or "utf-8"
    try:
        with io.TextIOWrapper(source.open(), encoding, newline="") as text:
            yield text
    except UnicodeError as error:
        raise SemshiftError(
            f"Cannot read {source.name} as {encoding} text. Save it as UTF-8, or name its encoding with "
            "--encoding."
        ) from error
