"""The requests of the screen on which two listeners settle their differences."""

from starlette.requests import Request
from starlette.routing import Route

from capgauge.audit import settling
from capgauge.audit.agreement import share_agreed
from capgauge.audit.mistakes import excerpt
from capgauge.audit.study import Study
from capgauge.audit.transcribing import passages_of, sheet
from capgauge.errors import InputError
from capgauge.reports.figures import percent
from capgauge.review.background import Warmer
from capgauge.review.listening_api import describe
from capgauge.review.messages import Message
from capgauge.review.routing import Json, clip_id, route


class SettlingApi:
    def __init__(self, study: Study, warmer: Warmer) -> None:
        self._study, self._warmer = study, warmer

    def routes(self) -> list[Route]:
        return [
            route("GET /api/videos/{id}/agreement", self.agreement),
            route("PUT /api/videos/{id}/agreement", self.save),
            route("POST /api/videos/{id}/agreement", self.settle),
            route("DELETE /api/videos/{id}/agreement", self.undo),
        ]

    def agreement(self, request: Request) -> Json:
        video = self._study.video(clip_id(request))
        both = self._study.agreement(video.id)
        if both is None:
            raise InputError("No second listener has submitted this video yet.")
        log = self._study.journal.of(video.id)
        settled = settling.settlement(log)
        compared = sum(len(pair.first) for pair in both.facing)
        return {
            "video": describe(video),
            "language": self._study.set.language_of(video.clip),
            "listeners": [both.first_by, both.second_by],
            "agreement": percent(share_agreed(both.counts)),
            "settled_by": settled and settled["by"],
            "can_undo": settling.can_undo(log),
            "edit_under_way": sheet(video.clip).unsubmitted_changes,
            "spans_heard_by_one": len(passages_of(both.reference)) - compared,
            "differences": [
                each._asdict() | {"context": excerpt(both.reference.text, each.offsets)}
                for each in both.differences
            ],
            "wording": settling.choices(video.clip, both),
            "revision": both.revision,
        }

    def save(self, request: Request) -> Json:
        message = Message.read(request)
        self._study.settler(clip_id(request), message.revision).save(_wording(message))
        return {"revision": message.revision}

    def settle(self, request: Request) -> Json:
        message = Message.read(request)
        settler = self._study.settler(clip_id(request), message.revision)
        settler.settle(_wording(message), by=message.by)
        self._warmer.wake()
        return {}

    def undo(self, request: Request) -> Json:
        message = Message.read(request)
        self._study.settler(clip_id(request), message.revision).undo(by=message.by)
        self._warmer.wake()
        return {}


def _wording(message: Message) -> dict[int, str]:
    return dict(enumerate(message.each("wording", str)))
