import errno
import json
from dataclasses import replace

import pytest
from studies import (
    CAPTIONS,
    FAILED,
    HEARD,
    PLANT,
    RULES,
    TRAY,
    WATER,
    export_row,
    new_study,
    write_export,
)

from capgauge.audit.collecting import add_export
from capgauge.audit.results import Results
from capgauge.audit.revisions import StaleError
from capgauge.audit.rules import declare, rules_revision
from capgauge.audit.sample import draw_sample, drop_sample, sampled
from capgauge.audit.study import Study, WithheldError
from capgauge.audit.transcribing import submit
from capgauge.errors import InputError
from capgauge.reports.study_methods import methods
from capgauge.scoring import Counts
from capgauge.sets import CaptionSet, RunWriter
from capgauge.sets.scoring import score_run
from capgauge.transcript import Cue


def test_the_worked_examples_and_a_failed_video(tmp_path):
    caption_set = new_study(tmp_path, heard=HEARD)
    results = Results(Study(caption_set))
    [totals] = results.totals
    assert [row.checked.counts.error_rate for row in results.scored] == [0.4, 0.1, 4.0]
    assert (totals.language, totals.counts) == ("en", Counts(16, 2, 1, 4))
    assert totals.mean_error_rate == pytest.approx(1.5)
    assert results.unscored == {"no_public_captions": 1}
    assert results.flag_verdicts["negation"] == {"unjudged": 1}
    for score in (results.score(), score_run(caption_set, caption_set.run("export-1"))):
        assert (score.total, score.interval) == (totals.counts, totals.interval)
        assert score.mean_error_rate == totals.mean_error_rate
        assert [item[:2] for item in score.unscored] == [(FAILED, "no_public_captions")]


def test_an_unscored_video_is_not_silence_even_with_a_reference(tmp_path):
    heard = {PLANT: HEARD[PLANT], TRAY: "水はまだ入れないでください", FAILED: "it came late"}
    score = Results(Study(new_study(tmp_path, heard=heard))).score()
    assert score.with_missing == score.total == Counts(5, 2)
    reasons = {each.id: each.reason for each in score.unscored}
    assert "translation" in reasons[TRAY] and reasons[FAILED] == "no_public_captions"


def test_captions_are_withheld_until_the_reference_is_in(tmp_path):
    study = Study(new_study(tmp_path))
    with pytest.raises(WithheldError):
        study.checked(PLANT)
    assert Results(study).totals == []
    submit(CaptionSet(study.set.path), PLANT, [Cue(HEARD[PLANT])], by="Aiko")  # another process
    assert study.checked(PLANT).captions.text == CAPTIONS[PLANT]


def test_words_and_characters_are_never_pooled(tmp_path):
    captions = {PLANT: CAPTIONS[PLANT], TRAY: "水はまだ入れてください"}
    heard = {PLANT: HEARD[PLANT], TRAY: "水はまだ入れないでください"}
    results = Results(Study(new_study(tmp_path, captions, heard)))
    assert [(each.unit, each.counts.n) for each in results.totals] == [("word", 5), ("char", 13)]
    assert "pooled character error rate in Japanese was 23.1%" in methods(results)


def test_a_short_text_takes_the_language_of_its_own_captions(tmp_path):
    study = Study(new_study(tmp_path, {PLANT: "水を入れて"}, {PLANT: "水を入れて"}, failed=()))
    rows = [export_row(TRAY, "不要加水") | {"languageCode": "cmn-Hans-CN"}]
    (tmp_path / "more.json").write_text(json.dumps(rows))
    add_export(study.set, tmp_path / "more.json")
    submit(study.set, TRAY, [Cue("不要加水")], by="Aiko")
    assert [each.language for each in Results(study).totals] == ["ja", "zh"]


def test_a_video_without_speech_is_not_counted_in_the_mean(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD | {WATER: ""}))
    assert "the mean of 2 videos' own rates was 25.0%" in methods(Results(study))


def test_a_later_run_fills_gaps_but_never_replaces_captions(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD | {FAILED: "it came late"}))
    assert Results(study).unscored == {"no_public_captions": 1}
    later = {PLANT: "Other words.", FAILED: "It came late."}
    add_export(study.set, write_export(tmp_path / "later.json", later, failed=[TRAY]))
    assert Results(study).unscored == {}
    texts = [study.checked(id).captions.text for id in (PLANT, TRAY, FAILED)]
    assert texts == [CAPTIONS[PLANT], CAPTIONS[TRAY], later[FAILED]]


def test_a_translation_is_unscored_until_the_original_comes(tmp_path):
    heard = {TRAY: "水はまだ入れないでください"}
    study = Study(new_study(tmp_path, {TRAY: CAPTIONS[TRAY]}, heard, failed=()))
    assert Results(study).unscored == {"other_language": 1}
    add_export(study.set, write_export(tmp_path / "later.json", heard, failed=()))
    assert Results(study).totals[0].counts == Counts(13)


def test_the_same_export_is_not_added_twice(tmp_path):
    caption_set = new_study(tmp_path)
    with pytest.raises(InputError, match="already"):
        add_export(caption_set, tmp_path / "export.json")


@pytest.mark.parametrize("step", ["keep_original", "store"])
def test_an_export_that_met_a_full_disk_resumes_when_added_again(tmp_path, monkeypatch, step):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    study, export = CaptionSet.create(tmp_path / "study"), write_export(tmp_path / "export.json")
    with monkeypatch.context() as patch, pytest.raises(OSError, match="space"):
        patch.setattr(RunWriter, step, full)
        add_export(study, export)
    add_export(study, export)
    assert study.run_names() == ["export-1"]
    assert "stopped early" not in methods(Results(Study(study)))


def test_inputs_that_name_no_video_are_counted_apart(tmp_path):
    study = Study(new_study(tmp_path))
    rows = [export_row(None, None, "not_tiktok") | {"inputUrl": "x", "videoUrl": None}]
    (tmp_path / "more.json").write_text(json.dumps(rows))
    add_export(study.set, tmp_path / "more.json")
    assert "We set aside 1 link to another site." in methods(Results(study))


def test_a_change_of_rules_needs_a_reason_is_logged_and_rescores(tmp_path):
    study = Study(
        new_study(tmp_path, {PLANT: "Give it 15 drops."}, {PLANT: "give it fifteen drops"})
    )
    declare(study.set, RULES, by="Aiko")
    seen = rules_revision(study.set.settings)
    assert Results(study).totals[0].counts.errors == 1
    fair = replace(RULES, profile="fair")
    with pytest.raises(InputError, match="why"):
        declare(study.set, fair, by="Aiko")
    declare(CaptionSet(study.set.path), fair, by="Aiko", reason="digits", revision=seen)
    with pytest.raises(StaleError):
        declare(study.set, RULES, by="Ben", reason="back", revision=seen)
    results = Results(study)
    assert results.totals[0].counts.errors == 0
    [change] = results.rule_changes
    assert (change["changes"], change["reason"]) == ({"profile": ["plain", "fair"]}, "digits")
    assert "declared after transcription had begun" in methods(results)
    assert "later changed once" in methods(results)


@pytest.mark.parametrize(
    "fault",
    [{"purpose": " "}, {"sampling": ""}, {"profile": "x"}, {"unclear": "x"}, {"language": "?"}],
)
def test_refused_rules_leave_no_trace(tmp_path, fault):
    caption_set = CaptionSet.create(tmp_path)
    with pytest.raises(InputError):
        declare(caption_set, replace(RULES, **fault), by="Aiko")
    assert (caption_set.entries(), CaptionSet(tmp_path).settings.study) == ([], {})


def test_a_sample_depends_only_on_its_seed():
    ids = [str(number) for number in range(200)]
    assert sampled(ids, 10, "7") == sampled(ids[::-1], 10, "7") == sampled(ids, 20, "7")[:10]
    assert sampled(ids, 10, "7") != sampled(ids, 10, "8")


def test_only_the_sample_is_scored(tmp_path):
    study = Study(new_study(tmp_path, heard=HEARD))
    population = [PLANT, TRAY, WATER]
    with pytest.raises(InputError, match="1 to 3"):
        draw_sample(study.set, population, 4, "1", by="Aiko")
    for seed in "12":
        draw_sample(study.set, population, 2, seed, by="Aiko")
    results = Results(study)
    assert results.score().ids == sorted(sampled(population, 2, "2"))
    assert results.unscored == {"not_sampled": 1, "no_public_captions": 1}
    assert "sample of 2 from 3 with captions (seed 2, the last of 2 draws)" in methods(results)
    drop_sample(study.set, by="Aiko")
    assert len(Results(study).scored) == 3


def test_a_log_that_was_rewritten_is_read_again(tmp_path):
    study = Study(new_study(tmp_path))
    draw_sample(study.set, [PLANT], 1, "1", by="Aiko")
    assert study.sample()
    (study.set.path / "log.jsonl").write_text('{"action": "restored"}\n{"action": "sample dr')
    assert study.sample() is None
