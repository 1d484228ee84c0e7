"""The page in Chromium, used as a researcher would."""

import re

from browsing import confirm, killed_afterwards, press, text_box, wait_until_saved, with_sound
from playwright.sync_api import expect
from studies import (
    CAPTIONS,
    FAILED,
    HEARD,
    PLANT,
    RULES,
    TRAY,
    WATER,
    new_study,
    originals,
    sheets,
    tone,
    write_export,
)

from capgauge.audit.rules import declare
from capgauge.audit.transcribing import sheet
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue, Transcript

# Words that only a video's captions have.
TELLTALES = {PLANT: r"\bred plan\b", TRAY: r"\bdo add\b", WATER: r"\bclean\b"}
DROP = """([selector, name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", {dataTransfer, bubbles: true});
  document.querySelector(selector).dispatchEvent(drop);
}"""


def test_a_whole_study_from_a_dropped_export_to_the_workbook(tmp_path, serve, open_tab):
    study = CaptionSet.create(tmp_path / "study")
    export, access = write_export(tmp_path / "export.json"), serve(study)
    traffic = []

    def record(route):
        assert route.request.url.startswith(f"http://127.0.0.1:{access.port}/")
        response = route.fetch()
        submitted = {clip.id for clip in study.clips() if clip.has_reference}
        traffic.append((response.body().decode(errors="replace").lower(), submitted))
        route.fulfill(response=response)

    open_tab.context.route(lambda url: "/api/export" not in url, record)
    page = open_tab(access.link, name=None)
    page.get_by_label("What must the words establish?").fill("Whether watering is advised")
    page.get_by_label("How were the videos chosen?").fill("The first four found")
    page.locator("[name=language]").select_option("en")
    press(page, "Declare the study")
    page.get_by_label("Your name").fill("Aiko")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Change the rules")).to_be_visible()
    with page.expect_response(re.compile("api/export")) as imported:
        page.evaluate(DROP, [".drop", "dataset.json", export.read_text()])
    traffic.append((imported.value.text().lower(), set()))
    press(page, "Go on to transcribing", "link")
    before = originals(study)

    for id, heard in HEARD.items():
        for step in ("Judge", "Results", "Transcribe"):  # a look round before each video
            page.get_by_role("navigation").get_by_text(step).click()
            expect(page.get_by_role("heading", level=1)).to_have_text(step)
        page.goto(f"{access.link}#/judge/{id}")
        expect(page.get_by_text("stay hidden until this video")).to_be_visible()
        page.goto(f"{access.link}#/transcribe/{id}")
        text_box(page).fill(heard)
        page.keyboard.press("Control+Enter")
        confirm(page)
        expect(page.get_by_text(f"Submitted {id}")).to_be_visible()

    press(page, "Go on to judging", "link")
    press(page, "Judge the next video", "link")
    for id, rate in ((PLANT, "40.0%"), (TRAY, "10.0%"), (WATER, "400.0%")):
        expect(page.locator(".lead strong")).to_have_text(rate)
        if id == TRAY:
            page.get_by_role("radiogroup", name="Flag: negation").get_by_label("Confirm").check()
            page.get_by_label("Yes").check()
            press(page, "Correct it…")
            page.get_by_label("Why?").fill("Clearly said")
            page.keyboard.press("Enter")
            expect(page.get_by_text("We do not add water until the tray is level.")).to_be_visible()
        page.get_by_label("Correct them" if id == TRAY else "Code by hand").check()
        press(page, "Next video")
    press(page, "See the results", "link")
    expect(page.locator(".figure strong").nth(0)).to_have_text("43.8%")
    expect(page.locator(".figure strong").nth(2)).to_have_text("150.0%")
    expect(page.get_by_role("row", name=FAILED)).to_contain_text("No public captions")
    expect(page.locator(".methods")).to_contain_text("convenience sample does not speak for all")
    with page.expect_download() as download:
        press(page, "Workbook")

    for id, telltale in TELLTALES.items():
        holding = [submitted for text, submitted in traffic if re.search(telltale, text)]
        assert holding and all(id in submitted for submitted in holding)
    assert originals(study) == before
    assert study.run("export-1").original().read_bytes() == export.read_bytes()

    book = sheets(download.value.path().read_bytes())
    [totals] = book["Study totals"]
    assert [totals[name] for name in ("N", "Errors", "Pooled rate", "Mean")] == [16, 7, 7 / 16, 1.5]
    rates = {row["Video"]: row["Rate"] for row in book["Videos"]}
    assert rates == {PLANT: 0.4, TRAY: 0.1, WATER: 4, FAILED: ""}
    [lost] = [row for row in book["Judgements"] if row["Video"] == TRAY]
    assert (lost["Reference"], lost["Flags"]) == ("not", "negation (confirmed)")
    texts = book["Texts"]
    assert [row["Original captions"] for row in texts] == list(CAPTIONS.values())
    assert texts[0]["Captions, working text"] == "i water a red plan"
    assert len(book["Tokens"]) == 5 + 10 + 5
    assert len(book["Log"]) == len(study.entries())


def test_a_japanese_draft_is_proofread_into_a_reference(tmp_path, serve, open_tab):
    study = CaptionSet.create(tmp_path / "talks", language="ja")
    draft = [
        Cue("今日は晴れです。", 0, 1000),
        Cue("水を入れて", 1200, 2000),
        Cue("ご視聴", 2200, 3000),
    ]
    study.add_clip("講演 1", draft=Transcript.from_cues(draft))
    page = open_tab(serve(with_sound(study, "講演 1", tmp_path)).link)
    press(page, "Proofread the next draft", "link")
    expect(page.locator("canvas.drawn")).to_be_visible()
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Sentence 2", exact=True)).to_be_focused()
    expect(page.locator(".time")).to_have_text("0:02 / 0:03")  # it stops at the sentence's end
    expect(page.get_by_role("button", name="Play")).to_be_visible()

    page.keyboard.press("End")
    page.keyboard.press("Backspace")
    input_method = open_tab.context.new_cdp_session(page)
    composing = {"text": "ないで", "selectionStart": 3, "selectionEnd": 3}
    input_method.send("Input.imeSetComposition", composing)
    page.keyboard.press("Escape")
    page.keyboard.press("Control+Enter")
    assert page.locator("audio").evaluate("audio => audio.paused")
    expect(page.get_by_label("Sentence 2 is checked")).not_to_be_checked()
    input_method.send("Input.insertText", {"text": "ないで。"})
    page.keyboard.press("Control+Enter")
    page.get_by_label("Sentence 3", exact=True).fill("")
    wait_until_saved(page)
    assert not study.clip("講演 1").has_reference

    page.reload()
    expect(page.get_by_text("2 of 3 sentences checked")).to_be_visible()
    press(page, "Mark as proofread")
    confirm(page)
    expect(page.get_by_text("1 of 1 draft done")).to_be_visible()
    reference = study.clip("講演 1").reference()
    assert reference.transcript.cues == (draft[0], Cue("水を入れないで。", 1200, 2000))
    assert (reference.made, reference.by) == ("proofread draft", "Aiko")


def test_spans_unclear_words_and_a_second_listener(tmp_path, serve, open_tab):
    study = new_study(tmp_path, language="en")
    access = serve(study)
    page = open_tab(f"{access.link}#/transcribe/{TRAY}")
    text_box(page).fill("we do not")
    sound = {"name": "clip.wav", "mimeType": "audio/wav", "buffer": tone()}
    page.get_by_label("Attach a sound").set_input_files(sound)
    expect(page.locator("canvas.drawn")).to_be_visible()
    box = page.locator("canvas").bounding_box()
    page.mouse.move(box["x"] + 1, box["y"] + 9)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 9)
    page.mouse.up()
    for key in ("End", "Space", "Alt+q", *" water", "F3", "Alt+r", "Escape"):
        page.keyboard.press(key)
    assert page.locator("audio").evaluate("a => [a.paused, a.playbackRate]") == [False, 0.75]
    expect(page.get_by_label("Loop")).to_be_checked()
    press(page, "Submit")
    confirm(page)
    expect(page.get_by_text("Here is the next video")).to_be_visible()
    assert study.clip(TRAY).spans == ((0, 1500),)

    second = open_tab(access.second_link, name="Ben")
    press(second, "Transcribe the next video", "link")
    expect(text_box(second)).to_have_value("")
    text_box(second).fill("we do not add water")
    press(second, "Submit")
    confirm(second)
    expect(second.get_by_text("That was the last one")).to_be_visible()

    page.goto(f"{access.link}#/judge/{TRAY}")
    expect(page.locator("s")).to_have_text(["[?]", "add", "until", "the", "tray", "is", "level."])
    page.goto(f"{access.link}#/settle/{TRAY}")
    expect(page.locator(".lead strong")).to_have_text("100.0%")
    page.get_by_label("Ben: “add”").check()
    press(page, "Settle")
    expect(text_box(page)).to_have_value("we do not add water")


def test_two_tabs_cannot_overwrite_each_other(tmp_path, serve, open_tab):
    study = new_study(tmp_path)
    link = f"{serve(study).link}#/transcribe/{PLANT}"
    first, second = open_tab(link), open_tab(link)
    expect(text_box(second)).to_be_visible()
    text_box(first).fill("from the first tab")
    wait_until_saved(first)
    text_box(second).fill("from the second tab")
    expect(second.get_by_role("alert")).to_contain_text("changed in another tab")
    expect(text_box(second)).to_have_value("from the second tab")
    press(second, "Load the saved version")
    expect(text_box(second)).to_have_value("from the first tab")
    assert sheet(study.clip(PLANT)).passages == (Cue("from the first tab"),)


def test_a_narrow_window_has_room_for_the_steps_and_the_rules(tmp_path, serve, open_tab):
    study = new_study(tmp_path)
    declare(study, RULES, by="Aiko")
    page = open_tab(f"{serve(study).link}#/start")
    page.set_viewport_size({"width": 400, "height": 700})
    assert page.locator("dd").first.bounding_box()["width"] > 250
    assert len({step.bounding_box()["y"] for step in page.locator("nav a").all()}) == 1


def test_markup_in_a_caption_stays_text(tmp_path, serve, open_tab):
    markup = '<img src=x onerror="document.title=1"> <b>bold</b>'
    study = new_study(tmp_path, {PLANT: "so " + markup}, {PLANT: markup + " it is"}, language="en")
    page = open_tab(f"{serve(study).link}#/judge/{PLANT}")
    expect(page.locator(".whole").first).to_contain_text(markup)
    assert page.locator("main img, main b").count() == 0


def test_typing_survives_a_killed_server(tmp_path, open_tab):
    folder = tmp_path / "new study"
    with killed_afterwards(folder) as link:
        study = CaptionSet(folder)
        assert study.settings.profile == "plain"
        study.add_clip("talk")
        page = open_tab(f"{link}#/transcribe/talk")
        text_box(page).fill("before")
        wait_until_saved(page)
    assert sheet(study.clip("talk")).passages == (Cue("before"),)
    page.keyboard.type(" and after")
    expect(page.locator("#saved")).to_have_text("Not saved")
    with killed_afterwards(folder):
        wait_until_saved(page)
    assert sheet(study.clip("talk")).passages == (Cue("before and after"),)
