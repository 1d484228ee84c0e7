import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st

from capgauge.languages.japanese.counting import usual_sounds, ways_to_say
from capgauge.languages.japanese.numerals import NUMBER, value_of


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("千二十一", ["1021"]),
        ("一兆三百二十万五千", ["1000003205000"]),
        ("1兆320万5000", ["1000003205000"]),
        ("2千500", ["2500"]),
        ("1.5万", ["15000"]),
        ("二〇二四", ["2024"]),
        ("百六十五点四", ["165.4"]),
        ("〇点〇〇〇五", ["0.0005"]),
        ("1.50", ["1.50"]),
        ("007", ["007"]),
        ("二十三四", ["23", "4"]),
        ("十二十三", ["12", "13"]),
        ("五点十回", ["5", "10"]),
        ("1万2万", ["10000", "20000"]),
        ("万", []),
    ],
)
def test_values(text, values):
    assert [value_of(number[0]) for number in NUMBER.finditer(text)] == values


@given(st.integers(1, 10**12 - 1))
def test_kanji_numerals_give_back_their_value(value):
    # Japanese writes a number as Chinese does, but for 億 and the zeros that it leaves out.
    kanji = cn2an.an2cn(value).replace("零", "").replace("亿", "億")
    assert NUMBER.fullmatch(kanji)
    assert value_of(kanji) == str(value)


@pytest.mark.parametrize(
    ("value", "counter", "alone", "said"),
    [
        ("1200", "", "", "センニヒャク"),
        ("3680", "", "", "サンゼンロッピャクハチジュウ"),
        ("10.5", "", "", "ジュッテンゴ"),
        ("1000000000000", "円", "エン", "イッチョウエン"),
        ("1", "本", "ホン", "イッポン"),
        ("3", "本", "ホン", "サンボン"),
        ("4", "本", "ホン", "ヨンホン"),
        ("4", "分", "ブン", "ヨンプン"),
        ("6", "冊", "サツ", "ロクサツ"),
        ("6", "個", "コ", "ロッコ"),
        ("1", "キロ", "キロ", "イチキロ"),
        ("8", "日", "ヒ", "ヨウカ"),
        ("18", "日", "ヒ", "ジュウハチニチ"),
        ("2", "人", "ヒト", "フタリ"),
        ("14", "時", "トキ", "ジュウヨジ"),
        ("9", "月", "ツキ", "クガツ"),
    ],
)
def test_usual_sounds(value, counter, alone, said):
    assert "".join(usual_sounds(value, counter, alone)) == said


def test_clipped_and_native_sounds_need_a_counter():
    assert set(ways_to_say("1", counted=False)) == {"イチ"}
    assert set(ways_to_say("1", counted=True)) == {"イチ", "イッ", "ヒト"}
