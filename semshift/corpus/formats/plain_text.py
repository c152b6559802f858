"""Plain text files."""

import re
from collections.abc import Iterator
from typing import IO

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.settings import Settings

PART_CHARACTERS = 8_000_000
_UP_TO_LAST_BREAK = re.compile(r"(?s).*\n|.*[\s\u3002]|.*")
"""To the last line end; failing that, to the last space or ideographic full stop; failing that, all."""


def _parts(file: IO[str]) -> Iterator[str]:
    text = file.read(PART_CHARACTERS)
    while more := file.read(PART_CHARACTERS // 2):
        cut = _UP_TO_LAST_BREAK.match(text).end()  # type: ignore[union-attr]
        yield text[:cut]
        text = text[cut:] + more
    yield text


def read_plain_text(source: Source, settings: Settings) -> Iterator[Document]:
    """One document, or several parts with one origin if the file is far longer than a book."""
    with open_text(source, settings.encoding) as file:
        for number, text in enumerate(_parts(file), 1):
            yield Document(text=text, date="", origin=str(source.name), id=source.document_id(number))
