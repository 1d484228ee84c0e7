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


@given(st.text(max_size=30), st.sampled_from([WORDS, CHARACTERS, CHARACTERS_AND_LATIN_WORDS]))
def test_every_token_has_a_place_in_the_original(text, splitter):
    working = Working(text, splitter)
    assert len(working.spans) == len(working.tokens)
    assert all(0 <= start < end <= len(text) for start, end in working.spans)
    assert sorted(working.spans) == list(working.spans)
