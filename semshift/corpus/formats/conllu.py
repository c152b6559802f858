"""CoNLL-U. Parsed here because the usual library builds a tree that is not needed, five times slower."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count, islice
from typing import Any

import numpy as np

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source, open_text
from semshift.corpus.formats.columns import DATE_NAMES, described, find_field
from semshift.corpus.formats.token_lines import PARAGRAPH
from semshift.corpus.tokens.tagged import NO_TOKENS, Tagged
from semshift.settings import Settings

_NEW_PARAGRAPH = PARAGRAPH, None, "", "", True
_GLUED = "SpaceAfter=No"
_ABOUT_A_SENTENCE = ("text", "sent_id", "newpar", "global.", "s_", "translit")


class _Draft:
    """A document so far, as entries that are numbered, so that each distinct one is worked out once.

    An entry is a word, its lemma, its two tags, and whether no space follows. Without a lemma it is
    only text. One that is part of a
    multiword token adds no text, and goes on to say how far back its span starts and ends.
    """

    def __init__(self, line: int, attributes: dict[str, str]) -> None:
        self.line, self.attributes, self.fault = line, attributes, ""
        self.number_of: dict[tuple[Any, ...], int] = defaultdict(count().__next__)
        self.entries: list[int] = []
        self._spans: dict[int, tuple[int, int]] = {}
        self.parts_left, self._whole, self._used, self._glued = 0, "", 0, False

    def add_whole(self, index: str, word: str, glued: bool) -> None:
        first, _, last = index.partition("-")
        if first.isdecimal() and last.isdecimal() and len(index) < 12 and int(first) <= int(last):
            self.parts_left, self._whole, self._used, self._glued = int(last) - int(first) + 1, word, 0, glued
            self.entries.append(self.number_of[word, None, "", "", True])

    def add_part(self, word: str, *described: str) -> None:
        self.parts_left -= 1
        left = len(self._whole) - self._used
        spelt_out = self._whole.startswith(word, self._used) and (self.parts_left or len(word) == left)
        span = (left, left - len(word)) if spelt_out else (len(self._whole), 0)
        self._used += len(word) if spelt_out else len(self._whole)
        self.entries.append(self.number_of[word, *described, self._glued or self.parts_left > 0, *span])
        self._spans[self.entries[-1]] = span

    def add_paragraph(self) -> None:
        if self.entries and self.entries[-1] != (mark := self.number_of[_NEW_PARAGRAPH]):
            self.entries.append(mark)
        self.parts_left = 0

    def _assemble(self) -> tuple[str, Tagged]:
        written, lemmas, universals, tags, glues = islice(zip(*self.number_of, strict=False), 5)
        words = [word if word == PARAGRAPH else word.strip() for word in written]
        forms = [
            (word, "" if lemma == "_" else lemma or "", universal if universal != "_" else tag.strip("_"))
            for word, lemma, universal, tag in zip(words, lemmas, universals, tags, strict=True)
        ]
        lengths, end = np.fromiter(map(len, words), np.int64), np.zeros(len(words), np.int64)
        start, is_token = lengths.copy(), np.not_equal(lemmas, None) & (lengths > 0)  # type: ignore[call-overload]
        glued, marks = (
            np.array(glues) | (lengths == 0),
            np.arange(len(words)) == self.number_of.get(_NEW_PARAGRAPH),
        )
        for at, span in self._spans.items():
            words[at], lengths[at], (start[at], end[at]) = "", 0, span
        entries = np.fromiter(self.entries, np.int64, len(self.entries))
        spaced = ~(glued[entries] | np.roll(marks[entries], -1))
        text = "".join(
            np.array(words + [word + " " for word in words], object)[entries + len(words) * spaced].tolist()
        )
        reached, kept = np.cumsum(lengths[entries] + spaced) - spaced, is_token[entries]
        return text.rstrip(), Tagged(
            forms, entries[kept], (reached - start[entries])[kept], (reached - end[entries])[kept]
        )

    def finish(self, source: Source, settings: Settings) -> Iterator[Document]:
        if self.entries or self.fault:
            text, tagged = self._assemble() if self.entries else ("", NO_TOKENS)
            document = described(text, f"{source.name}, line {self.line}", self.attributes, settings, tagged)
            document.fault = self.fault
            yield document


def _after_comment(draft: _Draft, line: str, number: int, settings: Settings) -> _Draft:
    """The same draft, or a new one if the comment opens a document or gives another date."""
    key, _, value = (part.strip() for part in line[1:].partition("="))
    if key.startswith(_ABOUT_A_SENTENCE) and key != settings.date_column and not key.startswith("newpar"):
        return draft
    name, opens = key.rpartition("::")[2].removeprefix("newdoc").strip(" _"), key.startswith("newdoc")
    if draft.entries and (
        opens
        or (draft.attributes.get(name) != value and find_field([name], DATE_NAMES, settings.date_column))
    ):
        draft = _Draft(number, {} if opens else dict(draft.attributes))
    if key.startswith("newpar"):
        draft.add_paragraph()
    elif value and not draft.entries:
        draft.attributes[name] = value
    return draft


def read_conllu(source: Source, settings: Settings) -> Iterator[Document]:
    """The parts of a multiword token are the tokens, and the text shows the whole."""
    draft = _Draft(1, {})
    with open_text(source, settings.encoding) as file:
        for number, line in enumerate(file, 1):
            cells = line.split("\t")
            if len(cells) >= 10 and cells[0].isdecimal() and not draft.parts_left:
                draft.entries.append(
                    draft.number_of[cells[1], cells[2], cells[3], cells[4], _GLUED in cells[9]]
                )
            elif line[0] == "#":
                if (following := _after_comment(draft, line, number, settings)) is not draft:
                    yield from draft.finish(source, settings)
                    draft = following
            elif line.isspace():
                draft.parts_left = 0
            elif len(cells) < 10:
                draft.fault = (
                    draft.fault or f"line {number} has {len(cells)} of the 10 columns. Put tabs between them."
                )
            elif "." in cells[0] or not (word := cells[1].strip()):
                continue
            elif "-" in cells[0]:
                draft.add_whole(cells[0], word, _GLUED in cells[9])
            elif draft.parts_left:
                draft.add_part(word, *cells[2:5])
            else:
                draft.entries.append(draft.number_of[word, *cells[2:5], _GLUED in cells[9]])
    yield from draft.finish(source, settings)
