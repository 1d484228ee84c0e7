import pytest

from capgauge.live.provisional import ProvisionalText
from capgauge.live.text import keys, whole_units, without_overlap


def test_units_are_words_or_single_characters():
    assert keys("It's 5時、iPhoneを・見る") == ["it's", "5", "時", "iphone", "を", "見", "る"]
    assert keys("नमस्ते दुनिया, Café") == ["नमस्ते", "दुनिया", "café"]


def test_text_is_never_cut_inside_a_word():
    assert whole_units("in the exhibition.", 10) == "in the"
    assert whole_units("今日は晴れ", 3) == "今日は"


@pytest.mark.parametrize(
    ("previous", "text", "seconds", "expected"),
    [
        ("of the Netherlands.", "The Netherlands, by a process", 0.7, "by a process"),
        ("of the Netherlands.", "Lands Netherlands by a process", 0.7, "by a process"),
        ("in relief for cent.", "relief for centuries before", 0.8, "before"),
        ("自動車、電機など", "電機などの機械産業", 0.7, "の機械産業"),
        ("目前关押于哈尔滨", "哈尔滨市道里区", 0.6, "市道里区"),
        ("the end", "the end", 0.5, ""),
        ("something else", "entirely new words", 0.8, "entirely new words"),
        ("I said no", "no, never", 0.0, "no, never"),
        ("go go go go go", "go go go go go on", 0.3, "go go go on"),
        ("", "first words", 0.5, "first words"),
    ],
)
def test_only_what_was_heard_twice_is_removed(previous, text, seconds, expected):
    assert without_overlap(previous, text, seconds) == expected


def shown(*passes):
    provisional = ProvisionalText()
    return [provisional.shown for text in passes if provisional.update(text)]


def test_the_newest_words_may_change_at_once():
    assert shown("we are at print.", "we are at present") == [
        "we are at print",
        "we are at present",
    ]


def test_a_pass_that_adds_nothing_changes_nothing():
    assert shown("we are here", "We are, here.", "we are", "") == ["we are here"]


def test_growing_text_keeps_its_capitals_and_commas():
    assert shown("we are", "We, are here. And") == ["we are", "we are here. And"]


def test_an_older_word_changes_only_when_two_passes_agree():
    assert shown("he males did not", "females did not inherit", "females did not inherit but") == [
        "he males did not",
        "he males did not inherit",
        "females did not inherit but",
    ]
    assert shown("手心に腕を", "手指に腕を支え") == ["手心に腕を", "手心に腕を支え"]
