"""Who may ask: only this computer's browser, from the page itself, with a launch link's token."""

import secrets
from dataclasses import dataclass, field
from functools import partial

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # The token is in the address, which a link to a video must not give away.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_REFUSAL = "This page opens only from the link that `capgauge review` printed. Use its latest link."


@dataclass(frozen=True)
class Access:
    """A server's port and tokens. The second listener's opens only their own transcriptions."""

    port: int
    token: str = field(default_factory=partial(secrets.token_urlsafe, 24))
    second_token: str = field(default_factory=partial(secrets.token_urlsafe, 24))

    @property
    def link(self) -> str:
        return f"http://{HOST}:{self.port}/?token={self.token}"

    @property
    def second_link(self) -> str:
        return f"http://{HOST}:{self.port}/?token={self.second_token}"


class Guard:
    """The token is in the launch link's query, and leads the path of all that the page asks for.

    A cookie would go to every other port on this computer, and be shared by both listeners' tabs.
    """

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._hosts = {f"{name}:{access.port}" for name in (HOST, "localhost")}
        self._tokens = (access.token.encode(), access.second_token.encode())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        allowed = scope["type"] == "lifespan" or self._allows(HTTPConnection(scope))
        app = self._app if allowed else PlainTextResponse(_REFUSAL, 403)
        await app(scope, receive, send_with_headers)

    def _allows(self, request: HTTPConnection) -> bool:
        host = request.headers.get("host", "").lower()
        if host not in self._hosts:
            return False
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return False
        first = request.scope["path"].partition("/")[2].partition("/")[0]
        given = (first or request.query_params.get("token", "")).encode(errors="replace")
        return any(secrets.compare_digest(given, token) for token in self._tokens)
