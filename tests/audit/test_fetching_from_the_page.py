import pytest
from browsing import press
from playwright.sync_api import expect
from studies import PLANT, TRAY, WATER, serving, write_export

from capgauge.audit.collecting import add_export, add_links
from capgauge.audit.study import Study


@pytest.fixture
def page(empty_set, browser, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    with serving(empty_set) as access, browser.new_context() as context:
        page = context.new_page()
        page.goto(access.link)
        yield page


def fetch(page, *links):
    page.get_by_label("Paste links").fill("\n".join(links))
    press(page, "Fetch the captions")


def expect_text(page, text):
    expect(page.locator("main")).to_contain_text(text, timeout=60_000)


def test_a_pilot_then_the_rest_blocked_and_resumed(tiktok, empty_set, page):
    fetch(page, tiktok.video(PLANT))
    expect_text(page, "The study has 1 video")
    blocked, waiting = tiktok.answer(tiktok.link(WATER), status=429), tiktok.video(TRAY)
    fetch(page, f"Look at this {tiktok.link(PLANT)}", "tiktok.con/typo", blocked, waiting)
    expect(page.get_by_role("row", name=blocked)).to_contain_text("Blocked by TikTok")
    expect(page.get_by_role("row", name=waiting)).to_contain_text("Not reached yet")
    expect(page.get_by_role("row", name="tiktok.con/typo")).to_contain_text("Not a")
    expect(page.get_by_label("Paste links")).to_have_value(f"tiktok.con/typo\n{blocked}\n{waiting}")
    tiktok.video(WATER)
    press(page, "Resume the last fetch")
    expect_text(page, "From 1 to 3")
    expect(page.get_by_label("Paste links")).to_have_value("tiktok.con/typo")
    assert "do not agree" not in page.content()
    assert [bool(empty_set.run(name).finished) for name in empty_set.run_names()] == [True, True]
    assert all(clip.audio for clip in empty_set.clips())


def test_no_connection_is_bad_news_and_can_be_tried_again(tiktok, empty_set, page):
    fetch(page, tiktok.hang_up(tiktok.link(PLANT)))
    expect(page.locator(".notice.bad")).to_contain_text("TikTok cannot be reached")
    expect(page.get_by_role("button", name="Resume the last fetch")).to_be_visible()
    tiktok.video(PLANT)
    press(page, "Fetch the captions")
    expect(page.locator(".notice.good")).to_contain_text("Found captions for 1 of 1")
    assert empty_set.run_names() == ["fetch-1"] and empty_set.run("fetch-1").finished


def test_a_resumed_fetch_does_not_replace_captions_that_came_meanwhile(
    tiktok, empty_set, tmp_path, monkeypatch
):
    link = tiktok.answer(tiktok.link(PLANT), status=429)
    add_links(empty_set, [link])
    monkeypatch.setattr("capgauge.sets.records.now", lambda: "2998-01-01T00:00:00+00:00")
    add_export(empty_set, write_export(tmp_path / "export.json"))
    monkeypatch.setattr("capgauge.audit.tiktok.batch.now", lambda: "2999-01-01T00:00:00+00:00")
    assert add_links(empty_set, [tiktok.video(PLANT)]).run == "fetch-1"
    assert Study(empty_set).video(PLANT).outcome.run.name == "export-1"
