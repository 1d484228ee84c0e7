"""The Start screen's requests: the rules, new videos, their sound and the sample."""

from collections import Counter
from dataclasses import asdict, fields
from functools import partial

from starlette.requests import Request
from starlette.routing import Route

from capgauge.audit import collecting, sample
from capgauge.audit.memo import Memo
from capgauge.audit.rules import CHANGED, StudyRules, declare, rules_revision
from capgauge.audit.study import Study
from capgauge.audit.tiktok import Summary
from capgauge.audit.tiktok.link_files import inputs_in
from capgauge.audit.tiktok.rows import DUPLICATE_INPUT
from capgauge.errors import InputError
from capgauge.formats.folders import MEDIA_SUFFIXES
from capgauge.reports.study_wording import status_words
from capgauge.review.background import Job, Warmer
from capgauge.review.messages import Message, uploaded
from capgauge.review.routing import Json, clip_id, route
from capgauge.sets import SUCCEEDED
from capgauge.sets.records import Record


class StartApi:
    def __init__(self, study: Study, warmer: Warmer) -> None:
        self._study, self._set, self._warmer = study, study.set, warmer
        self._job = Job(afterwards=warmer.wake)
        self._missed_links: Memo[list[collecting.Missed]] = Memo()

    def routes(self) -> list[Route]:
        return [
            route("GET /api/start", self.overview),
            route("PUT /api/rules", self.declare),
            route("POST /api/export", self.add_export),
            route("GET /api/fetch", self.fetch_state),
            route("POST /api/fetch", self.fetch),
            route("POST /api/fetch/resume", self.resume),
            route("POST /api/sample", self.draw),
            route("DELETE /api/sample", self.drop),
            route("PUT /api/videos/{id}/audio", self.attach_audio),
        ]

    def overview(self, request: Request) -> Json:
        study = self._study
        rules, drawn, videos = study.rules(), study.sample(), study.videos()
        statuses = Counter(video.outcome.status for video in videos)
        return {
            "rules": asdict(rules or StudyRules(language=self._set.settings.language)),
            "declared": rules is not None,
            "revision": rules_revision(self._set.settings),
            "changes": study.journal.about(None, CHANGED),
            "videos": len(videos),
            "with_captions": sum(video.has_captions for video in videos),
            "statuses": _worded(statuses + study.outcomes.without_a_video(study.runs())),
            "sample": drawn and drawn._asdict() | {"ids": None, "size": len(drawn.ids)},
            "sample_revision": sample.sample_revision(drawn),
            "fetch": self.fetch_state(request),
            "missed": self._missed({video.id for video in videos if video.has_captions}),
            "runs": [run.name for run in study.runs()],
        }

    def declare(self, request: Request) -> Json:
        message = Message.read(request)
        given = Message(message.required("rules", dict))
        rules = StudyRules(**{field.name: given.text(field.name) for field in fields(StudyRules)})
        reason, revision = message.text("reason"), message.revision
        declare(self._set, rules, by=message.by, reason=reason, revision=revision)
        self._warmer.wake()
        return {}

    def add_export(self, request: Request) -> Json:
        with uploaded(request, "export") as path:
            try:
                summary = collecting.add_export(self._set, path)
            except InputError as error:
                raise InputError(
                    str(error).replace(f"{path}: ", "").replace(str(path), "It")
                ) from None
        self._study.videos()  # now, so that the next screen is quick
        self._warmer.wake()
        return _summary(summary)

    def fetch_state(self, request: Request) -> Json:
        state = asdict(self._job.state)
        return state | {"can_resume": not state["running"] and self._unfinished() is not None}

    def fetch(self, request: Request) -> Json:
        message = Message.read(request)
        add = partial(
            collecting.add_links,
            self._set,
            inputs_in(message.text("links")),
            languages=message.text("languages").replace(",", " ").split(),
            translations=bool(message.optional("translations", bool)),
            audio=bool(message.optional("audio", bool)),
        )
        self._job.start(lambda progress: _fetched(add(progress=progress)))
        return self.fetch_state(request)

    def resume(self, request: Request) -> Json:
        if (begun := self._unfinished()) is None:
            raise InputError("There is no fetch to resume.")
        resume = partial(collecting.resume_fetch, self._set, begun)
        self._job.start(lambda progress: _fetched(resume(progress)))
        return self.fetch_state(request)

    def draw(self, request: Request) -> Json:
        message = Message.read(request)
        population = [video.id for video in self._study.videos() if video.has_captions]
        size, seed = message.required("size", int), message.text("seed")
        sample.draw_sample(
            self._set, population, size, seed, by=message.by, revision=message.revision
        )
        return {}

    def drop(self, request: Request) -> Json:
        message = Message.read(request)
        sample.drop_sample(self._set, by=message.by, revision=message.revision)
        return {}

    def attach_audio(self, request: Request) -> Json:
        clip = self._set.clip(clip_id(request))
        with uploaded(request, "audio") as path:
            if path.suffix not in MEDIA_SUFFIXES or not path.stat().st_size:
                raise InputError("Choose a sound or video file, such as MP3, M4A, WAV or MP4.")
            clip.attach_audio(path, replace="replace" in request.query_params)
        return {}

    def _missed(self, captioned: set[str]) -> list[tuple[str, str, str | None]]:
        """The links without captions, of the latest fetch and of one that is left unfinished."""
        latest = self._study.journal.about(None, collecting.FETCH_BEGUN)[-1:]
        missed: dict[str, collecting.Missed] = {}
        for begun in filter(None, [self._unfinished(), *latest]):
            if run := self._set.find_run(begun["run"]):
                read = partial(collecting.missed_links, run, begun["links"])
                found = self._missed_links.get(run.name, run.finished or object(), read)
                missed |= {each.link: each for each in found if each.video_id not in captioned}
        return [(link, status_words(each.status), each.reason) for link, each in missed.items()]

    def _unfinished(self) -> Record | None:
        begun = self._study.journal.about(None, collecting.FETCH_BEGUN)
        return collecting.unfinished_fetch(self._set, begun)


def _summary(summary: Summary) -> Json:
    """Its counts. Its rows hold captions."""
    return {
        "run": summary.run,
        "rows": len(summary.rows) + len(summary.not_reached),
        "with_captions": sum(row.status == SUCCEEDED for row in summary.rows),
        "warnings": [*filter(None, [summary.stopped]), *summary.warnings],
    }


def _fetched(summary: Summary) -> Json:
    done = (row.input for row in summary.rows if row.status in (SUCCEEDED, DUPLICATE_INPUT))
    return _summary(summary) | {"done": list(done)}


def _worded(statuses: Counter[str]) -> list[tuple[str, int]]:
    return [(status_words(status), count) for status, count in statuses.most_common()]
