"""Quoting the corpus, character for character."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import pandas as pd
import xxhash

from semshift.corpus.tokens.sentences import paragraph_round, sentence_round
from semshift.errors import SemshiftError
from semshift.methods.arrays import Array
from semshift.store.published import Published
from semshift.store.records import Batch, Shard
from semshift.study.texts import Texts

COLUMNS = ["document", "date", "period", "start", "end", "left", "match", "right"]
_LINE_REACH = 110
_SPACE = re.compile(r"\s+")


class Quoter:
    def __init__(self, published: Published, texts: Texts) -> None:
        self._published, self._texts = published, texts
        self._samples = lru_cache(maxsize=64)(lambda key: self.sentences(np.frombuffer(key, np.int64)))

    def sample(self, positions: Array) -> pd.DataFrame:
        """`sentences`, for positions that will be asked for again."""
        return self._samples(positions.astype(np.int64).tobytes()).copy(deep=False)

    def _spans(self, positions: Array) -> Iterator[tuple[int, str, int, int]]:
        """For each position, by document: its place in `positions`, its text, and its span there."""
        stream, documents, current = self._texts.stream, self._texts.document_of(positions), -1
        for at in np.argsort(documents, kind="stable").tolist():
            if documents[at] != current:
                current = documents[at]
                which = int(stream.shard_edges.searchsorted(current, side="right")) - 1
                shard, first = self._published.nth(Shard, which), stream.shard_edges[which]
                text = self._published.nth(Batch, which).texts["text"][current - first].as_py()
            token = positions[at] - stream.offsets[first]
            start = int(shard.starts[token])
            yield at, text, start, start + int(shard.lengths[token])

    def _titles(self, documents: Array, ids: list[str]) -> list[str]:
        metadata = self._texts.documents.metadata
        column = next((name for name in metadata.column_names if name.lower() == "title"), None)
        titles = metadata[column].take(documents).to_pylist() if column else ids
        return [title or given for title, given in zip(titles, ids, strict=True)]

    def sources(self, documents: Array) -> dict[str, list[str]]:
        """document, date, period, and source: its title where the corpus has them, or else its id."""
        rows = self._texts.documents.table.select(["id", "date"]).take(documents).to_pydict()
        periods = [self._texts.labels[period] for period in self._texts.documents.period[documents]]
        return {
            "document": rows["id"],
            "date": rows["date"],
            "period": periods,
            "source": self._titles(documents, rows["id"]),
        }

    def sentences(self, positions: Array) -> pd.DataFrame:
        """The concordance's columns; source; position; and key, which a rebuild does not change."""
        lines: list[tuple[int, int, str, str, str]] = [(0, 0, "", "", "")] * len(positions)
        for at, text, start, end in self._spans(positions):
            left, right = sentence_round(text, start, end)
            lines[at] = start, end, left, text[start:end], right
        sources = self.sources(self._texts.document_of(positions))
        keys = [
            xxhash.xxh3_64_hexdigest(repr(own).encode()) for own in zip(sources["date"], lines, strict=True)
        ]
        quoted = {name: [line[at] for line in lines] for at, name in enumerate(COLUMNS[3:])}
        columns = sources | quoted | {"position": positions, "key": keys}
        return pd.DataFrame({name: columns[name] for name in (*COLUMNS, "source", "position", "key")})

    def in_line(self, positions: Array, seconds: Array | None) -> list[list[str]]:
        """Each position's surroundings on one line, across sentences: the left side and the right,
        each as the text before the second word, that word, and the text after it."""
        marks = {} if seconds is None else {at: span for at, _, *span in self._spans(seconds)}
        lines: list[list[str]] = [[]] * len(positions)
        for at, text, start, end in self._spans(positions):
            a, b = marks.get(at, (end, end))
            first, last = max(min(start - _LINE_REACH, a), 0), max(end + _LINE_REACH, b)
            cuts = (
                [first, a, b, start, end, end, end, last]
                if a < start
                else [first, start, start, start, end, a, b, last]
            )
            lines[at] = [_SPACE.sub(" ", text[cuts[cut] : cuts[cut + 1]]) for cut in (0, 1, 2, 4, 5, 6)]
        return lines

    def checked(self, position: int) -> Array:
        """A position that came from outside, as an array of one."""
        texts = self._texts
        if (
            not 0 <= position < len(texts.stream.tokens)
            or texts.documents.period[texts.document_of(np.array(position))] < 0
        ):
            raise SemshiftError("This study has no such line. It may have been rebuilt: find the line again.")
        return np.array([position])

    def paragraph(self, position: int) -> pd.Series:
        positions = self.checked(position)
        [(_, text, start, end)] = self._spans(positions)
        metadata = self._texts.documents.metadata.take(self._texts.document_of(positions)).to_pylist()
        left, right = paragraph_round(text, start, end)
        return pd.Series(
            self.sentences(positions).to_dict("records")[0]
            | {"left": left, "right": right, "metadata": next(iter(metadata), {})}
        )
