from tests.corpus.helpers import CHINESE, JAPANESE, checked_tokens


def test_japanese_and_chinese_are_segmented_whatever_their_length():
    [japanese] = checked_tokens([JAPANESE], "sudachi")
    assert japanese == ["吾輩", "は", "猫", "で", "ある", "名前", "は", "まだ", "無い"]
    [chinese] = checked_tokens([CHINESE], "jieba")
    assert chinese == ["我们", "在", "北京", "学习", "语言"]
    [unbroken] = checked_tokens(["猫が歩く" * 20_000], "sudachi")
    assert unbroken.count("猫") == 20_000
