"""Plain text, lines, Kaldi text, encodings and folders."""

import hashlib

import pytest

from capgauge.errors import InputError
from capgauge.formats import decoding, read
from capgauge.formats.folders import file_id


def test_a_text_file_is_one_document_with_its_hash(write):
    [(id, transcript)] = read(write("talk.txt", "one\r\ntwo\r\n")).items()
    assert (id, transcript.text) == ("talk", "one\ntwo")
    source = transcript.source
    assert source.sha256 == hashlib.sha256(b"one\r\ntwo\r\n").hexdigest()
    assert (source.is_document, source.encoding, source.machine_made) == (True, None, False)


def test_only_real_line_ends_split_lines(texts):
    found = texts("a.txt", "a\n\nb\u2028c\x0cd\x85e\rf\n\n", lines=True)
    assert found == {"1": "a", "2": "", "3": "b\u2028c\x0cd\x85e", "4": "f", "5": ""}


@pytest.mark.parametrize(
    "suffix", ["txt", "srt", "vtt", "json", "csv", "ttml", "ctm", "nlp", "docx"]
)
def test_an_empty_file_is_silence(texts, suffix):
    assert texts(f"a.{suffix}", "") == texts(f"a.{suffix}", "\ufeff\n") == {"a": ""}


@pytest.mark.parametrize(
    "ids",
    [
        ["utt1", "utt2"],
        ["u1", "u2", "u3"],
        ["1272-128104-0000", "1272-128104-0001"],
        ["BAC009S0002W0122", "BAC009S0003W0001"],
        ["0001", "0002"],
        ["ann_a", "bob_b"],
        ["sw02001-A_000098-001156"],
        ["a.wav", "b.wav"],
        ["spk1-utt1", "spk2-utt1"],
        ["4t0c0201", "4t0c0202"],
    ],
)
def test_ids_are_not_words(texts, ids):
    content = "".join(f"{id} some words\n\n" for id in ids)
    assert texts("a.txt", content) == dict.fromkeys(ids, "some words")


@pytest.mark.parametrize(
    "content",
    [
        "1 first point\n2 second point",
        "1. first point\n2. second point",
        "1999 was wet\n2000 was dry",
        "Q1 was up\nQ2 was down",
        "COVID-19 spread fast",
        "mp3 is lossy\nh264 is too",
        "1st we fill\n2nd we drain",
        "00:01 hello\n00:05 there",
        "2024-01-05 rain\n2024-01-06 sun",
        "Speaker1: hello\nSpeaker2: there",
        "SPEAKER_00 hello\nSPEAKER_01 there",
        "10000 people came",
        "user_name is required",
        "第1話 はじまり\n第2話 おわり",
        "yes (laughs)\nno (sighs)",
        "it opened (2019)\nit closed (2020)",
        "text, file, and path are words",
        "{laughs} hello",
        "[Music]\nhello",
    ],
)
def test_prose_is_not_a_corpus(texts, content):
    assert texts("a.txt", content) == {"a": content}


def test_a_duplicate_id_names_both_lines(texts):
    with pytest.raises(InputError, match=r'line 3: the id "utt1" is a duplicate of line 1'):
        texts("a.txt", "utt1 a\nutt2 b\nutt1 c\n")
    with pytest.raises(InputError, match="duplicate"):
        texts("a.txt", "utt1 a\nutt1 c\n")


def test_format_overrides(texts):
    assert texts("a.txt", "ann hello\nbob", format="Kaldi") == {"ann": "hello", "bob": ""}
    assert texts("a.txt", "utt1 a\nutt2 b", format="txt") == {"a": "utt1 a\nutt2 b"}
    with pytest.raises(InputError, match="Choose from: text"):
        texts("a.txt", "", format="pdf")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("we paid £5 for the naïve résumé", "cp1252"),
        ("plain words " * 20_000 + "and a café", "cp1252"),
        ("今日は晴れ①\\N～", "cp932"),
        ("今日は晴れ", "iso2022_jp"),
        ("我們今天不澆水", "big5"),
        ("Мы не добавляем воду", "cp1251"),
        ("Nie dodajemy wody, dopóki taca nie będzie równa.", "cp1250"),
        ("hello there", "utf-16-le"),
    ],
    ids=lambda value: value[:12],
)
def test_encodings_are_found_and_named(document, text, encoding):
    transcript = document("a.txt", text.encode(encoding))
    assert transcript.text == text
    assert transcript.source.encoding


def test_encoding_overrides(document):
    for encoding in ("cp1251", "iso2022_jp"):
        for data in ("да".encode(encoding), "да".encode()):
            assert document("a.txt", data, encoding=encoding).text == "да"
    with pytest.raises(InputError, match="line 2: this is not utf-8"):
        document("a.txt", b"a\n\xff", encoding="utf-8")
    for name in ("klingon", "hex"):
        with pytest.raises(InputError, match="no text encoding"):
            document("a.txt", b"a\xe9", encoding=name)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (bytes(range(256)) * 4, "binary"),
        (b"\0" * 100, "binary"),
        (b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0", "binary"),
        (b"%PDF-1.7\n", "PDF"),
        (b"\x1f\x8b\x08\0", "compressed"),
        ("今日は\n晴れです".encode()[:-1], "line 2: this is not utf-8"),
    ],
    ids=range(6),
)
def test_what_is_not_text_is_refused(document, data, message):
    with pytest.raises(InputError, match=message):
        document("a.txt", data)


def test_the_size_limit(write, monkeypatch):
    monkeypatch.setattr(decoding, "FILE_BYTES", 4)
    assert read(write("a.txt", "four"))
    with pytest.raises(InputError, match="over the limit"):
        read(write("b.txt", "fiver"))


@pytest.mark.parametrize(
    ("name", "id"),
    [
        *[(f"talk.{tag}.vtt", "talk") for tag in ("en", "en-US", "zh-Hans", "cmn-Hant-CN", "jpn")],
        *[(f"{id}.txt", id) for id in ("a.1", "2024.01.05", "talk.old", "talk.v2", "en")],
    ],
)
def test_language_tags_leave_the_id(name, id):
    assert file_id(name) == id


def test_a_folder(write):
    for name in ("a.en.txt", "b.en.txt", "b.ja.TXT", ".c.txt", "~$d.docx", "a.wav", "sub/e.txt"):
        folder = write(f"in/{name}", "hello").parents[name.count("/")]
    assert list(read(folder)) == ["a", "b.en", "b.ja"]


def test_two_files_for_one_id(write):
    write("a.txt", "from text")
    folder = write("a.srt", "1\n00:00:01,000 --> 00:00:02,000\nfrom srt").parent
    with pytest.raises(InputError, match=r"a\.srt and .*a\.txt"):
        read(folder)
    assert read(folder, format="srt")["a"].text == "from srt"


def test_a_folder_of_corpora(write):
    write("a.txt", "utt1 a\nutt2 b")
    folder = write("b.txt", "utt3 c\nutt4 d").parent
    assert list(read(folder)) == ["utt1", "utt2", "utt3", "utt4"]
    write("c.txt", "utt4 e\nutt5 f")
    with pytest.raises(InputError, match=r"b\.txt and .*c\.txt both hold the id 'utt4'"):
        read(folder)
