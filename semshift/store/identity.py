"""How a document and a usage are known, in every build and in every store.

A document is known by its text, so its identity outlasts moved rows, renamed files and corrected dates.
A usage is known by its document and its span of characters. Notebooks hold these identities, so
they must never be worked out in another way.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from semshift.methods.arrays import Array
from semshift.store.hashing import text_hashes

_KEY = re.compile(r"([0-9a-f]{16})-(\d{1,10})-(\d{1,10})")


class Usage(NamedTuple):
    document: int
    """Its identity, not its place in a build."""
    start: int
    end: int

    @property
    def key(self) -> str:
        """The usage as text, for tables, links and the notebook."""
        return f"{self.document:016x}-{self.start}-{self.end}"

    @classmethod
    def from_key(cls, key: str) -> "Usage | None":
        match = _KEY.fullmatch(key)
        if not match:
            return None
        document, start, end = match.groups()
        return cls(int(document, 16), int(start), int(end))


def usage_index(document: Array, start: Array, end: Array) -> pd.MultiIndex:
    """Many usages, to look up all at once."""
    return pd.MultiIndex.from_arrays([document, start, end], names=Usage._fields)


def keys_of(usages: pd.MultiIndex) -> list[str]:
    return [Usage(*usage).key for usage in usages]


def document_identities(batches: Iterable[pa.Table], dates: pa.ChunkedArray) -> Array:
    """identity = the hash of the text + the number of documents with the same text that come before it.

    Copies of one text are counted in the order of their dates as written, which moving rows does not change.
    """
    hashes = np.concatenate([text_hashes(batch["text"].chunk(0)) for batch in batches])
    repeated = np.flatnonzero(pd.Series(hashes).duplicated(keep=False))
    copies = pd.DataFrame({"hash": hashes[repeated], "date": dates.take(repeated).to_pandas()}, copy=False)
    earlier_copies = copies.sort_values("date", kind="stable").groupby("hash").cumcount().sort_index()
    hashes[repeated] += earlier_copies.to_numpy(np.uint64)
    return hashes
