import numpy as np
import pytest
import torch
import transformers

from semshift import SemshiftError
from semshift.encoders import pieces, transformer
from semshift.encoders.encoder import Passage
from semshift.encoders.transformer import TransformerEncoder
from semshift.methods.arrays import unit_length
from tests.conftest import SMALL_MODEL

PASSAGES = [
    Passage("The cat chased a ", "mouse", " into the barn."),
    Passage("Click the left ", "mouse", " button twice, and then wait for the window to open."),
    Passage("İstanbul's\n  ", "antidisestablishmentarians", " met."),
    Passage("", "Bank", ""),
    Passage("We sat on the river ", "bank", ", [SEP] and fished."),
]


@pytest.fixture(scope="module")
def encoder():
    return TransformerEncoder(SMALL_MODEL)


@pytest.fixture(scope="module")
def tokenizer():
    return transformers.AutoTokenizer.from_pretrained(SMALL_MODEL)


def test_vectors_equal_a_plain_float_loop_and_ignore_their_batch(encoder, tokenizer):
    model, expected = transformers.AutoModel.from_pretrained(SMALL_MODEL), []
    for left, match, right, _ in PASSAGES:
        before, target = (len(tokenizer.tokenize(text)) for text in (left, match))
        with torch.no_grad():
            inputs = tokenizer(left + match + right, return_tensors="pt", split_special_tokens=True)
            states = model(**inputs, output_hidden_states=True).hidden_states
        expected.append(
            torch.stack(states[4:6])[:, 0, 1 + before : 1 + before + target].mean(dim=(0, 1)).numpy()
        )
    found = encoder.encode(PASSAGES)
    cosines = np.sum(unit_length(found) * unit_length(np.array(expected)), axis=1)
    assert np.median(cosines) > 0.998
    assert cosines.min() > 0.96
    assert unit_length(encoder.encode(PASSAGES[:1]))[0] @ unit_length(found[0]) > 0.999
    assert len(encoder.revision) == 40


@pytest.mark.parametrize(("before", "after"), [(900, 0), (0, 900), (900, 900)])
def test_the_target_is_never_cut_off(tokenizer, before, after):
    [found] = pieces.target_pieces(tokenizer, [Passage("mouse " * before, "Mousetraps", " mouse" * after)])
    assert tokenizer.decode(found.ids[found.pooled]) == "mousetraps"
    assert len(found.ids) == pieces.WINDOW
    assert before != after or abs(found.pooled.start + found.pooled.stop - pieces.WINDOW) <= 1


def test_the_multilingual_default_finds_a_japanese_target():
    tokenizer = transformers.AutoTokenizer.from_pretrained("FacebookAI/xlm-roberta-base")
    [found] = pieces.target_pieces(tokenizer, [Passage("𠮷田さんは震災からの", "復興", "を願った。")])
    assert tokenizer.decode(found.ids[found.pooled]) == "復興"


def test_xl_lexeme_marks_the_target_and_pools_everything_on_a_stand_in(tmp_path):
    tokenizer, model = transformer._load(SMALL_MODEL, None)
    tokenizer.add_special_tokens({"additional_special_tokens": ["<t>", "</t>"]})
    model.resize_token_embeddings(len(tokenizer))
    for part in (tokenizer, model):
        part.save_pretrained(tmp_path / "xl-lexeme")
    with torch.no_grad():
        inputs = tokenizer("The cat chased a <t> mouse </t> into the barn.", return_tensors="pt")
        expected = model(**inputs).last_hidden_state[0].mean(dim=0).numpy()
    found = TransformerEncoder(str(tmp_path / "xl-lexeme")).encode(PASSAGES)[0]
    assert unit_length(found) @ unit_length(expected) > 0.99


def test_a_tokeniser_without_offsets_is_refused(monkeypatch):
    monkeypatch.setattr(transformer, "_load", lambda *_: (transformers.ByT5Tokenizer(), None))
    with pytest.raises(SemshiftError, match="no character offsets"):
        TransformerEncoder("slow")
