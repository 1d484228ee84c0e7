"""Audio to caption events."""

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
    "LanguageDetector",
    "Line",
    "Recogniser",
    "Settings",
    "Speech",
    "TranslationError",
    "Translator",
]
