"""The documents' metadata, field by field, and the groups that its values make."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.store.records import Documents

ID = "id"
_MOST_SAMPLED = 20_000


class Groups(NamedTuple):
    values: pa.Array
    """The field's distinct values."""
    of_document: Array
    """Each document's, as an index into them."""


class Fields:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        self.names: list[str] = documents.metadata.column_names
        self.groups = lru_cache(maxsize=16)(self._groups)

    def _column(self, field: str) -> pa.ChunkedArray:
        if field == ID:
            return self._documents.table[ID]
        if field in self.names:
            return self._documents.metadata[field]
        for name in self.names:
            if name.lower() == field.lower():
                return self._documents.metadata[name]
        raise SemshiftError(
            f"The corpus has no field called {field}. It has: {', '.join([ID, *self.names])}."
        )

    def _groups(self, field: str) -> Groups:
        encoded = self._column(field).combine_chunks().fill_null("").dictionary_encode()
        return Groups(encoded.dictionary, np.asarray(encoded.indices))

    def _makes_groups(self, name: str) -> bool:
        column = self._documents.metadata[name]
        sample = column[:: len(column) // _MOST_SAMPLED + 1]
        return 1 < len(sample.unique()) <= max(len(sample) // 2, 2)

    @cached_property
    def with_groups(self) -> list[str]:
        """The fields whose values repeat, as a genre's do and a title's do not."""
        return list(filter(self._makes_groups, self.names))

    def matching(self, field: str, typed: str, documents: Array) -> Array:
        """Which documents have this value; if none in the corpus has, which hold it, in any case."""
        column = self._column(field).fill_null("")
        if pc.index(column, typed).as_py() >= 0:
            return np.asarray(pc.equal(column.take(documents), typed))
        return np.asarray(pc.match_substring(column.take(documents), typed.strip(), ignore_case=True))
