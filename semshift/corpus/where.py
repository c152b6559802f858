"""`--where`: keeping only the documents whose metadata has certain values."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from semshift.corpus.document import Document
from semshift.corpus.formats.columns import plain_name
from semshift.errors import SemshiftError

_VALUES_SHOWN = 8
_VALUE_CHARACTERS_SHOWN = 40


def _comparable_metadata(document: Document) -> dict[str, str]:
    return {
        plain_name(name): unicodedata.normalize("NFKC", value).strip().lower()
        for name, value in document.metadata.items()
    }


def _hint(wanted_fields: Sequence[str], seen: Mapping[str, Counter[str]]) -> str:
    """What there is to ask for: the fields if a wanted one is unknown, or else the first one's values."""
    if any(plain_name(name) not in seen for name in wanted_fields):
        return f"The fields are: {', '.join(seen) or 'none'}"
    name = wanted_fields[0]
    commonest = [value for value, _ in seen[plain_name(name)].most_common(_VALUES_SHOWN)]
    return f"The commonest values of {name} are: {', '.join(commonest)}"


def mark_unwanted(
    documents: Iterable[Document], wanted: Mapping[str, set[str]], conditions: Sequence[str]
) -> Iterator[Document]:
    """Empty each document that lacks a wanted value in some field, and fail if that is all of them.

    `conditions` says the same as `wanted`, in the user's words.
    """
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    any_kept = False
    for document in documents:
        metadata = _comparable_metadata(document)
        if all(metadata.get(plain_name(name)) in values for name, values in wanted.items()):
            any_kept = True
        else:
            document.text = ""
            document.tagged = None
            document.unwanted = True
        if not any_kept:  # only the error needs the tally
            for name, value in metadata.items():
                seen[name][value[:_VALUE_CHARACTERS_SHOWN]] += 1
        yield document
    if not any_kept:
        raise SemshiftError(f"No document has {' and '.join(conditions)}. {_hint(list(wanted), seen)}.")
