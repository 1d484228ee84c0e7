"""Files as converters, live captioners and people leave them."""

import json
from unicodedata import normalize

import pytest

from capgauge.errors import InputError
from capgauge.formats.inputs import load_inputs


def srt(*texts):
    times = "{0}\n00:00:{0:02},000 --> 00:00:{1:02},000\n{2}\n\n"
    return "".join(times.format(n, n + 1, text) for n, text in enumerate(texts, 1))


def ass(*texts):
    events = (f"Dialogue: 0:00:0{n}.00,0:00:0{n + 1}.00,{text}\n" for n, text in enumerate(texts))
    return "[Events]\nFormat: Start, End, Text\n" + "".join(events)


def heard(text, speaker=None):
    words = [
        {"word": word, "startTime": f"{at}s", "endTime": f"{at + 1}s", "speakerTag": speaker}
        for at, word in enumerate(text.split())
    ]
    return {"alternatives": [{"transcript": text, "words": words}]}


def whisper_cpp(*texts):
    offsets = ({"from": at, "to": at + 1} for at in range(len(texts)))
    return {"transcription": [{"offsets": next(offsets), "text": text} for text in texts]}


FIRST, SECOND = "00:01.000 --> 00:02.000", "00:03.000 --> 00:04.000"
STREAM = "WEBVTT\nX-TIMESTAMP-MAP=LOCAL:00:00:00.000,MPEGTS:0\n\n"
TWO_LANGUAGES = (
    '<tt xmlns="http://www.w3.org/ns/ttml"><body><div xml:lang="en"><p>yes</p></div>'
    '<div xml:lang="fr-CA"><p>oui</p></div></body></tt>'
)
GOOGLE = {"results": [heard("good day")]}


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("a.srt", srt("if a<b and c>d"), "if a<b and c>d"),
        ("a.srt", srt("{b}so{/b} <!-- check --> it is"), "so it is"),
        ("a.srt", srt("one", "two").replace("\n2\n", "\n2.\n"), "one two"),
        ("a.srt", srt("a", "a b", "a b c", "d", "d e", "d e f"), "a b c d e f"),
        ("a.srt", srt("no", "no no", "no no no", "no no no no", "no no no no no"), "no " * 15),
        ("a.srt", srt("I", "I think", "I think so"), "I I think I think so"),
        ("a.vtt", f"WEBVTT\n\n{FIRST}\n{{\\an8}}up here\n", "up here"),
        ("a.vtt", f"WEBVTT\n\n1\n{FIRST}\none\n2\n{SECOND}\ntwo\n", "one two"),
        ("a.vtt", f"WEBVTT\n\n{FIRST}\nit is\n2\n{SECOND}\nnow\n", "it is 2 now"),
        ("a.vtt", f"WEBVTT\n\n{FIRST}\none\n \nNOTE check\n \n{SECOND}\ntwo\n", "one two"),
        ("a.vtt", f"{STREAM}{FIRST}\nno\n\n{STREAM}{FIRST}\nno\n\n{SECOND}\nno\n", "no no"),
        ("a.ass", ass(r"the set \{a b\} here"), "the set {a b} here"),
        ("a.ass", ass(r"either\{\i1}or"), "either\\or"),
        ("a.txt", "0:00\nwe meet\n0:04\nat 10:30\n1:02:03\nthen\n", "we meet at 10:30 then"),
        ("a.txt", "9:30\nor\n10:30\nor\n8:15\nthen\n", "9:30 or 10:30 or 8:15 then"),
        ("a.json", whisper_cpp(" 안녕", "하세요"), "안녕하세요"),
        ("a.json", {"results": {"gs://b/a.wav": {"transcript": GOOGLE}}}, "good day"),
        ("a.json", {"results": {"gs://b/a": {"inlineResult": {"transcript": GOOGLE}}}}, "good day"),
        ("a.json", {"metadata": {"totalBilledDuration": "3s"}}, ""),
        ("a.json", {"results": [{"resultEndOffset": "30s"}]}, ""),
        ("a.json", {"results": [heard("a b"), heard("a b c", speaker=1)]}, "a b c"),
        ("a.json", whisper_cpp("", " Water", "ing", ",", " not", " now"), "Watering, not now"),
        ("a.json", {"segments": [{"text": "<|en|><|0.00|> Good day<|1.00|>"}]}, "Good day"),
        ("a.json", {"results": [{"tokens": [], "text": "%えー%5%と6%"}]}, "えー5%と6%"),
    ],
)
def test_only_what_was_said_comes_out(document, name, content, said):
    found = document(name, content if isinstance(content, str) else json.dumps(content))
    assert found.text.split() == said.split()
    assert not found.source.warnings


@pytest.mark.parametrize(
    ("name", "content", "said", "warning"),
    [
        ("a.srt", srt("it is", "yes").replace("\n\n2\n", "\n42\n"), "it is 42 yes", "line 4"),
        ("a.vtt", f"WEBVTT\n\n{FIRST} hello\n\n{SECOND} line:0\nyes\n", "yes", "line 3"),
        ("a.ttml", TWO_LANGUAGES, "yes oui", "en and fr"),
    ],
)
def test_a_doubtful_word_is_reported(document, name, content, said, warning):
    found = document(name, content)
    assert found.text.split() == said.split()
    [only] = found.source.warnings
    assert warning in only


@pytest.mark.parametrize(
    "job",
    [
        {"status": "FAILED", "FailureReason": "bad audio", "results": {"transcripts": []}},
        {"status": "error", "session_id": "x", "error_message": "bad audio", "segments": []},
        {"results": {"gs://b/a.wav": {"error": {"message": "bad audio"}, "transcript": {}}}},
    ],
)
def test_a_failed_job_is_not_silence(parse, job):
    with pytest.raises(InputError, match="bad audio"):
        parse("a.json", json.dumps(job))


@pytest.mark.parametrize("mark", [":", ": ", "|", ","])
def test_ids_before_a_mark_are_not_words(texts, mark):
    content = f"TALK_0001{mark}水を、買う。\nTALK_0002{mark}at 3:30, yes\n"
    assert texts("a.txt", content) == {"TALK_0001": "水を、買う。", "TALK_0002": "at 3:30, yes"}


def test_an_id_may_hold_a_colon(texts):
    assert texts("a.txt", "a_1:2 one\na_2:3 two\n") == {"a_1:2": "one", "a_2:3": "two"}


def test_ids_before_two_texts_are_refused(parse):
    with pytest.raises(InputError, match="several texts"):
        parse("a.txt", "LJ001-0001|1st|first\nLJ001-0002|2nd|second\n")


def test_subtitles_pasted_into_word_lose_their_times(document, docx):
    lines = srt("one", "2").replace(">", "&gt;").split("\n")
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines)
    assert [cue[:2] for cue in document("a.docx", docx(body)).cues] == [("one", 1000), ("2", 2000)]


def test_a_name_as_macos_spells_it_pairs_with_a_table(write):
    folder = write(f"captions/{normalize('NFD', '会議ガイド')}.txt", "はい").parent
    inputs = load_inputs([write("said.csv", "id,text\n会議ガイド,はい\n"), folder])
    assert list(inputs.systems["captions"]) == list(inputs.reference) == ["会議ガイド"]


def test_hidden_text_in_word_is_not_read(document, docx):
    run = "<w:r><w:rPr><w:b/>{}</w:rPr><w:t>{}</w:t><w:cr /></w:r>"
    runs = [("", "one"), ("<w:vanish/>", "note"), ('<w:vanish w:val="0"/>', "two")]
    body = "".join(run.format(*one) for one in runs)
    assert document("a.docx", docx(f"<w:p>{body}</w:p>")).text.split() == ["one", "two"]


@pytest.mark.parametrize(
    ("name", "separator", "encoding"), [("表.csv", ",", "cp932"), ("表.txt", "\t", "utf-16")]
)
def test_a_japanese_table_as_excel_saves_it(write, name, separator, encoding):
    rows = [
        ["音声認識の評価結果", "", "", ""],
        ["", "", "", ""],
        ["番号", "正解文", "認識結果A", "Whisperの認識結果"],
        ["001", "明日は行けない。", "明日は行けた", "明日は行けない"],
    ]
    content = "".join(separator.join(row) + "\r\n" for row in rows).encode(encoding)
    inputs = load_inputs([write(name, content)])
    assert inputs.reference["001"].text == "明日は行けない。"
    assert {system: own["001"].text for system, own in inputs.systems.items()} == {
        "認識結果A": "明日は行けた",
        "Whisperの認識結果": "明日は行けない",
    }


def test_columns_named_after_systems_say_how_to_pick_them_all(write):
    with pytest.raises(InputError, match="--hypothesis-column, once for each system"):
        load_inputs([write("a.csv", "id,reference,whisper,google\n1,a,a,b\n")])
