import pytest
import transformers

from semshift import SemshiftError
from semshift.encoders import pieces
from semshift.encoders.encoder import Passage
from tests.conftest import SMALL_MODEL


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(SMALL_MODEL)


@pytest.mark.parametrize(("before", "after"), [(900, 0), (0, 900), (900, 900)])
def test_the_target_is_never_cut_off(tokenizer, before, after):
    passage = Passage("mouse " * before, "Mousetraps", " mouse" * after)
    [found] = pieces.target_pieces(tokenizer, [passage])
    assert tokenizer.decode(found.ids[found.pooled]) == "mousetraps"
    assert len(found.ids) == pieces.WINDOW
    if before == after:
        pieces_before = found.pooled.start
        pieces_after = pieces.WINDOW - found.pooled.stop
        assert abs(pieces_before - pieces_after) <= 1


@pytest.mark.parametrize("passage", [Passage("", "\u200b", ""), Passage("A ", "a " * 500, "cat")])
def test_a_target_with_no_pieces_or_too_many_is_refused(tokenizer, passage):
    with pytest.raises(SemshiftError, match="cannot read"):
        pieces.target_pieces(tokenizer, [passage])


def test_the_multilingual_default_finds_a_japanese_target():
    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    [found] = pieces.target_pieces(tokenizer, [Passage("𠮷田さんは震災からの", "復興", "を願った。")])
    assert tokenizer.decode(found.ids[found.pooled]) == "復興"
