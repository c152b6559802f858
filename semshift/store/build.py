"""A build is one state of a study: a manifest, and its parts, each opened on first use."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from semshift.errors import SemshiftError
from semshift.settings import Settings
from semshift.store.folder import StudyFolder
from semshift.store.hashing import fingerprint
from semshift.store.manifest import FORMAT, Manifest
from semshift.store.migrations import migrate
from semshift.store.parts import AnyRecord, Record, check_part
from semshift.store.records import TokenShard
from semshift.store.shelf import Shelf

_MOST_OPEN_PARTS = 1024


class Build:
    def __init__(self, folder: StudyFolder, manifest: Manifest, shelf: Shelf | None = None) -> None:
        self.folder = folder
        self.manifest = manifest
        try:
            self.settings = Settings.model_validate(manifest.settings)
        except ValidationError as error:
            raise SemshiftError(
                f"{folder.path} has settings that semshift does not know. Upgrade semshift."
            ) from error
        self._shelf = shelf or Shelf(folder.parts)
        self._single_parts: dict[type, Any] = {}
        self.read: Callable[..., Any] = lru_cache(_MOST_OPEN_PARTS)(self.read_afresh)

    @property
    def key(self) -> str:
        """The same for two builds only if they hold the same."""
        return fingerprint(self.manifest.part_names(), self.manifest.encoder)

    def read_afresh(self, kind: type[AnyRecord], name: str) -> AnyRecord:
        """Unlike `read`, this does not keep the part open."""
        return kind.from_contents(self._shelf.read(name), self._shelf.folder / name)

    def names(self, kind: type[Record]) -> list[str]:
        return self.manifest.parts.get(kind.kind(), [])

    def has(self, kind: type[Record]) -> bool:
        return bool(self.names(kind))

    @property
    def has_texts(self) -> bool:
        return self.has(TokenShard)

    def require_texts(self) -> None:
        if not self.has_texts:
            raise SemshiftError(
                "This study was built from vectors alone. "
                "To see contexts, tests and sentences, build one from the texts."
            )

    def part(self, kind: type[AnyRecord]) -> AnyRecord:
        """The one part of its kind."""
        if kind not in self._single_parts:
            self._single_parts[kind] = self.nth(kind, 0)
        return self._single_parts[kind]

    def nth(self, kind: type[AnyRecord], index: int) -> AnyRecord:
        if not self.has(kind):
            self.require_texts()
            raise SemshiftError(
                "This study holds only the published method. Build it without --preset paper."
            )
        return self.read(kind, self.names(kind)[index])

    def stored_parts(self) -> list[str]:
        """The names of the parts on disk that it needs."""
        return self._shelf.on_disk(self.manifest.part_names())

    def faults(self, *, thoroughly: bool) -> list[str]:
        """What is wrong with it, part by part."""
        faults = []
        for name in self.stored_parts():
            try:
                check_part(self.folder.parts / name, thoroughly=thoroughly)
            except SemshiftError as error:
                faults.append(str(error))
        return faults


def published_build(folder: StudyFolder) -> Build:
    """In today's format, whichever it was written in. Its parts are not checked yet."""
    stored = folder.stored_manifest(newest_format=FORMAT)
    shelf = Shelf(folder.parts)
    try:
        manifest = Manifest.model_validate(migrate(stored, shelf, FORMAT))
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise folder.damaged_manifest() from error
    return Build(folder, manifest, shelf)


def open_build(folder: StudyFolder) -> Build:
    """The published build, if all its parts look whole."""
    build = published_build(folder)
    if faults := build.faults(thoroughly=False):
        raise SemshiftError(faults[0])
    return build


def last_build(folder: StudyFolder) -> Build | None:
    """What a new build may borrow from, if anything."""
    try:
        return published_build(folder)
    except SemshiftError:
        return None
