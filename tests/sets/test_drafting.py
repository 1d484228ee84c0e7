import shutil
import subprocess

from capgauge.experiments.drafting import sentences
from capgauge.sets.recordings import Loudness
from capgauge.transcript import Cue


class Parrot:
    def __init__(self, settings):
        pass

    def transcribe(self, speech):
        return "We water the plants. They grow well."


def test_the_recogniser_writes_a_draft_that_is_never_scored(talks, program, monkeypatch):
    media = talks.root / "a.wav"
    subprocess.run(
        [program("espeak-ng"), "-w", media, "We water the plants and they grow"], check=True
    )
    talks.subtitles("a.srt", [("Not to be taken for the draft.", 0, 1)])
    shutil.copy(__file__, talks.root / "parrot.py")
    monkeypatch.syspath_prepend(talks.root)

    talks("add", media, "--draft", "--model", "parrot:Parrot", "--language", "en")

    clip = talks.open().clip("a")
    assert [cue.text for cue in clip.draft().cues] == ["We water the plants.", "They grow well."]
    talks.run("r", {"a": clip.draft().text})
    assert talks.json("report", "r")["items"] == []


def test_segments_are_split_and_joined_into_sentences(talks):
    loudness = Loudness(talks.recording("a.wav", 30, [(0, 2.2), (2.6, 30)]))
    segments = [
        Cue("Ask Dr. Lee. Then we add", 0, 4_000),
        Cue("3.5 litres.", 4_300, 6_000),
        Cue("花に", 7_000, 8_000),
        Cue("水をやる", 8_200, 9_000),
        Cue("それから", 15_000, 16_000),
    ]

    first, second, third, fourth = sentences(segments, loudness)

    assert (first.text, second.text) == ("Ask Dr. Lee.", "Then we add 3.5 litres.")
    assert 2_200 < first.end_ms == second.start_ms < 2_600
    assert (third, fourth) == (Cue("花に水をやる", 7_000, 9_000), segments[-1])
