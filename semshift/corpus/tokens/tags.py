"""What a part-of-speech tag says, in Universal, Penn, CLAWS, STTS or UniDic."""

import re
from functools import cache

_TAGS_BY_CLASS = {
    "name": r"propn|nnps?|np[012s]?|ne|固有名詞",
    "noun": r"noun|nn.*|nd\d?|名詞",
    "verb": r"verb|vv.*|vb[dgnpz]?|動詞",
    "adj": r"adj.?|jj.*|aj[0cs]|形容詞|形状詞",
    "adv": r"adv|rb[rs]?|r[rlgt][rtqv]*|av0|副詞",
    "function": (
        r"adp|aux|[cs]conj|det|num|part|pron"  # Universal
        r"|appr.*|art|at1?|card|cc|cd|cs.?|dt|ii|in|io|ko[nu].*|md|mc|pp.*|prp\$?|to|v[abdhm].*"
        r"|助詞|助動詞|代名詞|連体詞|接続詞|接頭辞|接尾辞|数詞|感動詞|補助記号|記号"  # UniDic
    ),
}
"""Patterns for tags in lower case. The first that matches decides."""
_BEFORE_SECOND_GUESS = re.compile(r"[_@% |]")


@cache
def word_class(tag: str) -> str:
    """One name for a class in every tag set, so that singular and plural nouns stay together."""
    best_guess, *_ = _BEFORE_SECOND_GUESS.split(tag.lower())  # CLAWS lists several
    for name, pattern in _TAGS_BY_CLASS.items():
        if re.fullmatch(pattern, best_guess):
            return name
    return best_guess
