"""Japanese and Chinese, cut into words by the libraries that their extras install."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import chain
from typing import Any

import numpy as np

from semshift.corpus.tokens.tagged import Form, Tagged
from semshift.errors import SemshiftError
from semshift.methods.arrays import batches

SEGMENTERS = {"ja": "sudachi", "zh": "jieba"}
_NEEDS = {
    "sudachi": ("Japanese", "ja", ["sudachipy", "sudachidict_core"]),
    "jieba": ("Chinese", "zh", ["rjieba"]),
}
_CHARACTERS_A_TASK = 200_000
# Sudachi refuses more than 49,149 bytes, and normalising can lengthen a text.
_STRETCH = re.compile(r"(?s).{1,2000}\Z|.{0,2000}[\n\u3002\uff01\uff1f]|.{1,2000}")


def require(segmenter: str) -> None:
    language, extra, modules = _NEEDS[segmenter]
    if not all(map(find_spec, modules)):
        raise SemshiftError(
            f"This corpus is in {language}, which needs a segmenter. In the semshift folder, run: pip "
            f'install ".[{extra}]". '
            "If the text already has spaces between its words, give --tokenizer whitespace."
        )


@cache
def _sudachi() -> Any:
    return import_module("sudachipy").Dictionary(dict="core").tokenizer("A")


def _japanese(text: str) -> Iterator[tuple[Form, int, int]]:
    """In short units, as the paper's UniDic has them."""
    described: dict[tuple[str, int], Form] = {}
    for stretch in _STRETCH.finditer(text):
        end = stretch.start()
        for morpheme in _sudachi().tokenize(stretch[0]):
            start, end = end, stretch.start() + morpheme.end()
            if (key := (text[start:end], morpheme.word_id())) not in described:
                major, minor = morpheme.part_of_speech()[:2]
                described[key] = (
                    key[0],
                    morpheme.normalized_form(),
                    minor if minor in ("固有名詞", "数詞") else major,
                )
            if end > start:
                yield described[key], start, end


def _chinese(text: str) -> Iterator[tuple[Form, int, int]]:
    return (((word, "", ""), start, end) for word, start, end in import_module("rjieba").tokenize(text))


def _segment_all(segment: Callable[[str], Iterator[tuple[Form, int, int]]], texts: list[str]) -> list[Tagged]:
    documents = []
    for text in texts:
        number_of: dict[Form, int] = {}
        rows = [
            (number_of.setdefault(form, len(number_of)), start, end) for form, start, end in segment(text)
        ]
        documents.append(Tagged(list(number_of), *np.array(rows, np.int32).reshape(-1, 3).T))
    return documents


def segment(texts: list[str], segmenter: str, workers: int) -> list[Tagged]:
    """In processes, since these loops hold the interpreter's lock."""
    from joblib import Parallel, delayed

    function = _japanese if segmenter == "sudachi" else _chinese
    runs = batches(np.array([len(text) for text in texts]), _CHARACTERS_A_TASK)
    tasks = (delayed(_segment_all)(function, texts[run]) for run in runs)
    return list(chain.from_iterable(Parallel(workers if len(runs) > 2 else 1)(tasks)))
