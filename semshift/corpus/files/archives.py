"""The files inside zip archives and compressed files. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Any

from semshift.corpus.files.folders import is_hidden
from semshift.corpus.files.sources import DAMAGE, Source
from semshift.errors import SemshiftError

MOST_EXPANSION = 200
"""An archive may grow so many times. Real text grows about fourfold."""
ALWAYS_EXPANDED = 1 << 28
"""Any archive may grow to so many bytes, however small it is."""
MOST_NESTED = 3

_BUFFER_BYTES = 1 << 20
_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_ENCRYPTED_FLAG = 1


def _check_expansion(source: Source, unpacked_size: int) -> None:
    if unpacked_size > max(ALWAYS_EXPANDED, MOST_EXPANSION * source.size):
        raise SemshiftError(
            f"{source.name} unpacks to over {MOST_EXPANSION} times its size, as no real text does. "
            "If you trust it, unpack it first."
        )


class _Decompressing(io.RawIOBase):
    """A compressed file declares no size, so its growth is checked as it is read."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._packed = source.open()
        self._unpacked = _DECOMPRESSORS[source.suffix](self._packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        _check_expansion(self._source, self._unpacked.tell())
        return self._unpacked.readinto(buffer)

    def close(self) -> None:
        self._packed.close()
        super().close()


def _decompressed(source: Source) -> Source:
    def open_decompressed() -> IO[bytes]:
        return io.BufferedReader(_Decompressing(source), _BUFFER_BYTES)

    return Source(source.name.with_suffix(""), source.size, open_decompressed, source.position)


def _zip_members(source: Source, folder: PurePosixPath) -> Iterator[Source]:
    """The files in the archive, named as if they lay in `folder`."""
    try:
        archive = zipfile.ZipFile(source.open())
    except DAMAGE as error:
        raise SemshiftError(
            f"{source.name} is not a whole zip file ({error}). Download or pack it again."
        ) from error
    members = sorted(archive.infolist(), key=lambda member: PurePosixPath(member.filename).parts)
    _check_expansion(source, sum(member.file_size for member in members))
    for member in members:
        if member.flag_bits & _ENCRYPTED_FLAG or member.compress_type not in _ZIP_METHODS:
            raise SemshiftError(f"{source.name} has a password or an unusual compression. Unpack it first.")
        name = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
        if not member.is_dir() and not is_hidden(name):
            yield Source(folder / name, member.compress_size, partial(archive.open, member))


def unpacked(source: Source, *, depth: int = 0, is_whole_corpus: bool = False) -> Iterator[Source]:
    """The source itself, or the files inside it. A zip counts as a folder, unless it is the whole corpus."""
    if source.suffix != ".zip" and source.suffix not in _DECOMPRESSORS:
        yield source
    elif depth == MOST_NESTED:
        raise SemshiftError(f"{source.name} lies inside {MOST_NESTED} archives. Unpack the outer ones first.")
    elif source.suffix == ".zip":
        folder = PurePosixPath() if is_whole_corpus else source.name.with_suffix("")
        for member in _zip_members(source, folder):
            yield from unpacked(member, depth=depth + 1)
    else:
        yield from unpacked(_decompressed(source), depth=depth + 1)
