"""Turns each pass into the event to show, remembering what the passes before it said."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE
from capgauge.errors import InputError
from capgauge.live.breaks import last_pause, may_break, phrase_break
from capgauge.live.language import LanguageTracker, in_script, plain_codes, script_of
from capgauge.live.protocols import (
    LanguageChecker,
    LanguageDetector,
    Line,
    Phrase,
    PhraseFinder,
    Recogniser,
    Speech,
)
from capgauge.live.provisional import ProvisionalText, unit_confidence
from capgauge.live.segmenter import Pass
from capgauge.live.settings import Settings
from capgauge.live.text import without_overlap
from capgauge.live.vad import FRAME_SAMPLES, frames
from capgauge.transcript import CaptionEvent, EventKind

# Seconds of speech after which a growing segment's language is not asked again.
_ENOUGH_FOR_LANGUAGE = 1.5
# Speech is in another language if this one has less than this share of the likeliest's chance.
_OTHER_LANGUAGE = 0.2
# Seconds of plain speech that may not go uncaptioned without a notice.
_WORTH_A_NOTICE = 2.0
# The longest pause, in seconds, across which one line runs into the next.
_STRAIGHT_ON = 0.5
# A pass that ended earlier than this before its final says little of how long that should be.
_RECENT = frames(0.8)


class Transcriber:
    def __init__(
        self,
        recogniser: Recogniser,
        settings: Settings,
        language: str | None,
        warn: Callable[[str], None],
    ) -> None:
        self._recogniser = recogniser
        self._warn = warn
        codes = tuple(dict.fromkeys(map(self._checked, plain_codes(language))))
        self._given = codes[0] if len(codes) == 1 else None
        self._detector = recogniser if isinstance(recogniser, LanguageDetector) else None
        if len(codes) > 1 and not self._detector:
            raise InputError("This recogniser cannot tell languages apart. Give only one.")
        self._script = script_of(language) or settings.chinese_script
        self._shows_provisional = bool(settings.provisional_interval)
        self._tracker = LanguageTracker(codes)
        self._previous: tuple[Pass, CaptionEvent] | None = None
        self._is_missing_speech = False
        self._provisional = ProvisionalText()
        self._heard = ""
        self._heard_until = 0  # The frame that the provisional text reaches.
        self._language: str | None = None  # Of the provisional text.
        self._language_is_fixed = False
        self._one_language_until = 0  # The place in the stream of the last pause that was asked.

    def provisional(self, due: Pass) -> tuple[CaptionEvent | None, int | None]:
        """The event, if this pass changes what is shown, and any frame that ends the segment."""
        if (turn := self._change_of_language(due)) is not None:
            return None, turn
        timed = may_break(due.speech, due.spoken)
        if not (timed or self._shows_provisional) or not self._follow_language(due):
            return None, None
        phrases = self._phrases(replace(self._speech(due, self._language), timed=timed))
        count, frame = phrase_break(due.audio, due.speech, due.spoken, phrases) or (None, None)
        text = self._tidied(" ".join(each.text for each in phrases[:count]), due, self._language)
        confidence = unit_confidence(phrases[:count])
        changed = self._shows_provisional and self._provisional.update(text, confidence)
        self._heard = text
        self._heard_until = due.spoken.stop if frame is None else frame
        if frame is not None:
            changed |= self._provisional.cut_to(text)
        if not changed:
            return None, frame
        return _event("provisional", due, self._provisional.shown, self._language), frame

    def final(self, due: Pass, hurried: bool) -> CaptionEvent | None:
        """The event that ends the segment, unless it never had any text."""
        probabilities = self._probabilities(due)
        language = self._given or self._tracker.guess(probabilities, due.end - due.start)
        heard = self._recogniser.transcribe(replace(self._speech(due, language), hurried=hurried))
        if heard:
            self._tracker.learn(probabilities, due.end - due.start)
            self._is_missing_speech = False
        elif due.voiced >= _WORTH_A_NOTICE and not self._is_missing_speech:
            self._warn(f"No words could be made out in the voice at {due.start:.0f} s.")
            self._is_missing_speech = True
        return self._finish(due, _event("final", due, self._tidied(heard, due, language), language))

    def abandon(self, due: Pass) -> CaptionEvent | None:
        """The segment will get no final pass, so withdraw whatever it has shown."""
        return self._finish(due, _event("final", due, "", self._given or self._tracker.current))

    def _checked(self, code: str) -> str:
        if isinstance(self._recogniser, LanguageChecker):
            try:
                self._recogniser.check_language(code)
            except InputError:
                if code != "yue":
                    raise
                self._recogniser.check_language("zh")
                self._warn("This model has no Cantonese of its own, so it will write Chinese (zh).")
                return "zh"
        return code

    def _probabilities(self, due: Pass) -> Mapping[str, float]:
        if self._given or not self._detector:
            return {}
        return self._detector.detect_language(due.audio)

    def _change_of_language(self, due: Pass) -> int | None:
        """Where languages take turns, the frame of a short pause that parts one from another."""
        pause = last_pause(due.speech, due.spoken) if self._tracker.knows_several else None
        if pause is None or due.first + pause <= self._one_language_until or not self._detector:
            return None
        before, after = np.split(due.audio, [pause * FRAME_SAMPLES])
        later = self._tracker.sure(self._detector.detect_language(after), len(after) / SAMPLE_RATE)
        if later is None:
            return None
        self._one_language_until = due.first + pause
        earlier = self._detector.detect_language(before)
        return pause if earlier.get(later, 0.0) < _OTHER_LANGUAGE * max(earlier.values()) else None

    def _follow_language(self, due: Pass) -> bool:
        """Choose the provisional text's language. False while it would be only a guess."""
        if self._given or not self._detector:
            self._language = self._given
            return True
        if self._language_is_fixed:
            return True
        probabilities, seconds = self._probabilities(due), due.end - due.start
        is_sure = self._tracker.sure(probabilities, seconds) is not None
        is_late = seconds >= _ENOUGH_FOR_LANGUAGE and self._tracker.current is not None
        if not (is_sure or is_late or self._tracker.continues(probabilities)):
            return False
        self._language = self._tracker.guess(probabilities, seconds)
        self._language_is_fixed = is_sure and seconds >= _ENOUGH_FOR_LANGUAGE
        return True

    def _speech(self, due: Pass, language: str | None) -> Speech:
        applies = language == self._language and self._heard_until <= len(due.speech)
        shown = self._provisional.shown if applies else ""
        heard = self._heard if applies and due.spoken.stop - self._heard_until <= _RECENT else ""
        before = self._line_before(due, language)
        return Speech(due.audio, language, due.final, shown, heard, before, due.voiced)

    def _line_before(self, due: Pass, language: str | None) -> Line | None:
        if self._previous is None or due.overlap:
            return None
        earlier, final = self._previous
        if not final.text or final.language != language or due.start - earlier.end > _STRAIGHT_ON:
            return None
        samples = (due.first - earlier.first) * FRAME_SAMPLES
        return Line(final.text, language, earlier.audio[:samples])

    def _phrases(self, speech: Speech) -> Sequence[Phrase]:
        if isinstance(self._recogniser, PhraseFinder):
            return self._recogniser.phrases(speech)
        return [Phrase(self._recogniser.transcribe(speech))]

    def _tidied(self, heard: str, due: Pass, language: str | None) -> str:
        text = in_script(" ".join(heard.split()), language, self._script)
        previous = self._previous[1].text if self._previous else None
        return without_overlap(previous or "", text, due.overlap)

    def _finish(self, due: Pass, final: CaptionEvent) -> CaptionEvent | None:
        changes = bool(final.text or self._provisional.shown)
        self._previous, self._provisional = (due, final), ProvisionalText()
        self._heard, self._language_is_fixed = "", False
        return final if changes else None


def _event(kind: EventKind, due: Pass, text: str, language: str | None) -> CaptionEvent:
    return CaptionEvent(kind, due.segment, text, due.start, due.end, language=language)
