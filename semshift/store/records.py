"""The study format: every kind of part, the version of its stage, and what its arrays hold.

A *number* is a word's place in the whole vocabulary. A *row* is its place among the context
words, where the analysed words come first. A *position* counts tokens through the whole corpus.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import sparse

from semshift.methods.arrays import Array
from semshift.methods.change.evidence import Evidence
from semshift.store.identity import usage_index
from semshift.store.parts import Record

# The corpus


@dataclass(frozen=True)
class Batch(Record):
    """Consecutive documents' texts, as the source has them."""

    version = 1
    texts: pa.Table  # text


@dataclass(frozen=True)
class TokenShard(Record):
    """Where each token of a batch stands. `corpus.tokens.tagged.Tokenised` describes the arrays."""

    version = 1
    forms: pa.Table
    tokens: Array
    starts: Array
    lengths: Array
    inner: Array
    offsets: Array
    hashes: Array  # of each text and the way it was tokenised; none for annotated texts


@dataclass(frozen=True)
class EarlierTokens(Record):
    """During a build: where the last build keeps the tokens of each text."""

    version = 1
    hashes: Array  # ascending
    shard: Array  # an index into `shard_names`
    document: Array  # within that shard
    shard_names: Array


@dataclass(frozen=True)
class Catalogue(Record):
    """All that reading gave, so that files which did not change need not be read again."""

    version = 1
    table: pa.Table  # id, date, origin, fault, unwanted
    metadata: pa.Table
    tokens: Array
    batch_names: Array
    shard_names: Array  # of each batch's token shard
    about: Array  # one string of JSON: the tokeniser, the language, how it was read, and the notices


@dataclass(frozen=True)
class Identities(Record):
    """What each document is known by in every build; see `store.identity`."""

    version = 1
    identities: Array  # (documents,)


@dataclass(frozen=True)
class Stream(Record):
    """The whole corpus as word numbers, in the order in which it was read."""

    version = 1
    # word (sorted; number 0 is the empty break), count, and the shares of its uses that look like
    # a name and that are tagged as a function word
    vocabulary: pa.Table
    tokens: Array
    offsets: Array  # (documents + 1,) positions
    shard_edges: Array  # (shards + 1,) documents


@dataclass(frozen=True)
class Positions(Record):
    """Where each word stands. The stream is cut into segments, each indexed on its own."""

    version = 1
    starts: Array  # (segments,) the position at which each begins
    positions: Array  # within the segment, word by word
    edges: Array  # (segments, words + 1) into the segment's stretch of `positions`


@dataclass(frozen=True)
class Documents(Record):
    version = 1
    table: pa.Table  # id, date, origin, reason (why it is in no period)
    metadata: pa.Table
    days: Array  # (documents, 2) the first day of its date, and the day after the last
    period: Array  # -1 if set aside
    tokens: Array
    original: Array  # the document that this one repeats, or -1

    @property
    def first_day(self) -> Array:
        return self.days[:, 0]

    @property
    def is_dated(self) -> Array:
        return self.days[:, 1] > self.first_day

    @property
    def duplicates(self) -> Array:
        """The documents that repeat an earlier one."""
        return np.flatnonzero(self.original >= 0)


@dataclass(frozen=True)
class Placement(Record):
    """The corpus in time, as the statistics see it."""

    version = 1
    period: Array  # (documents,) -1 if set aside
    units: Array  # (5, units) the fields of `methods.change.units.Units`
    blocked: Array  # (periods,) whether the period's documents were cut into blocks


# Contexts


@dataclass(frozen=True)
class Lexicon(Record):
    """The words that have enough uses."""

    version = 1
    numbers: Array  # (contexts,) the number of the word in each row
    counts: Array  # (contexts, periods)
    known: Array  # (words, periods) whether an analysed word has enough uses there

    @property
    def analysed(self) -> Array:
        """The numbers of the analysed words."""
        return self.numbers[: len(self.known)]


@dataclass(frozen=True)
class Counts(Record):
    """One period's co-occurrence counts, (contexts, contexts) in compressed rows."""

    version = 1
    data: Array
    indices: Array
    indptr: Array
    shares: Array  # see `pair_shares`

    def matrix(self) -> sparse.csr_array:
        size = len(self.shares)
        return sparse.csr_array((self.data, self.indices, self.indptr), (size, size))

    def row(self, row: int) -> sparse.csr_array:
        """(1, contexts), without a pass over the other rows."""
        cells = slice(self.indptr[row], self.indptr[row + 1])
        edges = self.indptr[row : row + 2] - self.indptr[row]
        return sparse.csr_array((self.data[cells], self.indices[cells], edges), (1, len(self.shares)))


@dataclass(frozen=True)
class Vectors(Record):
    version = 1
    vectors: Array  # (words, periods, dim); zero where unknown


@dataclass(frozen=True)
class Contexts(Record):
    version = 1
    vectors: Array  # (contexts, dim) weighted context vectors of the whole corpus


@dataclass(frozen=True)
class Change(Record):
    """The noise-corrected estimate. `methods.change.evidence` describes the arrays."""

    version = 1
    products: Array
    totals: Array
    summary: Array

    def evidence(self, rows: Any = slice(None)) -> Evidence:
        return Evidence(self.products[rows], self.totals[rows], self.summary[rows])


@dataclass(frozen=True)
class Ranking(Record):
    """By one ranking method."""

    version = 1
    table: pa.Table  # a row for each analysed word: the columns of `Study.ranking`, less cluster
    odd: Array  # the periods that differ for all words
    typical: Array  # (periods, periods) the median word's distances


# Clusters and the map


@dataclass(frozen=True)
class Features(Record):
    version = 1
    points: Array  # (words, features) what is clustered and mapped


@dataclass(frozen=True)
class Tree(Record):
    version = 1
    linkage: Array  # Ward's, as SciPy lays it out


@dataclass(frozen=True)
class Clusters(Record):
    version = 1
    cuts: pa.Table  # clusters, silhouette, height, chosen
    labels: Array  # (cuts, words) from 1, the largest cluster first
    means: Array  # the mean matrix of every cluster of every cut, in that order


@dataclass(frozen=True)
class Map(Record):
    version = 1
    layout: Array  # (words, 2)


# Usages


@dataclass(frozen=True)
class Passages(Record):
    """During a build: some usages to encode."""

    version = 1
    table: pa.Table  # document, start, end; left, match, right


@dataclass(frozen=True)
class VectorShard(Record):
    """Some usages' vectors, as a model gives them. No other stage's version reaches these."""

    version = 1
    edition: Array  # one string, which changes with the model's weights and with this version
    document: Array
    start: Array
    end: Array
    vectors: Array  # (usages, dimensions)

    def usages(self) -> pd.MultiIndex:
        return usage_index(self.document, self.start, self.end)


@dataclass(frozen=True)
class Centre(Record):
    """What an encoder's vectors share, from a fixed sample of many words' usages."""

    version = 1
    mean: Array
    scale: Array


@dataclass(frozen=True)
class Usages(Record):
    """One word's sampled usages, in the order of their periods, and the transport between them."""

    version = 1
    positions: Array
    period: Array
    vectors: Array  # centred, of unit length
    layout: Array  # (usages, 2)
    sense: Array  # from 1, the largest first
    pairs: Array  # (pairs, 2) the periods whose plans are stored
    # The filled cells of those plans. Usages count from the first of their period.
    cell_pair: Array
    cell_old: Array
    cell_new: Array
    cell_mass: Array
    distances: Array  # (periods, periods) the cost of balanced transport
    scores: Array  # first period against last, in the order of `methods.usage.sus.SCORES`
