"""COHA and COCA, as text and as word-lemma-tag (wlp) files."""

import re
import statistics
from collections.abc import Iterable, Iterator
from functools import lru_cache

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.corpus.formats.token_lines import PARAGRAPH, assemble
from semshift.corpus.tokens.scanner import GAP
from semshift.corpus.tokens.tagged import Form, Tagged
from semshift.settings import Settings

OPENING = re.compile(r"(?:@@|##)(?P<id>\d+)\s*")
"""It begins a text."""
WLP_COLUMNS = 3
MOST_ID_COLUMNS = 2
"""Some releases put the text's id and the token's before the word, the lemma and the tag."""

_GENRE = re.compile(r"(?<![a-z])(fic|mag|news|nf|acad|spok|tvm?|blog|web)(?![a-z])")

# Each of these begins with a rare character, which is many times quicker to search for.
_REMOVED_WORDS = re.compile(r"@(?: ?@){4,}")
_PARAGRAPH_TAG = re.compile(r"< ?/?(?:[phPH]|br|BR) ?/?> ?")
_FILLERS = (re.compile(r"@![A-Z]\S*"), re.compile(r"q!(?!\S)"), re.compile("\0"))
_SPLIT_OFF = re.compile(
    r"[.,;:!?)'](?:"
    r"(?<= [^'])(?=\s)"  # punctuation between spaces
    r"|(?<= ')(?=(?:s|d|m|ll|re|ve)\b)"  # he 's
    r"|(?<= n')(?=t\b)"  # do n't
    r")"
)

_MARKUP_INITIALS = "@#<q\r\n"
"""A line of a wlp file that begins otherwise is surely a token."""
_HEAD_CHARACTERS = 10_000
_LINES_CACHED = 1 << 18


def _document(source: Source, text_id: str, text: str, tagged: Tagged | None = None) -> Document:
    genre = _GENRE.search(source.name.stem.lower())
    return Document(
        text=text,
        date="",
        origin=f"{source.name}, text {text_id}" if text_id else str(source.name),
        id=text_id or source.document_id(),
        metadata={"genre": genre[1]} if genre else {},
        tagged=tagged,
    )


def _rejoined(text: str) -> str:
    """Without the spaces that COHA's tokeniser put before punctuation and clitics."""
    pieces = []
    start = 0
    for mark in _SPLIT_OFF.finditer(text + " "):
        space = text.rindex(" ", 0, mark.start())
        pieces.append(text[start:space])
        start = space + 1
    pieces.append(text[start:])
    return "".join(pieces)


def _cleaned(lines: list[str]) -> str:
    text = "".join(lines).replace("\xa0", " ")
    text = _REMOVED_WORDS.sub(GAP, text)
    for filler in _FILLERS:
        text = filler.sub("", text)
    paragraphs = [paragraph.removesuffix(" ") for paragraph in _PARAGRAPH_TAG.split(text)]
    return _rejoined(PARAGRAPH.join(paragraphs)).strip()


def read_coha_text(source: Source, settings: Settings) -> Iterator[Document]:
    text_id = ""
    lines: list[str] = []
    with open_text(source, settings.encoding) as file:
        for line in file:
            opening = OPENING.match(line)
            if not opening:
                lines.append(line)
                continue
            text = _cleaned(lines)
            if text:
                yield _document(source, text_id, text)
            text_id = opening["id"]
            lines = [line[opening.end() :]]
    yield _document(source, text_id, _cleaned(lines))


@lru_cache(maxsize=_LINES_CACHED)
def _parse_wlp(line: str) -> Form:
    cells = line.replace("\0", "").rstrip("\r\n").split("\t")
    word, lemma, tag, *_ = [*cells, "", ""]  # a short line lacks the tag, or the lemma too
    return word.strip(), lemma.strip(), tag.strip()


def _without_markup(line: str, word: str, earlier: list[str]) -> str:
    """What to put for a line after the `earlier` ones: a gap, a new paragraph, nothing, or the line."""
    previous = earlier[-1] if earlier else None
    if word == "@":
        return "" if previous == GAP else GAP
    if _PARAGRAPH_TAG.fullmatch(word):
        return "" if previous in (None, PARAGRAPH) else PARAGRAPH
    if not word or any(filler.fullmatch(word) for filler in _FILLERS):
        return ""
    return line


def _wlp_texts(lines: Iterable[str], id_columns: int) -> Iterator[tuple[str, list[str]]]:
    """Each text's id, and its lines without the id columns."""
    text_id = ""
    token_lines: list[str] = []
    for line in lines:
        line_text_id = text_id
        if id_columns:
            cells = line.split("\t", id_columns)
            if len(cells) <= id_columns:
                continue
            line_text_id = cells[0]
            line = cells[-1]
        if line[:1] in _MARKUP_INITIALS:
            word, _, _ = _parse_wlp(line)
            opening = OPENING.fullmatch(word)
            if opening and not id_columns:
                line_text_id = opening["id"]
            line = "" if opening else _without_markup(line, word, token_lines)
        if line_text_id != text_id:
            if token_lines:
                yield text_id, token_lines
            text_id = line_text_id
            token_lines = []
        if line:
            token_lines.append(line)
    if token_lines:
        yield text_id, token_lines


def _count_id_columns(head: list[str]) -> int:
    if not head:
        return 0
    usual_width = statistics.median_high(line.count("\t") + 1 for line in head)
    return max(usual_width - WLP_COLUMNS, 0)


def read_wlp(source: Source, settings: Settings) -> Iterator[Document]:
    with open_text(source, settings.encoding) as file:
        id_columns = _count_id_columns(file.readlines(_HEAD_CHARACTERS))
    with open_text(source, settings.encoding) as file:
        for text_id, token_lines in _wlp_texts(file, id_columns):
            text, tagged = assemble(token_lines, _parse_wlp)
            yield _document(source, text_id, text, tagged)
