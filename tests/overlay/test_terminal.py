import click
import pytest

from capgauge.overlay.terminal import TerminalDisplay
from capgauge.transcript import CaptionEvent

EVENTS = [
    CaptionEvent("provisional", 0, "今日はいい天気です", 0, 1),
    CaptionEvent("final", 0, "晴れ。\x1b[2J", 0, 2),
    CaptionEvent("provisional", 1, "明日の天気は雨でしょう", 2, 3),
    CaptionEvent("translation", 0, None, 0, 2),
    CaptionEvent("dropped", 2, None, 3, 5.5),
]


def printed(capsys):
    display = TerminalDisplay()
    for event in EVENTS:
        display.show_event(event)
    return capsys.readouterr()


def test_a_pipe_gets_finals_only(capsys):
    out, err = printed(capsys)
    assert out == "晴れ。\\x1b[2J\n  → (no translation)\n"
    assert err.startswith("2.5 s of sound was skipped")


@pytest.mark.parametrize(("columns", "last"), [("80", EVENTS[2].text), ("12", "でしょう")])
def test_a_terminal_keeps_provisional_text_on_its_last_row(capsys, monkeypatch, columns, last):
    monkeypatch.setenv("COLUMNS", columns)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    rows = click.unstyle(printed(capsys).out).split("\n")
    assert [row.rpartition("\r")[2] for row in rows] == [
        "晴れ。\\x1b[2J",
        "  → (no translation)",
        f"{last} …",
    ]


def test_a_late_translation_says_which_line_it_is_for(capsys):
    display = TerminalDisplay()
    display.show_event(CaptionEvent("final", 0, "Good morning to all of you.", 0, 1))
    display.show_event(CaptionEvent("final", 1, "Sit down.", 1, 2))
    display.show_event(CaptionEvent("translation", 0, "おはよう。", 0, 1))
    display.show_event(CaptionEvent("translation", 1, "座って。", 1, 2))
    assert capsys.readouterr().out.endswith("  → [Good morning to…] おはよう。\n  → 座って。\n")
