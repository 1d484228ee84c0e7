"""Memory over an hour of audio, and the CPU that sound without speech costs.

Usage: python benchmarks/live_memory.py [MODEL [KEY=VALUE ...]]
"""

import sys
from itertools import cycle, islice

import psutil
from live_clips import caption, speech_files
from measuring import cpu_now, print_table

from capgauge.audio.chunks import CHUNK_SECONDS, SAMPLE_RATE, rechunk, silence
from capgauge.audio.decode import decode, load
from capgauge.live import Captioner, Settings, load_recogniser

MINUTES = range(10, 61, 10)


def megabytes(recogniser, settings):
    """Resident memory at each mark, as the English clips go round and round."""
    chunks = rechunk(chunk for path in cycle(speech_files("en")) for chunk in decode(path))
    with Captioner(recogniser, lambda event: None, settings=settings) as captioner:
        for _ in MINUTES:
            for chunk in islice(chunks, round(MINUTES.step * 60 / CHUNK_SECONDS)):
                captioner.feed(chunk)
            yield round(psutil.Process().memory_info().rss / 1e6)


def idle_rows(recogniser, settings):
    sounds = {"silence": silence(300)} | {path.stem: load(path) for path in speech_files("none")}
    for name, audio in sounds.items():
        start = cpu_now()
        caption(audio, recogniser, settings, None)
        yield name, f"{100 * (cpu_now() - start) * SAMPLE_RATE / len(audio):.2f}"


def main(model="base", *overrides):
    settings = Settings.load(None, overrides)
    recogniser = load_recogniser(model, settings)
    print_table(["Sound", "% of a core"], idle_rows(recogniser, settings))
    print()
    print_table(["Minutes", *MINUTES], [["Resident MB", *megabytes(recogniser, settings)]])


if __name__ == "__main__":
    main(*sys.argv[1:])
