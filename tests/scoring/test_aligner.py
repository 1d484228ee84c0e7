import lzma
import random
from operator import attrgetter

import jiwer
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import capgauge
from capgauge.scoring import aligner, bulk, sclite

edits = attrgetter("substitutions", "deletions", "insertions")
words = st.lists(st.sampled_from(["a", "bb", "c", "dd"]), max_size=9)


def best_counts(reference, hypothesis):
    """Edits and misses of the best alignment, by the textbook table."""
    row = [(j, 0) for j in range(len(hypothesis) + 1)]
    for i, said in enumerate(reference, 1):
        above, row = row, [(i, i)]
        for j, shown in enumerate(hypothesis, 1):
            wrong = said != shown
            diagonal = (above[j - 1][0] + wrong, above[j - 1][1] + wrong)
            row.append(
                min(diagonal, (above[j][0] + 1, above[j][1] + 1), (row[-1][0] + 1, row[-1][1]))
            )
    return row[-1]


def assert_covers(operations, reference, hypothesis):
    done = (0, 0)
    for tag, a, b, c, d in operations:
        assert (a, c) == done
        if tag in ("equal", "replace"):
            facing = zip(reference[a:b], hypothesis[c:d], strict=True)
            assert {said == shown for said, shown in facing} == {tag == "equal"}
        done = (b, d)
    assert done == (len(reference), len(hypothesis))


def damaged(seed):
    """A long text and a copy with scattered errors, and passages moved, lost or repeated."""
    chance = random.Random(seed)
    vocabulary = [f"w{number}" for number in range(chance.choice([3, 40, 2000]))]
    reference = chance.choices(vocabulary, k=chance.choice([500, 3000, 7000]))
    rate = chance.choice([0.01, 0.1, 0.4])
    hypothesis = []
    for word in reference:
        hypothesis += (
            chance.choices(vocabulary, k=chance.randrange(3)) if chance.random() < rate else [word]
        )
    for _ in range(chance.randrange(4)):
        start = chance.randrange(len(hypothesis))
        place = slice(start, start + chance.choice([12, 90, len(reference) // 3]))
        passage = hypothesis[place]
        hypothesis[place] = chance.choice([[], [], passage])
        target = chance.randrange(len(hypothesis) + 1)
        hypothesis[target:target] = chance.choice([passage, passage, []])
    return reference, hypothesis


@given(words, words)
def test_ties_go_to_fewest_edits_then_most_matches(reference, hypothesis):
    total = capgauge.score(" ".join(reference), " ".join(hypothesis), profile="raw").total
    misses = total.substitutions + total.deletions
    assert (total.errors, misses) == best_counts(reference, hypothesis)


@pytest.mark.parametrize("seed", range(40))
def test_long_texts_have_jiwers_total_and_one_alignment(seed):
    reference, hypothesis = damaged(seed)
    texts = " ".join(reference), " ".join(hypothesis)
    assert capgauge.score(*texts, profile="raw").total.errors == sum(
        edits(jiwer.process_words(*texts))
    )
    operations = aligner.align(reference, hypothesis)
    assert_covers(operations, reference, hypothesis)
    assert aligner.cost_of(operations) == aligner.cost(reference, hypothesis)


def test_unrelated_long_texts_are_aligned_whole():
    reference, hypothesis = "甲乙丙" * 3000, "子丑寅卯" * 2000 + "乙"
    operations = aligner.align(reference, hypothesis)
    assert_covers(operations, reference, hypothesis)
    assert aligner.cost_of(operations) >> 32 == Levenshtein.distance(reference, hypothesis)


def test_sclite_may_take_more_edits_than_the_fewest():
    texts = "a b c d e", "d e x y z"
    assert edits(capgauge.score(*texts, profile="raw").total) == (5, 0, 0)
    assert edits(capgauge.score(*texts, profile="raw", ties="sclite").total) == (0, 3, 3)


def test_sclites_table_gives_the_same_counts_as_its_shortcut(monkeypatch):
    chance = random.Random(1)
    pairs = [
        ["".join(chance.choices("abcde", k=chance.randrange(200))) for _ in "rh"] for _ in range(40)
    ]
    quick = [aligner.cost(*pair, "sclite") for pair in pairs]
    monkeypatch.setattr(sclite, "_FEW_CELLS", -1)
    for pair, cost in zip(pairs, quick, strict=True):
        operations = aligner.align(*pair, "sclite")
        assert_covers(operations, *pair)
        assert aligner.cost_of(operations) == cost


ALIKE = ["a", "é", "abcdefg", "abcdefgh", "abcdefgi", "abcdefghi", "abcdefgxj", "aaaaaaaaa"]
ALIKE += ["aaaaaaaaaa", "a" * 16, "a" * 17, "a" * 8 + "b" + "a" * 8, "猫" * 6, "", ""]
spaced = st.lists(st.sampled_from(ALIKE), max_size=6).map(" ".join)


@given(st.lists(st.tuples(spaced, spaced), min_size=1, max_size=8))
def test_counting_in_bulk_gives_the_same_counts(pairs):
    sides = list(zip(*pairs, strict=True))
    assert bulk.tally(*sides) == aligner.tally(*sides, str.split, "fewest")


@pytest.mark.parametrize(
    "odd", ["a\tb", "a\nb", "a\0b", "a\u3000b", "a\x85b", "\ud800", "a " * 400]
)
def test_counting_in_bulk_declines_what_it_would_split_differently(odd):
    assert bulk.tally(["a b", odd], ["a", odd + " c"]) is None


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(capgauge.CapgaugeError, match="limit is 1,000,000"):
        capgauge.score("猫" * 1_000_001, "犬", profile="raw")


def test_sclite_ties_match_sclite_on_every_utterance(corpora):
    with lzma.open(corpora / "data/utterances/earnings21.tsv.xz", "rt", encoding="utf-8") as file:
        rows = [line.rstrip("\n").split("\t") for line in file][1:]
    result = capgauge.score(
        [r[1] for r in rows], [r[2] for r in rows], profile="raw", ties="sclite"
    )
    assert len(rows) == 100_000
    sides = [r[1] for r in rows], [r[2] for r in rows]
    assert capgauge.score(*sides, profile="raw").tally == aligner.tally(*sides, str.split, "fewest")
    assert [edits(item.counts) for item in result.items] == [tuple(map(int, r[3:])) for r in rows]


@pytest.mark.parametrize("system", ["google", "microsoft", "rev_espnet"])
def test_raw_errors_equal_jiwers_on_every_call(corpora, system):
    folder = corpora / "data/earnings21"
    texts = capgauge.read(folder / "reference"), capgauge.read(folder / system)
    items = capgauge.score(*texts, profile="raw").items
    assert len(items) == 44
    for item in items:
        assert item.counts.errors == sum(
            edits(jiwer.process_words(item.reference.text, item.hypothesis.text))
        )
    first = items[0].reference.text.strip(), items[0].hypothesis.text.strip()
    by_character = capgauge.score(*first, profile="raw", unit="char").total
    assert by_character.error_rate == pytest.approx(jiwer.cer(*first), abs=1e-12)
