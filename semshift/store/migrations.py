"""From each released format of a study to the next, in order.

A migration changes nothing on disk. It rewrites the manifest in memory, and derives the parts that
the next format needs when they are first read. So a read-only study opens, and no interruption can
harm one. The next build writes the newest format.

A step knows only plain names and arrays, never today's records, so that it stays true as those change.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from semshift.store.identity import document_identities
from semshift.store.parts import Contents
from semshift.store.shelf import Shelf

Stored: TypeAlias = dict[str, Any]
"""A manifest, as JSON holds it."""


def _identities_of_format_1(shelf: Shelf, batches: list[str], documents: str) -> Contents:
    texts = (shelf.read(batch)["texts"] for batch in batches)
    dates = shelf.read(documents)["table"]["date"]
    return {"identities": document_identities(texts, dates)}


def _usages_of_format_1(shelf: Shelf, name: str) -> Contents:
    usages = shelf.read(name)
    pair, old, new = usages["cells"].T
    renamed = {"sense": usages["group"], "cell_mass": usages["masses"]}
    return usages | renamed | {"cell_pair": pair, "cell_old": old, "cell_new": new}


def _from_format_1(manifest: Stored, shelf: Shelf) -> Stored:
    """Documents gain identities, and rankings are named by their method."""
    new_kinds = {"shard": "tokenshard", "index": "positions"}
    parts = {new_kinds.get(kind, kind): names for kind, names in manifest["parts"].items()}

    method = "corrected" if "change" in parts else "paper"
    [ranking] = parts.pop("ranking")

    if "batch" in parts:  # a study of vectors alone has no texts
        batches = parts["batch"]
        [documents] = parts["documents"]
        make = partial(_identities_of_format_1, shelf, batches, documents)
        parts["identities"] = [shelf.derive("identities", [*batches, documents], make)]

    usages = {
        word: shelf.derive("usages", [name], partial(_usages_of_format_1, shelf, name))
        for word, name in manifest["usages"].items()
    }
    return manifest | {"parts": parts, "rankings": {method: ranking}, "usages": usages}


STEPS: dict[int, Callable[[Stored, Shelf], Stored]] = {1: _from_format_1}
"""By the format that each starts from."""


def migrate(manifest: Stored, shelf: Shelf, newest_format: int) -> Stored:
    for start in range(manifest["format"], newest_format):
        manifest = STEPS[start](manifest, shelf) | {"format": start + 1}
    return manifest
