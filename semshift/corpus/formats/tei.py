"""TEI. No DTD is loaded and no entity is expanded, so a file can reach nothing outside itself."""

import html
import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.time.dates import read_date
from semshift.corpus.tokens.scanner import GAP
from semshift.errors import SemshiftError
from semshift.settings import Settings

# The file's own publicationStmt dates the digital edition, so it is not here.
_DATES = (
    "{*}teiHeader//{*}creation//{*}date",
    "{*}teiHeader//{*}sourceDesc//*[@type='firstEdition']//{*}date",
    "{*}teiHeader//{*}origDate",
    "{*}teiHeader//{*}correspAction//{*}date",
    "{*}teiHeader//{*}settingDesc//{*}date",
    "{*}teiHeader//{*}sourceDesc//{*}date",
    "{*}text//{*}docDate",
)
_METADATA = {"title": "titleStmt/{*}title", "author": "titleStmt/{*}author", "genre": "textClass//{*}term"}
_NOT_THE_TEXT = {
    "note",
    "fw",
    "figDesc",
    "desc",
    "del",
    "rdg",
    "speaker",
    "front",
    "back",
    "teiHeader",
    "linkGrp",
}
_AS_PRINTED = {"sic", "abbr", "orig"}
_BLOCKS = {"p", "div", "head", "lg", "sp", "u", "ab", "item", "row", "stage", "trailer", "opener", "closer"}
_LINES = {"l", "lb", "cb", "cell", "s", "w"}
_BLOCK_END, _JOIN = "\x01", "\x02"  # XML cannot hold these
_BROKEN_WORD = re.compile(r"([-\u00ac\u00ad])(?<=\w.) *\n")


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _collect(element: Any, pieces: list[str]) -> None:
    """Follow the editor's reading, where the markup offers a choice."""
    name = _name(element)
    if element.tag is etree.Entity:
        known = html.unescape(element.text)
        pieces.append(known if known != element.text else " ")
    elif name == "gap":
        pieces.append(f" {GAP} ")
    elif element.get("break") == "no":
        pieces.append(_JOIN)
    elif name and name not in _NOT_THE_TEXT:
        children = list(element)
        if name == "choice":
            for child in sorted(filter(_name, children), key=lambda child: _name(child) in _AS_PRINTED)[:1]:
                _collect(child, pieces)
            return
        edge = _BLOCK_END if name in _BLOCKS else " " if name in _LINES else ""
        pieces += edge, element.text or ""
        for child in children:
            _collect(child, pieces)
            pieces.append(child.tail or "")
        pieces.append(edge if name != "w" else "")


def _text(element: Any) -> str:
    pieces: list[str] = []
    _collect(element, pieces)
    text = "".join(pieces)
    text = re.sub(f"[-\u00ac\u00ad]?\\s*{_JOIN}\\s*", "", text) if _JOIN in text else text
    text = _BROKEN_WORD.sub(rf"\1{_JOIN}", text).replace("\n", " ").replace("\t", " ").replace("\r", " ")
    while "  " in text:
        text = text.replace("  ", " ")
    blocks = "\n\n".join(filter(None, map(str.strip, text.split(_BLOCK_END))))
    return blocks.replace(f"{_JOIN} ", _JOIN).replace(_JOIN, "\n")


def _spelling(date: Any) -> str:
    ends = [date.get(name) for name in ("when", "from", "notBefore", "to", "notAfter") if date.get(name)]
    return "..".join(ends[:2]) or _text(date).strip(" .,")


def _date(root: Any) -> str:
    """The earliest date of the best kind that the file has: a reprint is later than its text."""
    for path in _DATES:
        if spellings := [spelling for date in root.iterfind(path) if (spelling := _spelling(date))]:
            return min(
                spellings, key=lambda spelling: date[0].start if (date := read_date(spelling)) else 10**9
            )
    return ""


def read_tei(source: Source, settings: Settings) -> Iterator[Document]:
    found = 0
    try:
        with source.open() as file:
            options = {
                "resolve_entities": False,
                "load_dtd": False,
                "no_network": True,
                "encoding": settings.encoding,
            }
            for _, root in etree.iterparse(
                file, tag=("{*}TEI", "{*}TEI.2"), remove_comments=True, remove_pis=True, **options
            ):
                found += 1
                fields = {name: root.find("{*}teiHeader//{*}" + path) for name, path in _METADATA.items()}
                metadata = {name: _text(field) for name, field in fields.items() if field is not None}
                name = root.get("{http://www.w3.org/XML/1998/namespace}id") or str(
                    source.name.with_suffix("")
                ) + f"#{found}" * (found > 1)
                origin = f"{source.name}, line {root.sourceline}"
                yield Document(
                    "\n\n".join(map(_text, root.iterfind("{*}text"))), _date(root), origin, name, metadata
                )
                root.clear()
    except etree.XMLSyntaxError as error:
        raise SemshiftError(
            f"{source.name} is not well-formed XML, or is over 256 levels deep: {error.msg}. Mend it there."
        ) from error
    if not found:
        yield Document(
            "",
            "",
            str(source.name),
            fault="it is XML, but has no <TEI> element. Convert it to TEI, a table or plain text.",
        )
