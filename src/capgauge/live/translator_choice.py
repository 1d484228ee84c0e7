"""Which translator a user's options ask for."""

from dataclasses import dataclass

from capgauge.errors import InputError
from capgauge.live import Recogniser, Translator, whisper_translator
from capgauge.live.server_translation import (
    LIVE_PATIENCE_SECONDS,
    ServerTranslator,
    target_language,
)

_FILE_PATIENCE_SECONDS = 120.0  # a file can outwait a limit on requests a minute


@dataclass(frozen=True, slots=True)
class TranslatorChoice:
    """A language to translate into, and the server that does it unless Whisper can."""

    language: str
    server: str | None = None
    model: str | None = None

    def __post_init__(self) -> None:
        """Refuse a choice that cannot work now, before any speech model is loaded."""
        object.__setattr__(self, "language", target_language(self.language))
        if self.server is not None:
            ServerTranslator(self.server, self.language)
        elif self.model is not None:
            raise InputError("--translation-model names a server's model. Add --server URL.")
        elif self.language != "en":
            raise InputError(
                f"Whisper translates only into English. For {self.language}, run a server such "
                "as llama.cpp or Ollama and add --server http://localhost:PORT."
            )

    def translator(self, recogniser: Recogniser, *, realtime: bool = True) -> Translator:
        if self.server is None:
            return whisper_translator(recogniser)
        patience = LIVE_PATIENCE_SECONDS if realtime else _FILE_PATIENCE_SECONDS
        return ServerTranslator(self.server, self.language, model=self.model, patience=patience)
