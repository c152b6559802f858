"""Which reader a file needs."""

import re
from collections.abc import Callable, Iterator

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.corpus.formats import coha, conllu, dwug
from semshift.corpus.formats.columns import match_columns
from semshift.corpus.formats.plain_text import read_plain_text
from semshift.corpus.formats.tables import ROW_READERS, read_table
from semshift.corpus.formats.tei import read_tei
from semshift.corpus.formats.vertical import read_vertical
from semshift.settings import Settings

TABLE = "table"
DWUG = "DWUG"
PLAIN_TEXT = "plain text"
CONLLU = "CoNLL-U"
VERTICAL = "vertical"
TEI = "TEI"
COHA_TEXT = "COHA text"
COHA_WLP = "COHA wlp"
VECTORS = "word vectors"

READERS: dict[str, Callable[[Source, Settings], Iterator[Document]]] = {
    TABLE: read_table,
    DWUG: dwug.read_dwug_uses,
    PLAIN_TEXT: read_plain_text,
    CONLLU: conllu.read_conllu,
    VERTICAL: read_vertical,
    TEI: read_tei,
    COHA_TEXT: coha.read_coha_text,
    COHA_WLP: coha.read_wlp,
}
_FORMAT_BY_SUFFIX = {
    **dict.fromkeys(ROW_READERS, TABLE),
    ".vec": VECTORS,
    ".w2v": VECTORS,
    ".bin": VECTORS,
    ".conllu": CONLLU,
    ".conll": CONLLU,
    ".vrt": VERTICAL,
    ".vert": VERTICAL,
    ".wlp": COHA_WLP,
    ".xml": TEI,
    ".tei": TEI,
}
SUFFIXES = list(_FORMAT_BY_SUFFIX)

# How much of a .txt file is looked at. Two lines of vectors take far more room than other formats need.
_HEAD_CHARACTERS = 3000
_VECTOR_HEAD_CHARACTERS = 30_000
_VECTOR_LINES = re.compile(r"(\d+ \d+\s+)?(\S+( -?\d[\d.e+-]*){3,} ?\r?\n){2}")

_HEADER_WITHIN_LINES = 3
_CONLLU_ROWS_CHECKED = 20
_NEARLY_ALL = 0.9
# Whatever reaches one of these sizes is taken for prose.
_PROSE_LINE_CHARACTERS = 1000
_PROSE_LINE_WORDS = 12
_PROSE_IN_WORD_COLUMN = 40
_PROSE_IN_TAG_COLUMN = 30


def _begins_like_table(lines: list[str], settings: Settings) -> bool:
    for line in lines[:_HEADER_WITHIN_LINES]:
        if len(line) < _PROSE_LINE_CHARACTERS and match_columns(re.split(r"[\t,;|]", line), settings):
            return len(lines[0].split()) < _PROSE_LINE_WORDS
    return False


def _is_token_row(cells: list[str]) -> bool:
    word = cells[0]
    return len(cells) > 1 and 0 < len(word) < _PROSE_IN_WORD_COLUMN and " " not in word


def _is_conllu_row(cells: list[str]) -> bool:
    return len(cells) == conllu.COLUMNS and cells[0][0].isdigit()


def _is_wlp_row(cells: list[str]) -> bool:
    id_columns = len(cells) - coha.WLP_COLUMNS
    return 0 <= id_columns <= coha.MOST_ID_COLUMNS and len(cells[-1]) < _PROSE_IN_TAG_COLUMN


def _nearly_all(fits: Callable[[list[str]], bool], rows: list[list[str]]) -> bool:
    return sum(map(fits, rows)) > _NEARLY_ALL * len(rows)


def _is_markup(line: str) -> bool:
    """A tag or a comment, and not the token < or #."""
    return line.startswith(("<", "#")) and "\t" not in line


def _token_format(lines: list[str]) -> str | None:
    """Which of the formats with one token on each line this is, if any."""
    rows = [line.split("\t") for line in lines if not _is_markup(line)]
    if not _nearly_all(_is_token_row, rows):
        return None
    if all(map(_is_conllu_row, rows[:_CONLLU_ROWS_CHECKED])):
        return CONLLU
    if lines[0].startswith("<") and _is_markup(lines[0]):
        return VERTICAL
    if _nearly_all(_is_wlp_row, rows):
        return COHA_WLP
    return None


def _format_by_content(head: str, settings: Settings) -> str:
    """Many formats go by the name .txt."""
    if _VECTOR_LINES.match(head):
        lines = head.splitlines()[:-1]  # the last may be cut off
    else:
        head = head[:_HEAD_CHARACTERS] + "\n"
        lines = head.splitlines()
    lines = [line for line in lines if line.strip()]

    if _begins_like_table(lines, settings):
        return TABLE
    if token_format := _token_format(lines):
        return token_format
    if coha.OPENING.match(head.lstrip()):
        return COHA_TEXT
    if _VECTOR_LINES.match(head):
        return VECTORS
    return PLAIN_TEXT


def format_of(source: Source, settings: Settings) -> str | None:
    """The name of the file's format, or None if semshift does not read it."""
    if source.name.match(dwug.USES_FILES):
        return DWUG
    if source.suffix != ".txt":
        return _FORMAT_BY_SUFFIX.get(source.suffix)
    with open_text(source, settings.encoding) as file:
        head = file.read(_VECTOR_HEAD_CHARACTERS)
    return _format_by_content(head, settings)
