"""What holds across the formats."""

import json
import random
import subprocess
import sys

import pytest

from capgauge.errors import InputError
from capgauge.formats import read

CONTENTS = {
    "cp1252": ("We don’t add café water,", "until the tray is level."),
    "cp932": ("今日は水を入れません。", "トレイが平らになるまで待ちます。"),
    "gbk": ("我们今天不浇水。", "等到托盘放平以后再说。"),
}
DAMAGE = [
    *(b"\n", b"\n\n", b'"', b",", b"\t", b"<", b">", b"{", b"}", b"[", b"]", b"(", b"&#", b"\\"),
    *(b"-->", b":", b"\0", b"\xff", b"null", b"true", b"[]", b"{}", b"1e999", b"-1", b"9" * 5000),
    *("²".encode(), "٣".encode(), b" / ", b"nan", b"<ALT>", b"<rt>"),
]


def words(transcripts):
    return " ".join(transcript.text for transcript in transcripts.values()).split()


@pytest.mark.parametrize("legacy", CONTENTS)
def test_format_encoding_and_line_ends_change_nothing(parse, every_format, legacy):
    expected = " ".join(CONTENTS[legacy]).split()
    saved_as = [("utf-8", "\n"), ("utf-8-sig", "\r"), ("utf-16", "\r\n"), (legacy, "\r\n")]
    for name, content in every_format(*CONTENTS[legacy]).items():
        for encoding, line_end in saved_as:
            if isinstance(content, str):
                data = content.replace("\n", line_end).encode(encoding)
            found = parse(name, data if isinstance(content, str) else content)
            assert words(found) == expected, (name, encoding)


def test_every_format_gives_the_same_score(cli, write, every_format):
    reference = write("ref.txt", "We do not add water until the tray is level.")
    for name, content in every_format("We do add water,", "until a tray is level.").items():
        for sides, n in (
            ([reference, write(name, content)], 10),
            ([write(name, content), reference], 9),
        ):
            total = json.loads(cli("score", *sides, "--json").stdout)["total"]
            assert (total["n"], total["errors"]) == (n, 2), name


def test_content_tells_the_format_without_a_suffix(parse, every_format):
    for name, content in every_format("We add water,", "not salt.").items():
        assert words(parse("stdin", content)) == ["We", "add", "water,", "not", "salt."], name


def mutated(data, chance):
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(data) + 1)
        end = start + chance.choice([0, 0, 1, 3, 20, 1000])
        new = chance.choice(
            [b"", chance.choice(DAMAGE), chance.choice(DAMAGE), data[start:end] * 2]
        )
        data = data[:start] + new + data[end:]
    return data


def test_mutated_files_give_a_result_or_our_error(parse, every_format):
    chance = random.Random(0)
    outcomes = {"read": 0, "refused": 0}
    for name, content in every_format("Ann: We add { a / b } water,", "not salt.").items():
        data = content.encode() if isinstance(content, str) else content
        for _ in range(150):
            try:
                found = parse(name, mutated(data, chance))
            except InputError:
                outcomes["refused"] += 1
                continue
            outcomes["read"] += 1
            for transcript in found.values():
                joined = "\n\n".join(cue.text for cue in transcript.cues)
                assert not transcript.cues or transcript.text == joined
    assert min(outcomes.values()) > 500


def test_reading_subtitles_loads_no_library(write):
    path = write("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nyes\n")
    script = "import sys, capgauge.formats as f; f.read(sys.argv[1]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    assert not {"numpy", "mammoth", "python_calamine", "csv"} & set(loaded)


def test_the_cases(corpora):
    folder = corpora / "cases/files"
    for case in json.loads((folder / "expected.json").read_text("utf-8")):
        found = read(folder / case["file"], style="JP" if case["file"] == "sign_dual.ass" else None)
        if isinstance(case["expected"], dict):
            assert {id: transcript.text for id, transcript in found.items()} == case["expected"]
        else:
            assert words(found) == case["expected"].split(), case["file"]


def test_every_public_file_reads(corpora):
    paths = [
        path
        for path in (corpora / "data/formats").rglob("*.*")
        if not path.name.startswith(("LICENSE", "SOURCES")) and path.suffix != ".raw"
        if path.suffix != ".json" or path.parent.name == "asr_json"
    ]
    silent = {path.stem for path in paths if not words(read(path))}
    assert len(paths) >= 80
    assert silent == {"empty.hyp", "signature-bom", "subtitle_with_attached_images_aegisub"}


def spoken_in(tree):
    """The text nodes of a web-platform-tests tree, less those under <rt>."""
    text, reading_depth = "", None
    for node in f"\n{tree}".rstrip("\n").split("\n| ")[1:]:
        depth = len(node) - len(node := node.lstrip(" "))
        if reading_depth is not None and depth > reading_depth:
            continue
        reading_depth = depth if node == "<rt>" else None
        text += node[1:-1] if node.startswith('"') else ""
    return text


def test_the_webvtt_cue_text_expectations(corpora, document):
    paths = (corpora / "data/formats/webvtt/wpt-cue").glob("*.json")
    cases = [case for path in paths for case in json.loads(path.read_text("utf-8"))]
    assert len(cases) >= 68
    for case in cases:
        transcript = document("a.vtt", "WEBVTT\n\n00:00.000 --> 00:01.000\n" + case["text"])
        assert transcript.text == spoken_in(case["expectedTree"]).strip(), case["text"]
