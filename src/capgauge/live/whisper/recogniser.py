"""Whisper as the pipeline's recogniser, and as its translator into English."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE, Samples
from capgauge.errors import InputError
from capgauge.live.breaks import quiet_middle
from capgauge.live.language import in_script
from capgauge.live.protocols import Line, Phrase, Speech, TranslationError
from capgauge.live.settings import Settings
from capgauge.live.text import keys, shared_start, without_closing
from capgauge.live.whisper.guards import (
    MOST_VOICED_MUSIC,
    PLAINLY_VOICED,
    has_lost_phrase,
    is_as_long,
    is_invented,
    is_sparse,
    may_be_looping,
    says_more,
    token_limit,
    unheard_seconds,
    within,
    without_echo,
    without_loop,
)
from capgauge.live.whisper.model import Decoded, Encoding, Search, WhisperModel
from capgauge.live.whisper.windows import FULL_WINDOW

# Enough that a final's encoding is still here when its translation starts.
_KEPT_ENCODINGS = 12
# The share of the token limit that a provisional pass gets, since one that fails is soon replaced.
_PROVISIONAL_TOKENS = 0.75
# A final gets a second opinion unless it is this likely and this short.
_EASY_LOG_PROBABILITY, _EASY_SECONDS = -0.3, 6.0
# The longest line that is heard again as context for the next.
_MOST_CONTEXT = 5 * SAMPLE_RATE
# This much audio after the last timestamp is heard again on its own.
_LEFT_OVER_SECONDS = 1.4
# Part of a segment may hold no speech, so its text must be this likely.
_PART_LOG_PROBABILITY = -1.0
# How much less likely a final may be, in log probability, to keep the words that are on screen.
_STEADINESS = 0.5


class WhisperRecogniser:
    def __init__(self, folder: Path, settings: Settings) -> None:
        self.model = WhisperModel(folder, settings)
        self._beam_size = settings.beam_size
        self._encodings: deque[tuple[Samples, float, Encoding]] = deque(maxlen=_KEPT_ENCODINGS)

    def detect_language(self, audio: Samples) -> Mapping[str, float]:
        return self.model.languages(self._encoding(audio, self.model.windows.provisional))

    def check_language(self, language: str) -> None:
        if not self.model.knows(language):
            raise InputError(
                f"This model does not know the language {language!r}. Give a code such as en, "
                "ja or zh, and a multilingual model for anything but English."
            )

    def transcribe(self, speech: Speech) -> str:
        if not speech.final:
            return " ".join(phrase.text for phrase in self.phrases(speech))
        if self._may_be_music(speech):
            return ""
        continued = "" if speech.hurried else self._continuation(speech)
        if is_as_long(continued, speech.heard) and not is_sparse(continued, speech):
            return continued
        text = self._final_text(speech, self._search(speech, self._beam_size))
        return continued if is_as_long(continued, text) else text

    def phrases(self, speech: Speech) -> Sequence[Phrase]:
        if self._may_be_music(speech):
            return ()
        windows, search = self.model.windows, self._search(speech, 1)
        search = search._replace(
            most_tokens=round(search.most_tokens * _PROVISIONAL_TOKENS),
            timestamps=speech.timed,
            fill=windows.provisional_fill,
        )
        decoded = self._decode(speech, search, windows.provisional)
        return decoded.phrases if decoded.ended and not is_invented(decoded, speech.voiced) else ()

    def translate(self, audio: Samples, language: str) -> str:
        # The line has been captioned, so there is no doubt that it is speech.
        speech = Speech(audio, language, voiced=PLAINLY_VOICED)
        search = self._search(speech, self._beam_size)._replace(task="translate")
        decoded = self._decode(speech, search, self.model.windows.final)
        return decoded.text if _is_sound(decoded, speech) else self._last_try(speech, search)

    def _may_be_music(self, speech: Speech) -> bool:
        """A model that never doubts that there is speech is shown nothing doubtful."""
        is_faint = speech.voiced is not None and speech.voiced < MOST_VOICED_MUSIC
        return is_faint and not self.model.doubts_speech

    def _search(self, speech: Speech, beam_size: int) -> Search:
        language = speech.language or "en"
        self.check_language(language)
        return Search(language, token_limit(speech.audio, language), beam_size)

    def _continuation(self, speech: Speech) -> str:
        """The text as heard after the line before. That is better, but may stop short or repeat."""
        before = speech.before
        if not before or before.audio is None or len(before.audio) > _MOST_CONTEXT:
            return ""
        both = replace(speech, audio=np.concatenate([before.audio, speech.audio]))
        prefix = f" {before.text}" if before.text[0].isascii() else before.text
        search = self._search(both, self._beam_size)._replace(prefix=prefix)
        decoded = self._decode(both, search, self.model.windows.final)
        return without_closing(_steadiest(decoded, speech)) if _is_sound(decoded, speech) else ""

    def _final_text(self, speech: Speech, search: Search) -> str:
        """Whisper hears words best without timestamps, but skips fewer sentences with them."""
        window = self.model.windows.final
        plain = self._decode(speech, search, window)
        if is_invented(plain, speech.voiced) and not speech.shown:
            return "" if (speech.voiced or 0) < PLAINLY_VOICED else self._last_try(speech, search)
        text = _steadiest(plain, speech) if _is_sound(plain, speech) else ""
        if text and _is_easy(plain, speech):
            return text
        timed = self._decode(speech, search._replace(timestamps=True), window)
        if _is_sound(timed, speech):
            if says_more(timed.text, text):
                text = timed.text
            if not says_more(text, timed.text):
                text = f"{text} {self._left_over(speech, timed.phrases[-1])}".strip()
        text = text or self._last_try(speech, search)
        if is_sparse(text, speech) and says_more(halves := self._in_halves(speech), text):
            text = halves
        return speech.shown if has_lost_phrase(text, speech) else text

    def _left_over(self, speech: Speech, last: Phrase) -> str:
        """What is said after `last`, where the decoder stopped early."""
        seconds = unheard_seconds(last, speech.audio)
        if seconds < _LEFT_OVER_SECONDS:
            return ""
        return self._part_text(speech.audio[-round(seconds * SAMPLE_RATE) :], speech.language)

    def _in_halves(self, speech: Speech) -> str:
        """A sentence that was skipped between two others is the first or the last of a half."""
        halves = np.split(speech.audio, [quiet_middle(speech.audio)])
        return " ".join(self._part_text(half, speech.language) for half in halves).strip()

    def _part_text(self, audio: Samples, language: str | None) -> str:
        part = Speech(audio, language)
        decoded = self._decode(part, self._search(part, self._beam_size), self.model.windows.final)
        is_likely = decoded.log_probability > _PART_LOG_PROBABILITY
        return decoded.text if is_likely and _is_sound(decoded, part) else ""

    def _last_try(self, speech: Speech, search: Search) -> str:
        """A short window invites loops and doubt, so try the one that Whisper knows."""
        decoded = self._decode(speech, search, FULL_WINDOW)
        if is_invented(decoded, speech.voiced):
            return ""
        return decoded.text if decoded.ended else without_loop(decoded.text)

    def _decode(self, speech: Speech, search: Search, window: float) -> Decoded:
        return within(self.model.decode(self._encoding(speech.audio, window), search), speech.audio)

    def _encoding(self, audio: Samples, window: float) -> Encoding:
        """One encoding of a segment serves detection, transcription and translation."""
        for known, known_window, encoding in tuple(self._encodings):
            if known is audio and known_window == window:
                return encoding
        encoding = self.model.encode(audio, window)
        self._encodings.append((audio, window, encoding))
        return encoding


def _is_sound(decoded: Decoded, speech: Speech) -> bool:
    return not (is_invented(decoded, speech.voiced) or may_be_looping(decoded, speech.audio))


def _is_easy(decoded: Decoded, speech: Speech) -> bool:
    is_borne_out = not says_more(decoded.text, speech.shown)
    return (
        (decoded.log_probability > _EASY_LOG_PROBABILITY or speech.hurried)
        and (len(speech.audio) < _EASY_SECONDS * SAMPLE_RATE or is_borne_out)
        and not is_sparse(decoded.text, speech)
        and not says_more(speech.shown, decoded.text)
    )


def _steadiest(decoded: Decoded, speech: Speech) -> str:
    """Of the texts that are nearly as likely as the best, the one that keeps most of the screen."""

    def units(text: str) -> list[str]:
        return keys(in_script(text, speech.language, "simplified"))

    shown = units(speech.shown)
    close = [text for text, shortfall in decoded.rivals if shortfall < _STEADINESS]
    whole = [text for text in close if not says_more(decoded.text, text)]
    return max([decoded.text, *whole], key=lambda text: shared_start(shown, units(text)))


class WhisperTranslator:
    language = "en"

    def __init__(self, recogniser: WhisperRecogniser) -> None:
        self._recogniser = recogniser

    def translate(self, line: Line, recent: Sequence[tuple[str, str]]) -> str:
        if line.audio is None or line.language is None:
            raise TranslationError("Whisper translates speech, and this line has none.")
        return without_echo(self._recogniser.translate(line.audio, line.language), line.text)
