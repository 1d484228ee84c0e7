"""A format, a column or a pairing is recognised by positive evidence, or else refused."""

import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import capgauge
from capgauge.errors import InputError
from capgauge.formats import ReadOptions
from capgauge.formats.inputs import load_inputs

SAID = {"a": "the tide is out", "b": "we do not sail"}
HEARD = {"a": "the tide is out", "b": "we do sail"}


def table(**columns):
    rows = [list(columns), *zip(*(list(cells) for cells in columns.values()), strict=True)]
    return "".join(",".join(row) + "\n" for row in rows)


def errors(*paths, **options):
    inputs = load_inputs(paths, ReadOptions(**options))
    [hypothesis] = inputs.systems.values()
    total = capgauge.score(inputs.reference, hypothesis, language="en").total
    return total.errors, total.n


@pytest.fixture
def reference(write):
    return write("ref.csv", table(id=SAID, text=SAID.values()))


@pytest.mark.parametrize(
    ("copied", "other"),
    [("reference", "big"), ("text", "canary_1b"), ("text", "mine"), ("transcript", "caption")],
)
def test_references_beside_a_system_are_not_read_as_its_text(write, reference, copied, other):
    path = write("hyp.csv", table(id=SAID, **{copied: SAID.values(), other: HEARD.values()}))
    with pytest.raises(InputError, match="--hypothesis-column"):
        errors(reference, path)
    assert errors(reference, path, hypothesis_columns=(other,)) == (1, 8)


def test_columns_about_an_item_raise_no_doubt(write, reference):
    about = {"notes": ["a calm day", "wind in the mic"], "boat": ["ketch", "sloop"], "snr": "12"}
    assert errors(reference, write("b.csv", table(id=SAID, text=HEARD.values(), **about))) == (1, 8)
    assert errors(reference, reference) == (0, 8)


def test_verdicts_and_names_of_systems_are_no_transcripts(write):
    judged = table(id=SAID, text=SAID.values(), correct=["Yes", "No"], prediction=HEARD.values())
    assert errors(write("a.csv", judged)) == (1, 8)
    for columns in (
        {"correct": ["yes", "no"], "prediction": HEARD.values()},
        {"truth": SAID.values(), "stt": ["vosk", "vosk"], "transcript": HEARD.values()},
        {"transcript": SAID.values(), "asr": ["vosk", "vosk"]},
        {"reference": ["R-1", "R-2"], "text": SAID.values(), "hypothesis": HEARD.values()},
    ):
        with pytest.raises(InputError, match="Pick with"):
            errors(write("a.csv", table(id=SAID, **columns)))
    commands = table(id=SAID, target=["yes", "no"], output=["yes", "yes"])
    assert errors(write("a.csv", commands)) == (1, 2)


HEADERS = """text transcript sentence caption reference truth gold target correct human asr output
    auto hypothesis prediction hyp_b whisper ours v2 final mine result""".split()


@given(
    st.lists(st.sampled_from(HEADERS), min_size=2, max_size=2, unique=True),
    st.sampled_from([["zzz", "zzz"], ["qq ww ee", "rr tt"], ["", ""]]),
    st.booleans(),
)
def test_garbage_never_scores_well(tmp_path_factory, headers, garbage, alone):
    folder = tmp_path_factory.mktemp("tables")
    copied, real = headers
    (folder / "ref.csv").write_text(table(id=SAID, text=SAID.values()))
    (folder / "hyp.csv").write_text(table(id=SAID, **{copied: SAID.values(), real: garbage}))
    try:
        wrong, n = errors(*([] if alone else [folder / "ref.csv"]), folder / "hyp.csv")
    except InputError:
        return
    # Where the headers call the right text a hypothesis, it is one.
    says_so = copied in ("hypothesis", "prediction", "hyp_b", "asr", "output", "auto")
    assert (
        wrong >= 0.9 * n
        or says_so
        or real in ("reference", "truth", "gold", "target", "correct", "human")
    )


def test_rows_pair_by_position_only_where_nothing_says_otherwise(write):
    numbered = write("hyp.csv", table(text=HEARD.values()))
    assert errors(write("a.csv", table(text=SAID.values())), numbered) == (1, 8)
    assert errors(write("a.csv", table(id="12", text=SAID.values())), numbered) == (1, 8)
    with pytest.raises(InputError, match="counts its rows from 0"):
        errors(write("a.csv", table(id="01", text=SAID.values())), numbered)
    for ids in ("21", "ab"):
        with pytest.raises(InputError, match=r"hyp\.csv has no ids"):
            errors(write("a.csv", table(id=ids, text=SAID.values())), numbered)
    ours = write("a.csv", table(take=SAID, text=SAID.values()))
    theirs = write("b.csv", table(take=reversed(HEARD), text=reversed(HEARD.values())))
    with pytest.raises(InputError, match="'take' shows their rows in another order"):
        errors(ours, theirs)
    assert errors(ours, theirs, id_column="take") == (1, 8)
    ours = write("a.csv", table(id="12", take=SAID, text=SAID.values()))
    theirs = write("b.csv", table(id="12", take=reversed(HEARD), text=reversed(HEARD.values())))
    with pytest.raises(InputError, match="another order"):
        errors(ours, theirs)


def test_each_side_is_read_from_its_own_sheet(write, xlsx):
    sheets = [[("id", name), *rows.items()] for name, rows in (("truth", SAID), ("hyp", HEARD))]
    book = write("a.xlsx", xlsx(*sheets))
    assert errors(book, book) == (1, 8)


def test_first_words_are_ids_only_beyond_doubt(write):
    ours, theirs = write("a.txt", "B12 helps\nB6 may not"), write("b.txt", "B12 helps\nB9 may not")
    with pytest.raises(InputError, match="may be ids or speech"):
        errors(ours, theirs)
    assert errors(ours, theirs, lines=True) == errors(ours, theirs, format="text") == (1, 5)


def test_a_table_without_a_header_is_told_to_add_one(parse):
    for name in ("a.tsv", "a.txt"):
        with pytest.raises(InputError, match="add a header"):
            parse(name, "dawn\tthe tide is out\ndusk\twe do not sail\n")
    with pytest.raises(InputError, match="Add a header"):
        parse("a.txt", "utt1\tyes\tyes\nutt2\tno\tknow\n")


@pytest.mark.parametrize(
    "prose",
    ["Start; stop; start over\nand rest", "x = 5 is the answer", "2019 2020 were dry\nand hot"],
)
def test_prose_that_looks_like_data_is_read(texts, prose):
    assert texts("a.txt", prose) == {"a": prose}


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.TextGrid", 'File type = "ooTextFile"\nObject class = "TextGrid"', "Praat"),
        ("a.txt", "Scenarist_SCC V1.0\n\n00:00:01:00\t9420", "SCC"),
        ("a.smi", "<SAMI>\n<BODY><SYNC Start=0><P>Hi", "SAMI"),
        ("a.eaf", '<?xml version="1.0"?>\n<ANNOTATION_DOCUMENT>', "ELAN"),
        ("a.xml", '<transcript><text start="0">Hi</text></transcript>', "YouTube"),
        ("a.sub", "{0}{50}Hi there", "MicroDVD"),
        ("a.cha", "@UTF8\n@Begin\n*CHI:\thi .", "CHAT"),
        ("a.txt", "{'text': ' Hi there', 'segments': []}", "Python"),
        ("a.stl", "850STL25.01" + " " * 50, "EBU STL"),
        ("a.usf", '<?xml version="1.0"?>\n<USFSubtitles/>', r"\.usf file is neither prose"),
        ("a.txt", "0.50\t1.25\tHi there\n1.50\t2.00\tBye", "neither prose"),
        ("a.txt", "00:00:01:00 - 00:00:02:12\nHi\n\n00:00:03:00 - 00:00:04:00\nBye", "neither"),
        ("a.json", '{"monologues": []}', "Rev.ai"),
        ("a.json", '{"format": "2.9", "job": {}, "results": []}', "Speechmatics"),
        ("a.json", '{"results": [{"alternatives": [{"content": "Hi"}]}]}', "no transcript of a"),
        ("a.jsonl", '{"partial": "hi"}\n{"text": "hi there"}', "Vosk"),
    ],
)
def test_a_format_that_is_not_read_is_refused_by_name(parse, name, content, called):
    with pytest.raises(InputError, match=called):
        parse(name, content)


def test_bare_times_are_in_the_unit_that_the_pace_of_speech_shows(document):
    def spans(name, content):
        return [cue[1:3] for cue in document(name, content).cues]

    rows = "start,end,text\n0,{0},the tide is out\n{0},{1},we do not sail\n{1},{2},not today"
    expected = [(0, 2000), (2000, 4000), (4000, 5000)]
    assert spans("a.csv", rows.format(2, 4, 5)) == expected
    assert spans("a.csv", rows.format(2000, 4000, 5000)) == expected
    assert spans("a.csv", rows.format(200, 400, 500)) == [(None, None)] * 3
    segments = [{"start": 1500, "end": 3000, "text": "the tide is out"}]
    assert spans("a.json", json.dumps({"segments": segments})) == [(1500, 3000)]
    words = [{"text": "Go", "start": 1.5, "end": 2, "type": "word", "speaker_id": "speaker_1"}]
    [cue] = document("a.json", json.dumps({"text": "Go", "words": words})).cues
    assert cue[:4] == ("Go", 1500, 2000, "speaker_1")


@pytest.mark.parametrize(
    "content",
    [
        "Ola Berg  0:00  \nCast off.\n\nKim  0:07\nAye.\n\nTranscribed by https://otter.ai",
        "Crew call\nMay 2, 2026\nKim started transcription\n\n"
        "Ola Berg   0:00\nCast off.\nKim   0:07\nAye.",
        "[Ola Berg] 09:15:30\nCast off.\n\n[Kim] 09:15:37\nAye.",
        "Ola Berg (00:00):\nCast off.\n\nKim (00:07):\nAye.",
        "Ola Berg 0:00 Cast off.\nKim 0:07 Aye.\nKim 0:09 Transcribed by https://otter.ai",
        "00:00:00 Ola Berg\nCast off.\n00:00:07 Kim\nAye.",
        "[00:00:00] Ola Berg: Cast off.\n[00:00:07] Kim: Aye.\n[00:00:09] Kim:",
    ],
)
def test_a_meeting_tools_names_and_times_are_no_speech(document, content):
    cues = document("a.txt", content).cues
    assert [(cue.speaker, cue.start_ms, cue.text) for cue in cues] == [
        *[("Ola Berg", 0, "Cast off."), ("Kim", 7000, "Aye.")]
    ]


def test_teams_in_a_word_file(document, docx):
    def paragraphs(*lines):
        return docx("".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in lines))

    old = ["0:0:0.0 --&gt; 0:0:2.5", "Ola", "Cast off.", "0:0:7.0 --&gt; 0:0:8.0", "Kim", "Aye."]
    for lines in (old, ["Ola   0:00", "Cast off.", "Kim   0:07", "Aye."]):
        cues = document("a.docx", paragraphs(*lines)).cues
        assert [(cue.speaker, cue.text) for cue in cues] == [("Ola", "Cast off."), ("Kim", "Aye.")]


def test_times_under_a_title(document):
    copied = document("a.txt", "Transcript\n0:00\ncast off\n0:04\n4 seconds\naye")
    assert (copied.text, copied.source.set_aside) == (
        "cast off\n\naye",
        {"annotation": 1, "label": 4},
    )
    assert document("a.txt", "ready\n0:04\ncast off\n0:09\naye").text.startswith("ready")
    late = document("a.txt", "We may begin.\n\nOla  0:12\nCast off.\n\n0:20\nAye.")
    assert late.text == "We may begin.\n\nCast off.\n\nAye."
    assert document("a.txt", "Speaker 1\nCast off.\nSpeaker 2\nAye.").text == "Cast off.\n\nAye."
    for spoken in (
        *("9:00 breakfast\n10:00 drill\n11:00 sail", "John 3:16\nis the verse"),
        "the results are in\nMarathon 2:01:09\nand that is a record",
    ):
        assert document("a.txt", spoken).text == spoken


def srt(*cues):
    times = "00:00:{:06.3f} --> 00:00:{:06.3f}"
    return "".join(f"{times.format(start, end)}\n{text}\n\n" for start, end, text in cues)


def test_a_doubled_cue_counts_once_and_a_loop_every_time(document):
    doubled = srt((0, 1, "cast off"), (2, 3, "aye"), (0, 1, "cast off"))
    assert document("a.srt", doubled).text == "cast off\n\naye"
    assert document("a.srt", doubled).source.set_aside == {"repeat": 2}
    assert len(document("a.srt", doubled, keep_repeats=True).cues) == 3
    assert len(document("a.srt", srt(*[(0, 1, "aye")] * 5)).cues) == 5
    rolling = [(0, 1, "a"), (1, 2, "a\nb"), (2, 3, "b\nc"), (3, 4, "c\nd")]
    for looped in ("aye", "aye\nsir"):
        loop = [(at, at + 1, looped) for at in range(4, 10)]
        assert document("a.srt", srt(*rolling, *loop)).text.count("aye") == 6


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("ja", ["潮が引いています。", "今日は船を出しません。", "港で待ちましょう。"]),
        ("de", ["Es ist jetzt Ebbe.", "Wir segeln heute nicht.", "Wir warten lieber im Hafen."]),
    ],
)
def test_bilingual_subtitles_need_a_pick(document, code, lines):
    english = ["The tide is out now.", "We do not sail today.", "We would rather wait in port."]
    pairs = list(enumerate(zip(english, lines, strict=True)))
    stacked = srt(*((at, at + 1, "\n".join(pair)) for at, pair in pairs))
    apart = srt(*((at, at + 1, line) for at, pair in pairs for line in pair))
    for content in (stacked, apart):
        with pytest.raises(InputError, match=rf"two languages.*\({code}\).*--subtitle-language"):
            document("a.srt", content)
        for wanted, expected in (("en", english), (code, lines)):
            found = document("a.srt", content, subtitle_language=wanted)
            assert [cue.text for cue in found.cues] == expected


def test_furigana_events_are_no_speech(document):
    events = [r"{\fs20}みなと", "港で待つ", r"{\fs20}はい"]
    times = ["0:00:01.00,0:00:02.00"] * 2 + ["0:00:03.00,0:00:04.00"]
    lines = [f"Dialogue: {time},Main,{text}" for time, text in zip(times, events, strict=True)]
    content = "\n".join(["[Events]", "Format: Start, End, Style, Text", *lines])
    assert document("a.ass", content).text == "港で待つ\n\nはい"


def test_commas_in_a_glossary_make_no_place_a_spelling_of_another(write):
    assert capgauge.read_terms(write("a.txt", "Oslo, Lima; Iran、Iraq")) == {
        term: [] for term in ("Oslo", "Lima", "Iran", "Iraq")
    }
    spellings = write("a.txt", "Catherine, Kathryn\nKubernetes | k8s")
    assert capgauge.read_terms(spellings) == {"Catherine": ["Kathryn"], "Kubernetes": ["k8s"]}
    with pytest.raises(InputError, match='"Iraq" may be a spelling of "Iran", or another term'):
        capgauge.read_terms(write("a.csv", "Iran,Iraq\nOslo,Lima"))


def test_one_far_cell_is_named_before_the_sheet_is_filled_in(parse, xlsx):
    with pytest.raises(InputError, match="column AE and row 900,001"):
        parse("a.xlsx", xlsx({0: ["text"], 1: ["yes"], 900_000: [None] * 30 + ["far"]}))


def test_valid_utf8_is_never_taken_for_another_encoding(document):
    for text in ("é", "Ã© is what mojibake looks like", "# coding: cp1251\nда", "a\x1b[1mb\x1b[0m"):
        assert document("a.txt", text).text == text


def test_the_tools_files_are_read_rightly_or_refused_by_name(corpora):
    folder = corpora / "cases/tools"
    with (folder / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.reader(index, delimiter="\t") if row[1].endswith(".txt")]
    refusals = {}
    for name, spoken, _ in rows:
        try:
            result = capgauge.score(capgauge.read(folder / spoken), capgauge.read(folder / name))
            assert (name, result.total.errors) == (name, 0)
        except InputError as error:
            refusals[name] = str(error)
    assert len(rows) - len(refusals) == 8
    assert all("which is not read" in why or "two languages" in why for why in refusals.values())
