import re
import unicodedata

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semshift import SemshiftError
from semshift.corpus.tokens import segmenters
from semshift.corpus.tokens.sentences import sentence_round
from semshift.corpus.tokens.spelling import Speller
from semshift.corpus.tokens.tokenizers import default_tokenizer, detect_language, tokenise
from semshift.settings import make_settings


def spans(texts, tokenizer="words"):
    """Each text's tokens, cut from it by their spans; they must equal the stored forms."""
    found = tokenise(pa.array(texts, pa.large_string()), tokenizer)
    cut = [
        [
            text[found.starts[at] :][: found.lengths[at]]
            for at in range(found.offsets[n], found.offsets[n + 1])
        ]
        for n, text in enumerate(texts)
    ]
    assert [form for own in cut for form in own] == found.forms["form"].take(found.tokens).to_pylist()
    return cut


def words(text):
    forms = spans([text])[0]
    return Speller(make_settings(), "words", "en").words(forms, *[[""] * len(forms)] * 2, [1] * len(forms))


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


@given(
    st.lists(st.text(st.characters(codec="utf-8")) | st.text("lsqué'’-.\n 1\u0301😀"), min_size=1, max_size=4)
)
def test_spans_are_right_for_any_text_and_the_plain_tokenisers_equal_plain_code(texts):
    for text, own in zip(texts, spans(texts), strict=True):
        assert sum(c.isalpha() and c != "\u02bc" for c in "".join(own) if ord(c) < 0x20000) == sum(
            c.isalpha() and c != "\u02bc" for c in text if ord(c) < 0x20000
        )
    assert spans(texts, "whitespace") == [text.replace("\0", " ").split() for text in texts]
    latin = [re.sub(r"[^\0-\x7fé]", " ", text) for text in texts]
    assert spans(latin, "letters") == [re.findall(r"[^\W\d_]+", text) for text in latin]


def test_more_distinct_forms_than_the_first_hash_table_holds():
    many = [f"w{number}" for number in range(70_000)] * 2
    assert spans([" ".join(many)]) == [many]


@given(st.text('ab .!?\n"AMr。', max_size=700), st.data())
def test_a_sentence_is_the_original_text_round_its_span(text, data):
    start = data.draw(st.integers(0, len(text)))
    left, right = sentence_round(text[:start] + "word" + text[start:], start, start + 4)
    assert text[:start].endswith(left)
    assert text[start:].startswith(right)


def test_a_sentence_does_not_end_at_a_title_or_an_initial():
    text = "It rained. Mr. J. Smith saw a mouse in St. Ives. Then he left."
    assert sentence_round(text, 30, 35) == ("Mr. J. Smith saw a ", " in St. Ives.")


def test_japanese_and_chinese_are_segmented_whatever_their_length():
    japanese, chinese = "吾輩は猫である。😀名前はまだ無い。", "我们在北京学习语言。"
    assert [detect_language(text) for text in (japanese, chinese, "the cat", "der Hund")] == [
        "ja",
        "zh",
        "en",
        "und",
    ]
    assert spans([japanese], "sudachi") == [["吾輩", "は", "猫", "で", "ある", "名前", "は", "まだ", "無い"]]
    assert spans([chinese], "jieba") == [["我们", "在", "北京", "学习", "语言"]]
    assert spans(["猫が歩く" * 20_000], "sudachi")[0].count("猫") == 20_000


def test_unspaced_text_without_a_segmenter_is_refused(monkeypatch):
    monkeypatch.setattr(segmenters, "find_spec", lambda name: None)
    with pytest.raises(SemshiftError, match=r'pip install "\.\[ja\]"'):
        default_tokenizer("ja")
    with pytest.raises(SemshiftError, match="without spaces"):
        default_tokenizer(detect_language("ภาษาไทยเขียนติดกัน"))


def test_units_of_analysis(build, corpus, tmp_path):
    text = "The children went vpon United\nNations land. United, nations fell. Turkey ate turkey."
    table = pd.concat([corpus, pd.DataFrame({"date": ["1950"], "text": [text]})])
    (tmp_path / "spelling.csv").write_text("Vpon;upon\n\n", "utf-8-sig")
    (tmp_path / "stop.txt").write_text("THE\nof\n")
    given = {"spelling_map": tmp_path / "spelling.csv", "stop_words": str(tmp_path / "stop.txt")}
    study = build(table, phrases=["united nations"], **given)
    assert (
        study.concordance("upon")["match"].tolist() == study.concordance("vpon")["match"].tolist() == ["vpon"]
    )
    assert study.concordance("United Nations")["match"].tolist() == ["United\nNations"]
    assert study.concordance("nations")["match"].tolist() == ["nations"]
    assert not {"the", "of"} & {*study.words, *study.context_change("mouse", 1900, 1975)["context"]}
    assert build(table, lemmas=True).concordance("go")["match"].tolist() == ["went"]
    cased = build(table, keep_case=True)
    assert [cased.frequency(word)["count"].sum() for word in ("Turkey", "turkey")] == [1, 1]
    assert study.find(unicodedata.normalize("NFD", "CAFÉ")) == "café"
