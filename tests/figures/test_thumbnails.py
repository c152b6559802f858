import base64
import zlib

import numpy as np
import pytest
from plotly.colors import hex_to_rgb

from semshift.figures import style
from semshift.figures.thumbnails import floor_of, thumbnail

PALEST = hex_to_rgb(style.DEPTHS[0])
DARKEST = hex_to_rgb(style.DEPTHS[-1])


def pixels_of(uri):
    """Read a square, unfiltered RGB PNG."""
    png = base64.b64decode(uri.removeprefix("data:image/png;base64,"))
    width = int.from_bytes(png[16:20])
    compressed = png.partition(b"IDAT")[2]
    rows = np.frombuffer(zlib.decompressobj().decompress(compressed), np.uint8).reshape(width, -1)
    return rows[:, 1:].reshape(width, width, 3)  # each row begins with a byte that names its filter


def test_like_periods_are_pale_unlike_ones_dark_and_blank_ones_grey():
    image = pixels_of(thumbnail(np.array([[1, 0.2], [np.nan, 1]])))
    assert tuple(image[0, 0]) == PALEST
    assert tuple(image[0, 1]) == DARKEST
    assert tuple(image[1, 0]) == hex_to_rgb(style.BLANK)


def test_a_stable_word_stays_pale_unless_a_floor_is_given():
    stable = np.array([[1, 0.98], [0.98, 1]])
    assert pixels_of(thumbnail(stable)).min() > 200
    assert tuple(pixels_of(thumbnail(stable, 0.98))[0, 1]) == DARKEST


@pytest.mark.parametrize(("lowest", "floor"), [(0.3, 0.3), (0.9, 0.7), (-4, -1), (np.nan, 0.7)])
def test_the_floor_is_the_lowest_similarity_within_limits(lowest, floor):
    assert floor_of(np.array([[lowest, np.nan]])) == floor


@pytest.mark.parametrize(("periods", "pixels", "width"), [(3, 1, 3), (3, 10, 12), (100, 1, 48)])
def test_few_periods_are_enlarged_and_many_are_averaged(periods, pixels, width):
    assert len(pixels_of(thumbnail(np.ones((periods, periods)), pixels=pixels))) == width
