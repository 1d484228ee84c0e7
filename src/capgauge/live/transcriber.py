"""Turns each pass into the event to show, remembering what the passes before it said."""

from collections.abc import Mapping

from capgauge.live.language import LanguageTracker, in_script, plain_code, script_of
from capgauge.live.protocols import LanguageChecker, LanguageDetector, Recogniser, Speech
from capgauge.live.provisional import ProvisionalText
from capgauge.live.segmenter import Pass
from capgauge.live.settings import Settings
from capgauge.live.text import without_overlap
from capgauge.transcript import CaptionEvent, EventKind

# Until a language is settled, a first syllable could be shown in any of them. Wait for more.
_SURE_LANGUAGE = 0.7


class Transcriber:
    def __init__(self, recogniser: Recogniser, settings: Settings, language: str | None) -> None:
        self._recogniser = recogniser
        self._given = plain_code(language)
        if self._given and isinstance(recogniser, LanguageChecker):
            recogniser.check_language(self._given)
        self._script = script_of(language) or settings.chinese_script
        self._detector = recogniser if isinstance(recogniser, LanguageDetector) else None
        self._tracker = LanguageTracker()
        self._previous = ""
        self._provisional = ProvisionalText()

    def recognise(self, due: Pass) -> CaptionEvent | None:
        """The event that this pass gives, if it changes what is shown."""
        probabilities = self._probabilities(due)
        if not due.final and max(probabilities.values(), default=1.0) < _SURE_LANGUAGE:
            return None
        spoken = due.end - due.start
        language = self._given or self._tracker.guess(probabilities, spoken)
        heard = self._recogniser.transcribe(Speech(due.audio, language, due.final))
        text = in_script(" ".join(heard.split()), language, self._script)
        text = without_overlap(self._previous, text, due.overlap)
        if due.final:
            if text:
                self._tracker.learn(probabilities, spoken)
            return self._finish(_event("final", due, text, language))
        if not self._provisional.update(text):
            return None
        return _event("provisional", due, self._provisional.shown, language)

    def abandon(self, due: Pass) -> CaptionEvent | None:
        """The segment will get no final pass, so withdraw whatever it has shown."""
        return self._finish(_event("final", due, "", self._given or self._tracker.settled))

    def _probabilities(self, due: Pass) -> Mapping[str, float]:
        if self._given or not self._detector or (self._tracker.settled and not due.final):
            return {}
        return self._detector.detect_language(due.audio)

    def _finish(self, final: CaptionEvent) -> CaptionEvent | None:
        changes = bool(final.text or self._provisional.shown)
        self._previous, self._provisional = final.text or "", ProvisionalText()
        return final if changes else None


def _event(kind: EventKind, due: Pass, text: str, language: str | None) -> CaptionEvent:
    return CaptionEvent(kind, due.segment, text, due.start, due.end, language=language)
