"""What a listener asks for. Nothing here reads a caption. The second listener gets no more."""

import mimetypes
from typing import Any

from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from capgauge.audit import transcribing
from capgauge.audit.study import Study
from capgauge.audit.transcribing import Listener, Sheet
from capgauge.audit.videos import Video
from capgauge.errors import InputError
from capgauge.reports.study_wording import status_words
from capgauge.review.background import Warmer
from capgauge.review.messages import Message
from capgauge.review.routing import Json, clip_id, route
from capgauge.transcript import Cue


class ListeningApi:
    def __init__(self, study: Study, warmer: Warmer, listener: Listener) -> None:
        self._study, self._warmer, self._listener = study, warmer, listener

    def routes(self) -> list[Route]:
        return [
            route("GET /api/queue", self.queue),
            route("GET /api/videos/{id}/audio", self.audio),
            route("GET /api/videos/{id}/transcription", self.transcription),
            route("PUT /api/videos/{id}/transcription", self.save),
            route("POST /api/videos/{id}/transcription", self.submit),
        ]

    def queue(self, request: Request) -> Json:
        study = self._study
        sample = study.sample()
        chosen = set(sample.ids) if sample else None
        collected = bool(study.rules()) and bool(study.runs())
        videos = []
        for video in study.videos():
            if self._listener == "first" or video.made:
                wanted = (chosen is None or video.id in chosen) and not _failed(video, collected)
                videos.append({**describe(video), "state": self._state(video), "wanted": wanted})
        return {"videos": videos}

    def audio(self, request: Request) -> Response:
        path = self._study.set.clip(clip_id(request)).audio
        if path is None:
            raise InputError("This video has no sound file.")
        # Whatever the file is called, a browser must not take it for a page.
        kind = mimetypes.guess_type(path.name)[0] or ""
        playable = kind.startswith(("audio/", "video/"))
        return FileResponse(path, media_type=kind if playable else "application/octet-stream")

    def transcription(self, request: Request) -> Json:
        study = self._study
        video, rules = study.video(clip_id(request)), study.rules()
        may_have_judged = self._listener == "first" and video.made
        return {
            "video": describe(video),
            "to_review": len(study.verdicts(video.id).to_review) if may_have_judged else 0,
            "known_language": study.set.language_of(video.clip),
            "unclear": rules.unclear if rules else "exclude",
            **_sheet(transcribing.sheet(video.clip, self._listener)),
        }

    def save(self, request: Request) -> Json:
        message = Message.read(request)
        passages = None if message.optional("discard", bool) else _passages(message)
        saved = transcribing.save(
            self._study.set,
            clip_id(request),
            passages,
            listener=self._listener,
            language=message.optional("language", str),
            revision=message.revision,
        )
        return {"revision": saved.revision}

    def submit(self, request: Request) -> Json:
        message = Message.read(request)
        submitted = transcribing.submit(
            self._study.set,
            clip_id(request),
            _passages(message),
            by=message.by,
            listener=self._listener,
            language=message.optional("language", str),
            reason=message.text("reason"),
            sound_seconds=message.optional("sound_seconds", float),
            revision=message.revision,
        )
        self._warmer.wake()
        return {"revision": submitted.revision}

    def _state(self, video: Video) -> str:
        if self._listener == "second":
            done, begun = video.second_submitted, video.second_begun
        else:
            done, begun = bool(video.made), video.begun
        return "done" if done else "begun" if begun else "waiting"


def _failed(video: Video, collected: bool) -> bool:
    """In a test set every clip needs a reference. In a study, only those with captions."""
    return not video.has_captions and (collected or video.url is not None)


def describe(video: Video) -> dict[str, Any]:
    return {
        "id": video.id,
        "url": video.url,
        "seconds": video.clip.seconds,
        "has_audio": video.has_audio,
        "has_draft": video.has_draft,
        "has_captions": video.has_captions,
        "status": status_words(video.outcome.status),
        "made": video.made,
        "second_submitted": video.second_submitted,
    }


def passage_json(cue: Cue) -> dict[str, Any]:
    return {"text": cue.text, "start_ms": cue.start_ms, "end_ms": cue.end_ms}


def _sheet(sheet: Sheet) -> Json:
    return vars(sheet) | {"passages": list(map(passage_json, sheet.passages))}


def _passages(message: Message) -> list[Cue]:
    return [
        Cue(
            part.required("text", str), part.optional("start_ms", int), part.optional("end_ms", int)
        )
        for part in map(Message, message.each("passages", dict))
    ]
