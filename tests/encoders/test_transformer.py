import numpy as np
import pytest
import torch
import transformers

from semshift import SemshiftError
from semshift.encoders import transformer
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


def cosine(first, second):
    return np.sum(unit_length(first) * unit_length(second), axis=-1)


def slow_vector(tokenizer, model, passage):
    """In float32, with every layer run and no batch."""
    text = passage.left + passage.match + passage.right
    inputs = tokenizer(text, return_tensors="pt", split_special_tokens=True)
    with torch.no_grad():
        states = model(**inputs, output_hidden_states=True).hidden_states
    start = 1 + len(tokenizer.tokenize(passage.left))
    stop = start + len(tokenizer.tokenize(passage.match))
    layers = torch.cat(states[4:6])  # of six, the top third less the last
    return layers[:, start:stop].mean(dim=(0, 1)).numpy()


def test_vectors_equal_a_plain_float_loop_and_ignore_their_batch():
    tokenizer = transformers.AutoTokenizer.from_pretrained(SMALL_MODEL)
    model = transformers.AutoModel.from_pretrained(SMALL_MODEL)
    expected = np.array([slow_vector(tokenizer, model, passage) for passage in PASSAGES])

    encoder = TransformerEncoder(SMALL_MODEL)
    found = encoder.encode(PASSAGES)
    cosines = cosine(found, expected)
    assert np.median(cosines) > 0.998
    assert cosines.min() > 0.96
    [alone] = encoder.encode(PASSAGES[:1])
    assert cosine(alone, found[0]) > 0.999
    assert len(encoder.revision) == 40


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
    assert cosine(found, expected) > 0.99


def test_a_tokeniser_without_offsets_is_refused(monkeypatch):
    monkeypatch.setattr(transformer, "_load", lambda *_: (transformers.ByT5Tokenizer(), None))
    with pytest.raises(SemshiftError, match="no character offsets"):
        TransformerEncoder("slow")
