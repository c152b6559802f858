"""Finding a kept sentence in the open build."""

import numpy as np

from semshift.index.index import Index
from semshift.notebook import KeptLine
from semshift.store.identity import Usage


def _key_holds(index: Index, line: KeptLine) -> bool:
    """The date tells apart the copies of one text, whose identities shift when an earlier copy is added."""
    usage = Usage.from_key(line.key)
    if usage is None:
        return False
    document = index.documents.find(usage.document)
    return document is not None and index.documents.date(document) == line.date


def _key_by_quotation(index: Index, line: KeptLine) -> str | None:
    """That of the same sentence, at the same place, in a document of the same date."""
    number = index.words.lookup(line.word)
    if number is None:
        return None
    positions = index.occurrences.positions(number)
    documents, uses = index.occurrences.holders(positions)
    candidates = index.documents.have_date(documents, line.date) & (
        index.documents.part.period[documents] >= 0
    )
    positions = positions[np.repeat(candidates, uses)]
    positions = positions[index.locator.spans(positions).start == line.start]

    same = [
        found
        for found in index.quoter.sentences(positions).itertuples()
        if (found.left, found.match, found.right) == (line.left, line.match, line.right)
    ]
    same.sort(key=lambda found: found.document != line.document)  # a formula may open many documents
    return same[0].key if same else None


def current_key(index: Index, line: KeptLine) -> str:
    """The line's key, or if that names nothing here, the key of the usage that it quotes.

    So a tick follows its sentence when the rest of its document is edited.
    """
    if not index.build.has_texts or _key_holds(index, line):
        return line.key
    return _key_by_quotation(index, line) or line.key
