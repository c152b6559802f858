"""Quoting the corpus, character for character."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from semshift.corpus.tokens.sentences import paragraph_round, sentence_round
from semshift.index.documents import DocumentIndex
from semshift.index.spans import Locator, Spans
from semshift.methods.arrays import Array

COLUMNS = ["document", "date", "period", "start", "end", "left", "match", "right"]
"""The concordance's."""
_LINE_REACH = 110
_SPACE = re.compile(r"\s+")


class Side(NamedTuple):
    """The text on one side of a match, cut round a second word if that stands there."""

    before: str
    second: str
    after: str


class Line(NamedTuple):
    """A match's surroundings on one line, across sentences."""

    left: Side
    right: Side


class _Match(NamedTuple):
    row: int
    """Its place among the spans that were asked for."""
    text: str
    start: int
    end: int


def _side(text: str, start: int, stop: int, second: range) -> Side:
    holds_second = start <= second.start and second.stop <= stop
    if not holds_second:
        second = range(stop, stop)
    pieces = text[start : second.start], text[second.start : second.stop], text[second.stop : stop]
    return Side(*(_SPACE.sub(" ", piece) for piece in pieces))


class Quoter:
    def __init__(self, documents: DocumentIndex, locator: Locator) -> None:
        self._documents = documents
        self._locator = locator
        self._samples = lru_cache(maxsize=64)(lambda key: self.sentences(np.frombuffer(key, np.int64)))

    def _matches(self, spans: Spans) -> Iterator[_Match]:
        """Document by document, so that each text is read once, and one at a time."""
        current = None
        for row in np.argsort(spans.document, kind="stable").tolist():
            if spans.document[row] != current:
                current = spans.document[row]
                text = self._locator.text(current)
            yield _Match(row, text, int(spans.start[row]), int(spans.end[row]))

    def sentences(self, positions: Array) -> pd.DataFrame:
        """The concordance's columns; source; position; and key, which a rebuild does not change."""
        spans = self._locator.spans(positions)
        lefts = [""] * len(positions)
        matches = [""] * len(positions)
        rights = [""] * len(positions)
        for row, text, start, end in self._matches(spans):
            lefts[row], rights[row] = sentence_round(text, start, end)
            matches[row] = text[start:end]
        sources = self._documents.sources(spans.document)
        return pd.DataFrame(
            {
                "document": sources.document,
                "date": sources.date,
                "period": sources.period,
                "start": spans.start,
                "end": spans.end,
                "left": lefts,
                "match": matches,
                "right": rights,
                "source": sources.source,
                "position": positions,
                "key": self._locator.keys(spans),
            }
        )

    def sample(self, positions: Array) -> pd.DataFrame:
        """`sentences`, for positions that will be asked for again."""
        return self._samples(positions.astype(np.int64).tobytes()).copy(deep=False)

    def in_line(self, positions: Array, seconds: Array | None) -> list[Line]:
        """`seconds` holds the position of a second word, which the line is widened to hold."""
        second_spans = None if seconds is None else self._locator.spans(seconds)
        lines = {}
        for row, text, start, end in self._matches(self._locator.spans(positions)):
            second = range(end, end)
            if second_spans:
                second = range(second_spans.start[row], second_spans.end[row])
            first = max(min(start - _LINE_REACH, second.start), 0)
            last = max(end + _LINE_REACH, second.stop)
            lines[row] = Line(_side(text, first, start, second), _side(text, end, last, second))
        return [lines[row] for row in range(len(positions))]

    def paragraph(self, position: int) -> pd.Series:
        positions = np.array([position])
        spans = self._locator.spans(positions)
        [match] = self._matches(spans)
        [sentence] = self.sentences(positions).to_dict("records")
        left, right = paragraph_round(match.text, match.start, match.end)
        metadata = self._documents.metadata(int(spans.document[0]))
        return pd.Series(sentence | {"left": left, "right": right, "metadata": metadata})
