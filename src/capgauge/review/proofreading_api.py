"""The Proofread screen's requests."""

from starlette.requests import Request
from starlette.routing import Route

from capgauge.audit import proofreading
from capgauge.audit.study import Study
from capgauge.review.background import Warmer
from capgauge.review.listening_api import describe, passage_json
from capgauge.review.messages import Message
from capgauge.review.routing import Json, clip_id, route


class ProofreadingApi:
    def __init__(self, study: Study, warmer: Warmer) -> None:
        self._study, self._warmer = study, warmer

    def routes(self) -> list[Route]:
        return [
            route("GET /api/videos/{id}/draft", self.draft),
            route("PUT /api/videos/{id}/draft", self.save),
            route("POST /api/videos/{id}/draft", self.finish),
            route("POST /api/videos/{id}/sentence", self.add_sentence),
        ]

    def draft(self, request: Request) -> Json:
        video = self._study.video(clip_id(request))
        proof = proofreading.proof(video.clip)
        return {
            "video": describe(video),
            "language": self._study.set.language_of(video.clip),
            "sentences": list(map(passage_json, proof.sentences)),
            "gaps": sorted(proof.gaps),
            "checked": proof.checked,
            "revision": proof.revision,
        }

    def save(self, request: Request) -> Json:
        message = Message.read(request)
        texts, checked = message.each("texts", str), message.each("checked", int)
        saved = proofreading.save(
            self._study.set, clip_id(request), texts, checked, revision=message.revision
        )
        return {"revision": saved.revision}

    def add_sentence(self, request: Request) -> Json:
        message = Message.read(request)
        before = message.required("before", int)
        added = proofreading.add_sentence(
            self._study.set, clip_id(request), before, revision=message.revision
        )
        return {"revision": added.revision}

    def finish(self, request: Request) -> Json:
        message = Message.read(request)
        proofreading.finish(
            self._study.set, clip_id(request), by=message.by, revision=message.revision
        )
        self._warmer.wake()
        return {}
