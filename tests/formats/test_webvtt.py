import pytest

from capgauge.transcript import Cue, Word

HEAD = "WEBVTT\n\n00:01.000 --> 00:02.000\n"
NEXT = "00:03.000 --> 00:04.000\n"


@pytest.mark.parametrize(
    "between",
    [
        "\n\n",
        "\n\n42\n",
        "\n\nNOTE a\nb\n\nintro\n",
        "\n",
        "\n \n2\n",
        "\n\nNOTE\n0:01 -> 0:02\nx\n\n",
    ],
)
def test_ids_and_comments_are_not_speech(document, between):
    transcript = document("a.vtt", f"{HEAD}yes{between}{NEXT}no")
    assert transcript.text == "yes\n\nno"
    assert not transcript.source.warnings


def test_text_outside_a_cue_is_reported(document):
    transcript = document("a.vtt", f"{HEAD}yes\n\nstray\n\n{NEXT}no")
    assert transcript.text == "yes\n\nno"
    assert transcript.source.warnings[0].startswith('a.vtt, line 6: "stray"')


def test_a_cue_of_a_number_is_speech(document):
    assert document("a.vtt", f"{HEAD}2\n{NEXT}no").text == "2\n\nno"


def test_each_voice_gets_a_cue(document):
    cues = document("a.vtt", f"{HEAD}<v.loud Ann &amp; Bo>yes</v>\n<v Cy>no").cues
    assert cues == (Cue("yes", 1000, 2000, "Ann & Bo"), Cue("no", 1000, 2000, "Cy"))


def test_inline_times_become_word_times(document):
    transcript = document("a.vtt", f"{HEAD}we<00:01.200><c> add</c><00:01.700><c> water</c>")
    assert transcript.cues[0].words == (
        Word("we", 1000, 1200),
        Word("add", 1200, 1700),
        Word("water", 1700, 2000),
    )
    assert not transcript.source.machine_made


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("<ruby>雨<rp>(</rp><rt>あめ</rt><rp>)</rp></ruby>だ", "雨だ"),
        ("&lt;i&gt;yes&lt;/i&gt; &amp;lt;", "<i>yes</i> &lt;"),
        ("x < y and so on", "x < y and so on"),
        ("<foo>yes</foo> <laughs>", "yes <laughs>"),
    ],
)
def test_markup(document, written, spoken):
    assert document("a.vtt", HEAD + written).text == spoken


def test_content_outranks_the_suffix(document):
    assert document("a.srt", f"{HEAD}yes\n\nNOTE no").text == "yes"
    assert document("a.txt", f"{HEAD}yes").source.format == "vtt"
    assert document("a.vtt", "1\n00:00:01,000 --> 00:00:02,000\ndo\n\nnot").text == "do\nnot"
