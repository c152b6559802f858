from semshift.figures import style


def test_escaping_disarms_tags_and_keeps_quotation_marks():
    assert style.escape('<a href="x">it\'s</a>') == '&lt;a href="x"&gt;it\'s&lt;/a&gt;'


def test_category_colours_count_from_one_and_start_again():
    assert style.category_colour(1) == style.CATEGORIES[0]
    assert style.category_colour(len(style.CATEGORIES) + 1) == style.CATEGORIES[0]


def test_a_scale_spreads_its_colours_evenly():
    assert style.scale(["red", "white", "blue"]) == [[0, "red"], [0.5, "white"], [1, "blue"]]


def test_a_gap_follows_each_segment():
    assert style.with_gaps([(1, 2), (3, 4, 5)]) == [1, 2, None, 3, 4, 5, None]
