import numpy as np
import pandas as pd

from semshift.figures import group_flows, group_shares, style
from tests.figures.drawing import ESCAPED, MARKUP, validated

SHARES = pd.DataFrame({1: [0.75, 0.25], 2: [0.25, 0.75]}, ["1900s", "1910s"])
FLOWS = pd.DataFrame(
    [("1900s", "1910s", 2, 2, 0.25), ("1900s", "1910s", 1, 2, 0.5), ("1900s", "1910s", 1, 1, 0.25)],
    columns=["a", "b", "source", "target", "mass"],
)


def heights_where(ribbons, x):
    return sorted(ribbons.y[ribbons.x == x].tolist())


def test_a_sense_is_named_by_its_first_three_words():
    senses = pd.DataFrame({"group": [1, 2], "words": [["cat", "trap", "hole", "tail"], [MARKUP]]})
    layers = validated(group_shares(SHARES, senses)).data
    assert [layer.name for layer in layers] == ["1: cat, trap, hole", f"2: {ESCAPED}"]
    assert layers[0].y == (0.75, 0.25)


def test_ribbons_fill_both_stacks_without_overlapping():
    from_first, from_second, _, _ = validated(group_flows(SHARES, FLOWS)).data
    left = np.nanmin(from_first.x)
    right = np.nanmax(from_first.x)
    assert heights_where(from_first, left) == [0, 0.25, 0.25, 0.75]
    assert heights_where(from_first, right) == [0, 0.25, 0.25, 0.75]
    assert heights_where(from_second, left) == [0.75, 1]
    assert heights_where(from_second, right) == [0.75, 1]


def test_a_ribbon_climbs_from_its_source_to_its_target():
    swap = pd.DataFrame([("1900s", "1910s", 1, 2, 0.5)], columns=FLOWS.columns)
    ribbon, _, _ = validated(group_flows(SHARES, swap)).data
    assert heights_where(ribbon, np.nanmin(ribbon.x)) == [0, 0.5]
    assert heights_where(ribbon, np.nanmax(ribbon.x)) == [0.25, 0.75]


def test_the_stacks_show_the_shares_in_the_colours_of_their_senses():
    *_, second = validated(group_flows(SHARES, FLOWS)).data
    assert second.y == (0.25, 0.75)
    assert second.marker.color == style.category_colour(2)
