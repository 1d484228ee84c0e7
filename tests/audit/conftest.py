"""A stand-in for TikTok on loopback. While it is in use, yt-dlp can reach nothing else."""

import http.client
import json
import threading
import urllib.request
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin, urlsplit

import pytest

from capgauge.sets import CaptionSet

CDN = "https://v16-webapp.tiktokcdn-us.com"
MOVIE = b"\0\0\0\x18ftypmp42 the video's own sound"


class StandIn(ThreadingHTTPServer):
    """Answers by host and path. An answer of None drops the connection."""

    movie = MOVIE

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Answering)
        self.answers, self.requests, self.cookies = {}, [], {}

    def answer(self, url, body=b"", status=200, **headers):
        content = body.encode() if isinstance(body, str) else body
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        self.answers[_place(url)] = (status, {"Content-Length": len(content)} | named, content)
        return url

    def redirect(self, url, to):
        return self.answer(url, status=301, Location=to)

    def hang_up(self, url):
        self.answers[_place(url)] = None
        return url

    @staticmethod
    def link(id):
        return f"https://www.tiktok.com/@someone/video/{id}"

    def page(self, id, item=None, code=0, message=""):
        detail = {"statusCode": code, "statusMsg": message, "itemInfo": {"itemStruct": item}}
        data = json.dumps({"__DEFAULT_SCOPE__": {"webapp.video-detail": detail}})
        script = f'<script id="__UNIVERSAL_DATA_FOR_REHYDRATION__">{data}</script>'
        cookie = f"visit={id}; Domain=.tiktok.com; Path=/"
        return self.answer(self.link(id), f"<html>{script}</html>", Set_Cookie=cookie)

    def track(self, id, language="eng-US", source="ASR", words="I do not agree", body=None):
        vtt = f"WEBVTT\r\n\r\n00:00:00.500 --> 00:00:02.000\r\n{words}\r\n"
        url = self.answer(f"{CDN}/{id}/{language}-{source}", vtt if body is None else body)
        return {"LanguageCodeName": language, "Source": source, "Format": "webvtt", "Url": url}

    def video(self, id, tracks=None, *, spoken=None, says_id=None, **more):
        video = {
            "duration": 12,
            "playAddr": self.answer(self.movie_url(id), MOVIE),
            "subtitleInfos": [self.track(id)] if tracks is None else tracks,
            "claInfo": {"originalLanguageInfo": {"language": spoken}} if spoken else {},
        }
        item = {
            "id": says_id or id,
            "author": {"uniqueId": "someone"},
            "music": {"playUrl": self.answer(f"{CDN}/{id}/music", "a backing track")},
            "video": video | more,
        }
        return self.page(id, item)

    @staticmethod
    def movie_url(id):
        return f"https://v16-webapp-prime.tiktok.com/{id}/movie"

    def asked_for(self, url):
        return self.requests.count(_place(url))


def _place(url):
    """TikTok finds a video by its id, whatever the handle."""
    parts = urlsplit(url)
    return parts.netloc + parts.path.replace("/@someone/", "/@_/").rstrip("/")


class _Answering(BaseHTTPRequestHandler):
    def do_GET(self):
        place = _place(f"//{self.headers['Host']}{self.path}")
        self.server.requests.append(place)
        self.server.cookies[place] = self.headers["Cookie"]
        if answer := self.server.answers.get(place, (404, {}, b"")):
            status, headers, body = answer
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, *arguments):
        pass


def _loopback_handler(port):
    from yt_dlp.networking import RequestHandler, Response
    from yt_dlp.networking.exceptions import HTTPError, TransportError

    class LoopbackRH(RequestHandler):
        def _validate(self, request):
            """It takes every request, whatever the scheme or proxy."""

        def _send(self, request):
            url, raw = request.url, self._exchange(request, request.url)
            while raw.status == 301:
                url = urljoin(url, raw.headers["Location"])
                raw = self._exchange(request, url)
            response = Response(raw, url, raw.headers, raw.status)
            if raw.status >= 400:
                raise HTTPError(response)
            return response

        def _exchange(self, request, url):
            parts, jar = urlsplit(url), self._get_cookiejar(request)
            headers = {"Host": parts.netloc, "Cookie": jar.get_cookie_header(url) or ""}
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
            try:
                connection.request(request.method, parts.path or "/", headers=headers)
                raw = connection.getresponse()
            except OSError as error:
                raise TransportError(cause=error) from error
            jar.extract_cookies(raw, urllib.request.Request(url))
            return raw

    return LoopbackRH


@pytest.fixture
def tiktok(monkeypatch):
    from yt_dlp import YoutubeDL

    server, build = StandIn(), YoutubeDL.build_request_director
    only = [_loopback_handler(server.server_port)]
    monkeypatch.setattr(YoutubeDL, "build_request_director", lambda self, *_: build(self, only))
    monkeypatch.setattr("capgauge.audit.tiktok.extractor.PAUSE_SECONDS", 0)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def empty_set(tmp_path):
    return CaptionSet.create(tmp_path / "study", profile="plain")
