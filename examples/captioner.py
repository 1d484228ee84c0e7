"""The least that `capgauge bench --command` needs of a captioner.

It cuts the sound at pauses, and has no recogniser: put yours in `recognise`.
"""

import json
import struct
import sys

BYTES_A_SECOND = 32_000  # 16 kHz, mono, signed 16-bit little-endian
CHUNK = BYTES_A_SECOND // 10
LOUD = 500
PAUSE = 5  # quiet chunks


def recognise(sound):
    return f"[speech, {len(sound) / BYTES_A_SECOND:.1f} s]"


def is_loud(chunk):
    return any(abs(sample) > LOUD for (sample,) in struct.iter_unpack("<h", chunk))


speech, quiet = b"", 0
while chunk := sys.stdin.buffer.read(CHUNK):
    quiet = 0 if is_loud(chunk) else quiet + 1
    if speech or not quiet:
        speech += chunk
    # The bench ends each clip with silence, so the last segment gets its pause too.
    if speech and quiet == PAUSE:
        print(json.dumps({"kind": "final", "text": recognise(speech)}), flush=True)
        speech = b""
