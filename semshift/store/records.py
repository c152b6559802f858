"""The study format: every kind of part, and what its arrays hold.

A *number* is a word's place in the whole vocabulary. A *row* is its place among the context
words, where the analysed words come first. A *position* counts tokens through the whole corpus.
"""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from scipy import sparse

from semshift.methods.arrays import Array
from semshift.methods.change.evidence import Evidence
from semshift.store.parts import Record


@dataclass(frozen=True)
class Batch(Record):
    """A run of documents, as the source has them."""

    texts: pa.Table


@dataclass(frozen=True)
class Shard(Record):
    """Where each token of a batch stands. `corpus.tagged.Tokenised` describes the arrays."""

    forms: pa.Table
    tokens: Array
    starts: Array
    lengths: Array
    inner: Array
    offsets: Array
    hashes: Array  # of each text and the way it was tokenised; none for annotated texts


@dataclass(frozen=True)
class Earlier(Record):
    """During a build: where the last build keeps the tokens of each text."""

    hashes: Array  # ascending
    places: Array  # (texts, 2) shard, document
    shards: Array  # their names


@dataclass(frozen=True)
class Catalogue(Record):
    """All that reading gave, so that files which did not change need not be read again."""

    table: pa.Table  # id, date, origin, fault, unwanted
    metadata: pa.Table
    tokens: Array
    names: Array  # (batches, 2) of each batch and of its shard
    about: Array  # one string of JSON: the tokeniser, the language, how it was read, and the notices


@dataclass(frozen=True)
class Stream(Record):
    """The whole corpus as word numbers, in the order in which it was read."""

    # word (sorted; number 0 is the empty break), count, and the shares of its uses that look like
    # a name and that are tagged as a function word
    vocabulary: pa.Table
    tokens: Array
    offsets: Array  # (documents + 1,) positions
    shard_edges: Array  # (shards + 1,) documents


@dataclass(frozen=True)
class Index(Record):
    """Where each word stands. The stream is cut into segments, each indexed on its own."""

    starts: Array  # (segments,) the position at which each begins
    positions: Array  # within the segment, grouped by word
    edges: Array  # (segments, words + 1) into the segment's stretch of `positions`


@dataclass(frozen=True)
class Documents(Record):
    table: pa.Table  # id, date, origin, reason (why it is in no period)
    metadata: pa.Table
    days: Array  # (documents, 2)
    period: Array  # -1 if set aside
    tokens: Array
    original: Array  # the document that this one repeats, or -1


@dataclass(frozen=True)
class Placement(Record):
    """The corpus in time, as the statistics see it."""

    period: Array  # (documents,) -1 if set aside
    units: Array  # (5, units) the fields of `methods.change.Units`
    blocked: Array  # (periods,) whether the period's documents were cut into blocks


@dataclass(frozen=True)
class Lexicon(Record):
    """The words that have enough uses."""

    numbers: Array  # (contexts,) the number of the word in each row
    counts: Array  # (contexts, periods)
    known: Array  # (words, periods) whether an analysed word has enough uses there


@dataclass(frozen=True)
class Counts(Record):
    """One period's co-occurrence counts, (contexts, contexts) in compressed rows."""

    data: Array
    indices: Array
    indptr: Array
    shares: Array  # see `pair_shares`

    def matrix(self) -> sparse.csr_array:
        return sparse.csr_array((self.data, self.indices, self.indptr), (len(self.shares),) * 2)


@dataclass(frozen=True)
class Vectors(Record):
    vectors: Array  # (words, periods, dim); zero where unknown


@dataclass(frozen=True)
class Contexts(Record):
    vectors: Array  # (contexts, dim) weighted context vectors of the whole corpus


@dataclass(frozen=True)
class Change(Record):
    """The noise-corrected estimate. `methods.change.Evidence` describes the arrays."""

    products: Array
    totals: Array
    summary: Array

    def evidence(self, rows: Any = slice(None)) -> Evidence:
        return Evidence(self.products[rows], self.totals[rows], self.summary[rows])


@dataclass(frozen=True)
class Ranking(Record):
    table: pa.Table  # a row for each analysed word: the columns of `Study.ranking`, less cluster
    odd: Array  # the periods that differ for all words
    typical: Array  # (periods, periods) the median word's distances


@dataclass(frozen=True)
class Features(Record):
    points: Array  # (words, features) what is clustered and mapped


@dataclass(frozen=True)
class Tree(Record):
    linkage: Array  # Ward's, as SciPy lays it out


@dataclass(frozen=True)
class Clusters(Record):
    cuts: pa.Table  # clusters, silhouette, height, chosen
    labels: Array  # (cuts, words) from 1, the largest cluster first
    means: Array  # the mean matrix of every cluster of every cut, in that order


@dataclass(frozen=True)
class Map(Record):
    layout: Array  # (words, 2)


@dataclass(frozen=True)
class Passages(Record):
    """During a build: a batch of usages to encode."""

    table: pa.Table  # left, match, right


@dataclass(frozen=True)
class Encoded(Record):
    vectors: Array  # (passages, dimensions) as the model gives them


@dataclass(frozen=True)
class Centre(Record):
    """What an encoder's vectors share, from a fixed sample of many words' usages."""

    mean: Array
    scale: Array


@dataclass(frozen=True)
class Usages(Record):
    """One word's sampled usages, in the order of their periods."""

    positions: Array
    period: Array
    vectors: Array  # centred, of unit length
    layout: Array  # (usages, 2)
    group: Array
    pairs: Array  # (pairs, 2) the periods whose plans are stored
    cells: Array  # (cells, 3) pair, old usage, new usage; usages count within their period
    masses: Array  # (cells,)
    sus: Array  # (pairs, usages); NaN outside the pair's periods
    distances: Array  # (periods, periods) the cost of balanced transport
    scores: Array  # first period against last, in the order of `methods.sus.SCORES`


KINDS = {kind.kind(): kind for kind in Record.__subclasses__()}
