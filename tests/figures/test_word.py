import numpy as np
import pandas as pd
import pytest

from semshift.figures import against_typical, change_timeline, similarity_heatmap, style, transport_heatmap
from tests.figures.drawing import ESCAPED, MARKUP, PERIODS, validated

MATRIX = pd.DataFrame([[1, np.nan, 0.5], [np.nan, np.nan, np.nan], [0.5, np.nan, 1]], PERIODS, PERIODS)
FREQUENCY = pd.DataFrame({"count": [1200, 3, 80], "documents": [9, 1, 7], "per_million": [60.0, 0.5, 4.0]})


def all_blank(period_count):
    periods = [str(year) for year in range(1900, 1900 + period_count)]
    return similarity_heatmap(pd.DataFrame(np.nan, periods, periods), FREQUENCY.iloc[[1] * period_count])


def test_the_cells_lie_under_the_frequencies():
    cells, bars = validated(similarity_heatmap(MATRIX, FREQUENCY)).data
    np.testing.assert_array_equal(cells.z, MATRIX)
    assert bars.y == (60, 0.5, 4)
    assert bars.hovertext[0] == "1,200 uses in 9 documents"


@pytest.mark.parametrize(("floor", "darkest"), [(None, 0.5), (0, 0)])
def test_the_darkest_value_is_the_lowest_unless_it_is_given(floor, darkest):
    cells, _ = similarity_heatmap(MATRIX, FREQUENCY, floor=floor).data
    assert cells.zmin == darkest


@pytest.mark.parametrize(("per_million", "text"), [(0.5, "3"), (np.nan, "–")])
def test_a_blank_period_shows_its_count_or_a_dash_if_it_has_no_texts(per_million, text):
    frequency = FREQUENCY.assign(per_million=[60, per_million, 4])
    (note,) = validated(similarity_heatmap(MATRIX, frequency)).layout.annotations
    assert (note.x, note.y, note.text) == (1, 1, text)


@pytest.mark.parametrize(("periods", "notes"), [(40, 40), (41, 0)])
def test_small_cells_get_no_notes(periods, notes):
    assert len(all_blank(periods).layout.annotations) == notes


@pytest.mark.parametrize(("periods", "angle"), [(4, 0), (5, -45), (10, -45), (11, -90)])
def test_labels_turn_as_periods_multiply(periods, angle):
    assert all_blank(periods).layout.xaxis.tickangle == angle


def test_the_compared_pair_is_marked_in_its_cell_and_its_bars():
    figure = validated(similarity_heatmap(MATRIX, FREQUENCY, ("1900s", "1920s")))
    _, bars = figure.data
    _, outline = figure.layout.shapes
    assert (outline.x0, outline.x1, outline.y0, outline.y1) == (1.5, 2.5, -0.5, 0.5)
    assert bars.marker.color == (style.INK, style.QUIET, style.INK)


@pytest.mark.parametrize(("highest", "darkest"), [(0.5, 0.5), (0.01, 0.15)])
def test_a_high_cost_is_dark_but_a_slight_one_stays_pale(highest, darkest):
    cells, _ = validated(transport_heatmap(MATRIX * highest, FREQUENCY)).data
    assert cells.zmax == darkest
    assert cells.colorscale[-1][1] == style.DEPTHS[-1]


def test_the_typical_word_is_the_dotted_line():
    distances = pd.DataFrame({"period": PERIODS, "word": [0, np.nan, 0.5], "typical": [0, 0.1, 0.2]})
    word, typical = validated(against_typical(distances, MARKUP, "1900s")).data
    assert word.name == ESCAPED
    np.testing.assert_array_equal(word.y, [0, np.nan, 0.5])
    assert list(typical.y) == [0, 0.1, 0.2]
    assert typical.line.dash == "dot"


def test_changes_are_counted_by_shape_and_period_and_the_chosen_period_stands_out():
    ranking = pd.DataFrame(
        [("step", "1910s"), ("step", "1910s"), ("drift", "1920s"), ("stable", "1920s")],
        columns=["shape", "change_at"],
    )
    layers = validated(change_timeline(ranking, PERIODS, "1920s")).data
    counts = {layer.name: layer.y for layer in layers}
    assert counts == {"step": (2, 0), "drift": (0, 1), "spike": (0, 0), "recurring": (0, 0)}
    assert layers[0].marker.opacity == (0.3, 1)
    assert change_timeline(ranking, PERIODS).data[0].marker.opacity == (1, 1)
