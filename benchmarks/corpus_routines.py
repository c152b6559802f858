"""The CoNLL-U reader and the compiled scanner, against the libraries that could replace them."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import conllu
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import regex

from benchmarks.measure import Inputs, best_cpu_seconds, header, row
from semshift.corpus.collection import Collection
from semshift.corpus.document import Document
from semshift.corpus.tokens.tokenizers import tokenise
from semshift.settings import make_settings

ROUNDS = 5
CONLLU_TEXTS = 60
SCANNED_TEXTS = 500

SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
TOKEN = re.compile(r"\w+|[^\w\s]")
UNUSED_FIELDS = ("feats", "head", "deps")
LETTER = r"\p{L}\p{Nl}\p{No}"


class Tokens(NamedTuple):
    """What the scanner gives, and so what its rivals must."""

    forms: list[str]
    numbers: np.ndarray
    starts: np.ndarray
    lengths: np.ndarray


def report(routine: str, tokens: int, ours: Callable[[], object], rivals: dict[str, Callable]) -> None:
    seconds = best_cpu_seconds({"ours": ours, **rivals}, ROUNDS)
    for name in rivals:
        milliseconds = [f"{1000 * seconds[contender]:.0f}" for contender in ("ours", name)]
        row(routine, name, f"{tokens:,}", *milliseconds, f"{seconds[name] / seconds['ours']:.1f}")


def spread(table: pd.DataFrame, count: int) -> pd.DataFrame:
    """About so many rows, from all over the table."""
    return table[:: max(len(table) // count, 1)]


def write_conllu(table: pd.DataFrame, path: Path) -> None:
    lines = []
    for date, text in zip(table["date"], table["text"], strict=True):
        lines += ["# newdoc", f"# date = {date}"]
        for sentence in SENTENCE_END.split(text.strip()):
            for number, word in enumerate(TOKEN.findall(sentence), 1):
                lines.append(f"{number}\t{word}\t{word.lower()}\tNOUN\tNN\tNumber=Sing\t0\troot\t_\t_")
            lines.append("")
    path.write_text("\n".join(lines) + "\n", "utf-8")


def read_with_ours(path: Path) -> list[Document]:
    return list(Collection(path, make_settings(encoding="utf-8")).documents())


def read_with_library(path: Path) -> list[tuple[str, str, str]]:
    """The library at its best: it skips the fields that we do not use, and makes no text and no spans."""
    skipping = dict.fromkeys(UNUSED_FIELDS, lambda cells, at: None)
    forms = []
    with path.open(encoding="utf-8") as file:
        for sentence in conllu.parse_incr(file, field_parsers=skipping):
            forms += [(token["form"], token["lemma"], token["upos"]) for token in sentence]
    return forms


def compare_conllu(table: pd.DataFrame, scratch: Path) -> None:
    path = scratch / "routines.conllu"
    write_conllu(table, path)
    our_words = []
    for document in read_with_ours(path):
        words = [word for word, _, _ in document.tagged.forms]
        our_words += [words[number] for number in document.tagged.tokens]
    assert our_words == [word for word, _, _ in read_with_library(path)]
    rivals = {"conllu": partial(read_with_library, path)}
    report("CoNLL-U reader", len(our_words), partial(read_with_ours, path), rivals)


def scan_with_ours(texts: pa.Array) -> Tokens:
    """With the simplest tokeniser, since that is the one that a pattern can match exactly."""
    found = tokenise(texts, "letters")
    return Tokens(found.forms["form"].to_pylist(), found.tokens, found.starts, found.lengths)


def scan_with_pattern(token_pattern: Any, texts: list[str]) -> Tokens:
    """Splitting is quicker than a match object for each token, and the pieces' lengths give the spans."""
    words = []
    starts = []
    lengths = []
    for text in texts:
        pieces = token_pattern.split(text)  # gap, token, gap, ..., gap
        sizes = np.fromiter(map(len, pieces), np.int64, len(pieces))
        words += pieces[1::2]
        starts.append(np.cumsum(sizes)[:-1:2])
        lengths.append(sizes[1::2])
    encoded = pa.array(words).dictionary_encode()
    forms = encoded.dictionary.to_pylist()
    return Tokens(forms, encoded.indices.to_numpy(), np.concatenate(starts), np.concatenate(lengths))


def scan_with_arrow(texts: pa.Array) -> Tokens:
    """Split at each character that is no letter, so that one character lies between any two pieces."""
    split = pc.split_pattern_regex(texts, f"[^{LETTER}]")
    pieces = split.flatten()
    sizes = pc.utf8_length(pieces).to_numpy()
    starts = np.cumsum(sizes + 1) - (sizes + 1)
    offsets = split.offsets.to_numpy()
    starts -= np.repeat(starts[offsets[:-1]], np.diff(offsets))
    is_token = sizes > 0
    encoded = pieces.filter(is_token).dictionary_encode()
    forms = encoded.dictionary.to_pylist()
    return Tokens(forms, encoded.indices.to_numpy(), starts[is_token], sizes[is_token])


def compare_scanner(table: pd.DataFrame) -> None:
    # The rivals' patterns know nothing of combining marks, which the scanner keeps inside a word.
    texts = [regex.sub(r"[\p{M}\p{Lm}\p{Cf}]", "", text) for text in table["text"]]
    arrow_texts = pa.array(texts, pa.large_string())
    rivals = {
        "re": partial(scan_with_pattern, re.compile(r"([^\W\d_]+)"), texts),
        "regex": partial(scan_with_pattern, regex.compile(f"([{LETTER}]+)"), texts),
        "pyarrow": partial(scan_with_arrow, arrow_texts),
    }
    expected = scan_with_ours(arrow_texts)
    for name, rival in rivals.items():
        assert all(map(np.array_equal, rival(), expected)), f"{name} gives other tokens"
    report("Scanner", len(expected.numbers), partial(scan_with_ours, arrow_texts), rivals)


def run(inputs: Inputs) -> None:
    table = pd.read_parquet(inputs.corpus, columns=["date", "text"])
    header("Routine", "Library", "Tokens", "Ours, CPU ms", "Library's, CPU ms", "Times as fast")
    compare_conllu(spread(table, CONLLU_TEXTS), inputs.scratch)
    compare_scanner(spread(table, SCANNED_TEXTS))
