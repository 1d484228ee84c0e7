"""Reloading, settling, dropping files and proofreading, in Chromium."""

import subprocess
import sys

from browsing import confirm, killed_afterwards, press, text_box, wait_until_saved, with_sound
from playwright.sync_api import expect
from studies import PLANT, TRAY, new_study, serving, tone, write_export

from capgauge.audit.transcribing import save, sheet, submit
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue, Transcript

# A server whose fetch begins its run, and then waits to be killed.
STUCK_FETCH = """
import sys, time
from capgauge.audit.tiktok.batch import Batch
from capgauge.cli import main
Batch._take = lambda *_: time.sleep(600)
main(["review", sys.argv[1], "--no-browser"])
"""


def two_listeners(folder, first, second):
    study = new_study(folder, {TRAY: first}, {TRAY: first}, failed=())
    submit(study, TRAY, [Cue(second)], by="Ben", listener="second")
    return study


def test_choices_survive_a_reload_and_a_settlement_is_undone(tmp_path, serve, open_tab):
    first = "Water it once a day\nNever add 15 drops."
    study = two_listeners(tmp_path, first, "water it once a week ever add 50 drops")
    link = f"{serve(study).link}#/settle/{TRAY}"
    page = open_tab(link)
    page.get_by_label("Ben: “50”").check()
    wait_until_saved(page)
    page.reload()
    expect(page.get_by_label("Ben: “50”")).to_be_checked()
    expect(page.get_by_label("Aiko: “day Never”")).to_be_checked()
    press(page, "Settle")
    expect(text_box(page)).to_have_value("Water it once a day\nNever add 50 drops.")
    page.goto(link)
    press(page, "Undo the settlement")
    expect(page.get_by_label("Ben: “50”")).to_be_checked()
    press(page, "Aiko throughout")
    press(page, "Settle")
    expect(text_box(page)).to_have_value(first)


def test_an_edit_under_way_comes_before_settling_and_can_be_brought_back(tmp_path, serve, open_tab):
    study = two_listeners(tmp_path, "we do add it", "we do not add it")
    save(study, TRAY, [Cue("we did add it")])
    page = open_tab(f"{serve(study).link}#/settle/{TRAY}")
    expect(page.get_by_role("button", name="Settle")).to_be_disabled()
    press(page, "Save or discard it", "link")
    press(page, "Discard the edit")
    expect(text_box(page)).to_have_value("we do add it")
    press(page, "Undo")
    expect(text_box(page)).to_have_value("we did add it")


def test_the_language_survives_a_reload_and_spans_stay_in_the_video(tmp_path, serve, open_tab):
    study = new_study(tmp_path)
    save(study, PLANT, [Cue("水", 0, 1000), Cue("氷", 1000, 2000)])
    page = open_tab(f"{serve(study).link}#/transcribe/{PLANT}")
    page.get_by_label("Language spoken").select_option("ja")
    wait_until_saved(page)
    page.reload()
    expect(page.get_by_label("Language spoken")).to_have_value("ja")
    press(page, "Remove")
    press(page, "Undo")
    expect(text_box(page).last).to_have_value("氷")
    page.locator(".seconds").last.fill("60")
    page.keyboard.press("Tab")
    expect(page.get_by_role("alert")).to_contain_text("The video ends at 3 s")
    press(page, "Add an audible span")
    press(page, "Submit")
    confirm(page)
    expect(page.get_by_text(f"Submitted {PLANT}")).to_be_visible()
    assert study.clip(PLANT).language == "ja"
    assert study.clip(PLANT).spans == ((0, 1000), (1000, 2000), (2000, 3000))


def test_text_typed_while_the_server_was_stopped_is_saved_from_the_new_link(tmp_path, open_tab):
    study = new_study(tmp_path)
    with serving(study) as first:
        pages = [open_tab(f"{first.link}#/transcribe/{id}") for id in (PLANT, TRAY)]
        for page in pages:
            expect(text_box(page)).to_be_visible()
    for page in pages:
        text_box(page).fill("typed while it was down")
        expect(page.locator("#saved")).to_have_text("Not saved")
        page.close()
    save(study, TRAY, [Cue("typed elsewhere")])
    with serving(study) as second:
        assert second.token != first.token
        page = open_tab(second.link)
        press(page, "See it", "link")
        assert sheet(study.clip(PLANT)).passages == (Cue("typed while it was down"),)
        expect(page.locator(".attention")).to_contain_text("typed while it was down")
        expect(text_box(page)).to_have_value("typed elsewhere")
        press(page, "Save it over the other version")
        expect(text_box(page)).to_have_value("typed while it was down")


def test_a_crash_during_a_fetch_is_shown_and_the_fetch_can_be_resumed(tmp_path, open_tab):
    folder, link = tmp_path / "study", f"https://www.tiktok.com/@grower/video/{PLANT}"
    command = [sys.executable, "-c", STUCK_FETCH, folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page = open_tab(server.stdout.readline().strip())
            page.get_by_label("Paste links").fill(link)
            press(page, "Fetch the captions")
            expect(page.get_by_text("Fetching: 0 of 1")).to_be_visible()
        finally:
            server.kill()
    expect(page.get_by_text("so the fetch has stopped")).to_be_visible()
    with killed_afterwards(folder):
        expect(page.get_by_role("button", name="Resume the last fetch")).to_be_visible()
        expect(page.get_by_role("row", name=link)).to_contain_text("Not reached yet")
        expect(page.get_by_label("Paste links")).to_have_value(link)


def test_each_file_of_a_dropped_folder_has_its_outcome(tmp_path, serve, open_tab):
    (folder := tmp_path / "downloads" / "sound").mkdir(parents=True)
    (folder.parent / "about.txt").write_text("My notes")
    (folder.parent / ".DS_Store").write_bytes(b"\0")
    write_export(folder.parent / "dataset.json")
    for name in (f"{PLANT}.wav", "jingle.wav"):
        (folder / name).write_bytes(tone(1))
    study = CaptionSet.create(tmp_path / "study")
    page = open_tab(serve(study).link)
    page.locator(".drop").scroll_into_view_if_needed()
    box = page.locator(".drop").bounding_box()
    dragged = {"items": [], "files": [str(folder.parent)], "dragOperationsMask": 1}
    mouse = open_tab.context.new_cdp_session(page)
    for step in ("dragEnter", "dragOver", "drop"):
        place = {"x": box["x"] + 20, "y": box["y"] + 20}
        mouse.send("Input.dispatchDragEvent", {"type": step, "data": dragged, **place})
    expect(page.locator(".notice.bad")).to_contain_text("Added 2 of 4 files")
    for name, outcome in {
        "about.txt": "Not added",
        "dataset.json": "Found captions for 3 of 4",
        f"{PLANT}.wav": f"It is the sound of {PLANT}",
        "jingle.wav": "no video in this study",
    }.items():
        expect(page.get_by_role("row", name=name)).to_contain_text(outcome)
    assert study.clip(PLANT).audio


def test_proofreading_plays_the_gaps_and_takes_missed_speech(tmp_path, serve, open_tab):
    study = CaptionSet.create(tmp_path / "talks", language="en")
    draft = [Cue("One.", 0, 500), Cue("Three.", 2000, 2500), Cue("Five.", 2600, 3000)]
    study.add_clip("talk", seconds=3, draft=Transcript.from_cues(draft))
    page = open_tab(f"{serve(with_sound(study, 'talk', tmp_path)).link}#/proofread/talk")
    expect(page.locator("canvas.drawn")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Gap 1", exact=True)).to_be_focused()
    expect(page.locator(".time")).to_have_text("0:02 / 0:03")
    page.keyboard.type("Two.")
    page.keyboard.press("Control+Enter")
    page.get_by_role("button", name="Add a sentence after").nth(2).click()
    expect(page.get_by_label("Sentence 4", exact=True)).to_be_focused()
    page.keyboard.type("Four.")
    press(page, "Mark as proofread")
    confirm(page)
    expect(page.get_by_text("1 of 1 draft done")).to_be_visible()
    missed = Cue("Two.", 500, 2000), Cue("Four.", 2500, 2600)
    cues = study.clip("talk").reference().transcript.cues
    assert cues == (draft[0], missed[0], draft[1], missed[1], draft[2])


def test_after_a_reload_the_sentence_in_hand_is_on_screen(tmp_path, serve, open_tab):
    study = CaptionSet.create(tmp_path / "talks", language="en")
    study.add_clip("talk", draft=Transcript(" ".join(f"This is number {n}." for n in range(60))))
    page = open_tab(f"{serve(study).link}#/proofread/talk")
    expect(page.get_by_label("Sentence 1", exact=True)).to_be_focused()
    for _ in range(40):
        page.keyboard.press("Control+Enter")
    wait_until_saved(page)
    page.evaluate("scrollTo(0, 0)")
    page.reload()
    expect(page.get_by_label("Sentence 41", exact=True)).to_be_focused()
    expect(page.get_by_label("Sentence 41", exact=True)).to_be_in_viewport()
