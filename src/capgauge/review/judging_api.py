"""The requests that show captions. `Study` refuses each until the video's reference is in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import groupby

from starlette.requests import Request
from starlette.routing import Route

from capgauge.audit.agreement import SETTLED, share_agreed
from capgauge.audit.judging import Judge, revision_of
from capgauge.audit.mistakes import Mistake, Offsets
from capgauge.audit.study import Study
from capgauge.audit.verdicts import FLAGS_TO_ADD, Judgement
from capgauge.errors import InputError
from capgauge.reports.figures import percent, rate_name, unit_name
from capgauge.review.background import Warmer
from capgauge.review.listening_api import describe
from capgauge.review.messages import Message
from capgauge.review.routing import Json, clip_id, route
from capgauge.transcript import Transcript

_CONTEXT = 32  # characters on each side of an error


class JudgingApi:
    def __init__(self, study: Study, warmer: Warmer) -> None:
        self._study, self._warmer = study, warmer

    def routes(self) -> list[Route]:
        changes: dict[str, Callable[[Judge, Message], object]] = {
            "judgement": lambda judge, m: judge.judge(m.text("error"), _judgement(m)),
            "problem": lambda judge, m: judge.add(_judgement(m)),
            "correction": lambda judge, m: judge.correct(*map(m.text, ("error", "text", "reason"))),
            "withdrawal": lambda judge, m: judge.withdraw(m.text("error")),
            "decision": lambda judge, m: judge.decide(m.text("decision"), m.text("reason")),
        }
        return [
            route("GET /api/videos/{id}/errors", self.errors),
            *(
                route(f"POST /api/videos/{{id}}/{name}", partial(self._change, change))
                for name, change in changes.items()
            ),
            route("GET /api/videos/{id}/agreement", self.agreement),
            route("POST /api/videos/{id}/agreement", self.settle),
        ]

    def errors(self, request: Request) -> Json:
        video = self._study.video(clip_id(request))
        checked = self._study.checked(video.id)
        item, captions = checked.item, checked.captions or Transcript("")
        said, shown = checked.reference.text, captions.text
        compared = (said, shown) if item is None else (item.reference.text, item.hypothesis.text)
        places = [(each.reference_offsets, each.caption_offsets) for each in checked.mistakes]
        return {
            "video": describe(video),
            "language": None if item is None else item.language,
            "unscored": checked.unscored,
            "rate": percent(checked.counts.error_rate),
            "rate_name": None if item is None else rate_name(item.unit),
            "unit": None if item is None else unit_name(item.unit),
            "counts": checked.counts.as_dict(),
            "exclusions": asdict(checked.compared.exclusions),
            "reference": list(_pieces(said, compared[0], [place[0] for place in places])),
            "captions": list(_pieces(shown, compared[1], [place[1] for place in places])),
            "errors": [_error(mistake, said, shown) for mistake in checked.mistakes],
            "flags_to_add": FLAGS_TO_ADD,
            **self._verdicts(video.id),
        }

    def agreement(self, request: Request) -> Json:
        video = self._study.video(clip_id(request))
        both = self._study.agreement(video.id)
        if both is None:
            raise InputError("No second listener has submitted this video yet.")
        settled = self._study.journal.about(video.id, SETTLED)
        return {
            "video": describe(video),
            "language": self._study.set.language_of(video.clip),
            "listeners": [both.first_by, both.second_by],
            "agreement": percent(share_agreed(both.counts)),
            "settled_by": settled[-1]["by"] if settled else None,
            "differences": [
                each._asdict() | {"context": _in_context(both.reference.text, each.offsets)}
                for each in both.differences
            ],
            "revision": both.revision,
        }

    def settle(self, request: Request) -> Json:
        message = Message.read(request)
        wording = dict(enumerate(message.each("wording", str)))
        self._study.settle(clip_id(request), wording, by=message.by, revision=message.revision)
        self._warmer.wake()
        return {}

    def _change(self, change: Callable[[Judge, Message], object], request: Request) -> Json:
        message = Message.read(request)
        id = self._study.set.clip(clip_id(request)).id
        judge = Judge(self._study, id, message.by, message.revision)
        change(judge, message)
        # Another tab may have followed already. This one has seen only its own change.
        return self._verdicts(id) | {"revision": judge.revision}

    def _verdicts(self, id: str) -> Json:
        checked, so_far = self._study.checked(id), self._study.verdicts(id)
        captions = checked.captions
        return {
            "judgements": {error: asdict(each) for error, each in so_far.judgements.items()},
            "added": list(so_far.added),
            "corrections": [each._asdict() for each in so_far.corrections.values()],
            "decision": so_far.decision and so_far.decision._asdict(),
            "analysis_copy": captions and so_far.analysis_copy(captions).text,
            "revision": revision_of(checked, so_far),
        }


def _judgement(message: Message) -> Judgement:
    return Judgement(
        message.table("flags"),
        message.optional("changes_classification", bool),
        message.text("note"),
        message.optional("at", float),
    )


def _error(mistake: Mistake, said: str, shown: str) -> Json:
    return {
        "id": mistake.id,
        "flags": mistake.flags,
        "time": mistake.time,
        "end_time": mistake.end_time,
        "reference": _in_context(said, mistake.reference_offsets),
        "captions": _in_context(shown, mistake.caption_offsets),
    }


def _in_context(text: str, offsets: Offsets) -> list[str]:
    """The text before, at and after `offsets`, cut at spaces where it has them."""
    start, end = offsets
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    if start > _CONTEXT:
        before = "…" + before.split(" ", 1)[-1]
    if end + _CONTEXT < len(text):
        after = after.rsplit(" ", 1)[0] + "…"
    return [before, text[start:end], after]


def _pieces(text: str, compared: str, wrong: Sequence[Offsets]) -> Iterator[tuple[str, str]]:
    """All of `text`, cut into what is right, wrong, and left out of the comparison."""
    done = 0
    for start, end in wrong:
        start = max(start, done)
        yield from _kept_and_excluded(text[done:start], compared[done:start])
        yield "wrong", text[start:end]
        done = max(end, done)
    yield from _kept_and_excluded(text[done:], compared[done:])


def _kept_and_excluded(text: str, compared: str) -> Iterator[tuple[str, str]]:
    pairs = zip(text, compared.ljust(len(text)), strict=True)
    for same, run in groupby(pairs, lambda pair: pair[0] == pair[1]):
        yield "right" if same else "excluded", "".join(letter for letter, _ in run)
