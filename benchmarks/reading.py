"""Reading files: subtitles beside pysubs2, and how time and memory grow with the rows.

python benchmarks/reading.py [subtitles | growth]
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import pysubs2
from measuring import corpora, print_table, side_by_side

from capgauge.formats import read
from capgauge.formats.writing import to_srt, to_webvtt
from capgauge.transcript import Cue

SIZES = (10_000, 100_000, 1_000_000)

# Each size is read by a process of its own, so that the peak is that file's alone.
MEASURE = """
import sys, time, psutil
from capgauge.formats import read

def peak():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":  # getrusage would count the parent's memory too
        status = open("/proc/self/status").read()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024
    import resource
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

read(sys.argv[1])
before, start = peak(), time.process_time()
read(sys.argv[2])
print(time.process_time() - start, peak() - before)
"""


def sentences(count):
    """Ten words at a time from an earnings call."""
    words = (corpora() / "data/earnings21/reference/4320211.txt").read_text("utf-8").split()
    starts = random.Random(0).choices(range(len(words) - 10), k=count)
    return [" ".join(words[start : start + 10]) for start in starts]


def cues_of(texts):
    """Cues of two lines."""
    for index, text in enumerate(texts):
        words = text.split()
        wrapped = " ".join(words[:5]) + "\n" + " ".join(words[5:])
        yield Cue(wrapped, 300 * index, 300 * index + 290)


WRITERS = {
    "srt": lambda texts: to_srt(cues_of(texts)),
    "vtt": lambda texts: to_webvtt(cues_of(texts)),
    "txt": lambda texts: "".join(f"utt{n:07} {text}\n" for n, text in enumerate(texts)),
    "trn": lambda texts: "".join(f"{text} (utt{n:07})\n" for n, text in enumerate(texts)),
    "ctm": lambda texts: "".join(
        f"rec{n // 5000} A {n % 5000 / 2} 0.4 {text.split()[0]}\n" for n, text in enumerate(texts)
    ),
    "tsv": lambda texts: "id\ttext\n" + "".join(f"u{n}\t{text}\n" for n, text in enumerate(texts)),
    "csv": lambda texts: (
        "id,speaker,text\n"
        + "".join(f'u{n},s{n % 50},"{text.replace(chr(34), "")}"\n' for n, text in enumerate(texts))
    ),
    "jsonl": lambda texts: "".join(
        json.dumps({"audio_filepath": f"wav/u{n}.wav", "duration": 3.5, "text": text}) + "\n"
        for n, text in enumerate(texts)
    ),
}


def dressed(texts):
    """Every other cue in italics, and every fourth with a speaker's label."""
    for n, cue in enumerate(cues_of(texts)):
        text = f"[i]{cue.text}[/i]" if n % 2 else cue.text
        yield cue._replace(text=text if n % 4 else f"ANN: {text}")


def with_tags(captions):
    return captions.replace("[i]", "<i>").replace("[/i]", "</i>")


SUBTITLES = {
    "srt": WRITERS["srt"],
    "vtt": WRITERS["vtt"],
    "tagged.srt": lambda texts: with_tags(to_srt(dressed(texts))),
    "tagged.vtt": lambda texts: with_tags(to_webvtt(dressed(texts))),
}


def write(folder, suffix, texts):
    path = Path(folder, f"{len(texts)}.{suffix}")
    path.write_text((WRITERS | SUBTITLES)[suffix](texts), "utf-8")
    return path


def subtitles(folder):
    rows = []
    for count, rounds in ((1_500, 15), (50_000, 3)):
        for suffix in SUBTITLES:
            path = write(folder, suffix, sentences(count))
            contestants = {
                "capgauge": lambda path=path: read(path),
                "pysubs2": lambda path=path: [cue.plaintext for cue in pysubs2.load(str(path))],
                "pysubs2, load alone": lambda path=path: pysubs2.load(str(path)),
            }
            ours, *theirs = side_by_side(contestants, rounds).values()
            times = [f"{seconds * 1000:.1f} ms ({seconds / ours:.1f}×)" for seconds in theirs]
            rows.append([suffix, f"{count:,}", f"{ours * 1000:.1f} ms", *times])
    print_table(
        ["Format", "Cues", "capgauge", "pysubs2, to plain text", "pysubs2.load alone"], rows
    )


def growth(folder):
    texts = sentences(max(SIZES))

    def cell(suffix, size):
        warm_up, path = write(folder, suffix, texts[:3]), write(folder, suffix, texts[:size])
        output = subprocess.check_output([sys.executable, "-c", MEASURE, warm_up, path])
        path.unlink()
        seconds, peak = map(float, output.split())
        return f"{seconds / size * 1e6:.1f} µs, {peak / size:,.0f} B"

    rows = ([suffix, *(cell(suffix, size) for size in SIZES)] for suffix in WRITERS)
    print_table(["Per row", *(f"{size:,} rows" for size in SIZES)], rows)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or ("subtitles", "growth"):
            {"subtitles": subtitles, "growth": growth}[part](scratch)
            print()
