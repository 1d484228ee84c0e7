"""From what a user names to a recogniser or translator. The speech runtime loads here."""

import pkgutil
import re

from capgauge.errors import InputError, needs_extra
from capgauge.live.protocols import Recogniser, Translator
from capgauge.live.settings import Settings
from capgauge.progress import Progress, no_progress

DEFAULT_MODEL = "small"

# Two letters at least, so that a Windows drive is not taken for a module.
_FACTORY = re.compile(r"[\w.]{2,}:[\w.]+")
_FEATURE = "Live captioning"


def load_recogniser(
    model: str = DEFAULT_MODEL, settings: Settings | None = None, progress: Progress = no_progress
) -> Recogniser:
    """Load a Whisper size, hub id or folder, or call `module:factory` with the settings."""
    settings = settings or Settings()
    if _FACTORY.fullmatch(model):
        return _from_factory(model, settings)
    with needs_extra("live", _FEATURE):
        from capgauge.live.whisper.cache import model_folder
        from capgauge.live.whisper.recogniser import WhisperRecogniser

        return WhisperRecogniser(model_folder(model, progress), settings)


def whisper_translator(recogniser: Recogniser) -> Translator:
    """Translation into English by the Whisper model that is already loaded."""
    with needs_extra("live", _FEATURE):
        from capgauge.live.whisper.recogniser import WhisperRecogniser, WhisperTranslator

    if not isinstance(recogniser, WhisperRecogniser) or not recogniser.model.translates:
        raise InputError(
            "This model cannot translate. Use a multilingual Whisper other than turbo, "
            "or name a translation server."
        )
    return WhisperTranslator(recogniser)


def _from_factory(name: str, settings: Settings) -> Recogniser:
    try:
        factory = pkgutil.resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"Cannot load {name} ({error}). Is its folder on PYTHONPATH?") from error
    recogniser = factory(settings) if callable(factory) else None
    if not isinstance(recogniser, Recogniser):
        raise InputError(f"{name} must take the settings and return an object with transcribe().")
    return recogniser
