import numpy as np

from semshift.figures.schemas import heatmap_grid, schema_map
from tests.figures.drawing import validated


def test_the_fifth_matrix_begins_a_second_row():
    grid = heatmap_grid({name: np.eye(2) for name in "abcde"}, "Period", "Period")
    assert [title.text for title in grid.layout.annotations] == list("abcde")
    assert grid.get_subplot(2, 1).xaxis.anchor == grid.data[4].yaxis
    assert all(cells.reversescale for cells in grid.data)


def test_with_ticks_the_counts_are_written_in_their_cells():
    (cells,) = heatmap_grid({"confusion": np.eye(2)}, "Cluster", "Schema", ["A", "B"]).data
    assert cells.x == ("A", "B")
    assert cells.texttemplate == "%{z}"
    assert not cells.reversescale


def test_each_schema_has_a_trace_of_its_words():
    layout = np.array([[1, 2], [3, 4], [5, 6]])
    step, drift = validated(schema_map(layout, np.array([1, 0, 1]), ["step", "drift"])).data
    assert list(step.x) == [3]
    assert list(drift.y) == [2, 6]
