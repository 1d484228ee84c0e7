import pytest
from hypothesis import given
from hypothesis import strategies as st

import capgauge
from capgauge import CapgaugeError, Counts
from capgauge.scoring import analysis
from capgauge.scoring.analysis import LEVELS, analyse
from capgauge.scoring.illustration import SENTENCES, illustrate
from capgauge.scoring.sentences import sentences

PIECES = {
    "en": ["we ", "are ", "we're ", "Two. ", "2 ", "hundred. ", "Go! ", "not, ", "\n\n"],
    "ja": ["今日", "きょう", "は", "。", "学校", "がっこう", "に", "行く", "、", "3人"],
    "zh": ["我们", "我們", "三百", "300", "。", "不", "去", "iPhone ", "，"],
}


def cut(reference, hypothesis, **options):
    [item] = capgauge.score(reference, hypothesis, **options).items
    return [sentence for [sentence] in sentences([item.alignment])]


@pytest.mark.parametrize("profile", ["fair", "raw"])
@pytest.mark.parametrize("language", PIECES)
@given(data=st.data())
def test_sentences_cover_both_texts_and_add_up_to_the_item(language, profile, data):
    texts = st.lists(st.sampled_from(PIECES[language]), max_size=12).map("".join)
    reference = data.draw(texts)
    items = [
        capgauge.score(reference, data.draw(texts), language=language, profile=profile).items[0]
        for _ in range(2)
    ]
    by_system = zip(*sentences([item.alignment for item in items]), strict=True)
    for item, own in zip(items, by_system, strict=True):
        assert sum((sentence.counts for sentence in own), Counts()) == item.counts
        for side, whole in enumerate((item.reference, item.hypothesis)):
            if (item.alignment.reference, item.alignment.hypothesis)[side].tokens:
                joined = "".join(sentence.written[side] for sentence in own)
                assert "".join(joined.split()) == "".join(whole.text.split())


def test_sentences_keep_their_punctuation_and_titles_end_none():
    found = cut('Ask Dr. Lee. "Is it 3.5?" She says no.', "ask dr lee is it 3.5 she says so")
    assert [sentence.written for sentence in found] == [
        ("Ask Dr. Lee.", "ask dr lee"),
        ('"Is it 3.5?"', "is it 3.5"),
        ("She says no.", "she says so"),
    ]


def test_text_without_punctuation_is_cut_into_readable_lengths():
    text = " ".join(f"w{number}" for number in range(500))
    assert all(15 < sentence.counts.n <= 45 for sentence in cut(text, text))


def test_the_commonest_errors_and_the_most_missed_words():
    found = analyse(
        capgauge.score(
            ["the ship is in", "a ship came by", "my ship", "that is red", "that is blue"],
            ["the sheep is in", "a sheep came by", "my ship oh", "that red", "that is glue"],
        )
    )
    assert found.substitutions == [("ship", "sheep", 2), ("blue", "glue", 1)]
    assert (found.deletions, found.insertions) == ([("is", "", 1)], [("", "oh", 1)])
    assert found.missed[0] == ("ship", 2, 3)


def test_spelling_is_no_confusion():
    assert analyse(capgauge.score("the colour is red", "the color is bed")).substitutions == [
        ("red", "bed", 1)
    ]


def test_the_nearest_and_worst_sentences_are_found_inside_a_long_text():
    lines = [[f"W{lost}x{word}" for word in range(20)] for lost in range(15)]
    reference = " ".join(" ".join(words) + "." for words in lines)
    hypothesis = " ".join(" ".join(words[lost:]) for lost, words in enumerate(lines))
    found = analyse(capgauge.score(reference, hypothesis))
    assert [one.sentence.counts.accuracy for one in found.nearest.values()] == list(LEVELS)
    assert [one.sentence.counts.errors for one in found.worst_sentences[:3]] == [14, 13, 12]


def test_one_sentence_is_shown_once_for_the_level_that_it_is_nearest():
    assert list(analyse(capgauge.score("a b c d e", "a b c d")).nearest) == [0.8]


def test_a_huge_corpus_is_sampled_but_its_worst_sentence_is_not_missed(monkeypatch):
    monkeypatch.setattr(analysis, "_SAMPLE_ITEMS", 5)
    hypotheses = ["a b c x"] * 300
    hypotheses[123] = ""
    result = capgauge.score(["a b c d"] * 300, hypotheses)
    found = analyse(result)
    assert (found.analysed, found.worst_sentences[0].id) == (5, "124")
    assert analyse(result, sample=False).substitutions == [("d", "x", 299)]


@pytest.mark.parametrize("language", SENTENCES)
def test_built_in_illustrations_have_exactly_their_accuracy(language):
    for wanted, item in illustrate(language=language):
        scored = capgauge.score(SENTENCES[language], item.hypothesis.text, language=language)
        assert scored.total.accuracy == pytest.approx(wanted)


@pytest.mark.parametrize(
    "text",
    [
        "We do not expect to raise our prices by 15% this year.",
        "Der Zug fährt morgen früh um sieben ab",
        "来週の会議は午後三時から始まります。",
        "他们下个星期要去上海开会",
        "مرحبا بكم في نشرة الأخبار",
        "Hello",
    ],
)
def test_any_sentence_comes_as_near_as_its_length_allows(text):
    for wanted, item in illustrate(text, [0, 0.3, 0.75, 0.99, 1]):
        assert abs(item.counts.accuracy - wanted) <= 1 / item.counts.n
        assert bool(item.counts.errors) == (wanted < 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": "..."}, "no words"),
        ({"text": "word " * 200}, "at most 400"),
        ({"accuracies": [1.2]}, "between 0 and 100%"),
        ({"language": "fr"}, "no built-in sentence"),
    ],
)
def test_what_cannot_be_illustrated_says_why(arguments, message):
    with pytest.raises(CapgaugeError, match=message):
        illustrate(**arguments)
