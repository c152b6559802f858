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
_ENGLISH = frozenset(_CLOSED_CLASSES.split())
_CARDINAL = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|hundred|thousand|[mb]illion|trillion"
)
_ORDINAL = "first|second|third|fifth|eighth|ninth|twelfth"
_TENS = "(?:twen|thir|four|for|fif|six|seven|eigh|nine)(?:teen|ty|tie)"
_NUMBER = re.compile(
    rf"(?:(?:{_CARDINAL}|{_ORDINAL}|{_TENS})(?:th)?(?:ly|s)?-?)+|x{{0,3}}(?:ix|iv|v?i{{0,3}})|\d+-.*"
)
_SHORT_WORDS = frozenset(["go", "ox", "ax"])
_GRAMMATICAL_KANA = re.compile("[\u3041-\u309f]{1,3}")


def is_minor(word: str, language: str, share: float) -> bool:
    """`share` is the word's part of all tokens; it stands in for a list in other languages."""
    word = word.lower().partition("_")[0] or word
    if language == "en":
        short = len(word.replace(".", "")) < 3 and word not in _SHORT_WORDS
        return short or word in _ENGLISH or "'" in word or bool(_NUMBER.fullmatch(word))
    cased = word != word.upper()
    return share > 0.003 or (cased and len(word) < 2) or bool(_GRAMMATICAL_KANA.fullmatch(word))
