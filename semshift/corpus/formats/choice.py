"""Which reader a file needs."""

import re
from collections.abc import Callable, Iterator

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source, open_text
from semshift.corpus.formats.coha import OPENING, read_coha_text, read_wlp
from semshift.corpus.formats.columns import match_columns
from semshift.corpus.formats.conllu import read_conllu
from semshift.corpus.formats.dwug import read_dwug_uses
from semshift.corpus.formats.plain_text import read_plain_text
from semshift.corpus.formats.rows import ROW_READERS
from semshift.corpus.formats.tables import read_table
from semshift.corpus.formats.tei import read_tei
from semshift.corpus.formats.vertical import read_vertical
from semshift.settings import Settings

TABLE, DWUG, VECTORS = "table", "DWUG", "word vectors"
READERS: dict[str, Callable[[Source, Settings], Iterator[Document]]] = {
    TABLE: read_table,
    DWUG: read_dwug_uses,
    "plain text": read_plain_text,
    "CoNLL-U": read_conllu,
    "vertical": read_vertical,
    "TEI": read_tei,
    "COHA text": read_coha_text,
    "COHA wlp": read_wlp,
}
_BY_SUFFIX = dict.fromkeys(ROW_READERS, TABLE) | dict.fromkeys([".vec", ".w2v", ".bin"], VECTORS)
_BY_SUFFIX |= {
    ".conllu": "CoNLL-U",
    ".conll": "CoNLL-U",
    ".vrt": "vertical",
    ".vert": "vertical",
    ".wlp": "COHA wlp",
}
_BY_SUFFIX |= {".xml": "TEI", ".tei": "TEI"}
SUFFIXES = list(_BY_SUFFIX)
_VECTOR_LINES = re.compile(r"(\d+ \d+\s+)?(\S+( -?\d[\d.e+-]*){3,} ?\r?\n){2}")


def _by_content(head: str, settings: Settings) -> str:
    """Many formats go by the name .txt."""
    lines = [line for line in head.splitlines()[:-1] if line.strip()]
    cells = [line.split("\t") for line in lines if line[0] not in "<#" or "\t" in line]
    tokens = (
        sum(len(row) > 1 and len(row[0]) < 40 and " " not in row[0] and bool(row[0]) for row in cells)
        > 0.9 * len(cells)
        > 0
    )
    if (
        any(match_columns(re.split(r"[\t,;|]", line), settings) for line in lines[:3] if len(line) < 1000)
        and len(lines[0].split()) < 12
    ):
        return TABLE
    if tokens and all(len(row) == 10 and row[0][0].isdigit() for row in cells[:20]):
        return "CoNLL-U"
    if tokens and lines[0][0] == "<" and "\t" not in lines[0]:
        return "vertical"
    if tokens and sum(3 <= len(row) <= 5 and len(row[-1]) < 30 for row in cells) > 0.9 * len(cells):
        return "COHA wlp"
    if OPENING.match(head.lstrip()):
        return "COHA text"
    return VECTORS if _VECTOR_LINES.match(head) else "plain text"


def format_of(source: Source, settings: Settings) -> str | None:
    if source.name.match("data/*/uses.[ct]sv"):
        return DWUG
    if source.suffix != ".txt":
        return _BY_SUFFIX.get(source.suffix)
    with open_text(source, settings.encoding) as file:
        head = file.read(30_000)
    return _by_content(head[:3000] + "\n." if not _VECTOR_LINES.match(head) else head, settings)
