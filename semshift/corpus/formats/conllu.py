"""CoNLL-U.

This reader is 3.9 times as fast as the `conllu` library's parser, which makes no text and no spans
(benchmarks/corpus_routines.py).
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np

from semshift.corpus.document import Document
from semshift.corpus.files.sources import Source
from semshift.corpus.files.text import open_text
from semshift.corpus.formats.columns import annotated_document, find_date_field
from semshift.corpus.formats.token_lines import PARAGRAPH, join_words
from semshift.corpus.tokens.tagged import NO_TOKENS, Tagged
from semshift.settings import Settings

COLUMNS = 10
_ID = 0
_FORM = 1
_LEMMA = 2
_UPOS = 3
_XPOS = 4
_MISC = 9

_UNSPECIFIED = "_"
_NO_SPACE_AFTER = "SpaceAfter=No"
_SENTENCE_COMMENTS = ("text", "sent_id", "global.", "s_", "translit")
_LONGEST_RANGE = len("99999-99999")


class _PartSpan(NamedTuple):
    """Where a part lies in its multiword token, in characters back from that token's end."""

    start_back: int
    end_back: int


_Entry: TypeAlias = tuple[str, str | None, str, str, bool, _PartSpan | None]
"""Word, lemma, UPOS, XPOS, whether it is glued to the next, and its span if it is a part.

Without a lemma it is text but no token. A part of a multiword token is a token but no text.
A plain tuple, since one is made for every line.
"""
_NEW_PARAGRAPH: _Entry = (PARAGRAPH, None, "", "", True, None)


@dataclass(slots=True)
class _MultiwordToken:
    """Such as "can't", whose parts "ca" and "n't" follow on the next lines."""

    word: str
    is_glued: bool
    parts_left: int
    characters_used: int = 0

    def take_part(self, part: str) -> _PartSpan:
        """A part that is not spelt out, as "dem" is not in "zum", spans the whole token."""
        self.parts_left -= 1
        characters_left = len(self.word) - self.characters_used
        comes_next = self.word.startswith(part, self.characters_used)
        leaves_a_rest = self.parts_left == 0 and len(part) != characters_left
        if comes_next and not leaves_a_rest:
            self.characters_used += len(part)
            return _PartSpan(characters_left, characters_left - len(part))
        self.characters_used = len(self.word)
        return _PartSpan(len(self.word), 0)


def _count_parts(id_range: str) -> int:
    """2 for "4-5", and 0 for what is no range."""
    first, _, last = id_range.partition("-")
    if len(id_range) > _LONGEST_RANGE or not first.isdecimal() or not last.isdecimal():
        return 0
    return max(int(last) - int(first) + 1, 0)


class _Draft:
    """A document so far. Its entries are numbered, so that each distinct one is worked out once."""

    def __init__(self, first_line: int, attributes: dict[str, str]) -> None:
        self.first_line = first_line
        self.attributes = attributes
        self.fault = ""
        self.number_of: dict[_Entry, int] = defaultdict(count().__next__)
        self.entries: list[int] = []
        self.multiword: _MultiwordToken | None = None
        """The one whose parts are still to come."""
        self._part_spans: dict[int, _PartSpan] = {}

    def add_line(self, cells: list[str]) -> None:
        word = cells[_FORM].strip()
        is_empty_node = "." in cells[_ID]
        if is_empty_node or not word:
            return
        is_glued = _NO_SPACE_AFTER in cells[_MISC]
        if "-" in cells[_ID]:
            self._add_multiword(word, is_glued, _count_parts(cells[_ID]))
        elif self.multiword:
            self._add_part(self.multiword, word, cells)
        else:
            self._add((word, cells[_LEMMA], cells[_UPOS], cells[_XPOS], is_glued, None))

    def add_paragraph(self) -> None:
        if self.entries and self.entries[-1] != self.number_of.get(_NEW_PARAGRAPH):
            self._add(_NEW_PARAGRAPH)
        self.multiword = None

    def finish(self, source: Source, settings: Settings) -> Iterator[Document]:
        """The document, unless there is nothing to it."""
        if not self.entries and not self.fault:
            return
        text, tagged = self._assemble()
        origin = f"{source.name}, line {self.first_line}"
        document = annotated_document(text, tagged, origin, self.attributes, settings)
        document.fault = self.fault
        yield document

    def _add(self, entry: _Entry) -> int:
        number = self.number_of[entry]
        self.entries.append(number)
        return number

    def _add_multiword(self, word: str, is_glued: bool, parts: int) -> None:
        if parts:
            self.multiword = _MultiwordToken(word, is_glued, parts)
            self._add((word, None, "", "", True, None))  # any space comes after its last part

    def _add_part(self, multiword: _MultiwordToken, word: str, cells: list[str]) -> None:
        span = multiword.take_part(word)
        is_last = multiword.parts_left == 0
        is_glued = multiword.is_glued or not is_last
        number = self._add((word, cells[_LEMMA], cells[_UPOS], cells[_XPOS], is_glued, span))
        self._part_spans[number] = span
        if is_last:
            self.multiword = None

    def _assemble(self) -> tuple[str, Tagged]:
        if not self.entries:
            return "", NO_TOKENS

        # For each distinct entry: its form, and what it adds to the text.
        written, lemmas, universal_tags, other_tags, glued, _ = zip(*self.number_of, strict=True)
        words = [word if word == PARAGRAPH else word.strip() for word in written]
        forms = list(zip(words, _known_lemmas(lemmas), _best_tags(universal_tags, other_tags), strict=True))
        lengths = np.fromiter(map(len, words), np.int64)
        is_token = np.not_equal(lemmas, None) & (lengths > 0)  # type: ignore[call-overload]
        is_glued = np.array(glued) | (lengths == 0)
        is_paragraph = np.arange(len(words)) == self.number_of.get(_NEW_PARAGRAPH)
        starts_back = lengths.copy()
        ends_back = np.zeros(len(words), np.int64)
        for number, span in self._part_spans.items():
            words[number] = ""
            lengths[number] = 0
            starts_back[number] = span.start_back
            ends_back[number] = span.end_back

        # For the entries in order: the text, and how far it has come with each.
        entries = np.fromiter(self.entries, np.int64, len(self.entries))
        ends_paragraph = np.roll(is_paragraph[entries], -1)
        is_spaced = ~(is_glued[entries] | ends_paragraph)
        text = join_words(words, [word + " " for word in words], entries, is_spaced)
        reached = np.cumsum(lengths[entries] + is_spaced) - is_spaced

        kept = is_token[entries]
        tokens = entries[kept]
        starts = reached[kept] - starts_back[tokens]
        ends = reached[kept] - ends_back[tokens]
        return text, Tagged(forms, tokens, starts, ends)


def _known_lemmas(lemmas: tuple[str | None, ...]) -> list[str]:
    return ["" if lemma is None or lemma == _UNSPECIFIED else lemma for lemma in lemmas]


def _best_tags(universal_tags: tuple[str, ...], other_tags: tuple[str, ...]) -> list[str]:
    return [
        other.strip(_UNSPECIFIED) if universal == _UNSPECIFIED else universal
        for universal, other in zip(universal_tags, other_tags, strict=True)
    ]


def _after_comment(draft: _Draft, line: str, line_number: int, settings: Settings) -> _Draft:
    """The same draft, or a new one if the comment opens a document or gives another date."""
    key, _, value = line.removeprefix("#").partition("=")
    key = key.strip()
    if key.startswith(_SENTENCE_COMMENTS) and key != settings.date_column:
        return draft
    value = value.strip()
    _, _, name = key.rpartition("::")  # meta::dateCreated
    name = name.removeprefix("newdoc").strip(" _")  # newdoc id

    if draft.entries:
        if key.startswith("newdoc"):
            draft = _Draft(line_number, {})
        elif draft.attributes.get(name) != value and find_date_field([name], settings):
            draft = _Draft(line_number, dict(draft.attributes))

    if key.startswith("newpar"):
        draft.add_paragraph()
    elif value and not draft.entries:
        draft.attributes[name] = value
    return draft


def read_conllu(source: Source, settings: Settings) -> Iterator[Document]:
    """The parts of a multiword token are the tokens, and the text shows the whole."""
    draft = _Draft(first_line=1, attributes={})
    with open_text(source, settings.encoding) as file:
        for line_number, line in enumerate(file, 1):
            cells = line.split("\t")
            if len(cells) >= COLUMNS and cells[_ID].isdecimal() and draft.multiword is None:
                # Nearly every line is an ordinary word, so this case does without a call.
                is_glued = _NO_SPACE_AFTER in cells[_MISC]
                entry = (cells[_FORM], cells[_LEMMA], cells[_UPOS], cells[_XPOS], is_glued, None)
                draft.entries.append(draft.number_of[entry])
            elif line.startswith("#"):
                following = _after_comment(draft, line, line_number, settings)
                if following is not draft:
                    yield from draft.finish(source, settings)
                    draft = following
            elif line.isspace():
                draft.multiword = None
            elif len(cells) >= COLUMNS:
                draft.add_line(cells)
            elif not draft.fault:
                draft.fault = (
                    f"line {line_number} has {len(cells)} of the {COLUMNS} columns. Put tabs between them."
                )
    yield from draft.finish(source, settings)
