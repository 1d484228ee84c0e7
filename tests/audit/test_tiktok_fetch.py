"""yt-dlp's real extractor against the stand-in. These also hold its private hooks to account."""

import base64
import errno
import hashlib
import json
import sys

import pytest

from capgauge.audit.tiktok import downloading, fetch
from capgauge.errors import InputError
from capgauge.sets.scoring import score_run
from capgauge.transcript import Transcript

pytestmark = pytest.mark.usefixtures("tiktok")

A, B, C, D = IDS = [str(7301234567890123451 + number) for number in range(4)]
SHORT = "https://vm.tiktok.com/ZMabc123/"


def only_row(empty_set, text=A, **options):
    [row] = fetch(empty_set, [text], **options).rows
    return row.as_dict()


def statuses(summary):
    return [row.status for row in summary.rows]


def test_a_video_gives_its_row_its_clip_and_its_file_unchanged(tiktok, empty_set):
    link = tiktok.video(A) + "?is_from_webapp=1"
    row = only_row(empty_set, link)
    assert row.pop("scrapedAt").startswith("20")
    assert row == {
        "inputIndex": 0,
        "inputUrl": link,
        "videoId": A,
        "videoUrl": tiktok.link(A),
        "authorHandle": "someone",
        "durationSeconds": 12,
        "languageCode": "eng-US",
        "trackOrigin": "speech_recognition",
        "text": "I do not agree",
        "segments": [{"startSeconds": 0.5, "endSeconds": 2.0, "text": "I do not agree"}],
        "status": "succeeded",
        "statusReason": None,
        "isBillable": True,
    }
    run, clip = empty_set.run("fetch-1"), empty_set.clip(A)
    served = b"WEBVTT\r\n\r\n00:00:00.500 --> 00:00:02.000\r\nI do not agree\r\n"
    assert (run.original(A).name, run.original(A).read_bytes()) == ("original.vtt", served)
    assert (clip.source["url"], clip.seconds, clip.audio) == (tiktok.link(A), 12, None)
    assert run.finished and len(tiktok.requests) == 2


def test_one_command_gives_every_status(tiktok, empty_set, cli):
    ids = [str(7301234567890123401 + number) for number in range(8)]
    expected = {
        tiktok.video(ids[0]): "succeeded",
        tiktok.video(ids[1], []): "no_public_captions",
        tiktok.video(ids[2], [tiktok.track(ids[2], "jpn-JP")]): "language_unavailable",
        tiktok.redirect(SHORT, tiktok.link(ids[0])): "duplicate_input",
        "https://example.com/watch": "not_tiktok",
        "my favourite": "invalid_input",
        "https://www.tiktok.com/@someone": "unsupported_url",
        ids[3]: "video_unavailable",
        tiktok.page(ids[4], code=10216): "not_public",
        tiktok.video(ids[5], says_id=A): "extraction_failed",
        tiktok.video(ids[6], [tiktok.track(ids[6], body="Oops")]): "caption_download_failed",
        tiktok.answer(tiktok.link(ids[7]), status=429): "blocked_or_challenged",
    }
    result = cli("fetch", empty_set.path, *expected, "--language", "en", "--json")
    document = json.loads(result.stdout)
    assert {row["inputUrl"]: row["status"] for row in document["rows"]} == expected
    assert [row["inputIndex"] for row in document["rows"]] == list(range(12))
    assert [row["isBillable"] for row in document["rows"]] == [True] + [False] * 11
    assert all(row["statusReason"] and not row["text"] for row in document["rows"][1:])
    assert document["summary"] == {
        "inputsReceived": 12,
        "resultRows": 12,
        "billableTranscriptRows": 1,
        "nonBillableResultRows": 11,
        "duplicateVideosSkipped": 1,
        "statusCounts": dict.fromkeys(expected.values(), 1),
    }
    run = empty_set.run("fetch-1")
    assert (run.clip_ids(), len(run.evidence())) == (ids, 4)
    assert not any("example.com" in place for place in tiktok.requests)


@pytest.mark.parametrize(
    ("page", "status"),
    [
        ({"code": 10222}, "not_public"),
        ({"code": 10204, "message": "item_privacy_authorization&status_self_see"}, "not_public"),
        ({"code": 10204, "message": "item doesn't exist"}, "video_unavailable"),
        ({"code": 10204, "message": "cross_border_violation_ur"}, "video_unavailable"),
        ({"code": 10204, "message": "some_cause_of_next_year"}, "video_unavailable"),
        ({"code": 10204, "message": "ip_blocked"}, "blocked_or_challenged"),
        ({"code": 10204}, "blocked_or_challenged"),
        ({"code": 10231, "message": "cross_border_violation"}, "video_unavailable"),
        ({"item": {"id": A, "isContentClassified": True}}, "not_public"),
        ({"item": {"id": A}}, "extraction_failed"),
        ({"item": {"video": {}}}, "extraction_failed"),
        ({"item": {"id": A, "video": {"subtitleInfos": [7, {"Url": 7}]}}}, "no_public_captions"),
        ({}, "extraction_failed"),
    ],
)
def test_what_a_page_says(tiktok, empty_set, page, status):
    tiktok.page(A, **page)
    assert only_row(empty_set)["status"] == status


@pytest.mark.parametrize(
    ("code", "status"),
    [(403, "blocked_or_challenged"), (404, "video_unavailable"), (503, "extraction_failed")],
)
def test_what_http_says(tiktok, empty_set, code, status):
    tiktok.answer(tiktok.link(A), status=code)
    assert only_row(empty_set)["status"] == status


def test_a_login_wall_is_not_public(tiktok, empty_set):
    tiktok.redirect(tiktok.link(A), tiktok.answer("https://www.tiktok.com/login", "Log in"))
    assert only_row(empty_set)["status"] == "not_public"


def test_a_challenge_is_not_answered(tiktok, empty_set):
    parts = {"a": b"seed", "c": hashlib.sha256(b"seed7").digest()}
    puzzle = {"v": {key: base64.b64encode(part).decode() for key, part in parts.items()}}
    packed = base64.b64encode(json.dumps(puzzle).encode()).decode()
    tiktok.answer(tiktok.link(A), f'<p id="wci" class="waf"></p><p id="cs" class="{packed}"></p>')
    assert only_row(empty_set)["status"] == "blocked_or_challenged"
    assert len(tiktok.requests) == 1


@pytest.mark.parametrize(
    ("leads_to", "status"),
    [
        (f"https://www.tiktok.com/@someone/video/{A}?_r=1", "succeeded"),
        (f"https://m.tiktok.com/v/{A}.html", "succeeded"),
        (f"https://www.tiktok.com/@someone/photo/{A}", "unsupported_url"),
        ("https://www.tiktok.com/?_r=1", "video_unavailable"),
        ("https://www.tiktok.com/login?redirect_url=x", "not_public"),
        ("https://example.com/shop", "not_tiktok"),
    ],
)
def test_a_short_link_is_judged_by_where_it_leads(tiktok, empty_set, leads_to, status):
    tiktok.redirect(SHORT, tiktok.answer(leads_to))
    tiktok.video(A)
    assert only_row(empty_set, SHORT)["status"] == status


def test_a_short_link_to_a_deleted_video_still_names_it(tiktok, empty_set):
    row = only_row(empty_set, tiktok.redirect(SHORT, tiktok.link(A)))
    assert (row["videoId"], row["status"]) == (A, "video_unavailable")


MIXED = [("eng-US", "MT"), ("cmn-Hans-CN", "MT"), ("kor-KR", "LC"), ("jpn-JP", "ASR")]


@pytest.mark.parametrize(
    ("tracks", "spoken", "options", "taken"),
    [
        (MIXED, "jpn-JP", {}, "jpn-JP ASR"),
        (MIXED, None, {}, "jpn-JP ASR"),
        (MIXED, None, {"languages": ["en"]}, None),
        (MIXED, None, {"languages": ["en", "ko", "ja"]}, "kor-KR LC"),
        (MIXED, None, {"languages": ["en", "ja"], "translations": True}, "eng-US MT"),
        (MIXED[:2], None, {}, None),
        (MIXED[:3], "jpn-JP", {}, None),
        (MIXED[:3], None, {}, "kor-KR LC"),
        ([("eng-US", "MT"), ("eng-US", "LC")], None, {"languages": ["EN"]}, "eng-US LC"),
        ([("eng-US", ""), ("jpn-JP", "")], "jpn-JP", {}, "jpn-JP "),
        ([("eng-US", ""), ("jpn-JP", "")], "jpn-JP", {"languages": ["en"]}, None),
        ([("", "ASR")], None, {"languages": ["en"]}, None),
        ([("cmn-Hant-CN", "ASR")], None, {"languages": ["zh"]}, "cmn-Hant-CN ASR"),
        ([("cmn-Hant-CN", "ASR")], None, {"languages": ["zh-TW"]}, "cmn-Hant-CN ASR"),
        ([("cmn-Hant-CN", "ASR")], None, {"languages": ["zh-Hans", "yue"]}, None),
        ([("por-PT", "LC"), ("por-BR", "LC")], None, {"languages": ["pt_BR"]}, "por-BR LC"),
        ([("ron-RO", "ASR")], None, {"languages": ["ro"]}, "ron-RO ASR"),
    ],
)
def test_which_track_is_taken(tiktok, empty_set, tracks, spoken, options, taken):
    tiktok.video(A, [tiktok.track(A, *track, " ".join(track)) for track in tracks], spoken=spoken)
    row = only_row(empty_set, **options)
    assert row["text"] == (taken and taken.strip())
    assert row["status"] == ("succeeded" if taken else "language_unavailable")
    assert (row["trackOrigin"] == "machine_translation") == str(taken).endswith("MT")


def test_tracks_that_only_the_second_list_names(tiktok, empty_set):
    infos = [
        {"language": tag, "url": tiktok.track(A, tag, words=tag)["Url"], "isOriginalCaption": own}
        for tag, own in [("eng-US", False), ("jpn-JP", True)]
    ]
    tiktok.video(A, [], claInfo={"captionInfos": infos})
    assert only_row(empty_set)["text"] == "jpn-JP"


@pytest.mark.parametrize(
    ("body", "status", "text"),
    [
        ('{"utterances": [{"text": "hi", "start_time": 0, "end_time": 9}]}', "succeeded", "hi"),
        ("1\n00:00:00,000 --> 00:00:01,000\n猫です\n", "succeeded", "猫です"),
        ("WEBVTT\n\n", "no_public_captions", None),
        ("", "caption_download_failed", None),
        ('{"error": "expired"}', "caption_download_failed", None),
        ("<html>Access denied</html>", "caption_download_failed", None),
        (bytes(range(256)), "caption_download_failed", None),
    ],
)
def test_what_a_caption_file_holds(tiktok, empty_set, body, status, text):
    tiktok.video(A, [tiktok.track(A, body=body)])
    row = only_row(empty_set)
    assert (row["status"], row["text"]) == (status, text)


@pytest.mark.parametrize(
    ("code", "status"), [(403, "caption_download_failed"), (429, "blocked_or_challenged")]
)
def test_a_refused_file_stops_the_fetch_only_if_it_is_a_block(tiktok, empty_set, code, status):
    track = tiktok.track(A)
    tiktok.answer(track["Url"], status=code)
    summary = fetch(empty_set, [tiktok.video(A, [track])])
    assert (statuses(summary), bool(summary.stopped)) == ([status], code == 429)


def test_a_tracks_other_file_stands_in_for_one_that_leads_off_tiktok(tiktok, empty_set):
    good, vtt = tiktok.track(A), "WEBVTT\n\n00:00.000 --> 00:01.000\nan advert\n"
    astray = tiktok.redirect(f"{good['Url']}-2", tiktok.answer("https://example.com/a", vtt))
    tiktok.video(A, [good | {"Url": astray}, good])
    assert only_row(empty_set)["text"] == "I do not agree"


def test_half_a_file_and_a_huge_one_are_failures(tiktok, empty_set):
    half, huge = tiktok.track(A), tiktok.track(B)
    tiktok.answer(half["Url"], "WEBVTT\n\n00:00.000 --> 00:01.000\nI do", Content_Length=900)
    tiktok.answer(huge["Url"], "WEBVTT", Content_Length=downloading.CAPTION_BYTES + 1)
    rows = fetch(empty_set, [tiktok.video(A, [half]), tiktok.video(B, [huge])]).rows
    assert [row.reason for row in rows] == [
        "The download was cut short.",
        "The file is over the limit of 8 MB.",
    ]


@pytest.mark.parametrize(
    "url",
    [
        "http://v16.tiktokcdn.com/a",
        "https://tiktokcdn.com.example.com/a",
        "https://nottiktok.com/a",
        "https://v16.tiktokcdn.com@example.com/a",
        "https://v16.tiktokcdn.com:8443/a",
        "https://[",
    ],
)
def test_files_come_only_from_tiktok(tiktok, empty_set, url):
    tiktok.video(A, [tiktok.track(A) | {"Url": url}])
    assert only_row(empty_set)["status"] == "caption_download_failed"
    assert len(tiktok.requests) == 1


def test_every_request_but_the_first_waits(tiktok, empty_set, monkeypatch):
    waits = []
    monkeypatch.setattr("capgauge.audit.tiktok.extractor.PAUSE_SECONDS", 2)
    monkeypatch.setattr("time.sleep", waits.append)
    fetch(empty_set, [tiktok.video(A), tiktok.video(B)], audio=True)
    assert (len(tiktok.requests), waits) == (6, [2] * 5)


def test_no_cookie_outlives_its_video(tiktok, empty_set):
    fetch(empty_set, [tiktok.video(A), tiktok.video(B)], audio=True)
    assert [sent for sent in tiktok.cookies.values() if sent] == [f"visit={A}", f"visit={B}"]


def test_a_block_stops_and_the_same_command_resumes(tiktok, empty_set, cli):
    links = [*map(tiktok.video, IDS), "nonsense", A]
    tiktok.answer(links[1], status=429)
    first = cli("fetch", empty_set.path, *links, "--json")
    document = json.loads(first.stdout)
    assert [row["inputIndex"] for row in document["rows"]] == [0, 1, 4, 5]
    assert document["notReached"] == links[2:4]
    assert first.exit_code == 1 and "Not reached: 2 inputs" in first.stderr
    assert not tiktok.asked_for(links[2]) and not empty_set.run("fetch-1").finished

    tiktok.video(B)
    document = json.loads(cli("fetch", empty_set.path, *links, "--json").stdout)
    counts = {"succeeded": 4, "invalid_input": 1, "duplicate_input": 1}
    assert (document["summary"]["statusCounts"], document["stopped"]) == (counts, None)
    assert document["rows"][0]["text"] == "I do not agree" and tiktok.asked_for(links[0]) == 1
    assert empty_set.run_names() == ["fetch-1"] and len(empty_set.run("fetch-1").evidence()) == 2
    assert empty_set.clip(B).source == {"url": links[1], "author": "someone"}


def test_a_video_that_is_always_refused_does_not_hold_up_the_rest(tiktok, empty_set):
    links = [tiktok.page(A, code=10204), tiktok.video(B)]
    assert fetch(empty_set, links).not_reached == links[1:]
    assert statuses(fetch(empty_set, links)) == ["blocked_or_challenged", "succeeded"]
    assert empty_set.run("fetch-1").finished


def test_a_video_withheld_in_the_region_lets_its_run_finish(tiktok, empty_set, cli, corpora):
    said = json.loads((corpora / "cases/tools/tiktok_withheld.json").read_text())
    withheld = tiktok.page(A, code=said["statusCode"], message=said["statusMsg"])
    assert cli("fetch", empty_set.path, withheld, tiktok.video(B)).exit_code == 0
    assert empty_set.run("fetch-1").summary["statusCounts"] == {
        "video_unavailable": 1,
        "succeeded": 1,
    }


def test_a_pilot_with_no_connection_stops_and_can_be_resumed(tiktok, empty_set, cli):
    result = cli("fetch", empty_set.path, tiktok.hang_up(tiktok.link(A)))
    assert result.exit_code == 1 and "cannot be reached" in result.stderr
    assert cli("fetch", empty_set.path, tiktok.video(A)).exit_code == 0
    assert empty_set.run_names() == ["fetch-1"]


def test_a_fetch_that_an_older_capgauge_began_resumes(tiktok, empty_set, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("capgauge.sets.runs.version", lambda name: "0.0.1")
        fetch(empty_set, [tiktok.answer(tiktok.link(A), status=429)])
    assert fetch(empty_set, [tiktok.video(A)]).run == "fetch-1"


def test_a_path_given_for_a_link_is_stored_without_its_folders(empty_set):
    assert only_row(empty_set, "/home/aiko/study/links")["inputUrl"] == "links"


def test_a_blocked_short_link_leaves_no_stale_evidence(tiktok, empty_set):
    assert only_row(empty_set, tiktok.answer(SHORT, status=403))["status"].startswith("blocked")
    assert only_row(empty_set, tiktok.redirect(SHORT, tiktok.video(A)))["status"] == "succeeded"
    assert empty_set.run("fetch-1").evidence() == []
    assert [entry["inputIndex"] for entry in empty_set.entries("fetch stopped")] == [0]


def test_a_lost_connection_stops_and_its_videos_are_tried_again(tiktok, empty_set):
    links = [tiktok.hang_up(tiktok.link(id)) for id in IDS]
    summary = fetch(empty_set, links)
    assert (statuses(summary), summary.not_reached) == (["extraction_failed"] * 3, links[3:])
    assert statuses(fetch(empty_set, list(map(tiktok.video, IDS)))) == ["succeeded"] * 4


def test_an_interrupted_fetch_resumes(tiktok, empty_set):
    def interrupt(task, done, total):
        if done == 2:
            raise KeyboardInterrupt

    links = list(map(tiktok.video, IDS))
    with pytest.raises(KeyboardInterrupt):
        fetch(empty_set, links, "mine", progress=interrupt)
    with pytest.raises(InputError, match="another list of inputs"):
        fetch(empty_set, links[1:], "mine")
    assert statuses(fetch(empty_set, links, "mine")) == ["succeeded"] * 4
    assert list(map(tiktok.asked_for, links)) == [1] * 4
    with pytest.raises(InputError, match="never overwritten"):
        fetch(empty_set, links, "mine")


def test_a_fetch_that_met_a_full_disk_resumes(tiktok, empty_set, cli, monkeypatch):
    def full(descriptor):
        if tiktok.asked_for(links[1]):
            raise OSError(errno.ENOSPC, "No space left on device")

    links = list(map(tiktok.video, IDS))
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        refused = cli("fetch", empty_set.path, *links)
    assert refused.exit_code == 2 and "No space left" in refused.stderr
    summary = fetch(empty_set, links)
    assert (summary.run, statuses(summary)) == ("fetch-1", ["succeeded"] * 4)
    assert list(map(tiktok.asked_for, links)) == [1, 2, 1, 1]


def test_sound_is_the_videos_own_and_its_failure_costs_no_captions(tiktok, empty_set):
    links = list(map(tiktok.video, IDS[:3]))
    tiktok.answer(tiktok.movie_url(B), "<html>Not found</html>")
    tiktok.answer(tiktok.movie_url(C), status=429)
    summary = fetch(empty_set, links, audio=True)
    assert statuses(summary) == ["succeeded"] * 3 and summary.stopped
    assert summary.warnings[0] == f"No sound for {B}. What came back is not a video."
    assert [bool(clip.audio) for clip in empty_set.clips()] == [True, False, False]

    tiktok.video(C, [tiktok.track(C, words="since reworded")])
    assert not fetch(empty_set, links, audio=True).stopped
    assert empty_set.clip(C).audio.read_bytes() == tiktok.movie
    assert empty_set.run("fetch-1").transcript(C).text == "I do not agree"


def test_a_failed_video_is_unscored(tiktok, empty_set):
    fetch(empty_set, [tiktok.video(A), tiktok.video(B, [])])
    for clip in empty_set.clips():
        clip.set_reference(Transcript("I do not agree today"), "blind")
    score = score_run(empty_set, empty_set.run("fetch-1"))
    assert score.total.error_rate == 0.2
    assert [(each.id, each.reason.split(":")[0]) for each in score.unscored] == [
        (B, "no_public_captions")
    ]


def test_the_terminal_shows_no_caption(tiktok, empty_set, cli, tmp_path):
    path = tmp_path / "links.txt"
    path.write_text(f"Links\n{tiktok.video(A)}\n\n\x1b[2Jwhat\n", encoding="utf-16")
    output = cli("fetch", empty_set.path, path).output
    assert "2 inputs, of which 1 gave captions." in output and "speech_recognition" in output
    assert "agree" not in output and "\x1b" not in output


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["linsk.txt"], "linsk.txt does not exist"),
        ([A, "--language", "klingon"], "not a language code"),
        ([A, "--translations"], "into which --language"),
    ],
)
def test_bad_input_asks_for_nothing(tiktok, empty_set, cli, arguments, message):
    result = cli("fetch", empty_set.path, *arguments)
    assert result.exit_code == 2 and message in result.stderr
    assert not tiktok.requests and not empty_set.run_names()


def test_without_the_extra_the_install_command_is_given(empty_set, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "yt_dlp", None)
    monkeypatch.delitem(sys.modules, "capgauge.audit.tiktok.extractor")
    result = cli("fetch", empty_set.path, A)
    assert result.exit_code == 2 and '".[tiktok]"' in result.stderr
