"""Recognisers' JSON. Each module has `matches`, which knows its shape, and `cues`."""

from capgauge.formats.recognisers import (
    amivoice,
    assemblyai,
    aws,
    azure,
    deepgram,
    elevenlabs,
    google,
    whisper,
)

# Whisper's is the loosest shape, so it is tried last.
RECOGNISERS = {
    "aws": aws,
    "deepgram": deepgram,
    "amivoice": amivoice,
    "google": google,
    "azure": azure,
    "elevenlabs": elevenlabs,
    "assemblyai": assemblyai,
    "whisper": whisper,
}
