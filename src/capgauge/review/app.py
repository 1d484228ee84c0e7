"""The page's server. Each token has routes of its own, so the second listener's are few."""

from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from capgauge.audit.revisions import fingerprint
from capgauge.audit.study import Study, is_study
from capgauge.audit.transcribing import Listener
from capgauge.review.background import Warmer
from capgauge.review.guard import Access, Guard
from capgauge.review.judging_api import JudgingApi
from capgauge.review.listening_api import ListeningApi
from capgauge.review.proofreading_api import ProofreadingApi
from capgauge.review.results_api import ResultsApi
from capgauge.review.routing import Json, route
from capgauge.review.settling_api import SettlingApi
from capgauge.review.start_api import StartApi

_PAGE = Path(__file__).with_name("page")
# Not left to the system, since Windows may say that a script is plain text.
_KINDS = {".js": "text/javascript", ".css": "text/css"}


def create_app(study: Study, access: Access) -> ASGIApp:
    warmer = Warmer(study)
    files = [_file(path) for path in _PAGE.rglob("*") if path.suffix in _KINDS]
    first = [
        route("GET /api/session", partial(_session, study, access, "first")),
        *ListeningApi(study, warmer, "first").routes(),
        *StartApi(study, warmer).routes(),
        *ProofreadingApi(study, warmer).routes(),
        *JudgingApi(study).routes(),
        *SettlingApi(study, warmer).routes(),
        *ResultsApi(study).routes(),
    ]
    second = [
        route("GET /api/session", partial(_session, study, access, "second")),
        *ListeningApi(study, warmer, "second").routes(),
    ]
    routes = [
        route("GET /", _index),
        Mount(f"/{access.token}", routes=[*first, *files]),
        Mount(f"/{access.second_token}", routes=[*second, *files]),
    ]
    return Guard(Starlette(routes=routes), access)


def _index(request: Request) -> Response:
    page = (_PAGE / "index.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("TOKEN", request.query_params["token"]))


def _file(path: Path) -> Route:
    """A route for each of the page's own files, so that no request names a path on the disk."""
    content = path.read_bytes()

    async def send(request: Request) -> Response:
        return Response(content, media_type=_KINDS[path.suffix])

    return Route(f"/page/{path.relative_to(_PAGE).as_posix()}", send)


def _session(study: Study, access: Access, listener: Listener, request: Request) -> Json:
    session: Json = {"name": study.set.name, "listener": listener, "home": "transcribe"}
    session["key"] = fingerprint(str(study.set.path))  # for what the browser keeps
    if listener == "first":
        videos = study.videos()
        if any(video.has_draft for video in videos):
            session["home"] = "proofread"
        elif not videos or (is_study(study.set) and not study.rules()):
            session["home"] = "start"
        session["second_link"] = access.second_link
    return session
