"""Recognisers' JSON. Each module has `matches`, which knows its shape, and `cues`."""

from capgauge.formats.recognisers import (
    amivoice,
    assemblyai,
    aws,
    azure,
    deepgram,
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
    "assemblyai": assemblyai,
    "whisper": whisper,
}
