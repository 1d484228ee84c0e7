import pytest
from hypothesis import given
from hypothesis import strategies as st

from capgauge.overlay.line_breaks import break_lines

JAPANESE = "彼は「ちょっと待って」と言って、コンピューターの電源を切りました。"
CHINESE = "他说：“请等一下”，然后关掉了电脑（已经很旧了）。"


def lines(text, width, language=None):
    return break_lines(text, language, lambda line: len(line) <= width)


@pytest.mark.parametrize(
    ("text", "width", "expected"),
    [
        ("The chair won't vote today.", 14, ["The chair", "won't vote", "today."]),
        ("明日の午後は強い雨が降るでしょう。", 13, ["明日の午後は強い雨が", "降るでしょう。"]),
        ("新しいiPhoneを買いました", 8, ["新しい", "iPhoneを", "買いました"]),
        ("我们明天一起去学校", 8, ["我们明天一起去", "学校"]),
        ("今天早上下雨了，我们没有出门", 11, ["今天早上下雨了，", "我们没有出门"]),
        ("我們明天去圖書館看書", 7, ["我們明天去", "圖書館看書"]),
        ("𠮷𠮷𠮷", 2, ["𠮷𠮷", "𠮷"]),
        ("abcdefgh", 3, ["abc", "def", "gh"]),
        ("", 5, []),
    ],
)
def test_lines_break_between_words_and_phrases(text, width, expected):
    assert lines(text, width) == expected


@pytest.mark.parametrize("text", [JAPANESE, CHINESE])
def test_punctuation_and_small_kana_keep_to_their_word(text):
    for width in range(4, 30):
        for line in lines(text, width):
            assert line[0] not in "、。，：」”）ーっょュ"
            assert line[-1] not in "「“（"


@given(st.text(JAPANESE + CHINESE + "abc 😀𠮷", max_size=60), st.integers(1, 20))
def test_every_line_fits_and_nothing_is_lost(text, width):
    broken = lines(text, width)
    assert "".join(broken).replace(" ", "") == text.replace(" ", "")
    assert all(len(line) <= width for line in broken)
