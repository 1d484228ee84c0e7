import json
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from capgauge.audio.chunks import rechunk, silence
from capgauge.errors import InputError
from capgauge.live import Captioner, Line, TranslationError
from capgauge.live.server_translation import KEY_VARIABLE, ServerTranslator, target_language
from capgauge.live.translator_choice import TranslatorChoice

KEY = "sk-not-a-real-key"
LINE = Line("Good morning.", "en")


def chat(content, **choice):
    return {"choices": [{"message": {"role": "assistant", "content": content}, **choice}]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers, body))
        with suppress(OSError):  # the client has given up
            self.server.behaviour(self)

    def reply(self, body, status=200, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(status)
        for name, value in ({"Content-Length": len(data)} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv(KEY_VARIABLE, raising=False)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.released = threading.Event()
        server.behaviour = lambda handler: handler.reply(chat("おはよう。"))
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.released.set()
        server.shutdown()


def failure(server, **options):
    with pytest.raises(TranslationError) as raised:
        ServerTranslator(server.url, "ja", **options).translate(LINE, [])
    return str(raised.value)


@pytest.mark.parametrize("ending", ["", "/", "/v1", "/v1/", "/v1/chat/completions"])
def test_a_line_is_sent_with_its_context(server, ending):
    translator = ServerTranslator(server.url + ending, "Japanese", model="qwen")
    assert translator.translate(LINE, [("Hello.", "こんにちは。")]) == "おはよう。"
    [(path, _, body)] = server.requests
    assert (path, body["model"]) == ("/v1/chat/completions", "qwen")
    instruction, *turns = body["messages"]
    assert "into Japanese" in instruction["content"]
    assert [(turn["role"], turn["content"]) for turn in turns] == [
        ("user", "Hello."),
        ("assistant", "こんにちは。"),
        ("user", "Good morning."),
    ]


def test_reasoning_and_half_characters_are_not_shown(server):
    server.behaviour = lambda handler: handler.reply(chat("<think>Hm.\n</think>\nは\nい\ud83d"))
    assert ServerTranslator(server.url, "ja").translate(LINE, []) == "は い?"


@pytest.mark.parametrize(
    ("body", "status", "complaint"),
    [
        (b"<html>Welcome</html>", 200, "did not answer in OpenAI's chat protocol"),
        (b"\xff\xfe\xfd", 200, "did not answer"),
        pytest.param(b"[" * 100_000, 200, "did not answer", id="deep"),
        ({"choices": []}, 200, "did not answer"),
        (chat(None), 200, "did not answer"),
        (chat(" \n"), 200, "empty translation"),
        (chat("<think>Let me see"), 200, "empty translation"),
        (chat("おはよ", finish_reason="length"), 200, "ran out of tokens"),
        (chat("あ" * 2000), 200, "far too much"),
        (chat("あ") | {"padding": "x" * 1_000_000}, 200, "far too much"),
        (b"Bad gateway", 502, "answered 502."),
        ({"error": {"message": "model is\nrequired"}}, 400, "answered 400: model is required."),
        ({"error": "loading"}, 503, "answered 503: loading."),
    ],
)
def test_a_bad_reply_is_a_missing_translation(server, body, status, complaint):
    server.behaviour = lambda handler: handler.reply(body, status)
    assert complaint in failure(server)


def test_a_sentence_that_is_only_repeated_is_no_translation(server):
    server.behaviour = lambda handler: handler.reply(
        chat(server.requests[-1][2]["messages"][-1]["content"].capitalize())
    )
    translator = ServerTranslator(server.url, "fr")
    assert translator.translate(Line("paris."), []) == "Paris."
    with pytest.raises(TranslationError, match="without translating"):
        translator.translate(Line("by a similar process."), [])


def test_a_reply_that_breaks_off(server):
    server.behaviour = lambda handler: handler.reply(b'{"cho', **{"Content-Length": 99})
    assert "broke off" in failure(server)


def hang(handler):
    handler.server.released.wait()


def trickle(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\nX-Slow: ")
    while not handler.server.released.wait(0.02):
        handler.wfile.write(b"z")


@pytest.mark.parametrize("behaviour", [hang, trickle])
def test_a_slow_server_is_given_up_on(server, behaviour):
    server.behaviour = behaviour
    assert "took more than 0.2 s" in failure(server, timeout=0.2)


@pytest.fixture
def dead_url():
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{unanswered.getsockname()[1]}"


def test_a_dead_server(dead_url):
    with pytest.raises(TranslationError, match="cannot be reached"):
        ServerTranslator(dead_url, "ja").translate(LINE, [])


def test_a_redirect_is_not_followed(server):
    server.behaviour = lambda handler: handler.reply(b"", 307, Location=f"{server.url}/elsewhere")
    assert "redirect" in failure(server)
    assert len(server.requests) == 1


def test_no_proxy_is_used_and_no_other_key_sent(server, dead_url, monkeypatch):
    for name in ("HTTP_PROXY", "ALL_PROXY", "http_proxy", "all_proxy"):
        monkeypatch.setenv(name, dead_url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    ServerTranslator(server.url, "ja").translate(LINE, [])
    assert "Authorization" not in server.requests[0][1]


@pytest.mark.parametrize("status", [401, 500])
def test_the_key_is_sent_but_never_shown(server, monkeypatch, status):
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    server.behaviour = lambda handler: handler.reply({"error": f"bad key {KEY}"}, status)
    assert KEY not in failure(server) + repr(TranslatorChoice("ja", server.url))
    assert server.requests[0][1]["Authorization"] == f"Bearer {KEY}"


@pytest.mark.parametrize(
    "address",
    [
        *("", "localhost:8080", "ftp://localhost", "http://", "http://localhost:99999"),
        *("http://me:secret@localhost", "http://localhost/?key=secret", "http://[secret"),
    ],
)
def test_an_unusable_address_is_refused_and_not_repeated(address):
    with pytest.raises(InputError) as raised:
        TranslatorChoice("ja", address)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "code"), [("EN", "en"), ("Chinese", "zh"), ("zh_TW", "zh-tw"), ("sv", "sv")]
)
def test_a_target_is_a_code_or_a_name(typed, code):
    assert target_language(typed) == code


def test_a_hung_server_holds_up_no_caption(server):
    class Recogniser:
        def transcribe(self, speech):
            return next(lines) if speech.final else ""

    def answer_late(handler):
        hang(handler)
        handler.reply(chat("訳"), 500 if len(server.requests) == 2 else 200)

    lines, events = iter(["One.", "Two.", "Three."]), []
    server.behaviour = answer_late
    with Captioner(
        Recogniser(),
        events.append,
        language="en",
        translator=ServerTranslator(server.url, "ja"),
        detector=lambda frame: float(abs(frame).max() > 0.01),
    ) as captioner:
        speech = np.sin(np.arange(16_000, dtype=np.float32)) / 4
        for chunk in rechunk([speech, silence(2)] * 3):
            captioner.feed(chunk)
        assert [event.text for event in events] == ["One.", "Two.", "Three."]
        server.released.set()
        captioner.finish()
    assert [(event.segment, event.text) for event in events[3:]] == [
        (0, "訳"),
        (1, None),
        (2, "訳"),
    ]
