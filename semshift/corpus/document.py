"""What every reader yields."""

from dataclasses import dataclass, field

from semshift.corpus.tokens.tagged import Tagged

LONGEST_DOCUMENT = 100_000_000
"""In characters. A plain text file may be longer: it is read in parts."""


@dataclass(slots=True)
class Document:
    text: str
    date: str
    """As the source spells it; empty if it has none."""
    origin: str
    """Where a person would look for it: "speeches.csv, row 212"."""
    id: str = ""
    metadata: dict[str, str] = field(default_factory=dict)
    fault: str = ""
    """Why it cannot be used, with the remedy."""
    tagged: Tagged | None = None
    """Its tokens, if the file gives them."""
    unwanted: bool = False
    """Whether `--where` leaves it out."""
