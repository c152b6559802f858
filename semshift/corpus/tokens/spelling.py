"""From a form as it stands in the text to the word that it counts as."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from typing import Any

from semshift.corpus.tokens.scanner import GAP
from semshift.corpus.tokens.tags import word_class
from semshift.errors import SemshiftError
from semshift.settings import Settings

SPELLING_SETTINGS = ("keep_case", "lemmas", "by_pos", "spelling_map")
_TYPOGRAPHY = str.maketrans("\u2019\u02bc\u2010\u2011\u00ac\u2e17", "''----")
_SOFT_HYPHEN = re.compile("\u00ad\\s*")
_LINE_END = re.compile(r"-[^\S\n]*\n\s*")
_NUMBER = re.compile(r"\d+(?:st|nd|rd|th|d|s|er|e)")


def normalise(form: str, *, typography: bool = True, case: bool = True) -> str:
    """Fold case and typography (long s, ligatures, curly apostrophes), but no letter or accent."""
    if form.isascii():
        return form.lower() if case else form
    if typography:
        form = unicodedata.normalize("NFKC", _SOFT_HYPHEN.sub("", form).translate(_TYPOGRAPHY))
    return unicodedata.normalize("NFC", form.replace("İ", "i").lower() if case else form)


@dataclass(frozen=True)
class Speller:
    settings: Settings
    tokenizer: str
    language: str

    def _fold(self, form: str) -> str:
        # The two plain tokenisers leave typography alone, so that they give other tools' tokens.
        return normalise(
            form, typography=self.tokenizer not in ("letters", "whitespace"), case=not self.settings.keep_case
        )

    @cached_property
    def _respelt(self) -> dict[str, str]:
        return {self._fold(old): self._fold(new) for old, new in self.settings.spelling_map.items()}

    def typed(self, word: str) -> str:
        """The word that a user means."""
        word = self._fold(" ".join(word.split()))
        return self._respelt.get(word, word)

    @cached_property
    def _lemmatise(self) -> Any:
        if not find_spec("simplemma"):
            raise SemshiftError(
                "This corpus gives no lemmas, so --lemmas needs the lemmatiser. In the semshift "
                'folder, run: pip install ".[lemmas]"'
            )
        import simplemma

        try:
            simplemma.lemmatize("a", self.language)
        except ValueError:
            raise SemshiftError(
                f'The lemmatiser has no language "{self.language}". Name the corpus\'s with --language, '
                "as in de."
            ) from None
        return lambda word: " ".join(simplemma.lemmatize(part, self.language) for part in word.split())

    def _unit(self, word: str, lemma: str, tag: str) -> str:
        word = self._respelt.get(word, word)
        if self.settings.lemmas:
            word = self.typed(lemma or (word if tag else self._lemmatise(word))) or word
        return f"{word}_{word_class(tag)}" if self.settings.by_pos and tag else word

    def words(
        self, forms: Sequence[str], lemmas: Sequence[str], tags: Sequence[str], counts: Sequence[float]
    ) -> list[str]:
        """The word of each form. One broken at a line's end takes the corpus's commoner spelling."""
        words = list(map(self._fold, forms))
        seen: Counter[str] = Counter()
        for word, count in zip(words, counts, strict=True):
            seen[word] += int(count)
        for at, word in enumerate(words):
            if "\n" in word:
                words[at] = max(_LINE_END.sub("", word), _LINE_END.sub("-", word), key=seen.__getitem__)
        return [
            "" if word == GAP else self._unit(word, lemma, tag)
            for word, lemma, tag in zip(words, lemmas, tags, strict=True)
        ]


def without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def is_lexical(word: str) -> bool:
    """False for punctuation, numbers, ordinals, and clitics such as 's and l'."""
    has_letter = any(character.isalpha() for character in word.partition("_")[0] or word)
    return has_letter and word[0] != "'" and word[-1] != "'" and not _NUMBER.fullmatch(word)
