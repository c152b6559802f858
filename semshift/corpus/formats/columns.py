"""Which field holds the text, the date and the id."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from semshift.corpus.document import Document
from semshift.corpus.tokens.tagged import Tagged
from semshift.errors import SemshiftError
from semshift.settings import Settings

# The usual names of each field, as `plain_name` spells them. An earlier name wins over a later one.
TEXT_NAMES = [
    "text", "texts", "fulltext", "content", "contents", "body", "article", "speech", "transcript",
    "sentence", "context", "message", "tweet", "abstract", "document",
    "texte", "texto", "本文",
]  # fmt: skip
DATE_NAMES = [
    "date", "dates",
    "publicationdate", "publishdate", "pubdate", "datepublished", "published", "publishedat",
    "datecreated", "created", "createdat", "datefrom", "datetime", "timestamp",
    "year", "years", "publicationyear", "pubyear", "decade", "period", "time",
    "datum", "jahr", "année", "fecha", "año", "日付", "年",
]  # fmt: skip
ID_NAMES = ["id", "docid", "documentid", "textid", "articleid", "fileid", "identifier"]

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
_COLUMNS_SHOWN = 20
_NAME_CHARACTERS_SHOWN = 40


class Columns(NamedTuple):
    text: str
    date: str
    id: str | None


def plain_name(name: str) -> str:
    """Publish_Date, "publish date" and publishDate are one name."""
    return _NOT_ALPHANUMERIC.sub("", name.lower())


def find_field(names: Iterable[str], usual: Sequence[str], chosen: str | None = None) -> str | None:
    """The one of `names` that the user chose or, without a choice, that has the best of the usual names."""
    names = list(names)
    if chosen in names:
        return chosen
    # Reversed, so that the first of two like names wins.
    by_plain_name = {plain_name(name): name for name in reversed(names)}
    candidates = [plain_name(chosen)] if chosen else usual
    for candidate in candidates:
        if candidate in by_plain_name:
            return by_plain_name[candidate]
    return None


def find_text_field(names: Iterable[str], settings: Settings) -> str | None:
    return find_field(names, TEXT_NAMES, settings.text_column)


def find_date_field(names: Iterable[str], settings: Settings) -> str | None:
    return find_field(names, DATE_NAMES, settings.date_column)


def match_columns(names: Sequence[str], settings: Settings) -> Columns | None:
    """None unless there is a column of texts and a column of dates."""
    text = find_text_field(names, settings)
    date = find_date_field(names, settings)
    if not text or not date:
        return None
    return Columns(text, date, find_field(names, ID_NAMES))


def annotated_document(
    text: str, tagged: Tagged, origin: str, attributes: dict[str, str], settings: Settings
) -> Document:
    """A document whose date and id are among its attributes; the others are its metadata."""
    date_field = find_date_field(attributes, settings)
    id_field = find_field(attributes, ID_NAMES)
    return Document(
        text=text,
        date=attributes.get(date_field or "", ""),
        origin=origin,
        id=attributes.get(id_field or "", ""),
        metadata={name: value for name, value in attributes.items() if name not in (date_field, id_field)},
        tagged=tagged,
    )


class MissingColumnError(SemshiftError):
    """A table has no column of texts, or has texts and no column of dates."""

    def __init__(self, place: str, names: Sequence[str], settings: Settings) -> None:
        self.has_texts = bool(find_text_field(names, settings))
        if self.has_texts:
            missing = "date"
            chosen = settings.date_column
        else:
            missing = "text"
            chosen = settings.text_column
        shortened = [name[:_NAME_CHARACTERS_SHOWN] for name in names if name.strip()]
        listing = ", ".join(shortened[:_COLUMNS_SHOWN]) or "none"
        super().__init__(
            f'{place} has no column called "{chosen or missing}". Its columns are: {listing}. '
            f"Name the one with the {missing}s with --{missing}-column."
        )
