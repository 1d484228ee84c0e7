from playwright.sync_api import expect
from studies import PLANT, TRAY, WATER, serving


def test_a_pilot_then_the_rest_blocked_and_resumed(
    tiktok, empty_set, browser, monkeypatch, tmp_path
):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    pilot, rest = (
        tiktok.video(PLANT),
        [tiktok.video(TRAY), tiktok.answer(tiktok.link(WATER), status=429)],
    )
    with serving(empty_set) as access, browser.new_context() as context:
        page = context.new_page()
        page.goto(access.link)

        def expect_after(button, text):
            page.get_by_role("button", name=button).click()
            expect(page.locator("main")).to_contain_text(text, timeout=60_000)

        page.get_by_label("Paste links").fill(pilot)
        expect_after("Fetch the captions", "The study has 1 video")
        page.get_by_label("Paste links").fill("\n".join(rest))
        expect_after("Fetch the captions", "Blocked by TikTok")
        tiktok.video(WATER)
        expect_after("Resume the last fetch", "From 1 to 3")
        assert "do not agree" not in page.content()
    assert [bool(empty_set.run(name).finished) for name in empty_set.run_names()] == [True, True]
    assert all(clip.audio for clip in empty_set.clips())
