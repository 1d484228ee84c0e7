"""Going back, editing and undoing on the Judge and Results screens, in Chromium."""

import pytest
from browsing import press, text_box, wait_until_saved, with_sound
from playwright.sync_api import expect
from studies import HEARD, TRAY, new_study

from capgauge.audit.study import Study
from capgauge.sets import CaptionSet
from capgauge.transcript import Transcript


@pytest.fixture
def judging(tmp_path, serve, open_tab):
    def judging(heard, captions):
        study = new_study(tmp_path, {TRAY: captions}, {TRAY: heard}, failed=())
        page = open_tab(f"{serve(with_sound(study, TRAY, tmp_path)).link}#/judge/{TRAY}")
        expect(page.get_by_text("from the run export-1")).to_be_visible()
        return page

    return judging


def show(page, screen):
    page.evaluate("hash => location.hash = hash", f"#/{screen}")


def edit(page, text):
    press(page, "See or edit your transcription", "link")
    press(page, "Edit (not blind)")
    expect(text_box(page)).to_be_editable()
    text_box(page).fill(text)
    press(page, "Save the edit")
    page.get_by_label("Why are you changing it?").fill("Heard it again")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The edit is saved")).to_be_visible()


def correct(page):
    press(page, "Correct it…")
    page.get_by_label("Why?").fill("Clearly said")
    page.keyboard.press("Enter")


def analysis_copy(page):
    return page.locator("section", has_text="The analysis copy").locator(".whole")


def test_a_judgement_follows_an_edit_or_waits_to_be_kept(judging):
    page = judging("you can't water it", "You can water it.")
    page.get_by_label("Confirm").check()
    page.get_by_label("Note").fill("reverses the advice")
    edit(page, "you cannot water it")
    show(page, f"judge/{TRAY}")
    expect(page.get_by_text("you had heard “can't” here")).to_be_visible()
    expect(page.get_by_label("Confirm")).to_be_checked()
    expect(page.get_by_label("Note")).to_have_value("reverses the advice")

    edit(page, "you can water it")
    expect(page.get_by_role("link", name="Keep or drop it")).to_be_visible()
    show(page, "results")
    expect(page.locator(".attention")).to_contain_text("reverses the advice")
    expect(page.locator(".methods")).not_to_contain_text("confirmed")
    page.locator(".attention").get_by_role("link").click()
    press(page, "Drop")
    press(page, "Undo the removal")
    press(page, "Keep")
    expect(page.get_by_label("Note")).to_have_value("reverses the advice")
    show(page, "results")
    expect(page.locator(".methods")).to_contain_text("we confirmed 1")


def test_correcting_again_and_keeping_the_captions_as_they_are(judging):
    page = judging("we do not add water", "we do add water")
    correct(page)
    expect(analysis_copy(page)).to_have_text("we do not add water")
    edit(page, "we did not add water")
    show(page, f"judge/{TRAY}")
    correct(page)
    expect(analysis_copy(page)).to_have_text("we did not add water")
    page.get_by_label("Keep as they are").check()
    expect(page.get_by_text("on record but are not used")).to_be_visible()
    press(page, "Undo the decision")
    expect(page.get_by_label("Keep as they are")).not_to_be_checked()
    expect(analysis_copy(page)).to_have_text("we did not add water")
    page.keyboard.press("Alt+z")
    expect(analysis_copy(page)).to_have_text("we do not add water")


def test_answers_are_cleared_and_a_problem_outlives_its_flags(judging):
    page = judging(HEARD[TRAY], "We do add water until the tray is level.")
    for group, answer in (
        ("Flag", "Dismiss"),
        ("classification", "Yes"),
        ("will you do", "Exclude"),
    ):
        choices = page.get_by_role("radiogroup", name=group)
        choices.get_by_label(answer).check()
        choices.get_by_role("button", name="Clear").click()
    wait_until_saved(page)
    page.reload()
    expect(page.get_by_label("Exclude")).to_be_visible()
    expect(page.locator("main [type=radio]:checked")).to_have_count(0)
    press(page, "Undo the removal")
    expect(page.get_by_label("Exclude")).to_be_checked()

    press(page, "Add a problem that is not listed")
    page.get_by_label("At what second").fill("90")
    page.get_by_label("What is wrong?").fill("Not her voice")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").locator(":invalid").last).to_have_value("90")
    page.get_by_label("At what second").fill("2")
    page.keyboard.press("Enter")
    press(page, "Remove the flag Speaker")
    wait_until_saved(page)
    page.reload()
    expect(page.get_by_label("Note").last).to_have_value("Not her voice")
    press(page, "Remove")
    expect(page.get_by_label("Note")).to_have_count(1)
    press(page, "Undo the removal")
    expect(page.get_by_label("Note").last).to_have_value("Not her voice")


def test_a_note_typed_while_the_server_is_away_survives_a_reload(judging, tmp_path):
    page = judging("we do not add water", "we do add water")
    page.route("**/judgement", lambda route: route.abort())
    page.get_by_label("Note").fill("said twice")
    expect(page.locator("#saved")).to_have_text("Not saved")
    link, context = page.url, page.context
    page.close()
    page = context.new_page()
    page.goto(link)
    expect(page.get_by_label("Note")).to_have_value("said twice")
    [problem] = Study(CaptionSet(tmp_path / "study")).verdicts(TRAY).problems
    assert (problem.judgement.note, problem.remark.by) == ("said twice", "Aiko")


def test_the_screens_name_a_new_run_and_list_the_old_ones_work(tmp_path, serve, open_tab):
    talks = CaptionSet.create(tmp_path / "talks", profile="plain")
    talks.add_clip("talk", reference=Transcript("we do not add water"))

    def add_run(name, text):
        with talks.writing_run(name, "import") as run:
            run.store("talk", captions=Transcript(text))

    add_run("old", "we do add water")
    page = open_tab(f"{serve(talks).link}#/judge/talk")
    correct(page)
    expect(analysis_copy(page)).to_be_visible()
    add_run("second", "we do not add water")
    page.reload()
    expect(page.get_by_text("from the run second")).to_be_visible()
    expect(page.locator(".attention")).to_contain_text("those of the run old")
    expect(analysis_copy(page)).to_have_count(0)
    for screen in ("judge", "results"):
        show(page, screen)
        expect(page.get_by_role("heading", level=1)).to_have_text(screen.capitalize())
        expect(page.get_by_role("cell", name="second", exact=True)).to_be_visible()


def test_results_show_a_japanese_error_in_its_sentence(judging):
    page = judging("肥料は要りません。", "肥料は要ります。")
    show(page, "results")
    expect(page.locator("td .speech")).to_have_text(["肥料は要りません。", "肥料は要ります。"])
    expect(page.locator("td mark")).to_have_text(["せん", "す"])
