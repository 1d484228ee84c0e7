import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from capgauge.errors import InputError
from capgauge.live.event_log import (
    event_line,
    final_cues,
    parse_events,
    read_events,
    write_events,
)
from capgauge.transcript import CaptionEvent, Cue

EVENTS = [
    CaptionEvent("provisional", 0, "今日は", 0.5, 1.2, 1.3, "ja"),
    CaptionEvent("final", 0, "今日は\u2028晴れ。", 0.5, 2.0, 2.4, "ja"),
    CaptionEvent("translation", 0, "It is sunny.", 0.5, 2.0, 3.0, "en"),
    CaptionEvent("dropped", 1, None, 2.0, 4.0, 4.1),
    CaptionEvent("provisional", 1, "あ", 4.0, 4.5, 4.6, "ja"),
    CaptionEvent("final", 1, "", 4.0, 5.0, 5.1, "ja"),
    CaptionEvent("final", 2, "はい", 6.0, 7.0, 7.1, "ja"),
    CaptionEvent("translation", 2, None, 6.0, 7.0, 9.0, "en"),
]


def parsed(*records, clock=None):
    return list(parse_events(map(json.dumps, records), "log", clock))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
def test_a_log_reads_back_however_it_was_saved(tmp_path, encoding, line_end):
    path = tmp_path / "log.jsonl"
    write_events(path, EVENTS)
    path.write_bytes(path.read_bytes().decode().replace("\n", line_end).encode(encoding))
    assert read_events(path) == EVENTS


@given(st.text())
def test_any_text_survives_as_one_line(text):
    event = CaptionEvent("final", 3, text, 1.0, 2.0, 2.5)
    line = event_line(event).encode()
    assert len(line.splitlines()) == 1
    assert list(parse_events([line], "log")) == [event]


def test_cues_keep_the_last_text_and_lose_what_was_withdrawn():
    unfinished = CaptionEvent("provisional", 3, "では", 8.0, 8.5, 8.6)
    assert final_cues([*EVENTS, unfinished]) == [
        Cue("今日は\n晴れ。", 500, 2000),
        Cue("はい", 6000, 7000),
        Cue("では", 8000, 8500),
    ]


def test_what_is_left_out_follows_from_the_lines_before():
    assert parsed(
        {"kind": "provisional", "text": "good", "time": 1},
        {"text": "good morning", "time": 2, "confidence": 0.9},
        {"kind": "Provisional", "text": "all", "time": 3},
        {"kind": "translation", "text": "おはよう", "time": 3.5},
        {"text": "all of you", "end": 3.8, "time": 4},
    ) == [
        CaptionEvent("provisional", 0, "good", 0, 1, 1),
        CaptionEvent("final", 0, "good morning", 0, 2, 2),
        CaptionEvent("provisional", 1, "all", 2, 3, 3),
        CaptionEvent("translation", 0, "おはよう", 0, 2, 3.5),
        CaptionEvent("final", 1, "all of you", 2, 3.8, 4),
    ]


def test_a_clock_overrules_the_time_that_a_line_claims():
    [event] = parsed({"text": "hello", "time": 0.1}, clock=lambda: 7.0)
    assert (event.time, event.end) == (7.0, 7.0)


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("Loading model...", "'Loading model...' is not a JSON object"),
        ('["text"]', "is not a JSON object"),
        ('{"text": "cut sh', "is not a JSON object"),
        pytest.param("[" * 100_000, "is not a JSON object", id="deep"),
        pytest.param("x" * 1_000_001, "longer than", id="long"),
        (b'{"text": "\x93\xfa"}', "not UTF-8"),
        ('{"kind": "partial", "text": "a"}', "Use one of: provisional, final"),
        ('{"transcript": "a"}', 'needs "text"'),
        ('{"text": 5}', "Use a string"),
        ('{"text": "\\ud83d"}', "half of a character"),
        ('{"text": "a", "segment": "one"}', "whole number"),
        ('{"text": "a", "segment": NaN}', "whole number"),
        ('{"text": "a", "segment": true}', "whole number"),
        ('{"text": "a", "start": NaN}', "number of seconds"),
        ('{"text": "a", "time": 1800000000}', "from the start of the audio"),
        ('{"text": "a", "start": 2, "end": 1}', "is before"),
        ('{"kind": "dropped"}', 'needs "start" and "end"'),
    ],
)
def test_a_bad_line_is_named_with_its_fix(line, complaint):
    with pytest.raises(InputError, match=r"^log, line 3: ") as raised:
        list(parse_events(['{"text": "fine"}', "", line], "log"))
    assert complaint in str(raised.value)
