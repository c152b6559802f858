"""The parts that a build can read: those in its folder, and those that a migration derives from them."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from semshift.store.hashing import fingerprint
from semshift.store.manifest import PART_NAME
from semshift.store.parts import Contents, read_contents


class _Derived(NamedTuple):
    sources: list[str]
    make: Callable[[], Contents]


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._derived: dict[str, _Derived] = {}

    def read(self, name: str) -> Contents:
        if name in self._derived:
            return self._derived[name].make()
        return read_contents(self.folder / name)

    def derive(self, kind: str, sources: list[str], make: Callable[[], Contents]) -> str:
        """Name a part that `make` works out from the `sources` when it is read. Nothing is written."""
        if not all(re.fullmatch(PART_NAME, source) for source in sources):
            raise ValueError("not the name of a part")
        name = f"{kind}-{fingerprint('derived', sources)}"
        self._derived[name] = _Derived(sources, make)
        return name

    def on_disk(self, names: Iterable[str]) -> list[str]:
        """The stored parts that these rest on, each once."""
        stored = []
        for name in names:
            if name in self._derived:
                stored += self.on_disk(self._derived[name].sources)
            else:
                stored.append(name)
        return list(dict.fromkeys(stored))
