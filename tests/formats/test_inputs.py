"""From the paths on a command line to a reference and its systems."""

import json

import pytest

from capgauge.errors import InputError
from capgauge.formats import ReadOptions
from capgauge.formats.inputs import load_inputs


def loaded(*paths, **options):
    inputs = load_inputs(paths, ReadOptions(**options))
    sides = {"": inputs.reference} | inputs.systems
    return {name: {id: found.text for id, found in side.items()} for name, side in sides.items()}


def test_two_documents_pair_whatever_their_names(write):
    assert loaded(write("a.txt", "x"), write("b.txt", "y")) == {"": {"a": "x"}, "b": {"a": "y"}}


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["x.txt", "y.txt"], ["x", "y"]),
        (["one/x.txt", "two/x.txt"], ["one", "two"]),
        (["x.txt", "x.hyp"], ["x.txt", "x.hyp"]),
        (["x.txt", "x.txt"], ["x (1)", "x (2)"]),
    ],
)
def test_systems_get_short_distinct_names(write, paths, names):
    assert list(load_inputs([write("ref.txt"), *map(write, paths)]).systems) == names


@pytest.mark.parametrize(
    ("header", "systems"),
    [
        ("id,Reference,Hypothesis,wer", ["Hypothesis"]),
        ("id,Ground Truth,text,hyp_len", ["text"]),
        ("id,text,pred_text,pred_score", ["pred_text"]),
        ("id,ref,hyp_a,asr_model", ["hyp_a"]),
        ("id,正解,認識結果,n", ["認識結果"]),
    ],
)
def test_side_by_side(write, header, systems):
    found = loaded(write("a.csv", f"{header}\nu,x,y,1"))
    assert found == {"": {"u": "x"}} | {name: {"u": "y"} for name in systems}


def test_columns_are_picked_by_name(write):
    table = write("a.csv", "said,whisper,google\nx,y,z")
    with pytest.raises(InputError, match=r"'said', 'whisper', 'google'.*--reference-column"):
        loaded(table)
    options = {"reference_column": "said", "hypothesis_columns": ("whisper", "google")}
    expected = {"": {"1": "x"}, "whisper": {"1": "y"}, "google": {"1": "z"}}
    assert loaded(table, **options) == loaded(table, table, **options) == expected


def test_a_manifest_of_predictions_is_not_scored_against_itself(write):
    manifest = write("out.json", '{"audio_filepath": "u.wav", "text": "x", "pred_text": "y"}\n')
    assert loaded(manifest, manifest) == {"": {"u": "x"}, "out": {"u": "y"}}


def test_a_pair_is_read_alike(write):
    reference = write("a.txt", "utt1 x\nutt2 y")
    assert loaded(reference, write("b.txt", "utt2\n"))["b"] == {"utt2": ""}
    assert loaded(reference, write("b.txt", ""))["b"] == {"utt1": "", "utt2": ""}
    assert loaded(reference, reference, lines=True)[""] == {"1": "utt1 x", "2": "utt2 y"}
    with pytest.raises(InputError, match="start with ids"):
        loaded(reference, write("b.txt", "x\ny"))
    prose = loaded(write("a.txt", "take_001 was best"), write("b.txt", "take one was best"))
    assert prose[""] == {"a": "take_001 was best"}
    one_each = loaded(write("a.txt", "take_001 yes"), write("b.txt", "take_001 no"))
    assert one_each == {"": {"take_001": "yes"}, "b": {"take_001": "no"}}


def test_folders_of_lines(write):
    reference, hypothesis = write("ref/a.txt", "x\ny").parent, write("hyp/a.txt", "x\n\n").parent
    assert loaded(reference, hypothesis, lines=True)["hyp"] == {"a:1": "x", "a:2": ""}
    write("hyp/a.txt", "x")
    with pytest.raises(InputError, match="has 2 lines"):
        loaded(reference, hypothesis, lines=True)


def test_files_in_folders_are_read_alike(write):
    reference = write("ref/a.txt", "take_001 was best").parent
    hypothesis = write("hyp/a.txt", "take one was best").parent
    assert loaded(reference, hypothesis)[""] == {"a": "take_001 was best"}


def test_a_corpus_pairs_with_a_folder(write):
    found = loaded(write("a.csv", "file,text\nu.wav,x"), write("hyp/u.txt", "y").parent)
    assert found == {"": {"u": "x"}, "hyp": {"u": "y"}}


def test_audio_is_found_beside_files_and_in_columns(write):
    beside, named = write("hyp/b.wav"), write("clips/x.flac")
    assert load_inputs([write("a.txt"), write("hyp/b.en.txt")]).audio == {"a": beside}
    table = write("t.csv", "id,audio,ref,hyp\nu,clips/x.flac,a,b\nv,gone.wav,a,b")
    assert load_inputs([table]).audio == {"u": named}


def test_bad_input_is_one_line(cli, write, tmp_path):
    text, folder = write("a.txt", "x\ny\n"), write("in/a.txt", "x").parent
    for arguments, message in [
        ([text, tmp_path / "gone.txt"], "gone.txt does not exist"),
        ([text, folder], "is a folder and"),
        ([folder, text], "is a folder and"),
        ([folder, write("none/a.wav").parent], "holds no transcript files"),
        ([text, write("b.txt", "x\n"), "--lines"], "has 2 lines and"),
        ([text, write("c.txt", ""), "--lines"], "has 2 lines and"),
        ([text, write("d.txt", bytes(range(256)))], "binary"),
        ([write("e.csv", "text\nx\ny"), text], "Add --lines"),
        ([text], "Name a hypothesis"),
        (["-", "-"], "only one"),
    ]:
        result = cli("score", *arguments)
        assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
        assert message in result.stderr


def test_standard_input(cli, write):
    captions = "1\n00:00:01,000 --> 00:00:02,000\nadd water\n"
    piped = cli(
        "score", write("a.txt", "add no water"), "-", "--format", "srt", "--json", input=captions
    )
    table = cli("score", "-", "--json", input="ref\thyp\nadd no water\tadd water\n")
    for result in (piped, table):
        assert json.loads(result.stdout)["total"]["deletions"] == 1


def test_the_command_names_what_it_learnt_of_the_files(cli, write):
    reference = write("a.json", '{"text": "今日は晴れです", "segments": []}')
    captions = "1\n00:00:0x,000 --> 00:00:02,000\n今日は晴れです\n".encode("cp932")
    output = cli("score", reference, write("b.srt", captions)).output
    assert "CP932" in output
    assert "machine" in output
    assert "line 2" in output
