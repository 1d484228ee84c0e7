import pytest

from capgauge.overlay.board import MISSING_TRANSLATION, Board, Caption, Scene, reading_seconds
from capgauge.transcript import CaptionEvent


def event(kind, segment, text, language="en"):
    return CaptionEvent(kind, segment, text, 1.0, 3.5, language=language)


def texts(captions):
    return [caption.text for caption in captions]


@pytest.mark.parametrize(
    ("text", "language", "seconds"),
    [("Yes.", "en", 3), ("a" * 80, "en", 5), ("あ" * 20, "ja", 6), ("好" * 27, "zh", 4)],
)
def test_reading_time_suits_the_language(text, language, seconds):
    assert reading_seconds(text, language) == seconds


def test_a_final_replaces_its_provisional_and_stays_until_read():
    board = Board()
    board.add(event("provisional", 0, "a"), 0)
    assert board.scene(5).originals == (Caption("a", "provisional", "en"),)
    board.add(event("final", 0, "a" * 80), 5)
    board.add(event("provisional", 1, "next"), 6)
    assert [caption.style for caption in board.scene(9.9).originals] == ["final", "provisional"]
    assert board.next_change(6) == 10
    assert texts(board.scene(10).originals) == ["next"]


def test_a_short_caption_does_not_leave_before_a_long_one_above_it():
    board = Board()
    board.add(event("final", 0, "a" * 140), 0)
    board.add(event("final", 1, "Yes."), 1)
    assert texts(board.scene(7.9).originals) == ["a" * 140, "Yes."]
    assert board.scene(8) == Scene()


def test_an_empty_final_withdraws():
    board = Board()
    board.add(event("provisional", 0, "uh"), 0)
    board.add(event("final", 0, ""), 1)
    assert (board.scene(1), board.next_change(1)) == (Scene(), None)


def test_an_original_stays_as_long_as_its_translation():
    board = Board()
    board.add(event("final", 0, "Hello."), 0)
    board.add(event("translation", 0, None), 2)
    assert texts(board.scene(4.9).originals) == ["Hello."]
    assert board.scene(4.9).translations == (Caption(MISSING_TRANSLATION, "missing"),)
    assert board.scene(5) == Scene()


def test_translations_that_come_together_take_turns():
    board = Board()
    for segment, text in enumerate("abc"):
        board.add(event("translation", segment, text), 0)
    shown = [texts(board.scene(now).translations) for now in (0, 1.5, 3, 4.5, 6)]
    assert shown == [["a"], ["a", "b"], ["b", "c"], ["c"], []]


def test_dropped_sound_is_added_up():
    board = Board()
    board.add(event("dropped", 0, None), 0)
    board.add(event("dropped", 1, None), 60)
    assert board.scene(61).notices[0].text.startswith("5.0 s of sound was skipped")


def test_a_flood_of_captions_keeps_only_the_newest():
    board = Board()
    for segment in range(1000):
        board.add(event("final", segment, str(segment)), 0)
    assert texts(board.scene(0).originals) == [str(number) for number in range(992, 1000)]
