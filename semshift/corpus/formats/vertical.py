"""Vertical files, as CWB, Korp and Sketch Engine write them."""

import html
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.corpus.formats.columns import annotated_document, find_date_field
from semshift.corpus.formats.token_lines import GLUE, PARAGRAPH, assemble
from semshift.corpus.tokens.tagged import Form
from semshift.settings import Settings

_MARKUP = re.compile(
    r"<(?P<closing>/?)(?P<name>[A-Za-z_][\w.:-]*)(?P<attributes>\s[^\t]*?)?(?P<empty>/?)>\s*"
)
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_DECLARED_COLUMNS = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_COMMENTS_AND_DECLARATIONS = ("<!--", "<?", "<!D")
_DOCUMENTS = {"text", "doc", "document", "article"}
_PARAGRAPHS = {"p", "paragraph", "u", "head"}
_UNKNOWN_LEMMAS = ("<unknown>", "_")

_HEAD_CHARACTERS = 50_000
_DECLARED_WITHIN_LINES = 10
_LINES_CACHED = 1 << 18
_SHARE_LIKE_WORDS = 0.4
"""In a column of lemmas, more than this share of the cells begin as their word does."""
_NEARLY_ALL = 0.9
_ABSENT = 0
"""As a column's number. Column 0 holds the word, so it is never the lemma's or the tag's."""


class _Layout(NamedTuple):
    lemma_column: int
    tag_column: int
    is_lempos: bool
    """Whether lemmas end in their class, as Sketch Engine's do: "child-n"."""


class _Structure(NamedTuple):
    """An open element that makes a document."""

    name: str
    attributes: dict[str, str]


def _resembles_words(cells: Sequence[str], words: Sequence[str]) -> bool:
    pairs = zip(words, cells, strict=True)
    alike = sum(word[:2].lower() == cell.strip("|")[:2].lower() for word, cell in pairs)
    return alike > _SHARE_LIKE_WORDS * len(words)


def _guess_lemma_column(columns: list[tuple[str, ...]]) -> int:
    for number, cells in enumerate(columns[1:], 1):
        words = columns[0]
        if cells != words and _resembles_words(cells, words):
            return number
    return _ABSENT


def _guess_tag_column(columns: list[tuple[str, ...]]) -> int:
    for number, cells in enumerate(columns[1:], 1):
        words = columns[0]
        if not cells[0].isdigit() and not _resembles_words(cells, words):
            return number
    return _ABSENT


def _declared_column(declaration: str, usual_names: Sequence[str]) -> int:
    for number, name in enumerate(declaration.split()):
        if name.rstrip("/") in usual_names:
            return number
    return _ABSENT


def _is_lempos(lemmas: Sequence[str]) -> bool:
    with_class = sum(lemma[-2:-1] == "-" for lemma in lemmas)
    return with_class > _NEARLY_ALL * len(lemmas)


def _find_layout(head: list[str]) -> _Layout:
    """Files differ in where they keep the lemma and the tag, and few say."""
    rows = [line.rstrip("\r\n").split("\t") for line in head if "\t" in line and not _MARKUP.fullmatch(line)]
    columns = list(zip(*rows, strict=False))
    declared = _DECLARED_COLUMNS.search("".join(head[:_DECLARED_WITHIN_LINES]))
    if declared:
        lemma_column = _declared_column(declared[1], ["lemma"])
        tag_column = _declared_column(declared[1], ["pos", "upos", "tag"])
    else:
        lemma_column = _guess_lemma_column(columns)
        tag_column = _guess_tag_column(columns)
    is_lempos = lemma_column != _ABSENT and _is_lempos(columns[lemma_column])
    return _Layout(lemma_column, tag_column, is_lempos)


def _cell(cells: list[str], column: int) -> str:
    if column == _ABSENT or column >= len(cells):
        return ""
    return html.unescape(cells[column])


def _token_parser(layout: _Layout) -> Callable[[str], Form]:
    @lru_cache(maxsize=_LINES_CACHED)
    def parse(line: str) -> Form:
        cells = line.rstrip("\r\n").split("\t")
        word = html.unescape(cells[0]).strip()
        lemma = _cell(cells, layout.lemma_column)
        if layout.is_lempos:
            lemma = lemma[: -len("-n")]
        else:
            lemma, _, _ = lemma.strip("|").partition("|")  # Korp lists the candidates: |go|went|
        if lemma in _UNKNOWN_LEMMAS:
            lemma = ""
        return word, lemma, _cell(cells, layout.tag_column)

    return parse


def _parse_attributes(spelling: str | None) -> dict[str, str]:
    if not spelling:
        return {}
    return {
        name: html.unescape(double_quoted or single_quoted)
        for name, double_quoted, single_quoted in _ATTRIBUTE.findall(spelling)
    }


class _Reader:
    """The token lines since the last edge of a document, and the structures that are open round them."""

    def __init__(self, source: Source, settings: Settings, parse: Callable[[str], Form]) -> None:
        self._source = source
        self._settings = settings
        self._parse = parse
        self._enclosing: list[_Structure] = []
        self._lines: list[str] = []
        self._first_line = 1

    def read(self, file: Iterator[str]) -> Iterator[Document]:
        for line_number, line in enumerate(file, 1):
            markup = _MARKUP.fullmatch(line) if line[0] == "<" else None
            if markup is None:
                if not line.isspace() and not line.startswith(_COMMENTS_AND_DECLARATIONS):
                    self._lines.append(line)
                continue
            closing, name, spelt_attributes, empty = markup.groups()
            attributes = _parse_attributes(spelt_attributes)
            if closing and self._enclosing and self._enclosing[-1].name == name:
                yield from self._finish_document()
                self._enclosing.pop()
                self._first_line = line_number
            elif not closing and not empty and self._makes_a_document(name, attributes):
                yield from self._finish_document()
                self._open(_Structure(name, attributes))
                self._first_line = line_number
            elif name == "g":
                self._lines.append(GLUE)
            elif name in _PARAGRAPHS and self._lines and self._lines[-1] != PARAGRAPH:
                self._lines.append(PARAGRAPH)
        yield from self._finish_document()

    def _makes_a_document(self, name: str, attributes: dict[str, str]) -> bool:
        if name in _DOCUMENTS:
            return True
        return bool(attributes and find_date_field(attributes, self._settings))

    def _open(self, structure: _Structure) -> None:
        # An open structure of the same name only lacks its closing tag.
        self._enclosing = [outer for outer in self._enclosing if outer.name != structure.name]
        self._enclosing.append(structure)

    def _finish_document(self) -> Iterator[Document]:
        """The document that the lines make, unless they hold no token."""
        if any(line not in (PARAGRAPH, GLUE) for line in self._lines):
            text, tagged = assemble(self._lines, self._parse)
            attributes: dict[str, str] = {}
            for structure in self._enclosing:
                attributes.update(structure.attributes)
            origin = f"{self._source.name}, line {self._first_line}"
            yield annotated_document(text, tagged, origin, attributes, self._settings)
        self._lines.clear()


def read_vertical(source: Source, settings: Settings) -> Iterator[Document]:
    """A document is a text, doc or article, or any structure with a date; it inherits attributes."""
    with open_text(source, settings.encoding) as file:
        layout = _find_layout(file.readlines(_HEAD_CHARACTERS))
    reader = _Reader(source, settings, _token_parser(layout))
    with open_text(source, settings.encoding) as file:
        yield from reader.read(file)
