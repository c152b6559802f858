import numpy as np
import pandas as pd
import pytest

from tests.corpora import TOPICS


def test_one_genre_is_found_to_carry_a_change_that_is_only_its_arrival(build, corpus):
    random, words = np.random.default_rng(0), TOPICS["money"].split()
    texts = [" ".join(np.insert(random.choice(words, 200), range(5, 200, 10), "anchor")) for _ in range(40)]
    reports = pd.DataFrame(
        {"id": [f"r{at}" for at in range(40)], "date": "1975", "text": texts, "genre": "finance"}
    )
    study = build(pd.concat([corpus, reports]), periods="20y")
    carriers = study.carriers("anchor")
    values = carriers.values("genre").set_index("value")
    assert values.index[0] == "finance"
    assert max(abs(values["without"]["finance"]), abs(values["within"]["news"])) < carriers.score / 10
    assert values["uses"].sum() == len(study.lines("anchor"))
    top = carriers.documents(3)
    assert top["document"].str.startswith("r").all()
    assert carriers.score - top["without"].iloc[-1] == pytest.approx(top["adds"].sum(), rel=0.25)
