"""What a part-of-speech tag says, in Universal, Penn, CLAWS, STTS or UniDic."""

import re
from functools import cache

_CLASSES = {
    "name": r"propn|nnps?|np[012s]?|ne|固有名詞",
    "noun": r"noun|nn.*|n[d]\d?|名詞",
    "verb": r"verb|vv.*|vb[dgnpz]?|動詞",
    "adj": r"adj.?|jj.*|aj[0cs]|形容詞|形状詞",
    "adv": r"adv|rb[rs]?|r[rlgt][rtqv]*|av0|副詞",
    "function": r"adp|aux|[cs]conj|det|num|part|pron|appr.*|art|at1?|card|cc|cd|cs.?|dt|ii|in|io|ko[nu].*"
    r"|md|mc|pp.*|prp\$?|to|v[abdhm].*|助詞|助動詞|代名詞|連体詞|接続詞|接頭辞|接尾辞|数詞|感動詞|補助記号|記号",
}


@cache
def word_class(tag: str) -> str:
    """One name for a class in every tag set, so that singular and plural nouns stay together."""
    first = re.split(r"[_@% |]", tag.lower())[0]  # CLAWS lists its second guesses
    return next((name for name, pattern in _CLASSES.items() if re.fullmatch(pattern, first)), first)
