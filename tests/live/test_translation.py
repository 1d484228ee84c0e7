import threading

import pytest

from capgauge.audio.chunks import rechunk
from capgauge.live import TranslationError

FINALS_ONLY = {"provisional_interval": 0}


class Shouting:
    language = "fr"

    def __init__(self, **replies):
        self.replies, self.contexts = replies, []
        self.called, self.released = threading.Event(), threading.Event()
        self.released.set()

    def translate(self, line, recent):
        self.called.set()
        assert self.released.wait(30)
        self.contexts.append(recent)
        reply = self.replies.get(line.text, line.text.upper())
        if isinstance(reply, Exception):
            raise reply
        return reply


@pytest.fixture
def lines(say):
    return lambda *numbers: say(*[part for number in numbers for part in ([number], 1)])


def translations(events):
    return [(event.segment, event.text) for event in events if event.kind == "translation"]


def test_every_line_is_translated_in_order_with_recent_lines(caption, lines):
    translator = Shouting()
    events = caption(lines(*range(20)), translator=translator, language="en")
    assert translations(events) == [(n, f"W{n}") for n in range(20)]
    assert {event.language for event in events if event.kind == "translation"} == {"fr"}
    assert translator.contexts[0] == ()
    assert translator.contexts[-1] == tuple((f"w{n}", f"W{n}") for n in range(15, 19))


def test_a_failure_is_shown_as_missing_and_explained_once(caption, lines):
    translator = Shouting(w1=TranslationError("It is down."), w2=TranslationError("Still."), w4=" ")
    warnings = []
    events = caption(lines(*range(5)), translator=translator, on_warning=warnings.append)
    assert translations(events) == [(0, "W0"), (1, None), (2, None), (3, "W3"), (4, None)]
    assert warnings == ["It is down.", "The translator gave no text for a line."]
    assert translator.contexts[3] == (("w0", "W0"),)


def test_a_line_already_in_the_language_is_left_alone(caption, lines):
    assert translations(caption(lines(0), translator=Shouting(), language="fr-CA")) == []


def test_a_fault_in_a_translator_reaches_the_caller(caption, lines):
    with pytest.raises(KeyError):
        caption(lines(0), translator=Shouting(w0=KeyError()))


def test_a_stuck_translator_delays_no_caption_and_loses_the_oldest_lines(start, lines, tones):
    translator, all_heard = Shouting(), threading.Event()
    translator.released.clear()

    class Watching:
        def transcribe(self, speech):
            text = tones.transcribe(speech)
            if text == "w12":
                all_heard.set()
                return ""
            return text

    settings = FINALS_ONLY | {"max_backlog": 600}
    captioner, events = start(Watching(), translator=translator, realtime=True, settings=settings)
    captioner.feed(lines(0))
    assert translator.called.wait(30)
    for chunk in rechunk([lines(*range(1, 13))]):
        captioner.feed(chunk)
    assert all_heard.wait(30)
    assert [event.kind for event in events] == ["final"] * 12
    translator.released.set()
    captioner.finish()
    assert translations(events) == [(n, None if n in (1, 2, 3) else f"W{n}") for n in range(12)]
