import json
import os
import subprocess
import sys

import pytest
from rich.cells import cell_len


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)

    return write


def alignment_rows(output):
    lines = output.splitlines()
    first = next(number for number, line in enumerate(lines) if "REF  " in line)
    return lines[first : first + 3]


def test_the_headline_and_alignment_read_without_colour(cli, write):
    write(
        {
            "r.srt": "1\n00:01:05,000 --> 00:01:07,000\nI water the red plant.\n",
            "h.txt": "i water a red",
        }
    )
    output = cli("score", "r.srt", "h.txt").stdout
    assert "Accuracy 60.0%, word error rate 40.0% (English, fair, 1 item)" in output
    assert "N=5 S=1 D=1 I=0" in output
    assert "profile:fair-2|language:en|unit:word|ties:fewest" in output
    assert alignment_rows(output) == [
        "1:05 REF  I water the red plant",
        "     HYP  i water a   red *****",
        "                  S       D",
    ]


def test_wide_and_right_to_left_text_lines_up(cli, write):
    write({"r.txt": "今天我们不浇水", "h.txt": "今天我们浇a", "ar.txt": "אב גד", "ah.txt": "אב הו"})
    reference, hypothesis, marks = alignment_rows(cli("score", "r.txt", "h.txt").stdout)
    assert (
        cell_len(reference.split("不")[0]) == cell_len(hypothesis.split("*")[0]) == marks.index("D")
    )
    assert "\u200eאב\u200e \u200eגד\u200e" in cli("score", "ar.txt", "ah.txt").stdout


def test_folders_pair_by_stem_and_say_what_was_left_out(cli, write):
    write(
        {
            "ref/talk.srt": "1\n00:00:00,000 --> 00:00:01,000\nadd the water\n",
            "ref/hard.txt": "one two three",
            "ref/quiet.txt": "",
            "hyp/talk.en.vtt": "WEBVTT\n\n00:00.000 --> 00:01.000\nadd the water\n",
            "hyp/quiet.txt": "thanks",
            "hyp/stray.txt": "hello",
        }
    )
    output = cli("score", "ref", "hyp").stdout
    assert "Scored 2 of 4 items." in output
    assert "counted as deleted, the error rate is 66.7%" in output
    assert "1 word inserted where the reference is empty" in output
    result = json.loads(cli("score", "ref", "hyp", "--json").stdout)
    assert (result["total"]["n"], result["total"]["insertions"]) == (3, 1)
    assert {item["id"]: item["reason"] for item in result["unscored"]} == {
        "hard": "no hypothesis",
        "stray": "no reference",
    }


def test_a_folder_of_two_languages_has_a_total_for_each(cli, write):
    write(
        {
            f"{side}/{name}.txt": text
            for side in "rh"
            for name, text in {"e": "add the water", "j": "みずをたす"}.items()
        }
    )
    result = json.loads(cli("score", "r", "h", "--json").stdout)
    assert result["total"] is None
    assert {code: total["n"] for code, total in result["languages"].items()} == {"en": 3, "ja": 5}
    assert "0 homophone" in cli("score", "r", "h").stdout


def test_lines_keeps_empty_and_one_character_lines(cli, write):
    write({"r.txt": "猫\n\n水\n", "h.txt": "犬\n火\n水\n"})
    items = json.loads(cli("score", "r.txt", "h.txt", "--lines", "--json").stdout)["items"]
    assert [(item["counts"]["n"], item["counts"]["errors"]) for item in items] == [
        (1, 1),
        (0, 1),
        (1, 0),
    ]


def test_a_long_text_shows_its_worst_passages_and_all_on_request(cli, write):
    words = [f"w{number}x" for number in range(2000)]
    changed = ["oops" if number % 20 == 10 else word for number, word in enumerate(words)]
    write({"r.txt": " ".join(words), "h.txt": " ".join(changed)})
    assert "… and 70 more errors" in cli("score", "r.txt", "h.txt").stdout
    everything = cli("score", "r.txt", "h.txt", "--all").stdout.splitlines()
    assert sum(line.count("oops") for line in everything if line.startswith("HYP")) == 100
    assert max(map(cell_len, everything)) <= 100


def test_a_large_raw_corpus_goes_without_flags_and_alignments_unless_asked(cli, write, monkeypatch):
    monkeypatch.setattr("capgauge.reports.report._QUICK_TO_FLAG", 5)
    monkeypatch.setattr("capgauge.reports.json_report.MOST_ALIGNED", 2)
    write({"r.txt": "do not stir\n" * 3, "h.txt": "do stir\n" * 3})
    raw = "score", "r.txt", "h.txt", "--lines", "--profile", "raw"
    assert "Not looked for" in cli(*raw).stdout
    quick, whole = (json.loads(cli(*raw, "--json", *more).stdout) for more in ([], ["--all"]))
    assert (
        quick["flag_counts"] is quick["items"][0]["flags"] is quick["items"][0]["alignment"] is None
    )
    assert (whole["flag_counts"]["negation"], len(whole["items"][0]["alignment"])) == (3, 3)
    assert quick["total"] == whole["total"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt", "a.txt"], "missing.txt does not exist"),
        (["a.txt", "binary.txt"], "binary"),
        (["one", "a.txt"], "two files or two folders"),
        (["one", "other"], "Nothing to pair"),
        (["a.txt", "b.txt", "--lines"], "has 2"),
        (["a.txt", "a.txt", "b.txt"], "capgauge compare"),
        (["a.txt", "b.txt", "--language", "?"], "not a language code"),
        (["a.txt", "b.txt", "--terms", "none.txt"], "none.txt does not exist"),
    ],
)
def test_bad_input_gives_one_line_and_exit_2(cli, write, arguments, message):
    write(
        {
            "a.txt": "a\n",
            "b.txt": "a\nb\n",
            "one/x.txt": "a",
            "other/y.txt": "a",
            "binary.txt": bytes(range(256)) * 4,
        }
    )
    result = cli("score", *arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_control_codes_never_reach_the_terminal(cli, write, options):
    write({"r.txt": "plain [bold]words here", "h.txt": "plain \x1b[2Jwo\x9brds \u202ehere"})
    output = cli("score", "r.txt", "h.txt", "--profile", "raw", *options).stdout
    assert "[2Jwo" in output
    assert not {"\x1b", "\x9b", "\u202e"} & set(output)


def test_a_narrow_locale_and_a_closed_pipe_are_no_trouble(write):
    write({"参照 1.txt": "今天不浇水\n" * 3000, "h.txt": "今天浇水\n" * 3000})
    command = [sys.executable, "-m", "capgauge", "score", "参照 1.txt", "h.txt", "--lines", "--all"]
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
    ) as process:
        assert b"Accuracy 80.0%" in process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def test_importing_loads_nothing_heavy():
    heavy = "numpy", "scipy", "sudachipy", "opencc", "PySide6", "ctranslate2", "jinja2", "click"
    script = f"import sys, capgauge; print(*sorted(sys.modules.keys() & {heavy}))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
