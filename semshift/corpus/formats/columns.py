"""Which field holds the text, the date and the id."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from semshift.corpus.document import Document
from semshift.corpus.tokens.tagged import Tagged
from semshift.errors import SemshiftError
from semshift.settings import Settings

TEXT_NAMES = ["text", "texts", "fulltext", "content", "contents", "body", "article", "speech", "transcript"]
TEXT_NAMES += ["sentence", "context", "message", "tweet", "abstract", "document", "texte", "texto", "本文"]
DATE_NAMES = ["date", "dates", "publicationdate", "publishdate", "pubdate", "datepublished", "published"]
DATE_NAMES += [
    "publishedat",
    "datecreated",
    "created",
    "createdat",
    "datefrom",
    "datetime",
    "timestamp",
    "year",
    "years",
]
DATE_NAMES += [
    "publicationyear",
    "pubyear",
    "decade",
    "period",
    "time",
    "datum",
    "jahr",
    "année",
    "fecha",
    "año",
]
DATE_NAMES += ["日付", "年"]
ID_NAMES = ["id", "docid", "documentid", "textid", "articleid", "fileid", "identifier"]


class Columns(NamedTuple):
    text: str
    date: str
    id: str | None


def plain(name: str) -> str:
    """Publish_Date, "publish date" and publishDate are one name."""
    return re.sub(r"[\W_]+", "", name.lower())


def find_field(names: Iterable[str], usual: Sequence[str], chosen: str | None = None) -> str | None:
    names = list(names)
    if chosen in names:
        return chosen
    by_plain = {plain(name): name for name in reversed(names)}
    return next((by_plain[name] for name in ([plain(chosen)] if chosen else usual) if name in by_plain), None)


def match_columns(names: Sequence[str], settings: Settings) -> Columns | None:
    text = find_field(names, TEXT_NAMES, settings.text_column)
    date = find_field(names, DATE_NAMES, settings.date_column)
    return Columns(text, date, find_field(names, ID_NAMES)) if text and date else None


def described(
    text: str, origin: str, attributes: dict[str, str], settings: Settings, tagged: Tagged
) -> Document:
    """A document whose date and id are among its attributes; the others are its metadata."""
    date, name = find_field(attributes, DATE_NAMES, settings.date_column), find_field(attributes, ID_NAMES)
    metadata = {key: value for key, value in attributes.items() if key not in (date, name)}
    return Document(
        text, attributes.get(date or "", ""), origin, attributes.get(name or "", ""), metadata, tagged=tagged
    )


class MissingColumnError(SemshiftError):
    def __init__(self, place: str, names: Sequence[str], settings: Settings) -> None:
        self.has_texts = bool(find_field(names, TEXT_NAMES, settings.text_column))
        kind, chosen = ("date", settings.date_column) if self.has_texts else ("text", settings.text_column)
        found = ", ".join([name[:40] for name in names if name.strip()][:20])
        super().__init__(
            f'{place} has no column called "{chosen or kind}". Its columns are: {found or "none"}. '
            f"Name the one with the {kind}s with --{kind}-column."
        )
