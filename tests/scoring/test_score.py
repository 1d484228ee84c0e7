import csv
import pickle
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import capgauge
from capgauge import CapgaugeError, Counts, Cue, Transcript, score
from capgauge.scoring import Unscorable, batches
from capgauge.transcript import Word

REFERENCES = ["i water the red plant", "we do not add water until the tray is level"]
HYPOTHESES = ["i water a red plan", "we do add water until the tray is level"]
PIECES = [
    *["the ", "not ", "five ", "$5 ", "1,200", "twenty ", "we're ", "long-term ", "Maureen "],
    *["今日", "きょう", "は", "十二", "人", "機械", "機会", "ない", "臺灣", "台湾", "ｶﾞ", "½", "ß"],
    *["(", ")", "[music]", ". ", "\n", "\n\n", "-", "3", " ", "é", "e\u0301", "A: ", "、", "%"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
options = st.fixed_dictionaries(
    {
        "language": st.sampled_from(["en", "ja", "zh", "fr"]),
        "profile": st.sampled_from(["fair", "fair", "plain", "raw", "caseless", "whisper"]),
        "unit": st.sampled_from([None, None, "word", "char"]),
        "ties": st.sampled_from(["fewest", "sclite"]),
        "terms": st.sampled_from([None, {"Maureen": ["twenty"], "機械": ["台湾"]}]),
    }
)


def test_errors_pool_over_tokens_and_the_mean_stands_apart():
    result = score(REFERENCES, HYPOTHESES)
    assert [item.counts for item in result.items] == [Counts(5, 2), Counts(10, deletions=1)]
    assert (result.total.error_rate, result.mean_error_rate) == (0.2, 0.25)


def test_rates_are_not_clamped():
    total = score("water", "please add clean water now").total
    assert (total, total.error_rate, total.accuracy) == (Counts(1, insertions=4), 4, -3)


def test_the_japanese_worked_example():
    result = score(
        "人と機械との自然なコミュニケーションを実現し、豊かな未来を創造することを目指します。",
        "人と理解の自然なコミュニケーションを実現して豊か依頼を創造することを目指しますわ",
        profile="plain",
    )
    assert (result.total, result.total.accuracy) == (Counts(40, 4, 2, 2), 0.8)
    assert result.signature.startswith("profile:plain-2|language:ja|unit:char|ties:fewest|")


def test_an_empty_reference_has_no_rate_but_its_insertions_pool():
    result = score(["", "one two", "three"], ["oh no", "one two", ""])
    assert [item.counts.error_rate for item in result.items] == [None, 0, 1]
    assert (result.total, result.mean_error_rate) == (Counts(3, 0, 1, 2), 0.5)
    assert score("", "").total.accuracy is None
    assert score("[music]", "ありがとう").total == Counts(0, insertions=5)


def test_items_without_a_partner_are_unscored_and_cannot_flatter():
    result = score(
        {"a": "one two", "hard": "three four five", "draft": Unscorable("only a draft")},
        {"a": "one two", "stray": "six", "draft": "seven"},
    )
    assert {item.id: item.reason for item in result.unscored} == {
        "hard": "no hypothesis",
        "draft": "only a draft",
        "stray": "no reference",
    }
    assert (result.total, result.with_missing) == (Counts(2), Counts(5, deletions=3))
    assert score({"a": "one"}, {"b": "one"}).total.error_rate is None


def test_ids_pair_across_letter_case_only_where_that_is_unambiguous():
    assert score({"UTT1": "yes"}, {"utt1": "yes"}).ids == ["UTT1"]
    assert score({"Ab": "yes", "aB": "no"}, {"ab": "yes"}).ids == []
    assert score({1: "yes"}, {"1": "yes"}).ids == ["1"]


def test_a_subclass_of_transcript_is_scored_as_one():
    class Labelled(Transcript):
        pass

    assert score(Labelled("add water"), "add matter").total == Counts(2, 1)
    assert score({"a": Labelled("add water")}, {"a": Labelled("add")}).total == Counts(2, 0, 1)


def test_two_documents_pair_whatever_their_names(tmp_path):
    (tmp_path / "truth.txt").write_text("add water")
    (tmp_path / "guess.txt").write_text("add matter")
    files = capgauge.read(tmp_path / "truth.txt"), capgauge.read(tmp_path / "guess.txt")
    assert score(*files).total == score(files[0], "add matter").total == Counts(2, 1)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        (["猫", "", "a"], ["犬", "", "a"], Counts(2, 1)),
        ("one\ttwo\u00a0three\u3000four", "one two three four", Counts(4)),
        ("今天天气很好", "今天天气不好", Counts(6, 1)),
        ("我用iPhone拍照", "我用android拍照", Counts(5, 1)),
        ("สวัสดี", "สวัสดา", Counts(6, 1)),
        ("हिन्दी में", "हिन्दू में", Counts(2, 1)),
        ("か\u3099き", "かき", Counts(2, 1)),
    ],
)
@pytest.mark.parametrize("profile", ["plain", "fair"])
def test_faults_of_other_scorers(reference, hypothesis, expected, profile):
    assert score(reference, hypothesis, profile=profile).total == expected


def test_the_total_of_very_many_lines_is_the_sum_of_theirs():
    result = score(REFERENCES * 180_000, HYPOTHESES * 180_000, profile="raw")
    assert result.total == Counts(15 * 180_000, 2 * 180_000, 180_000)
    assert result.items[-1].counts == Counts(10, deletions=1)


def test_words_and_characters_are_never_pooled():
    reference = {
        "e": Transcript("add water", language="en"),
        "j": Transcript("みず", language="ja"),
    }
    result = score(reference, {"e": "add matter", "j": "みず"})
    assert (result.total, result.literal, result.mean_error_rate, result.language) == (None,) * 4
    assert result.languages == {"en": Counts(2, 1), "ja": Counts(2)}


def test_literal_is_plain_under_every_profile():
    for profile in ("fair", "plain", "raw", "caseless", "whisper"):
        assert score("It costs $5.", "it costs five dollars", profile=profile).literal == Counts(
            3, 1, 0, 1
        )


def test_fair_forgives_spelling_in_either_unit():
    result = score("the colour is red", "the color is rad", unit="char")
    assert (result.total, result.literal.errors) == (Counts(14, 1), 2)
    assert ("spelling", ("colour", "color")) in [
        (s.kind, s.written) for s in result.items[0].alignment
    ]


def test_tokens_keep_their_original_text_offset_and_time():
    timed = (Word("Add", 5000, 5200), Word("ＷＡＴＥＲ!", 5900, 6400))
    reference = Transcript.from_cues(
        [Cue("[hum] Hi", 0, 800), Cue("Add ＷＡＴＥＲ!", 5000, 7000, words=timed)]
    )
    alignment = score(reference, "hi add matter").items[0].alignment
    assert [tuple(token)[:5] for stretch in alignment for token in stretch.reference] == [
        ("hi", "Hi", 6, 8, 0.6),
        ("add", "Add", 10, 13, 5.0),
        ("water", "ＷＡＴＥＲ", 14, 19, 5.9),
    ]


@given(texts, texts, options)
def test_one_alignment_feeds_every_figure(reference, hypothesis, options):
    [item] = score(reference, hypothesis, **options).items
    alignment = item.alignment
    assert sum((stretch.counts for stretch in alignment), Counts()) == item.counts
    assert sum((column.counts for column in alignment.columns()), Counts()) == item.counts
    assert min(item.counts.substitutions, item.counts.deletions, item.counts.insertions) >= 0
    for name, text in (("reference", reference), ("hypothesis", hypothesis)):
        tokens = [token for stretch in alignment for token in getattr(stretch, name)]
        assert [token.text for token in tokens] == list(getattr(alignment, name).tokens)
        assert all(token.original == text[token.start : token.end] for token in tokens)
    assert all(flag.reference in reference for flag in item.flags)


@given(texts, texts, options)
def test_n_comes_from_the_reference_alone(reference, hypothesis, options):
    n = score(reference, hypothesis, **options).total.n
    assert score(reference, reference, **options).total == Counts(n)
    assert score(reference, "", **options).total == Counts(n, deletions=n)


def test_all_cores_give_the_same_results_as_one(monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_CHARACTERS", 100)

    def results(jobs):
        monkeypatch.setenv("CAPGAUGE_JOBS", jobs)
        result = score(REFERENCES * 20, HYPOTHESES * 20, terms=["plant"])
        return result.tally, result.flag_counts, result.terms, [i.flags for i in result.items]

    alone = results("1")
    monkeypatch.setattr(batches, "_WORTH_SHARING", -1)
    assert results("2") == alone


def test_groups_and_frames():
    columns = [{"Speaker": "ann", "tag": "talk, quiet"}, {"Speaker": "bo", "tag": "talk"}]
    references = [Transcript(t, columns=c) for t, c in zip(REFERENCES, columns, strict=True)]
    result = score(references, HYPOTHESES)
    assert {tag: part.total.n for tag, part in result.by("tag").items()} == {"quiet": 5, "talk": 15}
    assert result.by("speaker")["bo"].total == Counts(10, deletions=1)
    assert pd.DataFrame(result.items)[["id", "errors", "Speaker"]].values.tolist() == [
        ["1", 2, "ann"],
        ["2", 1, "bo"],
    ]
    assert pickle.loads(pickle.dumps(result)).total == result.total
    with pytest.raises(CapgaugeError, match="There is: language, Speaker, tag"):
        result.by("accent")


@pytest.mark.parametrize(
    ("reference", "hypothesis", "options", "message"),
    [
        (["a", "b"], ["a"], {}, "2 references but 1 hypotheses"),
        (["a", float("nan")], ["a", "b"], {}, "reference of item 2 is nan"),
        ({"x": "a"}, {"x": None}, {}, "hypothesis of item x is None"),
        (Path("a.txt"), "a", {}, "capgauge.read"),
        ("a", "a", {"profile": "kind"}, "Use fair, plain, raw"),
        ("a", "a", {"language": "12"}, "not a language code"),
        ("a", "a", {"terms": "terms.txt"}, "read_terms"),
    ],
)
def test_bad_arguments_say_what_is_wrong(reference, hypothesis, options, message):
    with pytest.raises(CapgaugeError, match=message):
        score(reference, hypothesis, **options)


def test_every_labelled_pair_holds(corpora):
    with (corpora / "cases/pairs.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    wrong = []
    for row in rows:
        [item] = score(row["reference"], row["hypothesis"], language=row["language"]).items
        kinds = {flag.kind for flag in item.flags}
        flagged = row["flag"] in kinds if row["flag"] else row["verdict"] == "error" or not kinds
        if (item.counts.errors == 0) != (row["verdict"] == "same") or not flagged:
            wrong.append((row["reference"], item.counts, kinds))
    assert rows
    assert wrong == []


def test_rows_that_alternate_between_languages_keep_their_places():
    said = ["we do not sail [waves] today", "今日は船を出しません"] * 2
    shown = [
        "we do sail today",
        "今日は船を出しません",
        "we do not sail today",
        "今日は船を出します",
    ]
    result = score(said, shown)
    assert [(item.language, item.counts.errors, len(item.flags)) for item in result.items] == [
        *[("en", 1, 1), ("ja", 0, 0), ("en", 0, 0), ("ja", 2, 1)]
    ]
    assert [item.id for item in result.with_set_aside()] == ["1", "3"]
