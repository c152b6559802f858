import pandas as pd

from semshift.figures import neighbour_timeline, style, word_path
from tests.figures.drawing import ESCAPED, MARKUP, PERIODS, validated

NEIGHBOUR_COLUMNS = ["period", "rank", "word", "similarity", "arrives", "leaves"]
PATH_COLUMNS = ["word", "period", "x", "y", "own"]
# The 1910s are blank.
NEIGHBOURS = pd.DataFrame(
    [
        ("1900s", 1, "cat", 0.9, False, False),
        ("1900s", 2, "rat", 0.8, False, True),
        ("1920s", 1, MARKUP, 0.7, True, False),
        ("1920s", 2, "cat", 0.6, False, False),
    ],
    columns=NEIGHBOUR_COLUMNS,
)


def test_rows_run_from_the_earliest_neighbour_to_the_latest():
    figure = validated(neighbour_timeline(NEIGHBOURS, PERIODS))
    _, dots = figure.data
    assert figure.layout.yaxis.ticktext == ("rat", "cat", ESCAPED)
    assert dots.y == (1, 0, 2, 1)
    assert dots.hovertext[2] == f"{ESCAPED}, 1920s<br>neighbour 1, similarity 0.70"


def test_colour_shows_arrivals_and_departures_and_size_shows_rank():
    _, dots = validated(neighbour_timeline(NEIGHBOURS, PERIODS)).data
    assert dots.marker.color == (style.MUTED, style.FADING, style.RISING, style.MUTED)
    assert dots.marker.size[0] > dots.marker.size[1]


def test_a_neighbour_that_stays_is_linked_across_a_blank_period():
    figure = validated(neighbour_timeline(NEIGHBOURS, PERIODS))
    links, _ = figure.data
    assert links.x == ("1900s", "1920s", None)
    assert links.y == (1, 1, None)
    assert list(figure.layout.xaxis.categoryarray) == PERIODS


def test_only_the_thirty_nearest_get_a_row():
    rows = [("1900s", rank, f"word{rank}", 0.5, False, False) for rank in range(1, 41)]
    figure = neighbour_timeline(pd.DataFrame(rows, columns=NEIGHBOUR_COLUMNS), PERIODS)
    assert set(figure.layout.yaxis.ticktext) == {f"word{rank}" for rank in range(1, 31)}


def test_steps_are_labelled_by_period_and_landmarks_by_word():
    rows = [("mouse", "1900s", 0, 0, True), ("mouse", "1920s", 2, 2, True), (MARKUP, "1900s", 1, 0, False)]
    landmarks, steps = validated(word_path(pd.DataFrame(rows, columns=PATH_COLUMNS))).data
    assert steps.text == ("1900s", "1920s")
    assert list(steps.x) == [0, 2]
    assert landmarks.text == (ESCAPED,)


def test_in_a_crowd_the_ends_keep_their_labels_and_the_rest_show_on_hovering():
    rows = [("mouse", period, 0.0, 0.0, True) for period in PERIODS]
    rows += [(word, "1900s", 0.0, 0.0, False) for word in ("cat", "rat")]
    _, steps = validated(word_path(pd.DataFrame(rows, columns=PATH_COLUMNS))).data
    assert steps.text == ("1900s", "", "1920s")
    assert steps.hovertext[1] == "mouse, 1910s"
