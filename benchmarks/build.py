"""Whole builds, against the published method in plain SciPy and against word2vec."""

import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.manifold import trustworthiness

import semshift
from benchmarks import yardstick
from benchmarks.measure import Inputs, Resources, build, header, process, row
from semshift.methods.clustering.features import paper_cells

ROUNDS = 3
PAPER = "--preset", "paper", "--min-count", 20


def _round(inputs: Inputs) -> dict[str, Resources]:
    corpus, periods, scratch = inputs
    start, stop, years = map(int, periods.split(":"))

    def fresh(name: str, *flags: object, one_core: bool = False) -> Resources:
        shutil.rmtree(scratch / name, ignore_errors=True)
        return build(corpus, scratch / name, periods, *flags, one_core=one_core)

    shutil.rmtree(scratch / "other", ignore_errors=True)
    build(corpus, scratch / "other", f"{start}:{stop}:{years + 1}")
    script = Path(__file__).with_name("yardstick.py")
    return {
        "Yardstick": process(script, corpus, "--periods", periods, "--out", scratch / "plain.npz"),
        "`--preset paper --min-count 20`": fresh("paper", *PAPER),
        "Default, on one core": fresh("default", one_core=True),
        "Default": fresh("default"),
        "Again, with `--clusters 12`": build(corpus, scratch / "default", periods, "--clusters", 12),
        "After a build with other periods": build(corpus, scratch / "other", periods),
    }


def _check_agreement(inputs: Inputs) -> None:
    expected, study = np.load(inputs.scratch / "plain.npz"), semshift.open_study(inputs.scratch / "paper")
    words, points = (
        expected["words"].tolist(),
        paper_cells(expected["similarity"], "triangle", standardise=True),
    )
    ours = trustworthiness(points, np.array([study.place(word) for word in words]))
    print(
        f"\nTrustworthiness of the map: {ours:.3f}; of the yardstick's: "
        f"{trustworthiness(points, expected['layout']):.3f}"
    )
    table = pd.read_parquet(inputs.corpus)
    table["text"] = [" ".join(yardstick.tokenise(text)) for text in table["text"]]
    given = {
        "preset": "paper",
        "min_count": 20,
        "tokenizer": "whitespace",
        "periods": inputs.periods,
        "usages": 0,
    }
    matrices = semshift.build(table, inputs.scratch / "same", quiet=True, **given).matrices(words)
    print(f"Largest difference on the same tokens: {np.abs(matrices - expected['similarity']).max():.4f}")


def run(inputs: Inputs) -> None:
    build(
        inputs.corpus, inputs.scratch / "default", inputs.periods
    )  # numba compiles once for each installation
    rounds = [_round(inputs) for _ in range(ROUNDS)]
    results = {"word2vec and Procrustes": process("-m", "benchmarks.word2vec", inputs.corpus, inputs.periods)}
    results |= {name: sorted(measured[name] for measured in rounds)[ROUNDS // 2] for name in rounds[0]}
    header(
        "Whole process",
        "Seconds",
        "Peak GB",
        "Times as fast as the yardstick",
        "Share of a default build's time",
    )
    for name, usage in results.items():
        ratios = (
            f"{results['Yardstick'].seconds / usage.seconds:.2f}",
            f"{usage.seconds / results['Default'].seconds:.0%}",
        )
        row(name, f"{usage.seconds:.1f}", f"{usage.peak_gb:.1f}", *ratios)
    _check_agreement(inputs)
