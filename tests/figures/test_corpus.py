import pandas as pd

from semshift.figures import period_bars, stacked_shares
from tests.figures.drawing import ESCAPED, MARKUP, PERIODS, validated


def test_the_bars_show_the_column_that_was_asked_for():
    periods = pd.DataFrame({"period": PERIODS, "documents": [1, 0, 2], "tokens": [50, 0, 70]})
    (bars,) = validated(period_bars(periods, "tokens", "Tokens")).data
    assert list(bars.x) == PERIODS
    assert bars.y == (50, 0, 70)


def test_each_kind_is_a_layer_and_a_click_gives_its_number():
    shares = pd.DataFrame({"news": [1, 0.25, 0], "fiction": [0, 0.75, 1]}, PERIODS)
    _, fiction = validated(stacked_shares(shares, "Share")).data
    assert fiction.y == (0, 0.75, 1)
    assert list(fiction.customdata[1]) == ["1910s", 2]


def test_a_long_name_is_cut_before_it_is_escaped():
    start = "x" * 37
    shares = pd.DataFrame({f"{start}{MARKUP}": [1, 1, 1], MARKUP: [0, 0, 0]}, PERIODS)
    layers = stacked_shares(shares, "Share").data
    assert [layer.name for layer in layers] == [f"{start}&lt;i&gt;", ESCAPED]
