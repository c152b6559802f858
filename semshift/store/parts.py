"""A part is the output of one stage: a folder of .npy and Arrow files that never changes."""

import json
import math
import os
import re
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import xxhash

from semshift.errors import SemshiftError

Contents: TypeAlias = dict[str, Any]
"""A part's arrays and tables, by name."""

PARSING_HEADER = threading.Lock()
"""NumPy reads an array's header with `ast`, which two threads at once can crash before Python 3.11.8."""

_LISTING = "contents.json"
_FILE_NAME = re.compile(r"[a-z_]+\.(npy|arrow)")
_HASHED_AT_ONCE = 1 << 18
_SEEN_WHOLE: set[tuple[Path, int]] = set()
"""Files that this process has hashed, with their times, where it could not mark them."""


@dataclass(frozen=True)
class Record:
    """The contents of a part: one file for each field, an array or a table."""

    version: ClassVar[int]
    """Of the stage that makes it. Raise it when the stage computes something else from the same inputs."""
    path: Path = field(default=Path(), kw_only=True)

    @property
    def name(self) -> str:
        """The part's kind and the hash of its inputs. Stages that build on it put this in their key."""
        return self.path.name

    @classmethod
    def kind(cls) -> str:
        return cls.__name__.lower()

    @classmethod
    def field_names(cls) -> list[str]:
        return [item.name for item in fields(cls) if item.name != "path"]

    def contents(self) -> Contents:
        return {name: getattr(self, name) for name in self.field_names()}

    @classmethod
    def from_contents(cls, contents: Contents, path: Path = Path()) -> Self:
        try:
            return cls(**{name: contents[name] for name in cls.field_names()}, path=path)
        except KeyError as error:
            raise _damaged(path, error) from error

    def __reduce__(self) -> tuple[Any, ...]:
        """A task for another machine carries the path, not the data."""
        return read_part, (self.path, type(self))


AnyRecord = TypeVar("AnyRecord", bound=Record)


class _Streamed(NamedTuple):
    dtype: np.dtype
    shape: tuple[int, ...]
    chunks: Iterable[np.ndarray]


def streamed(dtype: Any, shape: tuple[int, ...], chunks: Iterable[np.ndarray]) -> Any:
    """Stand in for an array that is written chunk by chunk, and never held in memory."""
    return _Streamed(np.dtype(dtype), tuple(map(int, shape)), chunks)


def _write_array(path: Path, array: Any) -> None:
    if not isinstance(array, _Streamed):
        array = _Streamed(array.dtype, array.shape, [array])
    header = {"descr": array.dtype.str, "fortran_order": False, "shape": array.shape}
    with path.open("wb") as file:
        np.lib.format.write_array_header_1_0(file, header)
        for chunk in array.chunks:
            file.write(np.ascontiguousarray(chunk, array.dtype).reshape(-1).data)


def _write_table(path: Path, table: pa.Table) -> None:
    with pa.ipc.new_file(str(path), table.schema) as writer:
        writer.write_table(table.combine_chunks())


def _describe(path: Path) -> dict[str, Any]:
    state = xxhash.xxh3_128()
    with path.open("rb") as file:
        while chunk := file.read(_HASHED_AT_ONCE):
            state.update(chunk)
    return {"bytes": path.stat().st_size, "xxh3": state.hexdigest()}


def _mark_whole(path: Path, written: int) -> None:
    """Editing or copying a file changes its time, so only one with another time needs hashing."""
    try:
        os.utime(path, (written, written))
    except OSError:
        _SEEN_WHOLE.add((path, path.stat().st_mtime_ns))


def write_part(folder: Path, record: Record) -> None:
    written = int(time.time()) - 2  # in the past, so never the time of an edit
    listing: dict[str, Any] = {"written": written}
    for name, value in record.contents().items():
        if isinstance(value, pa.Table):
            path = folder / f"{name}.arrow"
            _write_table(path, value)
        else:
            path = folder / f"{name}.npy"
            _write_array(path, value)
        listing[path.name] = _describe(path)
        _mark_whole(path, written)
    (folder / _LISTING).write_text(json.dumps(listing))


def refuse_links(*paths: Path) -> None:
    for path in paths:
        is_device = path.exists() and not (path.is_file() or path.is_dir())
        if path.is_symlink() or is_device:
            raise SemshiftError(f"{path} is a link or a device. A study holds only its own files.")


def _damaged(folder: Path, error: Exception) -> SemshiftError:
    return SemshiftError(f"{folder} is damaged or gone ({error}). Build the study again, and reopen it.")


def _check_file(path: Path, description: dict[str, Any], written: int, *, thoroughly: bool) -> None:
    refuse_links(path)
    status = path.stat()
    if status.st_size != description["bytes"]:
        raise ValueError(f"{path.name} has the wrong size")
    untouched = status.st_mtime == written or (path, status.st_mtime_ns) in _SEEN_WHOLE
    if untouched and not thoroughly:
        return
    if _describe(path) != description:
        with suppress(OSError):
            path.touch()  # so that the next build redoes it
        raise ValueError(f"{path.name} was altered")
    _mark_whole(path, written)


def check_part(folder: Path, *, thoroughly: bool = False) -> list[Path]:
    """Return a part's files, or raise if one is not as it was written.

    `thoroughly` hashes even those that look untouched.
    """
    refuse_links(folder, folder / _LISTING)
    try:
        listing = json.loads((folder / _LISTING).read_bytes())
        written = listing["written"]
        paths = [folder / name for name in listing if _FILE_NAME.fullmatch(name)]
        for path in paths:
            _check_file(path, listing[path.name], written, thoroughly=thoroughly)
    except (OSError, ValueError, KeyError, TypeError, OverflowError) as error:
        raise _damaged(folder, error) from error
    return paths


def _map_file(path: Path) -> Any:
    # Arrow's maps hold no file descriptor, and a study may have thousands of files.
    with pa.memory_map(str(path)) as mapped:
        if path.suffix == ".arrow":
            table = pa.ipc.open_file(mapped).read_all().replace_schema_metadata()
            table.validate(full=True)  # or its offsets could point anywhere in memory
            return table
        np.lib.format.read_magic(mapped)
        with PARSING_HEADER:
            shape, _, dtype = np.lib.format.read_array_header_1_0(mapped)
        array = np.frombuffer(mapped.read_buffer(), dtype, math.prod(shape)).reshape(shape)
        array.flags.writeable = False
        return array


def read_contents(folder: Path) -> Contents:
    """Open by memory map: only what is then used is read."""
    paths = check_part(folder)
    try:
        return {path.stem: _map_file(path) for path in paths}
    except (OSError, ValueError, pa.ArrowException) as error:
        raise _damaged(folder, error) from error


def read_part(folder: Path, kind: type[AnyRecord]) -> AnyRecord:
    return kind.from_contents(read_contents(folder), folder)
