import numpy as np
import pandas as pd

from semshift.figures import frequency_lines, pair_lines
from tests.figures.drawing import ESCAPED, MARKUP, PERIODS, validated

FREQUENCY = pd.DataFrame({"period": PERIODS, "count": [4, 0, 9], "per_million": [2.0, np.nan, 3.0]})


def test_a_period_without_texts_is_a_gap_in_the_line():
    (line,) = validated(frequency_lines({"mouse": FREQUENCY})).data
    np.testing.assert_array_equal(line.y, [2, np.nan, 3])
    assert not line.connectgaps


def test_the_legend_escapes_a_word_but_a_click_gives_it_as_it_is():
    (line,) = validated(frequency_lines({MARKUP: FREQUENCY})).data
    assert line.name == ESCAPED
    assert list(line.customdata[0]) == [MARKUP, "1900s"]


def test_twenty_lines_all_look_different():
    lines = frequency_lines({f"word{number}": FREQUENCY for number in range(20)}).data
    assert len({(line.line.color, line.line.dash) for line in lines}) == 20


def test_each_pair_is_a_line_in_the_order_given():
    pairs = pd.DataFrame(
        [("mouse", "rat", "1900s", 0.9), ("mouse", "rat", "1910s", 0.4), ("mouse", "key", "1900s", 0.1)],
        columns=["word", "other", "period", "similarity"],
    )
    lines = validated(pair_lines(pairs)).data
    assert [line.name for line in lines] == ["mouse and rat", "mouse and key"]
    assert [list(line.y) for line in lines] == [[0.9, 0.4], [0.1]]
