import io
import json
import zipfile

import pytest
from studies import FAILED, HEARD, PLANT, TRAY, WATER, export_row, new_study, sheets, tone

from capgauge.audit.transcribing import submit
from capgauge.errors import InputError
from capgauge.review.server import ReviewServer
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue

SECRETS = {PLANT: "zebra quartz", TRAY: "walrus onyx", WATER: "heron basalt"}
LISTS = ("session", "start", "fetch", "queue", "judging", "results")
PARTS = ("transcription", "errors", "agreement", "draft", "audio")
CHANGES = ("judgement", "problem", "correction", "decision", "keep", "drop", "undo", "agreement")
DOWNLOADS = ("report.html", "workbook.xlsx", "corrected.csv", "methods.txt")


def everything(client):
    """The text of every answer that can be had, downloads unpacked."""
    paths = [f"api/{name}" for name in LISTS] + [f"downloads/{name}" for name in DOWNLOADS]
    paths += [f"api/videos/{id}/{part}" for id in (*SECRETS, FAILED) for part in PARTS]
    answers = [client.get(path) for path in paths]
    change = {"by": "A", "revision": "", "error": "x", "reason": "x", "flags": {}, "wording": []}
    answers += [
        client.post(f"api/videos/{id}/{name}", json=change) for id in SECRETS for name in CHANGES
    ]
    assert all(answer.status_code < 500 for answer in answers)
    contents = [answer.content for answer in answers]
    for archive in [zipfile.ZipFile(io.BytesIO(each)) for each in contents if each[:2] == b"PK"]:
        contents += map(archive.read, archive.namelist())
    return b" ".join(contents).decode(errors="replace").lower()


def test_each_caption_is_withheld_until_its_own_reference_is_in(tmp_path, serve, client_for):
    study = new_study(tmp_path, SECRETS)
    client = client_for(serve(study).link)
    for done in (None, PLANT):
        if done:
            submit(study, done, [Cue("zebra")], by="Aiko")
        text = everything(client)
        for id, secret in SECRETS.items():
            assert [word in text for word in secret.split()] == [id == done] * 2


def test_the_second_listener_sees_no_caption_and_no_other_text(tmp_path, serve, client_for):
    study = new_study(tmp_path, SECRETS, dict.fromkeys(SECRETS, "gecko marble"))
    access = serve(study)
    submit(study, PLANT, [Cue("my own words")], by="Ben", listener="second")
    text = everything(client_for(access.second_link))
    assert "my own words" in text
    hidden = ["gecko", access.token.lower(), *" ".join(SECRETS.values()).split()]
    assert [word for word in hidden if word in text] == []


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("cut.json", json.dumps([export_row(PLANT, "zebra quartz")])[:-30]),
        ("shifted.csv", f"videoId,status,text\n{PLANT},zebra quartz,succeeded\n"),
        ("swapped.csv", f"videoId,status,text\nzebra quartz,succeeded,{PLANT}\n"),
        ("captions.srt", "1\n00:00:00,000 --> 00:00:01,000\nzebra quartz\n"),
        ("times.json", json.dumps([export_row(PLANT, "zebra quartz", seconds="zebra")])),
    ],
)
def test_a_damaged_export_gives_away_no_caption(tmp_path, serve, client_for, name, content):
    client = client_for(serve(CaptionSet.create(tmp_path / "study")).link)
    answer = client.post("api/export", params={"name": name}, content=content)
    assert answer.status_code in (200, 400)
    assert "zebra" not in answer.text + everything(client)


def test_it_answers_only_its_own_page(tmp_path, serve, client_for):
    access = serve(new_study(tmp_path))
    client, origin = client_for(access.link), f"http://127.0.0.1:{access.port}"
    assert client.get(access.link).status_code == 200
    assert client.get("api/start", headers={"Origin": origin}).status_code == 200
    for path in ("/", "/?token=wrong", "/?token=é", "/api/start", "/wrong/page/main.js"):
        assert client.get(origin + path).status_code == 403
    for header in (
        {"Host": f"elsewhere.example:{access.port}"},
        {"Host": "127.0.0.1"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert client.get("api/start", headers=header).status_code == 403
        assert client.post("api/sample", json={}, headers=header).status_code == 403


def test_it_serves_nothing_outside_the_set(tmp_path, serve, client_for):
    study = new_study(tmp_path)
    client = client_for(serve(study).link)
    (tmp_path / "audio.wav").write_text("private")
    (study.clip(PLANT).folder / "audio.wav").symlink_to(tmp_path / "audio.wav")
    (study.path / "clips" / "linked").symlink_to(tmp_path)
    paths = [f"api/videos/{id}/audio" for id in (PLANT, "linked", "%2e%2e", "..%2f..", "..%5c..")]
    for path in [*paths, "page/%2e%2e/app.py", "set.toml", "downloads/%2e%2e/set.toml"]:
        answer = client.get(path)
        assert answer.status_code in (400, 404)
        assert "private" not in answer.text


def test_sound_is_attached_and_served_in_ranges(tmp_path, serve, client_for):
    client, path = client_for(serve(new_study(tmp_path)).link), f"api/videos/{PLANT}/audio"
    assert client.put(path, params={"name": "page.html"}, content=b"<b>").status_code == 400
    assert client.put(path, params={"name": "../My Clip.WAV"}, content=tone()).status_code == 200
    assert client.put(path, params={"name": "other.mp3"}, content=b"x").status_code == 400
    part = client.get(path, headers={"Range": "bytes=100-199"})
    assert (part.status_code, part.content) == (206, tone()[100:200])


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"[]",
        b"[" * 100_000,
        b'{"revision": "", "passages": "text"}',
        b'{"revision": "", "passages": [{"text": 5}]}',
        b'{"revision": "", "passages": [{"text": "\\ud800"}]}',
        b'{"revision": "", "passages": [{"text": "", "start_ms": NaN}]}',
        b'{"passages": [{"text": "no revision"}]}',
    ],
    ids=range(8),
)
def test_a_malformed_request_is_refused_in_words(tmp_path, serve, client_for, body):
    client = client_for(serve(new_study(tmp_path)).link)
    answer = client.put(f"api/videos/{PLANT}/transcription", content=body)
    assert (answer.status_code, list(answer.json())) == (400, ["error"])


def test_a_port_in_use_is_explained(tmp_path, serve):
    study = new_study(tmp_path)
    with pytest.raises(InputError, match="is taken"):
        ReviewServer(study, serve(study).port)


@pytest.mark.parametrize("asked", [["--study"], ["export-1"], []])
def test_report_gives_what_the_page_does(tmp_path, serve, client_for, cli, asked):
    study = new_study(tmp_path, heard=HEARD)
    client = client_for(serve(study).link)
    options = ("--html", "--xlsx", "--corrected", "--methods")
    files = [
        part
        for pair in zip(options, map(tmp_path.joinpath, DOWNLOADS), strict=True)
        for part in pair
    ]
    cli("report", study.path, *asked, *files)  # a second one replaces these
    printed = json.loads(cli("report", study.path, *asked, "--json", *files).stdout)
    shown = client.get("api/results").json()
    assert printed["total"] == shown["totals"][0]["counts"]
    assert printed["study"]["methods"] == shown["methods"]
    for name in DOWNLOADS:
        read = sheets if name.endswith("xlsx") else bytes
        assert read((tmp_path / name).read_bytes()) == read(client.get(f"downloads/{name}").content)


def test_report_writes_over_nothing_in_the_set(tmp_path, cli):
    study = new_study(tmp_path, heard=HEARD)
    original = study.run("export-1").original()
    assert cli("report", study.path, "--corrected", original).exit_code == 2
    assert original.read_bytes() == (tmp_path / "export.json").read_bytes()


def test_review_of_a_file_says_what_to_do_with_it(tmp_path, cli):
    (tmp_path / "export.json").write_text("[]")
    result = cli("review", tmp_path / "export.json", "--no-browser")
    assert result.exit_code == 2 and "drop an export on the page" in result.stderr


def test_two_servers_on_one_set_cannot_overwrite_each_other(tmp_path, serve, client_for):
    study, path = new_study(tmp_path), f"api/videos/{PLANT}/transcription"
    first, second = (client_for(serve(study).link) for _ in range(2))
    seen = second.get(path).json()
    assert first.put(path, json=seen | {"passages": [{"text": "mine"}]}).status_code == 200
    assert second.put(path, json=seen | {"passages": [{"text": "other"}]}).status_code == 409
    assert second.get(path).json()["passages"][0]["text"] == "mine"
