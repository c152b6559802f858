"""Plain text files."""

import re
from collections.abc import Iterator
from typing import IO

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source, open_text
from semshift.settings import Settings

PART_CHARACTERS = 8_000_000
_LAST_BREAK = re.compile(r"(?s).*\n|.*[\s\u3002]|.*")


def _parts(file: IO[str]) -> Iterator[str]:
    text = file.read(PART_CHARACTERS)
    while more := file.read(PART_CHARACTERS // 2):
        part = _LAST_BREAK.match(text)[0]  # type: ignore[index]
        yield part
        text = text[len(part) :] + more
    yield text


def read_plain_text(source: Source, settings: Settings) -> Iterator[Document]:
    """One document, or several parts with one origin if the file is far longer than a book."""
    name = str(source.name.with_suffix(""))
    with open_text(source, settings.encoding) as file:
        for number, text in enumerate(_parts(file), 1):
            yield Document(text, "", str(source.name), name if number == 1 else f"{name}#{number}")
