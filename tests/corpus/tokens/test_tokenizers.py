import pytest

from semshift import SemshiftError
from semshift.corpus.tokens import segmenters
from semshift.corpus.tokens.tokenizers import default_tokenizer, detect_language
from tests.corpus.helpers import CHINESE, JAPANESE


@pytest.mark.parametrize(
    ("text", "language"), [(JAPANESE, "ja"), (CHINESE, "zh"), ("the cat", "en"), ("der Hund", "und")]
)
def test_the_language_is_detected_where_it_changes_a_default(text, language):
    assert detect_language(text) == language


def test_unspaced_text_without_a_segmenter_is_refused(monkeypatch):
    monkeypatch.setattr(segmenters, "find_spec", lambda name: None)
    with pytest.raises(SemshiftError, match=r'pip install "\.\[ja\]"'):
        default_tokenizer("ja")
    with pytest.raises(SemshiftError, match="without spaces"):
        default_tokenizer(detect_language("ภาษาไทยเขียนติดกัน"))
