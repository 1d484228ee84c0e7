import pytest

from capgauge import Counts, Cue, Transcript, score
from capgauge.formats.glossary import read_terms
from capgauge.scoring.glossary import TermCounts


def kinds(reference, hypothesis, **options):
    return [flag.kind for flag in score(reference, hypothesis, **options).items[0].flags]


@pytest.mark.parametrize(
    ("reference", "hypothesis", "expected"),
    [
        ("add water but do not stir it for ten minutes please", "add water please", ["omission"]),
        ("add the water", "add the water thanks for watching my channel", ["invention"]),
        (
            "we do not add any water until Maureen says that all ten trays are level",
            "thanks for watching my channel please like and subscribe to see more videos soon",
            ["invention"],
        ),
        ("thank you", "", ["omission"]),
        ("", "thank you", ["invention"]),
        ("thank you all", "thank you thank you thank you thank you all", ["loop"]),
        ("we add the cold water now", "we add go go go go go", ["loop"]),
        ("it was very very very good", "it was very very very very good", []),
        ("add the cold water", "add a cold matter", []),
        ("we sold fourteen thousand two hundred and five", "we sold 94205", ["number"]),
        ("we sold 10005", "we sold one zero zero zero zero six", ["number"]),
        ("今日は天気がいいので公園まで散歩に行きます", "今日は行きます", ["omission"]),
        ("一共一百一十亿", "一共11800000000", ["number"]),
        ("谢谢大家", "谢谢大家谢谢大家谢谢大家", ["loop"]),
        ("il en faut 15 litres", "il en faut 50 litres", ["number"]),
        ("il en faut 15 litres", "il en faut quinze litres", []),
    ],
)
def test_kinds(reference, hypothesis, expected):
    assert kinds(reference, hypothesis) == expected


@pytest.mark.parametrize("profile", ["fair", "plain", "raw"])
def test_every_profile_flags_meaning_and_not_spelling(profile):
    assert kinds("Do not pay $5.", "do pay five dollars", profile=profile) == ["negation"]


def test_a_flag_has_both_texts_and_the_time():
    reference = Transcript.from_cues(
        [Cue("Hello.", 0, 900), Cue("You can't leave.", 60_000, 61_600)]
    )
    [flag] = score(reference, "hello you can leave").items[0].flags
    assert (flag.kind, flag.reference, flag.hypothesis, flag.time) == (
        "negation",
        "can't",
        "can",
        60.4,
    )


def test_terms_feed_the_name_flag_recall_and_precision():
    result = score(
        ["we run kubernetes with catherine's team", "kubernetes is down", "ask the cat"],
        ["we run cooper netties with kathryn's team", "kubernetes is down", "ask kubernetes"],
        terms={"Kubernetes": [], "Catherine": ["Kathryn"], "Zed": []},
    )
    assert result.terms == {
        "Kubernetes": TermCounts(said=2, recognised=1, invented=1),
        "Catherine": TermCounts(said=1, recognised=1),
        "Zed": TermCounts(),
    }
    kubernetes = result.terms["Kubernetes"]
    assert (kubernetes.recall, kubernetes.precision, result.terms["Zed"].recall) == (0.5, 0.5, None)
    [flag] = result.items[0].flags
    assert (flag.kind, flag.reference, flag.hypothesis) == ("name", "kubernetes", "cooper netties")
    assert result.items[0].counts == Counts(6, 1, 0, 1)
    assert result.flag_counts["name"] == 2
    assert "|terms:" in result.signature


def test_an_accepted_spelling_is_forgiven_only_under_fair():
    texts, terms = ("渡邊さんが来た", "渡辺さんが来た"), {"渡邊": "渡辺"}
    result = score(*texts, terms=terms)
    assert (result.total.errors, result.literal.errors, result.items[0].flags) == (0, 1, ())
    assert score(*texts, terms=terms, profile="plain").total.errors == 1


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("terms.txt", b"# our names\nMaureen | Morine\n\nMonro, Inc.\n"),
        ("terms.txt", "Maureen, Morine\r\nMonro, Inc.\r\n".encode("utf-16")),
        ("terms.csv", b'Our names;\nTerm;Also\nMaureen;Morine\n;\n"Monro, Inc.";\n'),
        ("terms.csv", b'Kind,Aliases,Name\nperson,Morine,Maureen\nfirm,,"Monro, Inc."\n'),
        ("terms.tsv", b"Maureen\tMorine\nMonro, Inc.\n"),
    ],
)
def test_glossaries_as_people_save_them(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    assert read_terms(tmp_path / name) == {"Maureen": ["Morine"], "Monro, Inc.": []}
