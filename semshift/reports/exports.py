"""Tables and sentences, in the forms that other programs read."""

import csv
import io
import re
import zipfile
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r]")
_LONGEST_STEM = 60


def _inert(cell: object) -> object:
    if isinstance(cell, str) and _FORMULA.match(cell):
        return "'" + cell
    return cell


def excel_csv(table: pd.DataFrame) -> bytes:
    """With the mark by which Excel knows UTF-8, and an apostrophe before text that it would run.

    All text is quoted, so that no semicolon in it starts a cell where that is the separator.
    """
    header = [_inert(name) for name in table.columns]
    inert = table.astype(object).map(_inert).set_axis(header, axis=1)
    text = inert.to_csv(index=False, lineterminator="\r\n", quoting=csv.QUOTE_NONNUMERIC)
    return text.encode("utf-8-sig")


def judged_words(verdict_history: pd.DataFrame, notes: pd.DataFrame) -> pd.DataFrame:
    """word, verdict, by, notes, saved: a row for each word with a verdict or a note, the latest first."""
    last_verdicts = {row.word: row for row in verdict_history.itertuples()}
    rows = {
        word: {"word": word, "verdict": last.verdict, "by": last.author, "notes": "", "saved": last.saved}
        for word, last in last_verdicts.items()
        if last.verdict
    }
    for note in notes.itertuples():
        row = rows.setdefault(
            note.word, {"word": note.word, "verdict": "", "by": "", "notes": "", "saved": ""}
        )
        signed = f"{note.note} ({note.author})"
        row["notes"] = f"{row['notes']}\n{signed}" if row["notes"] else signed
        row["saved"] = max(row["saved"], note.saved)
    latest_first = sorted(rows.values(), key=lambda row: row["saved"], reverse=True)
    return pd.DataFrame(latest_first, columns=["word", "verdict", "by", "notes", "saved"])


def with_citations(basket: pd.DataFrame, corpus: str) -> pd.DataFrame:
    """`Notebook.basket`, with each sentence in one piece and its source spelt out."""
    lines = list(basket.itertuples())
    sentences = [" ".join((line.left + line.match + line.right).split()) for line in lines]
    citations = [
        f"{line.source} ({line.date}). {corpus}, document {line.document}, character {line.start}."
        for line in lines
    ]
    cited = pd.DataFrame({"word": basket["word"], "sentence": sentences, "citation": citations})
    return cited.join(basket.drop(columns=["word", "key"]))


def citations_text(basket: pd.DataFrame, corpus: str) -> str:
    lines = enumerate(with_citations(basket, corpus).itertuples(), 1)
    return "".join(f"({number}) {line.sentence}\n    {line.citation}\n\n" for number, line in lines)


def file_stem(word: str) -> str:
    """A word may hold a slash or a dot."""
    stem = re.sub(r"[^\w-]", "_", word).lstrip("-")
    return stem[:_LONGEST_STEM] or "word"


def _dwug_row(word: str, usage: Any, grouping: int) -> dict[str, object]:
    left = usage.left
    if _FORMULA.match(left + usage.match):
        left = " " + left  # keeps a spreadsheet from running the sentence, and the offsets allow for it
    context = left + usage.match + usage.right
    return {
        "lemma": _inert(word),
        "pos": "",
        "date": _inert(usage.date),
        "grouping": grouping,
        "identifier": _inert(f"{usage.document}-{usage.start}"),
        "description": _inert(usage.source),
        "context": context,
        "indexes_target_token": f"{len(left)}:{len(left) + len(usage.match)}",
        "indexes_target_sentence": f"0:{len(context)}",
    }


def dwug_archive(word: str, usages: pd.DataFrame) -> bytes:
    """`Study.usage_sample` as data/<word>/uses.csv in a zip file: tab-separated and unquoted."""
    grouping_of = {period: number for number, period in enumerate(usages["period"].unique(), 1)}
    rows = [_dwug_row(word, usage, grouping_of[usage.period]) for usage in usages.itertuples()]
    lines = ["\t".join(rows[0])]
    lines += ["\t".join(re.sub(r"\s", " ", str(cell)) for cell in row.values()) for row in rows]
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"data/{file_stem(word)}/uses.csv", "\n".join(lines) + "\n")
    return content.getvalue()
