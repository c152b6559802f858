"""Placing labels beside points so that they cover nothing. Sizes are estimates, in pixels."""

import numpy as np

from semshift.methods.arrays import Array

_SIDES = {
    "top center": (0, 1),
    "bottom center": (0, -1),
    "middle right": (1, 0),
    "middle left": (-1, 0),
}
"""Plotly's name for each side of a point, best first, and the direction in which it lies."""
_PLANE_SIZE = np.array([430, 480])
_SMALLEST_SPREAD = 1e-9
_POINT_HALF_SIZE = np.array([3, 3])
_GAP_TO_POINT = 5
_LABEL_HALF_HEIGHT = 7
_NARROW_HALF_WIDTH = 3.4
_WIDE_HALF_WIDTH = 6
_FIRST_WIDE_LETTER = "\u2e80"
"""The Chinese, Japanese and Korean scripts begin here."""


class _Boxes:
    """The rectangles that are taken, each as its centre and half of its width and height."""

    def __init__(self, points: Array) -> None:
        self._centres = points
        self._half_sizes = np.tile(_POINT_HALF_SIZE, (len(points), 1))

    def has_room(self, centre: Array, half_size: Array) -> bool:
        # Two rectangles are clear of each other if they are apart along either axis.
        is_apart = np.abs(self._centres - centre) > self._half_sizes + half_size
        return bool(is_apart.any(axis=1).all())

    def add(self, centre: Array, half_size: Array) -> None:
        self._centres = np.vstack([self._centres, centre])
        self._half_sizes = np.vstack([self._half_sizes, half_size])


def _in_pixels(points: Array) -> Array:
    spread = np.maximum(np.ptp(points, axis=0), _SMALLEST_SPREAD)
    return (points - points.min(axis=0)) / spread * _PLANE_SIZE


def _half_size(label: str) -> Array:
    half_widths = [
        _NARROW_HALF_WIDTH if letter < _FIRST_WIDE_LETTER else _WIDE_HALF_WIDTH for letter in label
    ]
    return np.array([sum(half_widths), _LABEL_HALF_HEIGHT])


def _take_side(point: Array, label: str, taken: _Boxes) -> str | None:
    half_size = _half_size(label)
    for side, direction in _SIDES.items():
        centre = point + (half_size + _GAP_TO_POINT) * direction
        if taken.has_room(centre, half_size):
            taken.add(centre, half_size)
            return side
    return None


def label_sides(points: Array, labels: list[str]) -> list[str | None]:
    """For each of the points (n, 2) in turn, a side with room for its label; None if there is none."""
    pixels = _in_pixels(points)
    taken = _Boxes(pixels)
    sides = []
    for point, label in zip(pixels, labels, strict=True):
        sides.append(_take_side(point, label, taken))
    return sides
