"""The page, in a real browser."""

import wave
from contextlib import ExitStack

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect

import capgauge
from capgauge.reports.page import assembly, html_page, listing
from capgauge.reports.page.interlinear import columns
from capgauge.reports.report import Report
from capgauge.scoring.sentences import sentences


@pytest.fixture
def opened(browser, cli, tmp_path):
    """Run a command and open its page. A console error fails the test, as does any dialog."""
    trouble = []
    with ExitStack() as stack:

        def open_page(*arguments, **options):
            path = tmp_path / "report.html"
            assert cli(*arguments, "--html", path).exit_code == 0
            page = stack.enter_context(browser.new_page(**options))
            page.requests = []
            page.on("request", lambda request: page.requests.append(request.url))
            page.on("console", lambda message: trouble.append(message.text))
            page.on("pageerror", trouble.append)
            page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
            page.goto(path.as_uri())
            assert page.requests == [path.as_uri()]
            return page

        yield open_page
    assert trouble == []


@pytest.fixture
def recorded(tmp_path):
    """A recording of 20 seconds, whose captions lose a word at about 12."""
    cues = "1\n00:00:01,000 --> 00:00:03,000\nHello there.\n\n2\n00:00:11,000 --> 00:00:14,000\n"
    (tmp_path / "a talk #1.srt").write_text(cues + "We do not go.\n")
    (tmp_path / "captions.srt").write_text(cues + "We do go.\n")
    with wave.open(str(tmp_path / "a talk #1.wav"), "wb") as audio:
        audio.setparams((1, 2, 8000, 0, "NONE", ""))
        audio.writeframes(bytes(2 * 8000 * 20))
    return tmp_path / "a talk #1.srt", tmp_path / "captions.srt"


def listed(page):
    return page.locator("tbody:not([hidden]) .opens").all_inner_texts()


def test_the_table_sorts_filters_and_opens_by_keyboard(opened, talks, monkeypatch):
    monkeypatch.setattr(listing, "_PLAIN_BYTES", 0)
    page = opened("compare", *talks)
    expect(page.locator(".verdict")).to_contain_text("“new” is better than “old”")
    assert listed(page)[0] == "platform"
    page.get_by_role("button", name="Item", exact=True).press("Enter")
    assert listed(page) == sorted(listed(page))
    page.get_by_role("button", name="N", exact=True).press("Enter")
    assert listed(page)[0] == "sleep"
    page.get_by_label("Filter items").fill("CAMEL")
    expect(page.locator(".opens:visible")).to_have_text(["directions"])
    page.get_by_role("button", name="directions").press("Enter")
    expect(page.locator("#items mark", has_text="camel")).to_be_visible()


def test_a_flag_leads_to_its_sentence_even_if_filtered_out(opened, talks):
    page = opened("compare", *talks)
    page.get_by_label("Filter items").fill("peaches")
    expect(page.locator(".opens:visible")).to_have_text(["market"])
    page.locator("#flags").get_by_role("link", name="bees").click()
    expect(page.locator(".chosen")).to_contain_text("She does not find them")
    expect(page.locator(".chosen")).to_be_in_viewport()


@pytest.mark.parametrize("plain_bytes", [10**6, 0], ids=["plain", "packed"])
def test_users_text_stays_text(opened, hostile, monkeypatch, plain_bytes):
    monkeypatch.setattr(listing, "_PLAIN_BYTES", plain_bytes)
    page = opened("compare", *hostile)
    page.locator(".opens").evaluate_all("buttons => buttons.forEach(button => button.click())")
    expect(page.locator(".passage")).to_have_count(6)
    originals = page.locator(".original dd").all_inner_texts()
    assert "</script><img src=x onerror=alert(1)>" in originals
    assert r"\x1b[2J\x1b]0;title\x07 \u202eturned" in originals
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert len(page.requests) == 1


@pytest.mark.parametrize("embedded", [True, False])
def test_choosing_an_error_plays_it(opened, recorded, embedded):
    page = opened("score", *recorded, *["--embed-audio"] * embedded)
    if embedded:
        recorded[0].with_suffix(".wav").unlink()
    page.locator("#items mark[role=button]").press("Enter")
    audio = page.locator("audio")
    expect(audio).to_have_js_property("paused", False)
    expect(audio).to_have_js_property("paused", True, timeout=20_000)
    start, end = audio.evaluate("audio => [audio.played.start(0), audio.played.end(0)]")
    assert 11 < start < 12.4 and 13 < end < 20


def test_only_media_is_put_inside_a_page(tmp_path):
    (tmp_path / "secret.txt").write_text("private")
    report = Report(
        capgauge.score(["a b"], ["a"]), audio={"1": tmp_path / "secret.txt"}, embed_audio=True
    )
    assert "<data " not in html_page(report, tmp_path)


def test_sound_is_inside_a_page_only_on_request(cli, recorded, tmp_path, monkeypatch):
    path = tmp_path / "report.html"

    def embeds(*options):
        warned = cli("score", *recorded, "--html", path, *options).stderr
        return "data:audio" in path.read_text(encoding="utf-8"), "did not fit" in warned

    assert embeds() == (False, False)
    assert embeds("--embed-audio") == (True, False)
    monkeypatch.setattr(assembly, "_PAGE_BYTES", 100_000)
    assert embeds("--embed-audio") == (False, True)
    assert embeds("--embed-audio", "--all") == (True, False)
    assert cli("score", *recorded, "--embed-audio").exit_code == 2


@pytest.mark.parametrize(
    ("folder", "links"), [("home/imani/out", True), ("shared", False), ("/", False), (None, False)]
)
def test_a_link_to_a_recording_never_spells_out_a_home(tmp_path, monkeypatch, folder, links):
    home = tmp_path / "home" / "imani"
    home.mkdir(parents=True)
    (home / "a.wav").write_bytes(b"RIFF")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(home))
    report = Report(capgauge.score(["a b"], ["a"]), audio={"1": home / "a.wav"})

    page = html_page(report, folder and tmp_path / folder)

    assert "imani" not in page
    assert ("../a.wav" in page) == ("hear it" in page) == links


def test_a_page_holds_only_tags_and_the_columns_that_were_asked_for(cli, tmp_path):
    table, path = tmp_path / "results.csv", tmp_path / "report.html"
    table.write_text(
        "id,reference,hypothesis,tag,contact,accent,speaker\n"
        "a,we go home,we go,indoors,ren@example.com,Geordie,Ren Okada\n"
        "b,we stay here,we stay,indoors,mia@example.com,Scouse,Mia Lund\n"
    )
    cli("score", table, "--html", path, "--by", "accent", "--cluster-by", "speaker")

    page = path.read_text(encoding="utf-8")
    assert "Geordie · indoors" in page
    assert not any(text in page for text in ("example.com", "Okada", str(tmp_path)))


def test_a_long_recording_has_a_map_that_leads_to_its_errors(opened, tmp_path):
    text = " ".join(f"This is line w{number}x." for number in range(200))
    (tmp_path / "r.txt").write_text(text)
    (tmp_path / "h.txt").write_text(text.replace("w150x", "wrong"))
    page = opened("score", tmp_path / "r.txt", tmp_path / "h.txt")
    expect(page.locator("[data-start]:visible")).to_have_count(1)
    page.locator(".map a", has_text="sentence 151:").click()
    expect(page.locator(".chosen")).to_contain_text("w150x")
    page.get_by_label("Show correct sentences").check()
    expect(page.locator("[data-start]:visible")).to_have_count(200)


def test_a_narrow_dark_screen_shows_right_to_left_text_in_order(opened, tmp_path):
    (tmp_path / "r.txt").write_text("אחד שתיים " + "x" * 90, encoding="utf-8")
    (tmp_path / "h.txt").write_text("אחת שתים " + "x" * 90, encoding="utf-8")
    paths = tmp_path / "r.txt", tmp_path / "h.txt"
    page = opened("score", *paths, viewport={"width": 360, "height": 700}, color_scheme="dark")
    first, second = (mark.bounding_box() for mark in page.locator(".detail mark").all())
    assert first["x"] > second["x"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 24, 28)")


def test_a_huge_corpus_shows_its_worst_items_and_counts_the_rest(monkeypatch):
    monkeypatch.setattr(listing, "_ITEMS", 40)
    hypotheses = ["a b c d"] * 500
    hypotheses[321] = "the worst one"
    result = capgauge.score(["a b c d"] * 500, hypotheses)
    page = html_page(Report(result))
    assert "460 are left out" in page
    assert page.split('<tbody id="')[1].startswith("item-322")
    assert html_page(Report(result, top=None)).count('<tbody id="item-') == 500


def test_one_huge_item_shows_its_worst_sentences(monkeypatch):
    monkeypatch.setattr(listing, "_TOKENS", 160)
    text = " ".join(f"This is line w{number}x." for number in range(100))
    page = html_page(Report(capgauge.score(text, text.replace("w70x", "wrong"))))
    assert "with 90 left out" in page
    assert "This is line wrong." in page


texts = st.lists(
    st.sampled_from(["we", "are", "we're", "two", "2", "Go.", "Not", "200", "hundred"])
)


@given(texts, texts, texts)
def test_systems_under_one_another_keep_every_token_in_order(reference, one, other):
    alignments = [
        capgauge.score(" ".join(reference), " ".join(words), language="en").items[0].alignment
        for words in (one, other)
    ]
    every = [column for versions in sentences(alignments) for column in columns(versions)]
    assert " ".join(c.reference for c in every).split() == alignments[0].reference.tokens
    for row, alignment in enumerate(alignments):
        cells = [
            " ".join(p.text for p in c.systems[row]) if c.systems else c.reference for c in every
        ]
        assert " ".join(cells).split() == alignment.hypothesis.tokens


def test_a_plot_shows_long_ids_whole_and_no_plot_is_drawn_for_empty_tags(opened, tmp_path):
    rows = "".join(f"730123456789012345{n},,we add water,we had water\n" for n in range(3))
    (tmp_path / "t.csv").write_text("id,tag,reference,hypothesis\n" + rows, "utf-8")
    page = opened("score", tmp_path / "t.csv")
    assert page.locator(".dots h3").all_inner_texts() == ["By item"]
    fits = "labels => labels.map(label => label.scrollWidth <= label.clientWidth)"
    assert page.locator(".dots th").evaluate_all(fits) == [True] * 4
