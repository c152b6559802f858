"""Function words, numbers and fragments: their contexts change, but a dictionary would not."""

import re

_CLOSED_CLASSES = """
about above across after again against all almost along already also although always among amongst and
another any are around because been before behind being below beside besides between beyond both but can
cannot could did does doing down during each either else even ever every few for from further furthermore
had has have having hence her here hers herself him himself his how however into its itself just least less
many may meanwhile might more moreover most much must myself neither never nevertheless none nor not now off
once only onto other others ought our ours ourselves out over own per quite rather same several shall she
should since some still such than that the their theirs them themselves then there thereby therefore therein
thereof these they this those though through throughout thus till too toward towards under unless until unto
upon very via was were what whatever when where whereas whereby whether which while whilst who whom whose
why will with within without would yet you your yours yourself mrs etc
"""
_ENGLISH_FUNCTION_WORDS = frozenset(_CLOSED_CLASSES.split())
_FEWEST_ENGLISH_LETTERS = 3
_SHORT_CONTENT_WORDS = frozenset(["go", "ox", "ax"])

_CARDINAL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|[mb]illion|trillion"
)
_ORDINAL = "first|second|third|fifth|eighth|ninth|twelfth"
_TENS = "(?:twen|thir|four|for|fif|six|seven|eigh|nine)(?:teen|ty|tie)"
_ENGLISH_NUMBER = re.compile(
    rf"(?:(?:{_CARDINAL}|{_ORDINAL}|{_TENS})(?:th)?(?:ly|s)?-?)+"  # twenty-fourth
    r"|x{0,3}(?:ix|iv|v?i{0,3})"  # xiv
    r"|\d+-.*"  # 20-year
)

_FUNCTION_WORD_SHARE = 0.003
"""Few content words are more than this share of all tokens."""
_GRAMMATICAL_KANA = re.compile("[\u3041-\u309f]{1,3}")


def _is_minor_in_english(word: str) -> bool:
    letters = word.replace(".", "")
    if len(letters) < _FEWEST_ENGLISH_LETTERS and word not in _SHORT_CONTENT_WORDS:
        return True
    return word in _ENGLISH_FUNCTION_WORDS or "'" in word or bool(_ENGLISH_NUMBER.fullmatch(word))


def is_minor(word: str, language: str, share: float) -> bool:
    """`share` is the word's part of all tokens; it stands in for a list in other languages."""
    without_class, _, _ = word.lower().partition("_")  # record_noun
    word = without_class or word
    if language == "en":
        return _is_minor_in_english(word)
    # In a script without case, such as Chinese, one character may well be a word.
    is_single_letter = len(word) == 1 and word != word.upper()
    return share > _FUNCTION_WORD_SHARE or is_single_letter or bool(_GRAMMATICAL_KANA.fullmatch(word))
