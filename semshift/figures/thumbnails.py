"""Heatmaps small enough for a table row, a tooltip or a dendrogram's leaf."""

import math

import numpy as np
from plotly.colors import hex_to_rgb
from plotly.utils import image_array_to_data_uri

from semshift.figures.style import BLANK, DEPTHS
from semshift.methods.arrays import Array, coarsened

_STOP_COLOURS = np.array([hex_to_rgb(colour) for colour in DEPTHS])
_STOP_DEPTHS = np.linspace(0, 1, len(DEPTHS))
_SHALLOWEST_FLOOR = 0.7
_MOST_CELLS = 48
"""Along one side. With more periods, adjacent ones are averaged."""


def floor_of(matrix: Array) -> float:
    """The similarity that gets the darkest colour. It is capped, so a stable word stays pale."""
    lowest = np.nanmin(matrix, initial=1)
    return float(np.clip(lowest, -1, _SHALLOWEST_FLOOR))


def _colours(matrix: Array, floor: float) -> Array:
    """Red, green and blue for each cell, (periods, periods, 3): palest at 1, darkest at the floor."""
    depths = (1 - matrix) / (1 - floor)
    channels = [np.interp(depths, _STOP_DEPTHS, channel) for channel in _STOP_COLOURS.T]
    colours = np.stack(channels, axis=-1)
    colours[np.isnan(matrix)] = hex_to_rgb(BLANK)
    return colours.astype(np.uint8)


def thumbnail(matrix: Array, floor: float | None = None, *, pixels: int = 1) -> str:
    """A PNG as a data URI, with time running right and down, at least `pixels` wide."""
    matrix = coarsened(matrix, _MOST_CELLS)
    if floor is None:
        floor = floor_of(matrix)
    pixels_per_cell = math.ceil(pixels / len(matrix))
    image = _colours(matrix, floor).repeat(pixels_per_cell, axis=0).repeat(pixels_per_cell, axis=1)
    return image_array_to_data_uri(image, backend="pypng")
