"""The commands that test the methods, on any corpus."""

from pathlib import Path
from typing import Annotated, Any

import typer

from semshift.cli.options import MEASURING, UNITS, AsJson, CorpusPaths, with_settings
from semshift.cli.output import print_json, print_table, say
from semshift.progress import Reporter
from semshift.settings import READING_SETTINGS, make_settings

app = typer.Typer(help="Measure how far the results can be trusted.", no_args_is_help=True)


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _print_schemas(result: dict[str, Any]) -> None:
    choices = ["metric", "features", "clustering", "standardise"]
    accuracies = {"in the paper": "published", "here": "accuracy", "no shared text": "disjoint"}
    ours = {
        "features": "profile (our default)",
        "clustering": "ward",
        "accuracy": result["accuracy"]["default"],
    }
    if result["disjoint"]:
        ours["disjoint"] = result["disjoint"]["default"]
    rows = []
    for row in [*result["table"], ours]:
        cells = [str(row.get(name, "")) for name in choices]
        rows.append(cells + [_percent(row.get(name)) for name in accuracies.values()])
    print_table([*choices, *accuracies], rows)


@app.command()
@with_settings(*READING_SETTINGS, *UNITS, *MEASURING)
def schemas(
    corpus: CorpusPaths,
    out: Annotated[Path, typer.Option(help="The folder for the figures.")] = Path("semshift-schemas"),
    seeds: Annotated[int, typer.Option(min=1, help="Runs to average.")] = 5,
    tokens: Annotated[int, typer.Option(min=10_000, help="Tokens to draw from the corpus.")] = 2_000_000,
    as_json: AsJson = False,
    **settings: Any,
) -> None:
    """Plant pseudo-words of seven schemas and cluster them, as in the paper's Table 3."""
    from semshift.evaluation.schema_report import report_file, write_report
    from semshift.evaluation.schemas import evaluate_schemas

    report = report_file(out)
    result, trials = evaluate_schemas(
        corpus, make_settings(**settings), Reporter(), seeds=seeds, tokens=tokens
    )
    write_report(report, trials)
    if as_json:
        print_json(result | {"figures": str(report)})
        return
    _print_schemas(result)
    say("\n".join([*result["notes"], f"Confusion matrices, heatmaps and t-SNE: {report}"]))


@app.command()
@with_settings("periods", *READING_SETTINGS, *UNITS, *MEASURING)
def null(corpus: CorpusPaths, as_json: AsJson = False, **settings: Any) -> None:
    """Shuffle the dates, so that nothing changed, and report what is still found."""
    from semshift.evaluation.controls import evaluate_control

    result = evaluate_control(corpus, make_settings(**settings), Reporter(), planted=False)
    if as_json:
        print_json(result)
        return
    rows = [
        ("Spearman of the score with frequency", f"{result['spearman']['default']:.2f}", "0"),
        ("The same, by the published method", f"{result['spearman']['paper']:.2f}", "0"),
        ("Words with p < 0.05", _percent(result["p_below_05"]), "5%"),
        ("Words with q < 0.05", _percent(result["q_below_05"]), "0%"),
        ("Intervals that hold zero", _percent(result["interval_covers_zero"]), "95%"),
    ]
    print_table([f"{result['words']:,} words, {result['shuffles']} × shuffled", "found", "ideal"], rows)
    say(f"Wrongly found: {', '.join(result['found'][:50]) or 'none'}")


@app.command()
@with_settings("periods", *READING_SETTINGS, *UNITS, *MEASURING)
def planted(corpus: CorpusPaths, as_json: AsJson = False, **settings: Any) -> None:
    """Shuffle the dates, plant changes, and report how well they are found and dated."""
    from semshift.evaluation.controls import evaluate_control

    result = evaluate_control(corpus, make_settings(**settings), Reporter(), planted=True)
    if as_json:
        print_json(result)
        return
    rows = [
        ("AUC of the ranking", f"{result['auc']['default']:.3f}"),
        ("AUC of the score alone", f"{result['auc']['score']:.3f}"),
        ("AUC of the published method", f"{result['auc']['paper']:.3f}"),
        ("Found, at q < 0.05", _percent(result["found"])),
        ("Given the exact period", _percent(result["exact_period"])),
        ("Called a step", _percent(result["called_a_step"])),
        ("Only rarer or commoner, but flagged", _percent(result["frequency_only_flagged"])),
    ]
    print_table(
        [f"{result['planted']} planted steps, {result['unchanged']:,} unchanged words", "result"], rows
    )


@app.command()
@with_settings("encoder", "language", "device", "seed", "workers")
def dwug(
    folder: Annotated[Path, typer.Argument(help="A data set in the DWUG layout.")],
    as_json: AsJson = False,
    **settings: Any,
) -> None:
    """Compare Sense Usage Shift and its baselines with people's judgements."""
    from semshift.evaluation.dwug import HEADLINES, evaluate_dwug

    result = evaluate_dwug(folder, make_settings(**settings), Reporter())
    if as_json:
        print_json(result)
        return
    for name, part in result["parts"].items():
        say(f"{name}: {part['words']} words, {part['usages']:,} usages, {part['encoder']}")
        rows = [
            (test, method, figure["spearman"], figure["low"], figure["high"])
            for test, methods in part["tests"].items()
            for method, figure in methods.items()
        ]
        print_table(["test", "method", "Spearman", "low", "high"], rows)
    say(", ".join(f"{key} {result[key]:.3f}" for key in HEADLINES))
