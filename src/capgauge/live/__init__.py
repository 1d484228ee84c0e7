"""Audio to caption events."""

from capgauge.live.captioner import Captioner
from capgauge.live.loading import DEFAULT_MODEL, load_recogniser, whisper_translator
from capgauge.live.protocols import (
    LanguageDetector,
    Line,
    Recogniser,
    Speech,
    TranslationError,
    Translator,
)
from capgauge.live.settings import Settings

__all__ = [
    "DEFAULT_MODEL",
    "Captioner",
    "LanguageDetector",
    "Line",
    "Recogniser",
    "Settings",
    "Speech",
    "TranslationError",
    "Translator",
    "load_recogniser",
    "whisper_translator",
]
