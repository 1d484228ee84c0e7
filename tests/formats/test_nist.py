import itertools
import json
import random
import re
import subprocess

import pytest
from rapidfuzz.distance import Levenshtein

from capgauge.errors import InputError
from capgauge.scoring.alternatives import choose
from capgauge.scoring.segments import cut_to_segments

AS_SCLITE = ("--profile", "caseless", "--ties", "sclite", "--unit", "word", "--json")
COUNTS = ("n", "substitutions", "deletions", "insertions")


def totals(cli, *paths):
    total = json.loads(cli("score", *paths, *AS_SCLITE).stdout)["total"]
    return tuple(total[name] for name in COUNTS)


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("csrnab.ref", "csrnab.hyp", (1406, 131, 12, 26)),
        ("lvc_ref.stm", "lvc_hyp.ctm", (1779, 540, 226, 171)),
        ("lvc_refe.stm", "lvc_hyp.ctm", (1672, 503, 212, 165)),
    ],
)
def test_nists_own_totals(cli, corpora, reference, hypothesis, expected):
    folder = corpora / "data/formats/nist"
    assert totals(cli, folder / reference, folder / hypothesis) == expected


def test_random_segments_are_cut_as_sclite_cuts_them(cli, program, write):
    chance = random.Random(1)
    segments, words = [], []
    for start in range(0, 600, 4):
        said = " ".join(chance.choices("abcd", k=chance.randrange(5)))
        said = "IGNORE_TIME_SEGMENT_IN_SCORING" if chance.random() < 0.1 else said
        segments.append(f"rec A ann {start + 1}.0 {start + 4}.0 {said}\n")
        times = sorted(chance.sample(range(start * 4, start * 4 + 16), chance.randrange(5)))
        words += [f"rec A {at / 4} 0.5 {chance.choice('abcd')}\n" for at in times]
    stm, ctm = write("a.stm", "".join(segments)), write("a.ctm", "".join(words))
    command = [
        program("sctk"),
        "sclite",
        "-r",
        stm,
        "stm",
        "-h",
        ctm,
        "ctm",
        "-o",
        "rsum",
        "stdout",
    ]
    report = subprocess.check_output(command, text=True)
    _, n, _, *errors = map(int, re.findall(r"\d+", re.search(r"\| *Sum .*", report)[0]))
    assert totals(cli, stm, ctm) == (n, *errors[:3])


@pytest.mark.parametrize(
    ("written", "text", "options"),
    [
        ("a { b / c d } e", "a b e", [("b", "c d")]),
        ("{ @ / b } (c) e", "b c e", [("b", ""), ("c", "")]),
        ("{a/b} and/or", "a and/or", [("a", "b")]),
        ("{ a { b / c } / d }", "a b", [("a b", "a c", "d")]),
        ("a;tag b\\;c d; {breath} (()) @", "a b;c d; {breath} (())", []),
    ],
)
def test_alternatives(document, written, text, options):
    transcript = document("a.trn", f"{written} (u1)")
    assert transcript.text == text
    assert [choice.options for choice in transcript.choices] == options
    assert [text[start:end] for start, end, _ in transcript.choices] == [
        first for first, *_ in options
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.trn", "a (u1)\nno id"),
        ("a.trn", "a (u1)\n{ a / b (u2)"),
        ("a.trn", "a (u1)\n{ " + "(a) " * 30 + "} (u2)"),
        ("a.trn", "a (u1)\nb (u1)"),
        ("a.stm", ";; x\nrec 1 ann soon 2.0 yes"),
        ("a.ctm", ";; x\nrec 1 0.5 yes"),
        ("a.ctm", ";; x\nrec 1 * * <ALT_BEGIN>\nrec 1 0.5 0.1 yes"),
    ],
)
def test_damage_names_the_line(parse, name, content):
    with pytest.raises(InputError, match="line 2"):
        parse(name, content)


def test_the_choice_is_the_best_of_all_combinations(document):
    chance = random.Random(0)

    def places():
        words = ["a", "b", "c", "a b", "c c a", "@"]
        return [
            chance.sample(words, chance.choice([1, 1, 2, 3])) for _ in range(chance.randrange(5))
        ]

    def readings(text):
        return [" ".join(pick).replace("@", "").split() for pick in itertools.product(*text)]

    def transcript(text):
        return document(
            "a.trn", " ".join("{ " + " / ".join(place) + " }" for place in text) + " (u)"
        )

    for ties, weights in [("fewest", (1, 1, 1)), ("sclite", (3, 3, 4))] * 150:
        said, heard = places(), places()
        chosen = [
            side.text.split()
            for side in choose(transcript(said), transcript(heard), str.split, ties)
        ]
        pairs = list(itertools.product(readings(said), readings(heard)))
        assert tuple(chosen) in pairs
        least = min(Levenshtein.distance(*pair, weights=weights) for pair in pairs)
        assert Levenshtein.distance(*chosen, weights=weights) == least


def test_chosen_words_keep_their_times(document):
    lines = ["* * <ALT_BEGIN>", "1 1 it", "* * <ALT>", "1 1 at", "* * <ALT_END>", "2 1 home"]
    hypothesis = document("a.ctm", "".join(f"rec A {line}\n" for line in lines))
    _, chosen = choose(document("a.trn", "at home (u)"), hypothesis, str.split, "fewest")
    assert (chosen.text, chosen.choices) == ("at home", ())
    assert chosen.cues[0].words == (("at", 1000, 2000), ("home", 2000, 3000))


def cut(references, hypotheses):
    return {id: found.text for id, found in cut_to_segments(references, hypotheses).items()}


def test_what_a_ctm_cannot_list_is_deleted(parse):
    references = parse("a.stm", "x A ann 0.0 1.0 yes\nx A ann 1.0 2.0 no\ny A bo 0.0 1.0 so")
    hypotheses = parse("a.ctm", "X 1 0.1 0.2 yes\nz 1 0.1 0.2 extra")
    assert cut(references, hypotheses) == dict(zip(references, ["yes", "", ""], strict=True)) | {
        "z": "extra"
    }
    assert cut(parse("a.trn", "yes (x)\nno (y)"), hypotheses) == {"X": "yes", "y": "", "z": "extra"}


def test_other_hypotheses_are_left_alone(parse):
    references = parse("a.trn", "yes (u1)\nno (u2)")
    for hypotheses in (parse("b.trn", "yes (u1)"), parse("b.ctm", "other 1 0.1 0.2 yes")):
        assert cut_to_segments(references, hypotheses) is hypotheses


def test_an_stm_against_a_whole_document(cli, write):
    stm = write("a.stm", "x A ann 2.0 3.0 { oh / well } no\nx A bo 0.0 1.0 (um) yes")
    assert totals(cli, stm, write("b.txt", "yes well now")) == (3, 1, 0, 0)
