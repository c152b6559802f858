"""Japanese and Chinese, cut into words by the libraries that their extras install."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from semshift.corpus.tokens.tagged import Form, Tagged
from semshift.errors import SemshiftError
from semshift.methods.arrays import batches

_Tokens: TypeAlias = Iterator[tuple[Form, int, int]]
"""Each token's form, start and end."""

_CHARACTERS_A_TASK = 200_000
_FEWEST_TASKS_FOR_PROCESSES = 3
# Sudachi refuses more than 49,149 bytes, and normalising can lengthen a text.
_STRETCH = re.compile(
    r"(?s).{1,2000}\Z"  # all that is left,
    r"|.{0,2000}[\n\u3002\uff01\uff1f]"  # or up to the end of a line or sentence,
    r"|.{1,2000}"  # or as much as fits
)
_TELLING_SUBCLASSES = ("固有名詞", "数詞")
"""Proper noun and numeral, whose main class would be only "noun"."""


@cache
def _sudachi() -> Any:
    """Mode A gives short units, as the paper's UniDic has them."""
    return import_module("sudachipy").Dictionary(dict="core").tokenizer("A")


def _japanese_form(word: str, morpheme: Any) -> Form:
    main_class, subclass, *_ = morpheme.part_of_speech()
    tag = subclass if subclass in _TELLING_SUBCLASSES else main_class
    return word, morpheme.normalized_form(), tag


def _japanese_tokens(text: str) -> _Tokens:
    known: dict[tuple[str, int], Form] = {}  # asking Sudachi about a morpheme is slow
    for stretch in _STRETCH.finditer(text):
        start = stretch.start()
        for morpheme in _sudachi().tokenize(stretch[0]):
            end = stretch.start() + morpheme.end()
            word = text[start:end]
            key = (word, morpheme.word_id())
            if key not in known:
                known[key] = _japanese_form(word, morpheme)
            if word:
                yield known[key], start, end
            start = end


def _chinese_tokens(text: str) -> _Tokens:
    for word, start, end in import_module("rjieba").tokenize(text):
        yield (word, "", ""), start, end


class Segmenter(NamedTuple):
    language_name: str
    extra: str
    """Of the package: it installs `modules`."""
    modules: list[str]
    find_tokens: Callable[[str], _Tokens]


SEGMENTERS = {
    "sudachi": Segmenter("Japanese", "ja", ["sudachipy", "sudachidict_core"], _japanese_tokens),
    "jieba": Segmenter("Chinese", "zh", ["rjieba"], _chinese_tokens),
}
SEGMENTER_BY_LANGUAGE = {"ja": "sudachi", "zh": "jieba"}


def require(name: str) -> None:
    """Fail with the command that installs the segmenter, if it is missing."""
    segmenter = SEGMENTERS[name]
    if not all(find_spec(module) for module in segmenter.modules):
        raise SemshiftError(
            f"This corpus is in {segmenter.language_name}, which needs a segmenter. "
            f'In the semshift folder, run: pip install ".[{segmenter.extra}]". '
            "If the text already has spaces between its words, give --tokenizer whitespace."
        )


def _as_tagged(found: _Tokens) -> Tagged:
    number_of: dict[Form, int] = {}
    tokens = []
    starts = []
    ends = []
    for form, start, end in found:
        tokens.append(number_of.setdefault(form, len(number_of)))
        starts.append(start)
        ends.append(end)
    return Tagged(
        forms=list(number_of),
        tokens=np.array(tokens, np.int32),
        starts=np.array(starts, np.int32),
        ends=np.array(ends, np.int32),
    )


def _segment_all(texts: list[str], name: str) -> list[Tagged]:
    find_tokens = SEGMENTERS[name].find_tokens
    return [_as_tagged(find_tokens(text)) for text in texts]


def segment(texts: list[str], name: str, workers: int) -> list[Tagged]:
    """In processes, since these loops hold the interpreter's lock."""
    from joblib import Parallel, delayed

    lengths = np.array([len(text) for text in texts])
    tasks = [delayed(_segment_all)(texts[run], name) for run in batches(lengths, _CHARACTERS_A_TASK)]
    processes = workers if len(tasks) >= _FEWEST_TASKS_FOR_PROCESSES else 1
    return list(chain.from_iterable(Parallel(processes)(tasks)))
