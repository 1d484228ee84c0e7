"""What is set aside as a label or an annotation, and what stays speech."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import capgauge
from capgauge.formats import ReadOptions
from capgauge.formats.reading import read_bytes


def spoken(text, language="en"):
    alignment = capgauge.score(text, "", language=language, profile="plain").items[0].alignment
    return ("" if language in ("ja", "zh") else " ").join(alignment.reference.tokens)


def counts(reference, hypothesis, **options):
    result = capgauge.score(reference, hypothesis, **options)
    assert capgauge.score(reference, hypothesis, **options, profile="plain").total == result.literal
    stretches = (stretch.counts for item in result.items for stretch in item.alignment)
    assert sum(stretches, capgauge.Counts()) == result.total
    return result.total.n, result.total.errors


def as_srt(cues):
    times = "00:00:{:02},000 --> 00:00:{:02},900"
    blocks = (f"{n}\n{times.format(n, n)}\n{text}\n\n" for n, text in enumerate(cues, 1))
    return read_bytes("".join(blocks).encode(), "a.srt")["a"]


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
        ("a cue\n\n(twice daily) goes on", "a cue twice daily goes on"),
        ("Acme Inc. (the buyer) agreed", "acme inc the buyer agreed"),
        ("- hello\n- (Ben) hi", "hello hi"),
        ("a [stray bracket\n\nand [music] more", "a stray bracket and more"),
        ("if x < 5 and y > 2", "if x <5 and y >2"),
        (">> DR. LEE: (softly) Welcome. >> Thanks", "welcome thanks"),
        ("Warning: do not stir", "warning do not stir"),
        ("Ann: hello\nBen: one rule: no water", "hello one rule no water"),
        ("ANN: a\nb\nc\nd\nANN: e\nWarning: f\ng", "a b c d e warning f g"),
        ("he said: stop\nhe said: go", "he said stop he said go"),
        ("Tip one: rinse.\nTip two: dry.", "tip one rinse tip two dry"),
        ("Note: it is hot. Note: it spits.", "note it is hot note it spits"),
        ("Dr. Ito: Sit. Ms. Ray: Why? Dr. Ito: Rest.", "sit why rest"),
        ("[00:01:07] Ola: Ready.\n(00:01:09) Kim: Yes.", "ready yes"),
        ("[00:00.000 --> 00:02.000] Ready.", "ready"),
        ("**Ola:** Ready.\n**Kim**: Yes.", "ready yes"),
        ("SPEAKER_00 Ready. SPEAKER_01 Yes.", "ready yes"),
        ("<|en|><|HAPPY|>we won", "we won"),
        ("Rest. (Keep the cap on.) Then go.", "rest keep the cap on then go"),
        ("Rest. (Keep it shut). Go. (Cheers!)", "rest keep it shut go cheers"),
        ("(He fell (laughs) twice.)", "he fell twice"),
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
        ("港(みなと)に着(つ)く", "港に着く"),
        ("［雨の中を走り続けます］", "雨の中を走り続けます"),
        ("注意：熱い。\n注意：重い。", "注意熱い注意重い"),
        ("大家好（掌声）《红楼梦》", "大家好红楼梦"),
    ],
)
def test_annotations_in_japanese_and_chinese(text, expected):
    assert spoken(text, "ja") == expected


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("Pour in the milk [roughly 2 kg] now.", "pour in the milk now", (5, 0)),
        (
            "Pour in the milk [roughly 2 kg] now.",
            "pour in the milk roughly two kilograms now",
            (5, 0),
        ),
        ("Pour in the milk [roughly 2 kg] now.", "pour in the milk roughly 3 kg now", (5, 1)),
        ("Pour in the milk [the rest of the sand] now.", "pour in the milk sand now", (5, 1)),
        ("Ola: Thanks, Kim.\nKim: Sure.", "thanks kim sure", (3, 0)),
        ("Ola: Thanks, Kim.\nKim: Sure.", "ola thanks kim kim sure", (3, 0)),
        ("Ola: Thanks, Kim.\nKim: Sure.", "thanks sure", (3, 1)),
        ("[Music] Hello.", "music hello", (1, 1)),
        ("これは【大切】な話", "これはたいせつなはなし", (7, 0)),
        ("これは大切な話", "これは【大切】な話", (11, 0)),
        ("Oslo is cold. Lima is mild.", "Oslo: is cold. Lima: is mild.", (6, 0)),
    ],
)
def test_saying_a_doubtful_stretch_is_no_error_and_adds_nothing_to_n(
    reference, hypothesis, expected
):
    assert counts(reference, hypothesis) == expected


def test_a_label_that_the_reader_moved_may_still_have_been_said():
    cues, words = as_srt(["Oslo: is cold.", "Lima: is mild."]), "oslo is cold lima is mild"
    assert [cue.speaker for cue in cues.cues] == ["Oslo", "Lima"]
    assert (counts(cues, words), counts(words, cues)) == ((4, 0), (6, 0))


@pytest.mark.parametrize(
    ("added", "errors"),
    [
        ("(Captions by the night shift)", 5),
        ("(Thanks for coming!)", 3),
        ("[Please like this video]", 4),
        ("[Buy gold coins today, friends]", 5),
        ("(The morning train was late)", 5),
        ("[BLANK_AUDIO] (slow guitar music) *coughs* [Speaker 2] [van reversing] (Applause.)", 0),
    ],
)
def test_a_hypothesis_hides_no_invention_in_brackets(added, errors):
    assert counts("Good night.", f"Good night. {added}") == (2, errors)


def test_nor_in_japanese_or_chinese():
    assert counts("おやすみ", "おやすみ（ご覧いただきありがとうございます）")[1] > 10
    assert counts("晚安", "晚安(字幕:小林)") == (2, 4)
    assert counts("おやすみ", "（佐藤）おやすみ（拍手）【音楽】") == (4, 0)


def test_what_was_set_aside_is_counted_and_listed():
    cues = as_srt(["OLA: Go on. [door slams]", "KIM: Where?"])
    result = capgauge.score(cues, "go on (laughs) where")
    assert result.set_aside == ({"label": 2, "annotation": 2}, {"annotation": 1})
    said, shown = result.items[0].set_aside
    assert [(each.kind, each.text) for each in said] == [
        *[("label", "OLA:"), ("annotation", "[door slams]"), ("label", "KIM:")]
    ]
    assert [(each.text, each.offset) for each in shown] == [("(laughs)", 6)]
    assert capgauge.score(cues, "go (laughs)", profile="raw").set_aside == ({"label": 2}, {})


SENTENCES = [
    *("Keep the lid on.", "It costs $5.", "Do not stir!", "Is it ready?", "Dogs bark."),
    *("Remember: it is hot.", "Step two: add salt.", "We met Kim in Oslo.", "It rang twice."),
]
LINES = [
    *SENTENCES,
    *("Ola: Thanks, Kim.", "Kim: Not yet.", "DR. ITO: Sit down.", ">> Host: Welcome back."),
    *("[door slams]", "(laughs) Fine.", "(to Kim) Come in.", "(Do not wait.)", "(Ola) Over here."),
    *("take it (twice daily)", "(not now) please", "and then we left", "(off screen) hello"),
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=6), st.data())
def test_the_layout_changes_no_count(lines, data):
    words = "".join(c for c in " ".join(lines).lower() if c.isalnum() or c in " $").split()
    dropped = data.draw(st.sets(st.integers(0, len(words)), max_size=3))
    heard = " ".join(word for place, word in enumerate(words) if place not in dropped)
    layouts = [as_srt(lines), "\n".join(lines), " ".join(lines)]
    assert len({counts(layout, heard, language="en") for layout in layouts}) == 1
    assert len({counts(heard, layout, language="en") for layout in layouts}) == 1
    utterances = read_bytes("\n".join(lines).encode(), "a.txt", ReadOptions(lines=True))
    by_line = counts(utterances, utterances, language="en")
    assert by_line == counts(layouts[0], layouts[2], language="en")


@given(st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=5), st.data())
def test_parentheses_around_a_sentence_change_no_count(sentences, data):
    place = data.draw(st.integers(0, len(sentences) - 1))
    other = " ".join(data.draw(st.lists(st.sampled_from(SENTENCES), max_size=5)))
    bare = " ".join(sentences)
    wrapped = " ".join(f"({one})" if at == place else one for at, one in enumerate(sentences))
    assert counts(wrapped, other, language="en") == counts(bare, other, language="en")
    assert counts(other, wrapped, language="en") == counts(other, bare, language="en")
