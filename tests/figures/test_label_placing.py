import numpy as np

from semshift.figures.label_placing import label_sides


def test_labels_with_room_go_above():
    assert label_sides(np.array([[0, 0], [1, 1]]), ["cat", "dog"]) == ["top center", "top center"]


def test_labels_at_one_point_take_a_side_each_until_none_is_left():
    sides = label_sides(np.zeros((5, 2)), ["a"] * 5)
    assert sides[:2] == ["top center", "bottom center"]
    assert sides[-1] is None


def test_a_label_does_not_cover_another_point():
    points = np.array([[0, 0], [0, 0.025], [1, 1]])
    assert label_sides(points, ["cat", "dog", "rat"])[0] == "bottom center"


def test_japanese_letters_need_more_room_than_latin_ones():
    points = np.array([[0, 0], [0.08, 0], [1, 1]])
    assert label_sides(points, ["mice", "rats", "x"])[1] == "top center"
    assert label_sides(points, ["ねずみ達", "こうもり", "x"])[1] == "bottom center"
