"""The whole view, as the URL holds it, and every rule for going from one address to the next."""

from typing import Any, Literal
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from semshift.errors import SemshiftError

MOST_LISTED = 100_000
"""Characters in a pasted word list."""
WORD_VIEWS = ("word", "lines", "neighbours", "sources", "usages")
ABOUT_ONE_WORD = ("a", "b", "usage", "earliest", "whole", "cluster", "page", "wide", "group")
"""The fields that lose their meaning when another word is chosen."""
_LONGEST_URL = 10 * MOST_LISTED


def check_list(listed: str) -> None:
    if len(listed) > MOST_LISTED:
        raise SemshiftError(f"The word list is longer than {MOST_LISTED:,} characters. Paste it in parts.")


class State(BaseModel):
    model_config = ConfigDict(frozen=True, str_max_length=1000, allow_inf_nan=False)

    view: Literal[
        "changes",
        "map",
        "clusters",
        "word",
        "lines",
        "neighbours",
        "sources",
        "usages",
        "compare",
        "notebook",
        "corpus",
    ] = "changes"
    word: str = ""
    a: str = ""
    b: str = ""
    raw: bool | None = None

    colour: Literal["change", "cluster", "frequency"] = "cluster"
    k: int | None = None
    cluster: int | None = None

    early: str = ""
    early_to: str = ""
    late: str = ""
    late_to: str = ""
    fewest: int = Field(0, ge=0, le=10**12)
    shape: Literal["", "step", "drift", "spike", "recurring", "stable"] = ""
    names: Literal["", "without", "only"] = ""
    broad: bool = False
    q: float | None = Field(None, gt=0, le=1)
    at: str = ""
    listed: str = Field("", max_length=MOST_LISTED + 1)
    saved: str = ""
    """The key of a list that is too long for a link."""
    verdict: Literal["", "changed", "topical", "artefact", "unsure", "none", "noted"] = ""
    sort: str = ""
    """A column; with a minus before it, from the highest down."""
    page: int = Field(1, ge=1)

    reg: float = Field(0, ge=-4, le=4)
    """reg_m, in doublings from the default."""
    balanced: bool = False
    usage: str = ""
    """The key of the chosen usage."""
    earliest: str = ""
    """The key of the usage whose earliest like is wanted."""
    whole: bool = False

    period: str = ""
    """Periods or runs of them, with commas between."""
    near: str = ""
    reach: int | None = Field(None, ge=1, le=50)
    field: str = ""
    value: str = ""
    group: int | None = Field(None, ge=0, le=100)
    """A sense of the word, which the page calls a group."""
    order: Literal["date", "left", "right"] = "date"
    wide: str = ""
    """The key of the line whose paragraph is open."""

    words: str = ""
    spec: str = ""
    """Other periods, to try out."""

    @classmethod
    def from_url(cls, search: str | None) -> "State":
        """A link that was cut or edited still opens: what cannot be read takes its default."""
        query = (search or "")[:_LONGEST_URL].removeprefix("?")
        given = dict(parse_qsl(query))
        # One character too many, so that `check_list` can say why.
        given["listed"] = given.get("listed", "")[: MOST_LISTED + 1]
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            wrong = {fault["loc"][0] for fault in error.errors()}
            return cls.model_validate({name: value for name, value in given.items() if name not in wrong})

    @staticmethod
    def url_of(**fields: Any) -> str:
        given = {name: value for name, value in fields.items() if value != _DEFAULTS[name]}
        return "?" + urlencode(given or {"view": _DEFAULTS["view"]})

    @staticmethod
    def lines_url(word: str, **filters: Any) -> str:
        return State.url_of(view="lines", word=word, **filters)

    def url(self, **changes: Any) -> str:
        return self.url_of(**vars(self) | changes)

    def _view_for_a_word(self) -> str:
        """This view, if it shows a word."""
        return self.view if self.view in ("map", "clusters", *WORD_VIEWS) else "word"

    def word_url(self, word: str) -> str:
        """Where a link to another word leads. Compare adds it to the others."""
        if self.view == "compare":
            return self.url(words=",".join(filter(None, [self.words or self.word, word])))
        return self.url_of(view=self._view_for_a_word(), word=word, colour=self.colour, k=self.k)

    def search_url(self, word: str) -> str:
        """As `word_url`, for a word that was typed: the page's other choices stay."""
        if self.view == "compare":
            return self.word_url(word)
        cleared = {name: _DEFAULTS[name] for name in ABOUT_ONE_WORD}
        return self.url(view=self._view_for_a_word(), word=word, **cleared)


_DEFAULTS = vars(State())
