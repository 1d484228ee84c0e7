import pytest

from capgauge.errors import InputError
from capgauge.transcript import Cue

FIRST = "00:00:01,000 --> 00:00:02,000"
SECOND = "00:00:03,000 --> 00:00:04,000"


def test_cues_keep_their_times_and_wraps(document):
    transcript = document("a.srt", f"1\n{FIRST}\nadd\nwater\n\n2\n{SECOND}\nslowly\n")
    assert transcript.cues == (Cue("add\nwater", 1000, 2000), Cue("slowly", 3000, 4000))
    assert transcript.text == "add\nwater\n\nslowly"
    assert not transcript.source.warnings


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (f"1\n{FIRST}\n2\n\n2\n{SECOND}\n3\n", ["2", "3"]),
        (f"1\n{FIRST}\nin\n1999\n\n2\n{SECOND}\nok\n", ["in\n1999", "ok"]),
        (f"{FIRST}\nin\n1999\n\n{SECOND}\n2\n", ["in\n1999", "2"]),
        (f"1\n{FIRST}\nin\n1999\n\n{SECOND}\nok\n", ["in\n1999", "ok"]),
        (f"1\n{FIRST}\nyes\n2\n{SECOND}\nno", ["yes", "no"]),
        (f"1\n\n{FIRST}\n\nyes\n\n\n2\n\n{SECOND}\n\nno\n", ["yes", "no"]),
        (f"7\n{FIRST}\nyes\n \n19 \n{SECOND}\nno", ["yes", "no"]),
        (f"1\n{FIRST}\ncount\n\n2\n\n2\n{SECOND}\nno", ["count\n2", "no"]),
        (f"1\n{FIRST}\nyes\n\n\ufeff1\n{SECOND}\nno", ["yes", "no"]),
        (f"1\n{FIRST}\n\n2\n{SECOND}\nno", ["no"]),
        (f"1\n{FIRST}\nyes\n\n2 {SECOND}\nno", ["yes", "no"]),
    ],
)
def test_indexes_are_told_from_spoken_numbers(document, content, expected):
    assert [cue.text for cue in document("a.srt", content).cues] == expected


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ('{\\an8}<font color="#fff"><B>go</B></font>', "go"),
        ("one<br>two\\Nthree", "one\ntwo\nthree"),
        ("1 < 2 and 3 > 2", "1 < 2 and 3 > 2"),
        ("I <3 you", "I <3 you"),
        ("R&D &amp; this&not that", "R&D & this&not that"),
        ("<inaudible> {laughs} yes", "<inaudible> {laughs} yes"),
        ("left --> right", "left --> right"),
        ("10:30 -> 11:30", "10:30 -> 11:30"),
        ("5 --> 6", "5 --> 6"),
        ("at 10:30 --> go home", "at 10:30 --> go home"),
    ],
)
def test_markup_goes_and_text_stays(document, written, spoken):
    assert document("a.srt", f"1\n{FIRST}\n{written}\n").text == spoken


@pytest.mark.parametrize(
    "times",
    [
        "00:00:03xx,000 --> 00:00:04,000",
        "00:00:03,000 -->",
        "00:00:03,000 — 00:00:04,000",
        "00:00:03,000 → 00:00:04,000",
        "-00:00:03,000 --> 00:00:04,000",
        "00：00：03,000 --> 00：00：04,000",
        "garbage --> 00:00:04,000",
    ],
)
def test_damaged_times_keep_the_words_and_name_the_line(document, times):
    transcript = document("a.srt", f"1\n{FIRST}\nyes\n\n2\n{times}\nno\n")
    assert transcript.cues[1:] == (Cue("no"),)
    assert transcript.source.warnings[0].startswith("a.srt, line 6: ")


@pytest.mark.parametrize(("end", "words"), [("2\nno\n", "yes no"), ("2\n00:00:0", "yes")])
def test_a_cue_without_times_is_reported(document, end, words):
    transcript = document("a.srt", f"1\n{FIRST}\nyes\n\n{end}")
    assert transcript.text.split() == words.split()
    assert transcript.source.warnings == ("a.srt, line 5: cue 2 has no times.",)


def test_position_is_dropped_but_words_after_the_times_are_not(document):
    assert document("a.srt", f"1\n{FIRST} X1:1 X2:2\nyes\n\n2\n{SECOND} no").text == "yes\n\nno"


def test_a_title_is_reported(document):
    transcript = document("a.srt", f"My talk\n\n1\n{FIRST}\nyes\n")
    assert transcript.text == "yes"
    assert "My talk" in transcript.source.warnings[0]


def test_prose_is_not_silence(document):
    with pytest.raises(InputError, match="--format text"):
        document("a.srt", "just words")


def test_warnings_are_capped(document):
    warnings = document("a.srt", "00:00:0x,000 --> 00:00:04,000\nno\n\n" * 50).source.warnings
    assert warnings[20:] == ("a.srt: 30 more warnings.",)


def test_sbv(document):
    content = "0:00:01.000,0:00:02.5\n1,000\n\n0:00:0x.000,0:00:04.000\none[br]two\n"
    transcript = document("a.sbv", content)
    assert transcript.cues == (Cue("1,000", 1000, 2500), Cue("one\ntwo"))
    assert "line 4" in transcript.source.warnings[0]
