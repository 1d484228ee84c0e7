import pytest

from capgauge.errors import InputError
from capgauge.transcript import Cue


def ttml(body, head="", root="", namespace="http://www.w3.org/ns/ttml"):
    return (
        f'<tt xmlns="{namespace}" xmlns:s="{namespace}#styling" xmlns:p="{namespace}#parameter" '
        f'xmlns:m="{namespace}#metadata" {root}>\n<head>{head}</head>\n<body>{body}</body></tt>'
    )


@pytest.mark.parametrize(
    ("root", "time", "ms"),
    [
        ("", "00:01:02.5", 62_500),
        ("", "1500ms", 1500),
        ('p:frameRate="25"', "00:00:01:05", 1200),
        ('p:frameRate="24" p:frameRateMultiplier="1000 1001"', "24f", 1001),
        ('p:tickRate="1000"', "250t", 250),
    ],
)
def test_times(document, root, time, ms):
    cues = document("a.ttml", ttml(f'<p begin="{time}" dur="1s">a</p>', root=root)).cues
    assert cues == (Cue("a", ms, ms + 1000),)


def test_times_count_from_the_container(document):
    body = (
        '<div begin="10s" timeContainer="seq"><p dur="2s">a</p><p begin="1s" dur="2s">b</p></div>'
    )
    assert document("a.ttml", ttml(body)).cues == (
        Cue("a", 10_000, 12_000),
        Cue("b", 13_000, 15_000),
    )


def test_older_dfxp(document):
    content = ttml("<p>a<br/>b\n c</p>", namespace="http://www.w3.org/2006/10/ttaf1")
    assert document("a.xml", content).text == "a\nb c"


def test_ruby_by_style_and_agents(document):
    head = (
        '<style xml:id="rt" s:ruby="text"/>'
        '<metadata><m:agent xml:id="x"><m:name>Ann</m:name></m:agent></metadata>'
    )
    body = '<p m:agent="x"><span>雨</span><span style="big rt">あめ</span>だ<m:desc>no</m:desc></p>'
    assert document("a.ttml", ttml(body, head)).cues == (Cue("雨だ", speaker="Ann"),)


def test_a_damaged_time_keeps_the_words(document):
    transcript = document("a.ttml", ttml('<p begin="1s" end="2s">a</p><p begin="x" end="3s">b</p>'))
    assert transcript.text == "a\n\nb"
    assert "line 3" in transcript.source.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('<!DOCTYPE tt [<!ENTITY a "aaaa">]>' + ttml("<p>&a;</p>"), "entities"),
        (ttml("<p>" + "<span>" * 200 + "</span>" * 200 + "</p>"), "nested over 100"),
        (ttml("<p>R&D</p>"), "line 3: this is not valid XML"),
        ("<html><p>hello</p></html>", "not TTML"),
    ],
)
def test_refusals(document, content, message):
    with pytest.raises(InputError, match=message):
        document("a.ttml", content)
