"""Stage: one method's ranking, beside what is known of each word as a word."""

import numpy as np
import pyarrow as pa

from semshift.corpus.tokens.minor_words import is_minor
from semshift.pipeline.executors.run import Run
from semshift.rankings.method import Columns, RankingMethod, blank_columns
from semshift.store.records import Lexicon, Ranking, Stream

_MOSTLY = 0.7
_MOST_NAMES = 0.3
"""If more words than this are capitalised, as German nouns are, capitals do not mark names."""


def _word_columns(stream: Stream, lexicon: Lexicon, language: str) -> Columns:
    analysed = stream.vocabulary.take(lexicon.analysed)
    words = analysed["word"].to_pylist()

    is_name = np.asarray(analysed["name"]) > _MOSTLY
    if language != "en" and is_name.mean() >= _MOST_NAMES:
        is_name[:] = False

    shares = np.asarray(analysed["count"]) / max(len(stream.tokens), 1)
    looks_minor = [is_minor(word, language, share) for word, share in zip(words, shares, strict=True)]
    is_tagged_minor = np.asarray(analysed["function"]) > _MOSTLY
    return {
        "word": words,
        "count": lexicon.counts[: len(words)].sum(axis=1),
        "name": is_name,
        "minor": is_tagged_minor | np.array(looks_minor, bool),
    }


def make_ranking(
    run: Run, method: RankingMethod, stream: Stream, lexicon: Lexicon, labels: list[str], language: str
) -> Ranking:
    def compute() -> Ranking:
        scored = method.score(labels)
        columns = _word_columns(stream, lexicon, language) | blank_columns(len(lexicon.known))
        columns |= {name: scored.columns[name] for name in method.columns}
        return Ranking(pa.table(columns), np.array(scored.odd, np.int64), scored.typical)

    return run.folder.stage(Ranking, [method.name, method.part.name, labels, language], compute)
