import pytest

from capgauge.live import Phrase
from capgauge.live.provisional import ProvisionalText, unit_confidence
from capgauge.live.text import first_units, keys, without_overlap


def test_units_are_words_or_single_characters():
    assert keys("It's 5時、iPhoneを・見る") == ["it's", "5", "時", "iphone", "を", "見", "る"]
    assert keys("नमस्ते दुनिया, Café") == ["नमस्ते", "दुनिया", "café"]


def test_text_is_never_cut_inside_a_word():
    assert first_units("in the, exhibition.", 2) == "in the"
    assert first_units("今日は晴れ", 3) == "今日は"


@pytest.mark.parametrize(
    ("previous", "text", "seconds", "expected"),
    [
        ("of the Netherlands.", "The Netherlands, by a process", 0.7, "by a process"),
        ("of the Netherlands.", "Lands Netherlands by a process", 0.7, "by a process"),
        ("in relief for cent.", "relief for centuries before", 0.8, "before"),
        ("自動車、電機など", "電機などの機械産業", 0.7, "の機械産業"),
        ("目前关押于哈尔滨", "哈尔滨市道里区", 0.6, "市道里区"),
        ("to all our subscribers.", "subscriber. And so", 0.5, "And so"),
        ("it is in", "inside the box", 0.5, "inside the box"),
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
        "females did not inherit but",
    ]


def test_a_doubtful_word_waits_for_a_second_pass():
    provisional = ProvisionalText()
    provisional.update("we are at the troop", [0.9, 0.9, 0.3, 0.9, 0.5])
    assert provisional.shown == "we are"
    provisional.update("we are at the true book", [0.9, 0.9, 0.3, 0.9, 0.5, 0.5])
    assert provisional.shown == "we are at the true"


@pytest.mark.parametrize(("confidence", "first"), [(0.4, "Feini"), (0.9, "Chaney")])
def test_a_word_that_has_been_read_gives_way_only_to_a_likely_one(confidence, first):
    provisional = ProvisionalText()
    provisional.update("Feini was married")
    for _ in range(2):
        provisional.update("Chaney was married", [confidence, 1, 1])
    assert provisional.shown == f"{first} was married"


def test_a_word_is_as_doubtful_as_its_weakest_letter():
    phrases = [Phrase("so, 晴", 1.0, (0.9, 0.4, 0.1, 0.1, 0.7)), Phrase("on")]
    assert unit_confidence(phrases) == [0.4, 0.7, 1.0]


def test_words_that_pass_to_the_next_segment_are_cut():
    provisional = ProvisionalText()
    provisional.update("it is modern, for although")
    assert provisional.cut_to("It was modern.")
    assert provisional.shown == "it is modern"
    assert not provisional.cut_to("It was modern, you see.")
