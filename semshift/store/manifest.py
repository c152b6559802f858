"""The small file that says which parts make up a build."""

from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints

from semshift.store.parts import Record

FORMAT = 2

PART_NAME = r"[a-z]+-[0-9a-f]{32}"
PartName = Annotated[str, StringConstraints(pattern=f"^{PART_NAME}$")]
"""Checked, because a name becomes a path. A batch's name holds the hash of its texts."""


class Period(BaseModel):
    label: str
    start: int
    stop: int


class Manifest(BaseModel):
    format: int = FORMAT
    corpus: str
    settings: dict[str, Any]
    language: str
    tokenizer: str
    periods: list[Period]
    reading: dict[str, str] = {}
    """The formats, encodings, columns and date rules that were used."""
    notices: list[str] = []
    """What the reader of this study should know about how its corpus was read."""
    versions: dict[str, str]
    encoder: str
    encoder_revision: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{40}$")] | None = None
    encoder_files: str | None = None
    """For a model in a folder: changes with its files."""
    encoder_fault: str | None = None
    parts: dict[str, list[PartName]] = {}
    """By kind. Batches and their shards are in reading order, and counts in the order of the periods."""
    rankings: dict[str, PartName] = {}
    """By the name of their method, the leading one first."""
    usages: dict[str, PartName] = {}
    """By word."""

    @property
    def labels(self) -> list[str]:
        return [period.label for period in self.periods]

    def part_names(self) -> list[str]:
        names = [name for of_kind in self.parts.values() for name in of_kind]
        return [*names, *self.rankings.values(), *self.usages.values()]

    def changed(self, **fields: Any) -> "Manifest":
        return self.model_copy(update=fields)

    def with_parts(self, *records: Record | None) -> "Manifest":
        parts = dict(self.parts)
        for record in filter(None, records):
            parts[record.kind()] = [*parts.get(record.kind(), []), record.name]
        return self.changed(parts=parts)
