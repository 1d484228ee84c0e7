import pytest
from hypothesis import given
from hypothesis import strategies as st

import capgauge
from capgauge.languages.working import CHARACTERS, CHARACTERS_AND_LATIN_WORDS, WORDS, Working


def spoken(text, language="en"):
    alignment = capgauge.score(text, "", language=language, profile="plain").items[0].alignment
    return ("" if language in ("ja", "zh") else " ").join(alignment.reference.tokens)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It’s “fine”, ＯＫ?! — well… 'cause ♪ 😀", "it's fine ok well cause"),
        ("1.5, -5, −5, 50%, 50 %, 1/2, 10², 3:30, .5.", "1.5 -5 -5 50% 50% 1/2 10² 3:30 .5"),
        ("1,200 1,5 1½ 3–4 $5 5° R&D C++ <5", "1200 1,5 1 1/2 3-4 $5 5° r&d c++ <5"),
        ("long-term COVID-19 and/or wait--5 end.5", "long term covid 19 and or wait 5 end 5"),
        ("The U.S. at 9 a.m. Brand™", "the us at 9 am brand"),
        ("um, uh, no no no, running", "um uh no no no running"),
        ("cafe\u0301 STRAẞE soft\u00adware a\u200bb", "café strasse software a b"),
    ],
)
def test_punctuation_goes_unless_it_carries_meaning(text, expected):
    assert spoken(text) == expected


def test_japanese_keeps_its_meaningful_marks():
    text = "「人々」はビールを、3〜4本・-5度で…。すご〜い！ｶﾞｽは3、4㎏"
    assert spoken(text, "ja") == "人々はビールを3~4本-5度ですごいガスは3、4kg"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("so (Applause) we <inaudible> go {laughs} on *sighs* [anything at all]", "so we go on"),
        ("and (audience laughing) then (dog barks) then (upbeat music) end", "and then then end"),
        ("do it (not now) please", "do it not now please"),
        ("i like art (and music) a lot", "i like art and music a lot"),
        ("(Maria) Hello. (to Ben) Come in.", "hello come in"),
        ("first cue\n\n(off screen) second", "first cue second"),
        ("a wrapped\n(but spoken) line", "a wrapped but spoken line"),
        ("Acme Inc. (the buyer) agreed", "acme inc the buyer agreed"),
        ("- hello\n- (Ben) hi", "hello hi"),
        ("a [stray bracket\n\nand [music] more", "a stray bracket and more"),
        ("if x < 5 and y > 2", "if x <5 and y >2"),
        (">> DR. LEE: (softly) Welcome. >> Thanks", "welcome thanks"),
        ("Warning: do not stir", "warning do not stir"),
        ("Ann: hello\nBen: one rule: no water", "hello one rule no water"),
        ("ANN: a\nb\nc\nd\nANN: e\nWarning: f\ng", "a b c d e warning f g"),
        ("he said: stop\nhe said: go", "he said stop he said go"),
        ("At 3:30 we eat\nAt 3:45 we go", "at 3:30 we eat at 3:45 we go"),
    ],
)
def test_annotations_are_not_speech(text, expected):
    assert spoken(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("（田中）おはよう（笑）と[音楽]【字幕】", "おはようと"),
        ("会議は（たぶん）中止（ドアが閉まる音）です", "会議はたぶん中止です"),
        ("これは（母音）です（会場笑い）", "これは母音です"),
        ("田中：おはよう\n鈴木:こんにちは", "おはようこんにちは"),
        ("他说：好\n他说：不", "他说好他说不"),
        ("大家好（掌声）《红楼梦》", "大家好红楼梦"),
    ],
)
def test_annotations_in_japanese_and_chinese(text, expected):
    assert spoken(text, "ja") == expected


@given(st.text(max_size=30), st.sampled_from([WORDS, CHARACTERS, CHARACTERS_AND_LATIN_WORDS]))
def test_every_token_has_a_place_in_the_original(text, splitter):
    working = Working(text, splitter)
    assert len(working.spans) == len(working.tokens)
    assert all(0 <= start < end <= len(text) for start, end in working.spans)
    assert sorted(working.spans) == list(working.spans)
