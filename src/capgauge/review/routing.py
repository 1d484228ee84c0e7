"""From a handler that returns a dictionary to a route, with errors that the page can show."""

import json
import logging
from collections.abc import Callable
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from capgauge.audit.revisions import StaleError
from capgauge.audit.study import WithheldError
from capgauge.errors import CapgaugeError
from capgauge.review.background import UNEXPECTED, explained

Json = dict[str, Any]
_STATUSES = ((StaleError, 409), (WithheldError, 403), (CapgaugeError, 400), (Exception, 500))


def route(line: str, handler: Callable[[Request], Json | Response]) -> Route:
    """`line` is the method and the path. The handler runs in a worker thread."""

    def endpoint(request: Request) -> Response:
        try:
            answer = handler(request)
        except ClientDisconnect:
            return Response(status_code=400)
        except Exception as error:
            if (message := explained(error)) == UNEXPECTED:
                logging.getLogger(__name__).exception("%s failed", line)
            status = next(status for kind, status in _STATUSES if isinstance(error, kind))
            return _json({"error": message}, status)
        return answer if isinstance(answer, Response) else _json(answer)

    method, path = line.split()
    return Route(path, endpoint, methods=[method])


def clip_id(request: Request) -> str:
    return str(request.path_params["id"])


def _json(document: Json, status: int = 200) -> Response:
    return Response(json.dumps(document, separators=(",", ":")), status, None, "application/json")
