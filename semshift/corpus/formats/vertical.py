"""Vertical files, as CWB, Korp and Sketch Engine write them."""

import html
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source, open_text
from semshift.corpus.formats.columns import DATE_NAMES, described, find_field
from semshift.corpus.formats.token_lines import GLUE, PARAGRAPH, assemble
from semshift.corpus.tokens.tagged import Form
from semshift.settings import Settings

_TAG = re.compile(r"<(/?)([A-Za-z_][\w.:-]*)(\s[^\t]*?)?(/?)>\s*")
_ATTRIBUTE = re.compile(r"""([\w.:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')""")
_DECLARED = re.compile(r"<!--\s*#vrt positional-attributes:(.*?)-->")
_DOCUMENTS = {"text", "doc", "document", "article"}
_PARAGRAPHS = {"p", "paragraph", "u", "head"}


def _token_parser(head: list[str]) -> Callable[[str], Form]:
    """Files differ in where they keep the lemma and the tag, and few say."""
    rows = [line.rstrip("\r\n").split("\t") for line in head if "\t" in line and not _TAG.fullmatch(line)]
    words, *columns = [*zip(*rows, strict=False)] or [()]
    alike = [
        sum(a[:2].lower() == b.strip("|")[:2].lower() for a, b in zip(words, column, strict=True))
        for column in columns
    ]
    lemma = next(
        (at + 1 for at, same in enumerate(alike) if same > 0.4 * len(words) and columns[at] != words), 0
    )
    tag = next(
        (
            at + 1
            for at, same in enumerate(alike)
            if same <= 0.4 * len(words) and not columns[at][0].isdigit()
        ),
        0,
    )
    if declared := _DECLARED.search("".join(head[:10])):
        names = [name.rstrip("/") for name in declared[1].split()]
        lemma, tag = (
            next((at for at, name in enumerate(names) if name in usual), 0)
            for usual in (["lemma"], ["pos", "upos", "tag"])
        )
    with_class = lemma and sum(cell[-2:-1] == "-" for cell in columns[lemma - 1]) > 0.9 * len(words)  # lempos

    @lru_cache(maxsize=1 << 18)
    def parse(line: str) -> Form:
        cells = line.rstrip("\r\n").split("\t")
        word, base, label = (
            html.unescape(cells[at]) if 0 <= at < len(cells) else "" for at in (0, lemma or -1, tag or -1)
        )
        base = base[:-2] if with_class else base.strip("|").partition("|")[0]
        return word.strip(), "" if base in ("<unknown>", "_") else base, label

    return parse


def read_vertical(source: Source, settings: Settings) -> Iterator[Document]:
    """A document is a text, doc or article, or any structure with a date; it inherits attributes."""
    with open_text(source, settings.encoding) as file:
        parse = _token_parser(file.readlines(50_000))
    enclosing: list[tuple[str, dict[str, str]]] = []
    lines: list[str] = []
    began = 1

    def finished() -> Iterator[Document]:
        if any(line not in (PARAGRAPH, GLUE) for line in lines):
            text, tagged = assemble(lines, parse)
            attributes = {name: value for _, own in enclosing for name, value in own.items()}
            yield described(text, f"{source.name}, line {began}", attributes, settings, tagged)
        lines.clear()

    with open_text(source, settings.encoding) as file:
        for number, line in enumerate(file, 1):
            if line[0] != "<" or not (tag := _TAG.fullmatch(line)):
                if not line.isspace() and not line.startswith(("<!--", "<?", "<!D")):
                    lines.append(line)
                continue
            closing, name, spelt, empty = tag.groups()
            attributes = (
                {key: html.unescape(a or b) for key, a, b in _ATTRIBUTE.findall(spelt)} if spelt else {}
            )
            if closing and enclosing and enclosing[-1][0] == name:
                yield from finished()
                enclosing.pop()
                began = number
            elif (
                not closing
                and not empty
                and (
                    name in _DOCUMENTS
                    or (attributes and find_field(attributes, DATE_NAMES, settings.date_column))
                )
            ):
                yield from finished()
                enclosing[:] = [*(outer for outer in enclosing if outer[0] != name), (name, attributes)]
                began = number
            elif name == "g" or (name in _PARAGRAPHS and lines and lines[-1] != PARAGRAPH):
                lines.append(GLUE if name == "g" else PARAGRAPH)
    yield from finished()
