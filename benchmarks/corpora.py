"""Corpora of other sizes and shapes, made from the one that is given."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

import semshift
from benchmarks.measure import Inputs


def _read(corpus: Path) -> pd.DataFrame:
    return pd.read_parquet(corpus, columns=["date", "text"])


def tenth(corpus: Path, out: Path) -> None:
    _read(corpus)[::10].to_parquet(out, index=False)


def tenfold(corpus: Path, out: Path) -> None:
    """Each date's sentences, dealt out ten times into new documents. Plain copies would be found as
    duplicates, and skip the test for change."""
    random, schema = np.random.default_rng(7), pa.schema({"date": pa.string(), "text": pa.string()})
    with pq.ParquetWriter(out, schema) as writer:
        for date, texts in _read(corpus).groupby("date")["text"]:
            sentences = np.array(re.split(r"(?<=[.;])\s+", " ".join(texts)), object)
            for _ in range(10):
                dealt = [
                    " ".join(share) for share in np.array_split(random.permutation(sentences), len(texts))
                ]
                writer.write_table(pa.table([[date] * len(dealt), dealt], schema))


def two_hundred_years(corpus: Path, out: Path) -> None:
    table = _read(corpus).sort_values("date", kind="stable")
    table.assign(date=(1800 + np.arange(len(table)) * 200 // len(table)).astype(str)).to_parquet(
        out, index=False
    )


def short_documents(corpus: Path, out: Path) -> None:
    """Fifteen words each."""
    table = _read(corpus)
    pieces = table.assign(text=[re.findall(r"(?:\S+\s*){1,15}", text) for text in table["text"]])
    pieces.explode("text").to_parquet(out, index=False, row_group_size=50_000)


def made(inputs: Inputs, recipe: Callable[[Path, Path], object]) -> Path:
    path = inputs.scratch / f"{recipe.__name__}.parquet"
    if not path.exists():
        recipe(inputs.corpus, path)
    return path


def study_with_usages(inputs: Inputs, *, small: bool = False) -> semshift.Study:
    """The default study of the corpus, or of a tenth of it, with two words' usages analysed."""
    corpus, path = (made(inputs, tenth), "small") if small else (inputs.corpus, "served")
    options = {"out": inputs.scratch / path, "quiet": True, "periods": inputs.periods, "usages": 0}
    with suppress(semshift.SemshiftError):
        if (study := semshift.open_study(options["out"])).manifest.usages:
            return study
    return semshift.build(corpus, words=semshift.build(corpus, **options).words[200:202], **options)
