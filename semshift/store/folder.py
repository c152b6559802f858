"""A study's folder: its parts, its manifest, and the one step that publishes a build."""

import json
import os
import re
import shutil
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import filelock

from semshift.errors import SemshiftError
from semshift.store.hashing import fingerprint
from semshift.store.manifest import PART_NAME, Manifest
from semshift.store.parts import AnyRecord, Record, check_part, read_part, refuse_links, write_part

_WORTH_RESUMING_GB = 0.05


class StudyFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path).expanduser().absolute()
        self.key = fingerprint(str(self.path.resolve()))
        """Names what this machine keeps about the study in its data folder."""
        self.notes = self.path / "notes.sqlite"
        self.parts = self.path / "parts"
        self._manifest = self.path / "study.json"
        self._manifest_draft = self.parts / "study.json"
        self._lock = self.parts / "build.lock"
        self._mark = self.parts / "SEMSHIFT.txt"  # a folder is ours before its first build ends

    def is_ours(self) -> bool:
        return self._mark.exists()

    def published_at(self) -> int:
        """Changes with every published build; 0 before the first."""
        return self._manifest.stat().st_mtime_ns if self._manifest.is_file() else 0

    def size_gb(self) -> float:
        return sum(file.stat().st_size for file in self.parts.glob("*/*")) / 1e9

    # The manifest

    def damaged_manifest(self) -> SemshiftError:
        return SemshiftError(
            f"{self._manifest} is damaged, altered, or not semshift's. Build the study again."
        )

    def stored_manifest(self, *, newest_format: int) -> dict[str, Any]:
        """As it was written, in whatever format that was."""
        if not self.published_at():
            what = "is not a study" if self.path.exists() else "does not exist"
            raise SemshiftError(f"{self.path} {what}. Make one with: semshift build CORPUS --out STUDY")
        refuse_links(self._manifest, self.parts)
        try:
            content = json.loads(self._manifest.read_bytes())
            is_newer = content["format"] > newest_format
            checksum = content.pop("checksum", None)
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self.damaged_manifest() from error
        if is_newer:
            raise SemshiftError(f"{self.path} was built by a newer semshift. Upgrade semshift to open it.")
        if checksum != fingerprint(content):
            raise self.damaged_manifest()
        return content

    def publish(self, manifest: Manifest, *, keep: Collection[str] = ()) -> None:
        """Replace the manifest in one step. Then delete all parts but its own and those to `keep`."""
        content = manifest.model_dump(mode="json")
        self._manifest_draft.write_text(json.dumps(content | {"checksum": fingerprint(content)}, indent=1))
        self._manifest_draft.replace(self._manifest)
        needed = {*manifest.part_names(), *keep}
        for part in self.parts.iterdir():
            if re.fullmatch(PART_NAME, part.name) and part.name not in needed:
                shutil.rmtree(part, ignore_errors=True)

    # Parts

    def read(self, kind: type[AnyRecord], name: str) -> AnyRecord:
        return read_part(self.parts / name, kind)

    def holds(self, name: str) -> bool:
        """Whether the part is here, and whole."""
        try:
            check_part(self.parts / name)
        except SemshiftError:
            return False
        return True

    def every(self, kind: type[AnyRecord]) -> list[AnyRecord]:
        """All whole parts of one kind, also those of a build that was interrupted."""
        found = []
        for part in sorted(self.parts.glob(f"{kind.kind()}-*")):
            with suppress(SemshiftError):
                found.append(read_part(part, kind))
        return found

    def _part(self, kind: type[Record], inputs: Any) -> Path:
        return self.parts / f"{kind.kind()}-{fingerprint(kind.version, inputs)}"

    def find(self, kind: type[AnyRecord], inputs: Any) -> AnyRecord | None:
        """The part made from these inputs, if an earlier run made it and it is whole."""
        try:
            return read_part(self._part(kind, inputs), kind)
        except SemshiftError:
            return None

    def stage(self, kind: type[AnyRecord], inputs: Any, compute: Callable[[], AnyRecord]) -> AnyRecord:
        """Return the part made from these inputs, computing it only if no earlier run did."""
        part = self._part(kind, inputs)
        if part.exists():
            if found := self.find(kind, inputs):
                return found
            shutil.rmtree(part, ignore_errors=True)
        draft = self.parts / f"draft-{uuid.uuid4().hex}"
        draft.mkdir()
        try:
            write_part(draft, compute())
            draft.rename(part)
        except OSError:
            if not part.exists():  # or else another task made the same part meanwhile
                raise
        finally:
            shutil.rmtree(draft, ignore_errors=True)
        return read_part(part, kind)

    def add(self, record: AnyRecord, inputs: Any) -> AnyRecord:
        """`stage`, for a record that is already at hand."""
        return self.stage(type(record), inputs, lambda: record)

    # Building

    def _may_build_here(self) -> bool:
        if not self.path.exists() or self.is_ours():
            return True
        return self.path.is_dir() and not any(self.path.iterdir())

    @contextmanager
    def building(self) -> Iterator[None]:
        """Hold the folder for one build. What is not a study is refused, and left as it is."""
        was_absent = not self.path.exists()
        if not self._may_build_here():
            raise SemshiftError(f"{self.path} exists and is not a study. Give --out a new or empty folder.")
        refuse_links(self.parts, self._mark, self._lock, self._manifest_draft)
        try:
            self.parts.mkdir(parents=True, exist_ok=True)
            self._mark.write_text("semshift manages this folder. Keep your own files elsewhere.\n")
            with filelock.FileLock(self._lock, timeout=0):
                for draft in self.parts.glob("draft-*"):  # left by a build that was killed
                    shutil.rmtree(draft, ignore_errors=True)
                yield
        except filelock.Timeout:
            raise SemshiftError(
                f"Another build is writing {self.path}. Wait for it, or choose another --out."
            ) from None
        except OSError as error:
            raise SemshiftError(
                f"The build stopped: {error}. Mend that and run it again; it will resume."
            ) from error
        except SemshiftError:
            if was_absent and self.size_gb() < _WORTH_RESUMING_GB:
                shutil.rmtree(self.path, ignore_errors=True)
            raise


def studies_in(path: Path) -> list[Path]:
    """The studies in a folder of them; or else the path itself."""
    if not path.is_dir() or StudyFolder(path).is_ours():
        return [path]
    inside = sorted(child for child in path.iterdir() if StudyFolder(child).published_at())
    return inside or [path]
