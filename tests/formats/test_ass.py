import pytest

from capgauge.errors import InputError
from capgauge.transcript import Cue

HEAD = "[Script Info]\n\n[Events]\nFormat: Style, End, Start, Name, Text\n"


def events(*lines):
    rows = (f"Dialogue: {style},0:00:09.00,0:00:0{at}.50,,{text}\n" for style, at, text in lines)
    return HEAD + "".join(rows)


def test_the_format_line_orders_the_fields(document):
    cues = document("a.ass", HEAD + "Dialogue: Main,0:00:02.00,0:00:01.25,Ann,yes, no").cues
    assert cues == (Cue("yes, no", 1250, 2000, "Ann"),)


def test_text_after_a_drawing_is_kept(document):
    content = events(("Main", 1, r"{\p1}m 0 0 l 9 9{\p0}go{a note}\hon\nnow"))
    assert document("a.ass", content).text == "go on\nnow"


def test_events_are_put_in_order_and_layers_count_once(document):
    content = events(
        ("Main", 2, "b"), ("Main", 1, r"{\bord3}a"), ("Main", 1, "a"), ("Main", 3, "b")
    )
    assert document("a.ass", content).text.split() == ["a", "b", "b"]


@pytest.mark.parametrize(
    "content",
    [
        events(("JP", 1, "雨が降っています"), ("EN", 1, "It is raining")),
        events(("JP", 1, r"雨が降っています\N{\rEN}It is raining")),
    ],
)
def test_mixed_languages_ask_for_a_style(document, content):
    with pytest.raises(InputError, match=r"--style from: JP \(ja\), EN"):
        document("a.ass", content)
    assert document("a.ass", content, style="en").text == "It is raining"
    with pytest.raises(InputError, match="no style 'CN'"):
        document("a.ass", content, style="CN")


def test_styles_of_one_language_are_all_read_and_signs_are_reported(document):
    content = events(("Main", 1, "It is raining"), ("Italic", 2, "Again"), ("Signs", 3, "EXIT"))
    transcript = document("a.ass", content)
    assert transcript.text == "It is raining\n\nAgain"
    assert "Signs" in transcript.source.warnings[0]
    assert document("a.ass", content, style="Italic, Signs").text == "Again\n\nEXIT"


def test_damage_names_the_line(document):
    transcript = document("a.ass", HEAD + "Dialogue: Main,0:00:02.00,soon,,yes")
    assert transcript.cues == (Cue("yes"),)
    assert "line 5" in transcript.source.warnings[0]
    with pytest.raises(InputError, match="line 5"):
        document("a.ass", HEAD + "Dialogue: Main,0:00:02.00")
