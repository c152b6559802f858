"""Altered text, in the form that the build's own stages take."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa

from semshift.methods.arrays import Array
from semshift.pipeline.executors.run import Run
from semshift.pipeline.stages.placement import PlacedCorpus, place_corpus
from semshift.store.records import Stream


def altered_corpus(
    run: Run, source: Stream, tokens: Array, offsets: Array, period: Array, new_words: Sequence[str]
) -> PlacedCorpus:
    """New tokens over the source's vocabulary, with `new_words` numbered after it."""
    words = [*source.vocabulary["word"].to_pylist(), *new_words]
    vocabulary = {"word": words, "count": np.bincount(tokens, minlength=len(words))}
    for share in ("name", "function"):
        vocabulary[share] = np.append(source.vocabulary[share], np.zeros(len(new_words)))
    stream = run.folder.add(Stream(pa.table(vocabulary), tokens, offsets, np.zeros(1)), "altered")
    # Duplicates are dealt with before the text is altered, and the schemas repeat theirs on purpose.
    every = np.ones(len(period), bool)
    return place_corpus(run, stream, period, int(period.max()) + 1, repeats=~every, opens=every)
