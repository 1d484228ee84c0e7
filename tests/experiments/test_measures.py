"""Latency and chrF of a run, and lag in the gate."""

import pytest
from sacrebleu import corpus_chrf

from capgauge.sets import Tolerances
from capgauge.transcript import CaptionEvent, Cue, Transcript, Word


def final(text, time=0.0, segment=0, language=None):
    return CaptionEvent("final", segment, text, 0, 1, time, language)


def translation(text, segment=0, language="en"):
    return CaptionEvent("translation", segment, text, 0, 1, 0, language)


def store(rig, name, kind="bench", settings=(("realtime", True),), **clips):
    with rig.set.writing_run(name, kind, settings=dict(settings)) as run:
        for id, events in clips.items():
            run.store(id, events=events, details={"cpu_seconds": 1, "audio_seconds": 4})
        run.finish()


@pytest.fixture
def timed(rig):
    words = Word("hello", 0, 1000), Word("world", 1500, 2000)
    rig.set.add_clip(
        "a", reference=Transcript.from_cues([Cue("hello world", 0, 9000, None, words)])
    )
    rig.set.add_clip("b", reference=Transcript.from_cues([Cue("猫", 0, 1000)]), language="ja")
    return rig


def test_latency_uses_word_times_and_is_given_by_language_and_clip(timed):
    timed.set.add_clip("waiting")
    lost = CaptionEvent("dropped", 0, None, 1, 3, 3)
    store(timed, "r", a=[final("hello world", 3)], b=[final("ねこ", 7)], waiting=[lost])
    latency = timed.json("report", "r")["latency"]
    assert {code: own["mean_lag"] for code, own in latency["languages"].items()} == {
        "en": 1.5,
        "ja": 6,
    }
    assert latency["clips"]["a"]["p90_lag"] == pytest.approx(1.9)
    assert (latency["mean_lag"], latency["median_lag"], latency["matched"]) == (3, 2, 1)
    assert (latency["dropped_seconds"], latency["cpu_per_audio_second"]) == (2, 0.25)


@pytest.mark.parametrize(("time", "lag"), [(3, 1.5), (0, None)])
def test_an_imported_log_has_lag_if_it_has_times(timed, time, lag):
    store(timed, "r", "import", (), a=[final("hello world", time)])
    assert timed.json("report", "r")["latency"]["mean_lag"] == lag


def test_unclear_words_and_speaker_labels_do_not_upset_latency(rig):
    rig.set.add_clip("a", reference=Transcript.from_cues([Cue("hello [?] world", 0, 1500)]))
    store(rig, "r", a=[final("ANN: hello big\n", 2), final("ANN: world", 3, 1)])
    assert rig.json("report", "r")["latency"]["mean_lag"] == 1.5


def test_the_gate_holds_lag_to_its_tolerance_only_if_there_is_one(timed):
    for name, time in {"old": 3, "slower": 3.25, "slow": 3.5}.items():
        store(timed, name, a=[final("hello world", time)])
    store(timed, "waited", settings=(), a=[final("hello world", 9)])
    timed("accept", "old", "--reason", "first")
    timed("check", "slow")
    timed.set.change_settings(tolerances=Tolerances(lag=0.25))
    timed("check", "slower")
    assert "English mean lag rose by 0.50 s" in timed("check", "slow", exit=1).stdout
    assert "Lag was not checked" in timed("check", "waited").stdout
    accepted = timed.json("accept", "slow", "--reason", "more accurate")
    assert [(f["old"], f["new"]) for f in accepted["figures"] if f["failed"]] == [(1.5, 2)]


def test_a_page_plots_error_rate_against_lag_only_for_runs_that_have_it(timed):
    page = timed.root / "page.html"
    for kind, realtime in {"live": True, "waited": False}.items():
        for cut in (4, 10):
            settings = {"realtime": realtime, "cut_after": cut}
            store(timed, f"{kind}{cut}", settings=settings, a=[final("hello world", cut)])
        timed("report", f"{kind}4", f"{kind}10", "--html", page)
        assert ("against lag" in page.read_text(encoding="utf-8")) == realtime


def test_chrf_is_sacrebleus_and_a_missing_line_costs(rig):
    human = {"a": "It is sunny today. OK. I like cats.", "b": "Good night."}
    for id, text in human.items():
        translated = Transcript(text, language="en")
        rig.set.add_clip(id, language="ja", reference=Transcript("猫"), translation=translated)
    a = [final("晴れ"), translation("Sunny today."), final("OK.", 0, 1, "en")]
    a += [final("猫", 0, 2), translation(None, 2)]
    store(rig, "r", a=a, b=[final("猫")])
    [chrf] = rig.json("report", "r")["chrf"]
    assert chrf["score"] == corpus_chrf(["Sunny today. OK.", ""], [list(human.values())]).score
    assert (chrf["source"], chrf["target"], chrf["missing_lines"]) == ("ja", "en", 2)
    assert "ja → en" in rig("report", "r").stdout


@pytest.mark.parametrize("events", [[final("猫")], [final("猫"), translation("Chat", 0, "fr")]])
def test_no_chrf_for_a_run_that_did_not_translate_into_that_language(rig, events):
    human = Transcript("A cat.", language="en")
    rig.set.add_clip("a", language="ja", reference=Transcript("猫"), translation=human)
    store(rig, "r", a=events)
    assert "chrf" not in rig.json("report", "r")
