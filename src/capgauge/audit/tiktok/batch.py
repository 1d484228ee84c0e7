"""Working through a fetch's inputs, until they are done or TikTok says no."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from capgauge.audit.tiktok.downloading import save_sound, with_captions
from capgauge.audit.tiktok.extractor import Page, Visitor
from capgauge.audit.tiktok.links import Target, classify, target_of, video_url
from capgauge.audit.tiktok.rows import (
    BLOCKED,
    CAPTION_DOWNLOAD_FAILED,
    EXTRACTION_FAILED,
    NoCaptionsError,
    Row,
)
from capgauge.audit.tiktok.storing import add_video, store_row, stored_rows
from capgauge.progress import Progress
from capgauge.sets import SUCCEEDED, CaptionSet, RunWriter
from capgauge.sets.privacy import bare_value
from capgauge.sets.records import now

STOPPED = "fetch stopped"
MOST_UNANSWERED = 3  # in a row. One may be the video's fault, but three are the connection's.
_PASSING = (BLOCKED, EXTRACTION_FAILED, CAPTION_DOWNLOAD_FAILED)
_UNREACHABLE = "TikTok cannot be reached. Check the connection."


@dataclass(frozen=True)
class Wishes:
    languages: tuple[str, ...]
    translations: bool
    audio: bool


class Batch:
    def __init__(
        self, caption_set: CaptionSet, run: RunWriter, visitor: Visitor, wishes: Wishes
    ) -> None:
        self._set, self._run, self._visitor, self._wishes = caption_set, run, visitor, wishes
        stored = stored_rows(run)
        self.rows = {row.index: row for row in stored}
        self._evidence = {details["inputIndex"] for details in run.evidence()}
        self._videos = {row.video_id: row for row in stored if row.index not in self._evidence}
        stops = [entry for entry in caption_set.entries(STOPPED) if entry.get("run") == run.name]
        self._stopped_at = {entry.get("inputIndex"): turn for turn, entry in enumerate(stops, 1)}
        self._unanswered = 0
        self._ever_answered = False
        self.stopped: str | None = None
        self.warnings: list[str] = []

    def work_through(self, inputs: Sequence[str], progress: Progress) -> None:
        waiting = self._waiting(len(inputs))
        for done, index in enumerate(waiting, len(inputs) - len(waiting)):
            progress("Fetching captions", done, len(inputs))
            if not self.stopped or not self._needs_a_request(index, inputs[index]):
                self._take(index, inputs[index])
        if self._unanswered and not self._ever_answered:
            self.stopped = self.stopped or _UNREACHABLE

    def keep_evidence(self, rows: Sequence[Row]) -> None:
        """Store those of `rows` that belong to no clip, for good."""
        new = [
            row
            for row in rows
            if row.index not in self._evidence and self._videos.get(row.video_id) is not row
        ]
        if new:
            self._run.add_evidence(*(row.details() for row in new))
            self._evidence.update(row.index for row in new)

    def _waiting(self, count: int) -> list[int]:
        """What stopped an earlier try goes last, so that no one video can hold up the rest."""
        waiting = [index for index in range(count) if not self._is_settled(index)]
        return sorted(waiting, key=lambda at: (self._stopped_at.get(at, 0), at in self.rows))

    def _is_settled(self, index: int) -> bool:
        if (row := self.rows.get(index)) is None:
            return False
        return index in self._evidence or not (row.status in _PASSING or self._lacks_sound(row))

    def _lacks_sound(self, row: Row) -> bool:
        if not (self._wishes.audio and row.video_id and row.status == SUCCEEDED):
            return False
        return self._set.clip(row.video_id).audio is None

    def _needs_a_request(self, index: int, text: str) -> bool:
        target = target_of(text)
        first = target and self._videos.get(target.video_id)
        return target is not None and (not first or first.index == index)

    def _take(self, index: int, text: str) -> None:
        row = Row(index, bare_value(text), EXTRACTION_FAILED, time=now())
        earlier = self.rows.get(index)
        try:
            known = earlier and earlier.video_id
            target = Target(video_url(known), known) if known else self._resolved(text)
        except NoCaptionsError as failure:
            self._note(row.failed(failure.status, failure.reason))
            self._consider_stopping(index, failure)
            return
        row = replace(row, video_id=target.video_id, url=target.url)
        first = self._videos.get(target.video_id)
        if first and first.index != index:
            self._note(row.repeating(first))
        elif first and first.status == SUCCEEDED:
            self._add_sound(first, target, None)
        else:
            self._visit(row, target)

    def _resolved(self, text: str) -> Target:
        target = classify(text)
        return target if target.video_id else self._visitor.follow(target.url)

    def _visit(self, row: Row, target: Target) -> None:
        assert target.video_id
        try:
            page = self._visitor.page(target)
            self._unanswered, self._ever_answered = 0, True
            url = video_url(target.video_id, page.author)
            row = replace(row, url=url, author=page.author, seconds=page.seconds)
            files = page.offer.choose(self._wishes.languages, self._wishes.translations)
            row = replace(row, language=files[0].language, origin=files[0].origin)
            row, original = with_captions(self._visitor, page, files, row)
        except NoCaptionsError as failure:
            self._store(row.failed(failure.status, failure.reason))
            self._consider_stopping(row.index, failure)
            return
        self._store(row, original)
        self._add_sound(row, target, page)

    def _add_sound(self, row: Row, target: Target, page: Page | None) -> None:
        """The captions stand, whatever happens to the sound."""
        assert row.video_id
        if not self._lacks_sound(row):
            return
        try:
            save_sound(
                self._visitor, page or self._visitor.page(target), self._set.clip(row.video_id)
            )
        except NoCaptionsError as failure:
            self.warnings.append(f"No sound for {row.video_id}. {failure.reason}")
            self._consider_stopping(row.index, failure)

    def _store(self, row: Row, original: tuple[str, bytes] | None = None) -> None:
        add_video(self._set, row)
        store_row(self._run, row, original)
        self.rows[row.index] = self._videos[row.video_id] = row

    def _note(self, row: Row) -> None:
        """Evidence is never taken back, so a failure that may pass waits for the run's end."""
        self.rows[row.index] = row
        if row.status not in _PASSING:
            self.keep_evidence([row])

    def _consider_stopping(self, index: int, failure: NoCaptionsError) -> None:
        self._unanswered += failure.offline
        if failure.ambiguous and index in self._stopped_at:
            return  # refused twice: a video that is always refused must not keep its run open
        if failure.status == BLOCKED:
            self.stopped = f"TikTok is blocking requests. {failure.reason}"
        elif failure.offline and self._unanswered >= MOST_UNANSWERED:
            self.stopped = _UNREACHABLE
        else:
            return
        details = {"inputIndex": index, "status": failure.status, "reason": failure.reason}
        self._set.log(STOPPED, run=self._run.name, **details)
