import numpy as np
import pandas as pd
import pytest

from semshift.figures import style, sus_histogram, transport_matrix, usage_map
from semshift.figures.usages import sus_scale
from tests.figures.drawing import ESCAPED, MARKUP, validated

CHANCE = (-0.1, 0.2)
USAGES = pd.DataFrame(
    {
        "period": ["1900s", "1900s", "1920s", "1920s"],
        "date": "1901",
        "left": "The ",
        "match": "mouse",
        "right": " ran.",
        "sus": [-0.5, 0.1, 0.75, -0.2],
        "key": ["a", "b", "c", "d"],
        "group": [2, 1, 1, 1],
        "x": [1.0, 2.0, 3.0, 4.0],
        "y": [5.0, 6.0, 7.0, 8.0],
    }
)


def test_the_scale_is_grey_between_the_chance_levels():
    scale = sus_scale(CHANCE)
    places, colours = zip(*scale["colorscale"], strict=True)
    assert colours == (style.FADING, style.NEUTRAL, style.NEUTRAL, style.RISING)
    assert np.interp(places, [0, 1], [scale["cmin"], scale["cmax"]]) == pytest.approx([-0.2, -0.1, 0.2, 0.4])


def test_the_scale_stops_at_one_unless_chance_goes_further():
    scale = sus_scale((-0.7, 2.0))
    assert scale["cmin"] == -1
    assert scale["cmax"] > 2


def test_old_usages_only_fade_and_new_ones_only_rise():
    old, new = validated(usage_map(USAGES, CHANCE)).data
    assert old.name == "1900s"
    assert old.marker.color == (-0.5, 0)
    assert new.marker.color == (0.75, 0)
    assert [key for (key,) in new.customdata] == ["c", "d"]


def test_a_hover_is_one_short_escaped_line_with_the_word_in_bold():
    usages = USAGES.assign(date=MARKUP, left="x" * 99 + "\n", match=MARKUP, right=MARKUP)
    old, _ = usage_map(usages, CHANCE).data
    assert old.hovertext[0] == f"{ESCAPED} · SUS -0.50<br>{'x' * 35} <b>{ESCAPED}</b>{ESCAPED}"


def test_the_chosen_usage_is_ringed_and_joined_to_its_partners():
    lines, ring, _, _ = validated(usage_map(USAGES, CHANCE, USAGES.loc[[1, 3, 2]])).data
    assert lines.x == (2, 4, None, 2, 3, None)
    assert ring.x == (2,)
    assert ring.y == (6,)


def test_the_matrix_orders_usages_by_sense_and_then_by_sus():
    plan = np.array([[0.25, 0], [0.125, 0.5]])
    (cells,) = validated(transport_matrix(plan, USAGES)).data
    assert list(cells.y) == [2, 1, 1]
    assert list(cells.x) == [2, 2, 1]
    assert list(cells.marker.color) == [0.5, 0.25, 1]
    assert [key for (key,) in cells.customdata] == ["a", "b", "b"]


def test_both_histograms_share_their_bins_over_the_band_of_chance():
    figure = validated(sus_histogram(USAGES, CHANCE))
    old, new = figure.data
    (band,) = figure.layout.shapes
    assert old.x == (-0.5, 0.1)
    assert old.xbins == new.xbins
    assert new.xbins.end > 0.75
    assert (band.x0, band.x1) == CHANCE
