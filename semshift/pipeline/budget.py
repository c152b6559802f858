"""Refusing a build that cannot fit, before its long work."""

import shutil

from semshift.corpus.collection import Collection
from semshift.errors import SemshiftError
from semshift.machine import memory_gb
from semshift.reports.estimate import Size, estimate
from semshift.settings import Settings
from semshift.store.folder import StudyFolder

_GROWTH = {"table": 3, "plain text": 3}
"""The least by which a study outgrows its files. Annotated ones can be larger than their study."""
_LEAST_GROWTH = 0.3


def _check_disk(folder: StudyFolder, needed_gb: float, remedy: str) -> None:
    free_gb = shutil.disk_usage(folder.path).free / 1e9
    if needed_gb <= free_gb:
        return
    if needed_gb > free_gb + folder.size_gb():  # what is there already may be part of it
        raise SemshiftError(
            f"This study needs about {needed_gb:,.2f} GB of disk, "
            f"and {folder.path} has {free_gb:,.2f} GB free. "
            f"Free some, or give --out a folder on a larger disk, or {remedy}."
        )


def check_room_to_read(folder: StudyFolder, collection: Collection) -> None:
    if collection.is_filtered:
        return
    needed = 0.0
    for source in collection.sources:
        needed += source.size * _GROWTH.get(source.read_as["format"], _LEAST_GROWTH)
    _check_disk(folder, needed / 1e9, "build on a part with --where")


def check_room_to_measure(folder: StudyFolder, settings: Settings, size: Size) -> None:
    needs = estimate(size, settings.dim)
    remedy = f"raise --min-count above {settings.min_count} or give wider --periods"
    if needs.memory_gb > memory_gb():
        raise SemshiftError(
            f"{size.words:,} words in {size.periods} periods need about {needs.memory_gb} GB of memory, "
            f"and there is {memory_gb():.1f} GB. To make it fit, {remedy}, or lower --dim."
        )
    _check_disk(folder, needs.disk_gb, remedy)
