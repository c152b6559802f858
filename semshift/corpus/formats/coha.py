"""COHA and COCA, as text and as word-lemma-tag (wlp) files."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source, open_text
from semshift.corpus.formats.token_lines import PARAGRAPH, assemble
from semshift.corpus.tokens.scanner import GAP
from semshift.corpus.tokens.tagged import Form
from semshift.settings import Settings

OPENING = re.compile(r"(?:@@|##)(\d+)\s*")
_REMOVED = re.compile(r"@(?: ?@){4,}")
# These begin with a rare character, which is many times quicker to search for.
_PARAGRAPH = re.compile(r"< ?/?(?:[phPH]|br|BR) ?/?> ?")
_FILLERS = re.compile(r"@![A-Z]\S*"), re.compile(r"q!(?!\S)"), re.compile("\0")
_SPLIT_OFF = re.compile(r"[.,;:!?)'](?:(?<= [^'])(?=\s)|(?<= ')(?=(?:s|d|m|ll|re|ve)\b)|(?<= n')(?=t\b))")
_GENRE = re.compile(r"(?<![a-z])(fic|mag|news|nf|acad|spok|tvm?|blog|web)(?![a-z])")


def _document(source: Source, number: str, text: str) -> Document:
    genre = _GENRE.search(source.name.stem.lower())
    origin = f"{source.name}, text {number}" if number else str(source.name)
    return Document(
        text, "", origin, number or str(source.name.with_suffix("")), {"genre": genre[1]} if genre else {}
    )


def _cleaned(lines: list[str]) -> str:
    text = _REMOVED.sub(GAP, "".join(lines).replace("\xa0", " "))
    for filler in _FILLERS:
        text = filler.sub("", text)
    text = PARAGRAPH.join(part.removesuffix(" ") for part in _PARAGRAPH.split(text))
    spaces = [text.rindex(" ", 0, mark.start()) for mark in _SPLIT_OFF.finditer(text + " ")]
    return "".join(text[a + 1 : b] for a, b in pairwise([-1, *spaces, len(text)])).strip()


def read_coha_text(source: Source, settings: Settings) -> Iterator[Document]:
    number, lines = "", [""]
    with open_text(source, settings.encoding) as file:
        for line in file:
            if opening := OPENING.match(line):
                if text := _cleaned(lines):
                    yield _document(source, number, text)
                number, lines = opening[1], []
            lines.append(line[opening.end() :] if opening else line)
    yield _document(source, number, _cleaned(lines))


@lru_cache(maxsize=1 << 18)
def _wlp_form(line: str) -> Form:
    word, lemma, tag = [*line.replace("\0", "").rstrip("\r\n").split("\t"), "", ""][:3]
    return word.strip(), lemma.strip(), tag.strip()


def _wlp_texts(lines: Iterable[str], id_columns: int) -> Iterator[tuple[str, list[str]]]:
    number = ""
    rows: list[str] = []
    for line in lines:
        opened = number
        if id_columns:
            cells = line.split("\t", id_columns)
            opened, line = (cells[0], cells[-1]) if len(cells) > id_columns else (number, "\n")
        if line[:1] in "@#<q\r\n":
            word = _wlp_form(line)[0]
            if opening := OPENING.fullmatch(word):
                opened, line = opened if id_columns else opening[1], ""
            elif word == "@":
                line = "" if rows[-1:] == [GAP] else GAP
            elif _PARAGRAPH.fullmatch(word):
                line = PARAGRAPH if rows and rows[-1] != PARAGRAPH else ""
            elif not word or any(filler.fullmatch(word) for filler in _FILLERS):
                line = ""
        if opened != number:
            if rows:
                yield number, rows
            number, rows = opened, []
        if line:
            rows.append(line)
    if rows:
        yield number, rows


def read_wlp(source: Source, settings: Settings) -> Iterator[Document]:
    with open_text(source, settings.encoding) as file:
        widths = sorted(line.rstrip("\r\n").count("\t") + 1 for line in file.readlines(10_000))
    with open_text(source, settings.encoding) as file:
        for number, rows in _wlp_texts(file, max(widths[len(widths) // 2] - 3, 0) if widths else 0):
            text, tagged = assemble(rows, _wlp_form)
            document = _document(source, number, text)
            document.tagged = tagged
            yield document
