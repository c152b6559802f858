"""Short names for settings, data and texts, the same on every machine."""

import json
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import xxhash

from semshift.methods.arrays import Array


def fingerprint(*inputs: Any) -> str:
    """Of anything that JSON can hold."""
    return xxhash.xxh3_128_hexdigest(json.dumps(inputs, sort_keys=True).encode())


def digest(*contents: pa.Table | np.ndarray) -> str:
    """The fingerprint of data that is in no part yet."""
    state = xxhash.xxh3_128()
    for content in contents:
        if isinstance(content, pa.Table):
            state.update(str(content.schema.names).encode())
            for batch in content.to_batches():
                state.update(batch.serialize())
        else:
            state.update(np.ascontiguousarray(content).reshape(-1).data)
    return state.hexdigest()


def text_hashes(texts: pa.LargeStringArray) -> Array:
    """A 64-bit hash of each text, read straight from Arrow's buffers."""
    _, offsets, utf8 = texts.buffers()
    edges = np.frombuffer(offsets, np.int64, len(texts) + 1).tolist()
    view = memoryview(utf8)
    hashes = [xxhash.xxh3_64_intdigest(view[start:stop]) for start, stop in pairwise(edges)]
    return np.array(hashes, np.uint64)
