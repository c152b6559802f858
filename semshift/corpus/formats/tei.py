"""TEI. No DTD is loaded and no entity is expanded, so a file can reach nothing outside itself."""

import html
import math
import re
from collections.abc import Iterator
from typing import IO, Any, TypeAlias

from lxml import etree

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.time.dates import read_date
from semshift.corpus.tokens.scanner import GAP
from semshift.errors import SemshiftError
from semshift.settings import Settings

_Element: TypeAlias = Any  # lxml comes without types

# The best kind first. The file's publicationStmt dates the digital edition, so it is not here.
_DATE_PATHS = (
    "{*}teiHeader//{*}creation//{*}date",
    "{*}teiHeader//{*}sourceDesc//*[@type='firstEdition']//{*}date",
    "{*}teiHeader//{*}origDate",
    "{*}teiHeader//{*}correspAction//{*}date",
    "{*}teiHeader//{*}settingDesc//{*}date",
    "{*}teiHeader//{*}sourceDesc//{*}date",
    "{*}text//{*}docDate",
)
_DATE_ATTRIBUTES = ("when", "from", "notBefore", "to", "notAfter")
_METADATA_PATHS = {
    "title": "{*}teiHeader//{*}titleStmt/{*}title",
    "author": "{*}teiHeader//{*}titleStmt/{*}author",
    "genre": "{*}teiHeader//{*}textClass//{*}term",
}
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

_NOT_THE_TEXT = {
    "note", "fw", "figDesc", "desc", "del", "rdg", "speaker", "front", "back", "teiHeader", "linkGrp",
}  # fmt: skip
_AS_PRINTED = {"sic", "abbr", "orig"}
_BLOCKS = {"p", "div", "head", "lg", "sp", "u", "ab", "item", "row", "stage", "trailer", "opener", "closer"}
_SPACED = {"l", "lb", "cb", "cell", "s", "w"}

# Marks in the text while it is put together. XML cannot hold these characters.
_BLOCK_EDGE = "\x01"
_JOIN = "\x02"
"""Where the markup says that a word goes on."""
_KEPT_LINE_END = "\x03"
"""After a hyphen, where only the whole corpus can tell if the word goes on."""

_JOINED_BREAK = re.compile(rf"[-\u00ac\u00ad]?\s*{_JOIN}\s*")
# The hyphen comes before the look-behind because it is much quicker to search for.
_HYPHEN_AT_LINE_END = re.compile(r"([-\u00ac\u00ad])(?<=\w.) *\n")

_NOT_TEI = "it is XML, but has no <TEI> element. Convert it to TEI, a table or plain text."


def _tag_name(element: _Element) -> str:
    """Without its namespace. Empty for an entity."""
    if not isinstance(element.tag, str):
        return ""
    _, _, name = element.tag.rpartition("}")
    return name


def _entity_text(entity: _Element) -> str:
    """HTML's entities are known without a DTD. Any other becomes a space."""
    known = html.unescape(entity.text)
    return known if known != entity.text else " "


def _collect_choice(choice: _Element, pieces: list[str]) -> None:
    """Follow the editor's reading, or else the printed one."""
    readings = [child for child in choice if _tag_name(child)]
    edited = [child for child in readings if _tag_name(child) not in _AS_PRINTED]
    if edited:
        _collect(edited[0], pieces)
    elif readings:
        _collect(readings[0], pieces)


def _collect(element: _Element, pieces: list[str]) -> None:
    """Add the element's text to `pieces`."""
    name = _tag_name(element)
    if element.tag is etree.Entity:
        pieces.append(_entity_text(element))
    elif name == "gap":
        pieces.append(f" {GAP} ")
    elif element.get("break") == "no":
        pieces.append(_JOIN)
    elif name == "choice":
        _collect_choice(element, pieces)
    elif name and name not in _NOT_THE_TEXT:
        edge = ""
        if name in _BLOCKS:
            edge = _BLOCK_EDGE
        elif name in _SPACED:
            edge = " "
        pieces.append(edge)
        pieces.append(element.text or "")
        for child in element:
            _collect(child, pieces)
            pieces.append(child.tail or "")
        if name != "w":  # punctuation may follow a word directly
            pieces.append(edge)


def _single_spaced(text: str) -> str:
    for character in "\n\t\r":
        text = text.replace(character, " ")
    while "  " in text:
        text = text.replace("  ", " ")
    return text


def _text_of(element: _Element) -> str:
    """With an empty line between blocks, and no other line end but those after a hyphen."""
    pieces: list[str] = []
    _collect(element, pieces)
    text = "".join(pieces)
    if _JOIN in text:  # the pattern is slow, and most files have no use for it
        text = _JOINED_BREAK.sub("", text)
    text = _HYPHEN_AT_LINE_END.sub(rf"\1{_KEPT_LINE_END}", text)
    blocks = [block.strip() for block in _single_spaced(text).split(_BLOCK_EDGE)]
    text = "\n\n".join(block for block in blocks if block)
    text = text.replace(f"{_KEPT_LINE_END} ", _KEPT_LINE_END)
    return text.replace(_KEPT_LINE_END, "\n")


def _date_spelling(date: _Element) -> str:
    ends = [date.get(name) for name in _DATE_ATTRIBUTES if date.get(name)]
    if ends:
        return "..".join(ends[:2])
    return _text_of(date).strip(" .,")


def _first_day(spelling: str) -> float:
    date = read_date(spelling)
    return date.interval.start if date else math.inf


def _date_of(root: _Element) -> str:
    """The earliest date of the best kind that the file has: a reprint is later than its text."""
    for path in _DATE_PATHS:
        spellings = [_date_spelling(date) for date in root.iterfind(path)]
        spellings = [spelling for spelling in spellings if spelling]
        if spellings:
            return min(spellings, key=_first_day)
    return ""


def _metadata_of(root: _Element) -> dict[str, str]:
    metadata = {}
    for name, path in _METADATA_PATHS.items():
        element = root.find(path)
        if element is not None:
            metadata[name] = _text_of(element)
    return metadata


def _tei_elements(file: IO[bytes], encoding: str | None) -> Iterator[_Element]:
    """Each is emptied after use, so that a file of many texts is never in memory at once."""
    events = etree.iterparse(
        file,
        tag=("{*}TEI", "{*}TEI.2"),
        encoding=encoding,
        remove_comments=True,
        remove_pis=True,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
    )
    for _, root in events:
        yield root
        root.clear()


def read_tei(source: Source, settings: Settings) -> Iterator[Document]:
    """A document for each <TEI> element."""
    count = 0
    try:
        with source.open() as file:
            for count, root in enumerate(_tei_elements(file, settings.encoding), 1):
                yield Document(
                    text="\n\n".join(_text_of(text) for text in root.iterfind("{*}text")),
                    date=_date_of(root),
                    origin=f"{source.name}, line {root.sourceline}",
                    id=root.get(_XML_ID) or source.document_id(count),
                    metadata=_metadata_of(root),
                )
    except etree.XMLSyntaxError as error:
        raise SemshiftError(
            f"{source.name} is not well-formed XML, or is over 256 levels deep: {error.msg}. Mend it there."
        ) from error
    if count == 0:
        yield Document(text="", date="", origin=str(source.name), fault=_NOT_TEI)
