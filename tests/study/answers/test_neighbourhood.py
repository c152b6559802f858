import numpy as np

from tests.corpora import TOPICS


def test_neighbours_arrive_and_leave_with_the_change_and_equal_plain_cosines(study):
    table = study.neighbours_over_time("mouse", 8)
    arriving, leaving = (
        table.query("arrives and period == '1940-1949'"),
        table.query("leaves and period == '1930-1939'"),
    )
    assert (len(arriving), len(leaving)) == (8, 8)
    assert set(arriving["word"]) - {"virus"} <= set(TOPICS["computer"].split())
    others = study.compare(["mouse", *study.words]).query("word == 'mouse' and period == '1970-1979'")
    np.testing.assert_allclose(
        study.neighbours("mouse", 1970, 5)["similarity"], others["similarity"].nlargest(5), atol=1e-5
    )
    path = study.word_path("mouse").query("own")
    assert np.abs(np.diff(path["x"])).argmax() == 3
    assert study.alike("mouse")["word"][0] == "marlowe"
