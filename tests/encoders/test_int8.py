import platform

import pytest
import torch
from torch import nn

from semshift.encoders import int8
from semshift.encoders.transformer import TransformerEncoder
from tests.conftest import SMALL_MODEL

# Not `int8_is_available`: if that wrongly said no, these tests would be skipped and not fail.
pytestmark = pytest.mark.skipif(
    platform.machine().lower() not in ("x86_64", "amd64"), reason="8-bit layers are for x86"
)

CHANNELS = 64


@pytest.fixture(autouse=True)
def seeded_inference():
    with torch.random.fork_rng(), torch.inference_mode():
        torch.manual_seed(0)
        yield


def tokens_with_a_huge_channel():
    tokens = torch.randn(1, 50, CHANNELS)
    tokens[..., 0] += 300
    return tokens


def quantise(model, calibration, check):
    int8.quantise(model, lambda: model(calibration)[0], lambda: model(check)[0])


def test_a_real_models_layers_are_int8():
    model = TransformerEncoder(SMALL_MODEL, device="cpu")._model
    kinds = [type(module) for module in model.encoder.modules()]
    assert kinds.count(int8.Int8Linear) == 5 * 6  # the layers that are run, and the linear ones in each
    assert nn.Linear not in kinds


@pytest.mark.parametrize("bias", [True, False])
def test_an_int8_layer_rounds_but_stays_near_the_float_one_despite_a_huge_channel(bias):
    model = nn.Sequential(nn.Linear(CHANNELS, CHANNELS, bias=bias))
    tokens = tokens_with_a_huge_channel()
    exact = model(tokens)
    quantise(model, tokens_with_a_huge_channel(), tokens_with_a_huge_channel())
    assert isinstance(model[0], int8.Int8Linear)
    largest_error = (model(tokens) - exact).abs().max()
    assert 1e-3 < largest_error < 0.05


def test_an_unfaithful_quantisation_is_rolled_back():
    layer = nn.Linear(CHANNELS, CHANNELS)
    model = nn.Sequential(layer)
    # A huge channel that the calibration did not show leaves no bits for the others.
    surprising = torch.randn(1, 50, CHANNELS)
    surprising[..., 0] = 10_000
    quantise(model, torch.randn(1, 50, CHANNELS), surprising)
    assert model[0] is layer


class ReadsItsWeights(nn.Sequential):
    def forward(self, inputs):
        return super().forward(inputs.to(self[0].weight.dtype))


def test_a_model_that_reaches_into_its_layers_is_left_as_it_was():
    layer = nn.Linear(CHANNELS, CHANNELS)
    model = ReadsItsWeights(layer)
    quantise(model, torch.randn(1, 50, CHANNELS), torch.randn(1, 50, CHANNELS))
    assert model[0] is layer
