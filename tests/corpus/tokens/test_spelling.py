import unicodedata

import pandas as pd
import pytest

from semshift.corpus.tokens.spelling import Speller
from semshift.settings import make_settings
from tests.corpus.helpers import checked_tokens, write_file


def words(text):
    [forms] = checked_tokens([text])
    blanks = [""] * len(forms)
    speller = Speller(make_settings(), "words", "en")
    return speller.words(forms, lemmas=blanks, tags=blanks, counts=[1] * len(forms))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Café CAFÉ cafe\u0301 cafe", "café café café cafe"),
        ("Maße Masse", "maße masse"),
        ("l'état L’État qu'il", "l' état l' état qu' il"),
        ("I'm sure it's the nation's; don't O'Brien", "i'm sure it 's the nation 's don't o'brien"),
        ("null nan NA true 1e5 19th", "null nan na true 1e5 19th"),
        ("co-operation -- well-known - yes", "co-operation well-known yes"),
        (
            "inter-\nnational self-\r\n rule self-rule hy\u00adphen",
            "international self-rule self-rule hyphen",
        ),
        ("Congreſs ﬁrst İzmir", "congress first izmir"),
        ("the U.S. end.Next", "the u.s end next"),
        ("हिन्दी भाषा 😀 می\u200cخواهم", "हिन्दी भाषा می\u200cخواهم"),
    ],
)
def test_words(text, expected):
    assert words(text) == expected.split(" ")


@pytest.fixture
def table(corpus):
    text = "The children went vpon United\nNations land. United, nations fell. Turkey ate turkey."
    return pd.concat([corpus, pd.DataFrame({"date": ["1950"], "text": [text]})])


def matches(study, word):
    return study.concordance(word)["match"].tolist()


def test_a_spelling_map_phrases_and_stop_words_decide_what_a_word_is(build, table, tmp_path):
    spelling_map = write_file(tmp_path / "spelling.csv", "Vpon;upon\n\n".encode("utf-8-sig"))
    stop_words = write_file(tmp_path / "stop.txt", "THE\nof\n")
    study = build(table, phrases=["united nations"], spelling_map=spelling_map, stop_words=str(stop_words))

    assert matches(study, "upon") == ["vpon"]
    assert matches(study, "vpon") == ["vpon"]
    assert matches(study, "United Nations") == ["United\nNations"]
    assert matches(study, "nations") == ["nations"]
    contexts = study.context_change("mouse", 1900, 1975)["context"]
    assert {"the", "of"}.isdisjoint([*study.words, *contexts])
    assert study.find(unicodedata.normalize("NFD", "CAFÉ")) == "café"


def test_a_lemma_finds_its_forms(build, table):
    assert matches(build(table, lemmas=True), "go") == ["went"]


def test_case_can_tell_words_apart(build, table):
    study = build(table, keep_case=True)
    assert study.frequency("Turkey")["count"].sum() == 1
    assert study.frequency("turkey")["count"].sum() == 1
