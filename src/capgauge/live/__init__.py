"""Audio to caption events."""

import os
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from capgauge.live.captioner import Captioner
    from capgauge.live.loading import DEFAULT_MODEL, load_recogniser, whisper_translator
    from capgauge.live.protocols import (
        LanguageChecker,
        LanguageDetector,
        Line,
        Phrase,
        PhraseFinder,
        Recogniser,
        Speech,
        TranslationError,
        Translator,
    )
    from capgauge.live.settings import Settings

# ONNX Runtime, which runs the voice detector, reports to its makers unless it finds this when it
# starts. Nothing may leave the machine.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "DEFAULT_MODEL",
    "Captioner",
    "LanguageChecker",
    "LanguageDetector",
    "Line",
    "Phrase",
    "PhraseFinder",
    "Recogniser",
    "Settings",
    "Speech",
    "TranslationError",
    "Translator",
    "load_recogniser",
    "whisper_translator",
]


def __getattr__(name: str) -> Any:
    """These load on first use, so that reading an event log does not wait for NumPy."""
    for module in ("settings", "protocols", "loading", "captioner") if name in __all__ else ():
        if found := getattr(import_module(f"{__name__}.{module}"), name, None):
            return found
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
