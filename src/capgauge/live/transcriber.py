"""Turns each pass into the event to show, remembering what the passes before it said."""

import re
from collections.abc import Mapping

from capgauge.live.language import LanguageTracker, in_script, plain_code, script_of
from capgauge.live.protocols import LanguageDetector, Recogniser, Speech
from capgauge.live.segmenter import Pass
from capgauge.live.settings import Settings
from capgauge.live.text import agreed_prefix, without_overlap
from capgauge.transcript import CaptionEvent, EventKind

# After a longer silence, what was said before is no guide.
_CONTEXT_SECONDS = 1.0
# Whisper closes every pass as if the sentence were over.
_CLOSING = re.compile(r"[\s.,!?…。、，！？-]+$")


class Transcriber:
    def __init__(self, recogniser: Recogniser, settings: Settings, language: str | None) -> None:
        self._recogniser = recogniser
        self._given = plain_code(language)
        self._script = script_of(language) or settings.chinese_script
        self._detector = recogniser if isinstance(recogniser, LanguageDetector) else None
        self._tracker = LanguageTracker()
        self._previous: CaptionEvent | None = None
        self._heard = self._agreed = self._shown = ""

    def recognise(self, due: Pass) -> CaptionEvent | None:
        """The event that this pass gives, if it changes what is shown."""
        probabilities = self._probabilities(due)
        spoken = due.end - due.start
        language = self._given or self._tracker.guess(probabilities, spoken)
        heard = self._transcribe(due, language)
        text = in_script(heard, language, self._script)
        if self._previous:
            text = without_overlap(self._previous.text or "", text, due.overlap)
        if due.final:
            if text:
                self._tracker.learn(probabilities, spoken)
            return self._finish(_event("final", due, text, language))

        self._heard, self._agreed = heard, agreed_prefix(self._heard, heard)
        text = _CLOSING.sub("", text)
        if not text or text == self._shown:
            return None
        self._shown = text
        return _event("provisional", due, text, language)

    def abandon(self, due: Pass) -> CaptionEvent | None:
        """The segment will get no final pass, so withdraw whatever it has shown."""
        return self._finish(_event("final", due, "", self._given or self._tracker.settled))

    def _probabilities(self, due: Pass) -> Mapping[str, float]:
        if self._given or not self._detector or (self._tracker.settled and not due.final):
            return {}
        return self._detector.detect_language(due.audio)

    def _transcribe(self, due: Pass, language: str | None) -> str:
        previous, context = self._previous, ""
        follows = previous and due.start - previous.end < _CONTEXT_SECONDS and not due.overlap
        if previous and follows and previous.language == language:
            context = previous.text or ""
        speech = Speech(due.audio, language, due.final, self._agreed, context)
        return " ".join(self._recogniser.transcribe(speech).split())

    def _finish(self, final: CaptionEvent) -> CaptionEvent | None:
        changes = bool(final.text or self._shown)
        self._previous = final
        self._heard = self._agreed = self._shown = ""
        return final if changes else None


def _event(kind: EventKind, due: Pass, text: str, language: str | None) -> CaptionEvent:
    return CaptionEvent(kind, due.segment, text, due.start, due.end, language=language)
