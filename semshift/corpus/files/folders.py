"""Which files in a folder belong to the corpus."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from semshift.store.folder import StudyFolder

_HIDDEN_PREFIXES = (".", "~$", "__MACOSX")


def is_hidden(name: PurePosixPath) -> bool:
    """Whether a system put it there: a dot file, Office's lock file, or the forks in a Mac's zip."""
    return any(part.startswith(_HIDDEN_PREFIXES) and part not in (".", "..") for part in name.parts)


def files_at(path: Path) -> Iterator[Path]:
    """The file itself, or those below the folder: no hidden ones, and no study that was built in there."""
    if not path.is_dir():
        yield path
        return
    for entry in sorted(path.iterdir()):
        if is_hidden(PurePosixPath(entry.name)):
            continue
        if entry.is_file():
            yield entry
        elif entry.is_dir() and not entry.is_symlink() and not StudyFolder(entry).is_ours():
            yield from files_at(entry)
