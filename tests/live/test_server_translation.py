import json
import socket
import threading
import time
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest

from capgauge.audio.chunks import rechunk, silence
from capgauge.errors import InputError
from capgauge.live import Captioner, Line, TranslationError
from capgauge.live.chat_protocol import KEY_VARIABLE
from capgauge.live.server_translation import ServerTranslator, target_language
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
        (chat("おはよ", finish_reason="content_filter"), 200, "short (content_filter)"),
        (chat("おはよ", finish_reason="abort"), 200, "short (abort)"),
        ({"choices": [{"message": {"content": None, "refusal": "No."}}]}, 200, "refused"),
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


def test_an_unknown_target_is_refused_before_anyone_speaks():
    with pytest.raises(InputError, match="not a language code"):
        target_language("elvish")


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


@pytest.mark.parametrize(
    "content",
    [
        "The user greets me.\n</think>\n\nおはよう。",
        "<thinking>A greeting, </thinking> so </thinking>おはよう。",
        "[THINK]A greeting.[/THINK]おはよう。",
        "<|channel|>analysis<|message|>A greeting.<|end|><|channel|>final<|message|>おはよう。",
        [{"type": "thinking", "thinking": "A greeting."}, {"type": "text", "text": "おはよう。"}],
    ],
)
def test_reasoning_is_left_out_however_it_is_marked(server, content):
    server.behaviour = lambda handler: handler.reply(chat(content, finish_reason="stop"))
    assert ServerTranslator(server.url, "ja").translate(LINE, []) == "おはよう。"


def refusal(message):
    return {"error": {"message": message, "type": "invalid_request_error"}}, 400


def newer_openai(body):
    if "chat_template_kwargs" in body:
        return refusal("Unknown parameter: 'chat_template_kwargs'.")
    if "max_tokens" in body:
        return refusal("'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    if "temperature" in body:
        return refusal("Unsupported value: 'temperature' does not support 0 with this model.")
    if body.get("reasoning_effort") == "none":
        return refusal("Unsupported value: 'reasoning_effort' does not support 'none'.")
    return thinking(body["max_completion_tokens"], body.get("reasoning_effort") != "minimal")


def thinking(tokens, thinks):
    if thinks and tokens < 1000:
        return chat("", finish_reason="length"), 200
    return chat("おはよう。", finish_reason="stop"), 200


def ollama(body):
    return thinking(body["max_tokens"], body.get("reasoning_effort") != "none")


def always_thinking(body):
    return thinking(body["max_tokens"], True)


def curt(body):
    known = body.keys() == {"messages", "temperature", "max_tokens"}
    return (chat("おはよう。"), 200) if known else (b"Bad request", 422)


@pytest.mark.parametrize(
    ("dialect", "requests"), [(newer_openai, 5), (ollama, 1), (always_thinking, 2), (curt, 3)]
)
def test_the_options_that_a_server_takes_are_found_once(server, dialect, requests):
    server.behaviour = lambda handler: handler.reply(*dialect(server.requests[-1][2]))
    translator = ServerTranslator(server.url, "ja")
    assert [translator.translate(LINE, []) for _ in range(2)] == ["おはよう。"] * 2
    assert len(server.requests) == requests + 1


def test_a_line_that_is_refused_for_its_own_sake_changes_no_option(server):
    def prudish(handler):
        body = server.requests[-1][2]
        rude = body["messages"][-1]["content"] == "Blast!"
        handler.reply(*(refusal("The prompt was filtered.") if rude else ollama(body)))

    server.behaviour = prudish
    translator = ServerTranslator(server.url, "ja")
    with pytest.raises(TranslationError, match="was filtered"):
        translator.translate(Line("Blast!"), [])
    translator.translate(LINE, [])
    assert server.requests[-1][2].keys() == server.requests[0][2].keys()


@pytest.fixture
def sleeps(monkeypatch):
    """Each wait of the translator's, which passes at once."""
    sleeps = []
    clock = SimpleNamespace(sleep=sleeps.append, monotonic=lambda: sum(sleeps))
    monkeypatch.setattr("capgauge.live.server_translation.time", clock)
    return sleeps


def busy_at_first(server, status, header):
    def behaviour(handler):
        if len(server.requests) == 1:
            handler.reply({"error": "slow down"}, status, **{"Retry-After": header})
        else:
            handler.reply(chat("おはよう。"))

    server.behaviour = behaviour


@pytest.mark.parametrize(("status", "as_date"), [(429, False), (503, True)])
def test_a_file_waits_as_long_as_a_busy_server_asks(server, sleeps, status, as_date):
    busy_at_first(server, status, formatdate(time.time() + 90, usegmt=True) if as_date else "90")
    translator = TranslatorChoice("ja", server.url).translator(None, realtime=False)
    assert translator.translate(LINE, []) == "おはよう。"
    assert 60 < sum(sleeps) <= 90


def test_live_lines_are_given_up_unsent_until_the_wait_is_nearly_over(server, sleeps):
    busy_at_first(server, 429, "30")
    translator = ServerTranslator(server.url, "ja")
    for _ in range(2):
        with pytest.raises(TranslationError, match="no request for 30 s"):
            translator.translate(LINE, [])
    assert len(server.requests) == 1
    sleeps.append(25)
    assert (translator.translate(LINE, []), sleeps[-1]) == ("おはよう。", 5)


@pytest.mark.parametrize(("header", "requests"), [("0", 4), ("soon", 1), ("-1", 1), ("inf", 1)])
def test_a_server_that_stays_busy_is_not_asked_for_ever(server, header, requests):
    server.behaviour = lambda handler: handler.reply(b"", 429, **{"Retry-After": header})
    assert ("answered 429" in failure(server), len(server.requests)) == (True, requests)


def test_a_key_in_the_address_is_not_shown_either(server):
    server.behaviour = lambda handler: handler.reply({"error": f"no route {handler.path}"}, 404)
    server.url += f"/{KEY}/v1"
    assert "no route /[key]/v1" in failure(server)
