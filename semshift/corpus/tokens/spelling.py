"""From a form as it stands in the text to the word that it counts as."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec

from semshift.corpus.tokens.scanner import GAP
from semshift.corpus.tokens.tags import word_class
from semshift.errors import SemshiftError
from semshift.settings import Settings

SPELLING_SETTINGS = ("keep_case", "lemmas", "by_pos", "spelling_map")

_PLAIN_TOKENIZERS = ("letters", "whitespace")
"""They leave typography alone, so that they give other tools' tokens."""
_PLAIN_APOSTROPHES_AND_HYPHENS = str.maketrans("\u2019\u02bc\u2010\u2011\u00ac\u2e17", "''----")
_SOFT_HYPHEN = re.compile("\u00ad\\s*")
_HYPHEN_AT_LINE_END = re.compile(r"-[^\S\n]*\n\s*")
_NUMBER_WITH_ENDING = re.compile(r"\d+(?:st|nd|rd|th|d|s|er|e)")


def normalise(form: str, *, typography: bool = True, case: bool = True) -> str:
    """Fold case and typography (long s, ligatures, curly apostrophes), but no letter or accent."""
    if form.isascii():
        return form.lower() if case else form
    if typography:
        form = _SOFT_HYPHEN.sub("", form)
        form = form.translate(_PLAIN_APOSTROPHES_AND_HYPHENS)
        form = unicodedata.normalize("NFKC", form)
    if case:
        form = form.replace("İ", "i").lower()  # `lower` alone would leave a second dot on the i
    return unicodedata.normalize("NFC", form)


def _mend_line_breaks(words: list[str], counts: Sequence[float]) -> None:
    """Give each word that is broken at a line's end its commoner spelling: with the hyphen, or without."""
    frequency: Counter[str] = Counter()
    for word, count in zip(words, counts, strict=True):
        frequency[word] += int(count)
    for at, word in enumerate(words):
        if "\n" in word:
            solid = _HYPHEN_AT_LINE_END.sub("", word)
            hyphenated = _HYPHEN_AT_LINE_END.sub("-", word)
            words[at] = hyphenated if frequency[hyphenated] > frequency[solid] else solid


def _load_lemmatiser(language: str) -> Callable[[str], str]:
    if not find_spec("simplemma"):
        raise SemshiftError(
            "This corpus gives no lemmas, so --lemmas needs the lemmatiser. "
            'In the semshift folder, run: pip install ".[lemmas]"'
        )
    import simplemma

    try:
        simplemma.lemmatize("a", language)
    except ValueError:
        raise SemshiftError(
            f'The lemmatiser has no language "{language}". Name the corpus\'s with --language, as in de.'
        ) from None

    def lemmatise(word: str) -> str:
        return " ".join(simplemma.lemmatize(part, language) for part in word.split())

    return lemmatise


@dataclass(frozen=True)
class Speller:
    """Applies the settings that say which forms are one word."""

    settings: Settings
    tokenizer: str
    language: str

    def typed(self, word: str) -> str:
        """The word that a user means."""
        word = self._fold(" ".join(word.split()))
        return self._respelt.get(word, word)

    def words(
        self, forms: Sequence[str], lemmas: Sequence[str], tags: Sequence[str], counts: Sequence[float]
    ) -> list[str]:
        """The word of each form. A gap's is empty."""
        folded = [self._fold(form) for form in forms]
        _mend_line_breaks(folded, counts)
        return [self._word(form, lemma, tag) for form, lemma, tag in zip(folded, lemmas, tags, strict=True)]

    def _fold(self, form: str) -> str:
        typography = self.tokenizer not in _PLAIN_TOKENIZERS
        return normalise(form, typography=typography, case=not self.settings.keep_case)

    @cached_property
    def _respelt(self) -> dict[str, str]:
        return {self._fold(old): self._fold(new) for old, new in self.settings.spelling_map.items()}

    @cached_property
    def _lemmatise(self) -> Callable[[str], str]:
        return _load_lemmatiser(self.language)

    def _lemma(self, word: str, given: str, tag: str) -> str:
        if given:
            return given
        if tag:  # the file's annotator saw the word, and knew no lemma
            return word
        return self._lemmatise(word)

    def _word(self, folded: str, lemma: str, tag: str) -> str:
        if folded == GAP:
            return ""
        word = self._respelt.get(folded, folded)
        if self.settings.lemmas:
            word = self.typed(self._lemma(word, lemma, tag)) or word
        if self.settings.by_pos and tag:
            word = f"{word}_{word_class(tag)}"
        return word


def without_accents(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", word)
    return "".join(character for character in decomposed if not unicodedata.combining(character))


def is_lexical(word: str) -> bool:
    """False for punctuation, numbers, ordinals, and clitics such as 's and l'."""
    without_class, _, _ = word.partition("_")  # record_noun
    if not any(character.isalpha() for character in without_class or word):
        return False
    is_clitic = word.startswith("'") or word.endswith("'")
    return not is_clitic and not _NUMBER_WITH_ENDING.fullmatch(word)
