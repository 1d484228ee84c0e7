"""What all subtitle formats share: rolling, speaker labels and writing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from capgauge.formats.reading import read_bytes
from capgauge.formats.subtitles import tidy
from capgauge.formats.writing import to_srt, to_webvtt
from capgauge.transcript import Cue


def parse_captions(text):
    return read_bytes(text.encode(), "captions")["captions"]


def shown(*texts):
    times = "00:00:{:02},000 --> 00:00:{:02},000"
    blocks = (f"{n}\n{times.format(n, n + 1)}\n{text}\n\n" for n, text in enumerate(texts, 1))
    return parse_captions("".join(blocks))


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["a", "a\nb", "b\nc"], "a b c"),
        (["a", "a\nb", "a\nb\nc", "b\nc\nd", "e", "e\nf"], "a b c d e f"),
        (["a", "a\nb", "b\nb", "b\nb", "b\nc"], "a b b b c"),
        (["a", "a\nb", "b", "b\nc", "c"], "a b c"),
        (["a", "a", "a"], "a a a"),
        (["a\nb", "a\nb", "a\nb"], "a b a b a b"),
        (["no", "no\nnever"], "no no never"),
        (["a\nb", "b\nc", "d\ne", "e\nf", "g\nh", "i\nj"], "a b b c d e e f g h i j"),
        (["<u>a</u> b", "a b", "a <u>b</u>", "<u>a</u> b", "a <u>b</u>"], "a b a b"),
    ],
)
def test_only_a_rolling_file_loses_its_repeats(cues, expected):
    assert shown(*cues).text.split() == expected.split()


def test_youtube_lines_keep_their_own_word_times():
    transcript = parse_captions(
        "WEBVTT\nKind: captions\n\n"
        "00:00.000 --> 00:02.000\n \nfill<00:01.000><c> it</c>\n\n"
        "00:02.000 --> 00:02.010\nfill it\n \n\n"
        "00:02.010 --> 00:04.000\nfill it\nwait<00:03.000><c> now</c>\n\n"
        "00:04.000 --> 00:04.010\nwait now\n \n\n"
        "00:04.010 --> 00:06.000\n \nwait<00:05.000><c> now</c>\n"
    )
    starts = [(word.text, word.start_ms) for cue in transcript.cues for word in cue.words]
    assert starts == [
        *[("fill", 0), ("it", 1000)],
        *[("wait", 2010), ("now", 3000), ("wait", 4010), ("now", 5000)],
    ]
    assert transcript.source.machine_made


def test_typed_labels_become_speakers_on_any_line():
    cues = shown("ANN: one rule: none\nat all\nBO: why", "ANN: because", "BO: oh").cues
    assert [(cue.speaker, cue.text) for cue in cues] == [
        *[("ANN", "one rule: none\nat all"), ("BO", "why")],
        *[("ANN", "because"), ("BO", "oh")],
    ]


def test_a_lone_prefix_is_speech():
    assert shown("Warning: do not stir", "ever", "again").cues[0].text == "Warning: do not stir"


PIECES = [
    *("<i>", "</b>", "<", ">", "&", "amp;", "&#60;", "{\\an8}", "\\N", "\n", "\n\n", " ", "2", "a"),
    *("-->", "->", "→", "—", "00:00:01,000", "00:01.000", "NOTE", "雨", "<v x>", "<1>", "<>"),
]


@pytest.mark.parametrize("writer", [to_srt, to_webvtt])
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_written_text_reads_back_the_same(writer, text):
    cues = [
        Cue("first", 0, 1000),
        Cue(f"{text}", 1000, 3_723_004),
        Cue("last", 3_723_004, 3_724_000),
    ]
    expected = [cue._replace(text=tidy(cue.text)) for cue in cues if cue.text.strip()]
    assert list(parse_captions(writer(cues)).cues) == expected


def test_ordinary_srt_text_is_written_as_typed():
    text = ">> R&D is < 5% -> good"
    assert to_srt([Cue(text, 0, 1500)]) == f"1\n00:00:00,000 --> 00:00:01,500\n{text}\n\n"


def test_webvtt_keeps_the_speaker():
    cues = (Cue("yes", 0, 1000, "A <b> & c"),)
    assert parse_captions(to_webvtt(cues)).cues == cues
