"""The requests that show captions. `Study` refuses each until the video's reference is in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import groupby

from starlette.requests import Request
from starlette.routing import Route

from capgauge.audit.judging import Judge, revision_of
from capgauge.audit.mistakes import Mistake, Offsets
from capgauge.audit.remarks import FLAGS_TO_ADD, Correction, Judgement, Remark
from capgauge.audit.study import Study
from capgauge.audit.verdicts import Problem, SetAside, quoted
from capgauge.audit.videos import Checked
from capgauge.reports.figures import percent, rate_name, unit_name
from capgauge.reports.study_wording import remark_words, why_not_counted
from capgauge.review.listening_api import describe
from capgauge.review.messages import Message
from capgauge.review.routing import Json, clip_id, route
from capgauge.transcript import Transcript

_CHANGES: dict[str, Callable[[Judge, Message], object]] = {
    "judgement": lambda judge, m: judge.judge(m.text("error"), _judgement(m)),
    "problem": lambda judge, m: judge.add(_judgement(m), m.optional("sound_seconds", float)),
    "correction": lambda judge, m: judge.correct(*map(m.text, ("error", "text", "reason"))),
    "decision": lambda judge, m: judge.decide(m.optional("decision", str), m.text("reason")),
    "keep": lambda judge, m: judge.keep(m.text("id")),
    "drop": lambda judge, m: judge.drop(m.text("id")),
    "undo": lambda judge, m: judge.undo(),
}


class JudgingApi:
    def __init__(self, study: Study) -> None:
        self._study = study

    def routes(self) -> list[Route]:
        return [
            route("GET /api/videos/{id}/errors", self.errors),
            *(
                route(f"POST /api/videos/{{id}}/{name}", partial(self._change, change))
                for name, change in _CHANGES.items()
            ),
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
            "run": checked.run,
            "sampled": not (sample := self._study.sample()) or video.id in sample.ids,
            "language": None if item is None else item.language,
            "unscored": checked.unscored,
            "rate": percent(checked.counts.error_rate),
            "rate_name": None if item is None else rate_name(item.unit),
            "unit": None if item is None else unit_name(item.unit),
            "counts": checked.counts.as_dict(),
            "exclusions": asdict(checked.compared.exclusions),
            "reference": list(_pieces(said, compared[0], [place[0] for place in places])),
            "captions": list(_pieces(shown, compared[1], [place[1] for place in places])),
            "errors": [_error(checked, mistake) for mistake in checked.mistakes],
            "flags_to_add": FLAGS_TO_ADD,
            **self._verdicts(video.id),
        }

    def _change(self, change: Callable[[Judge, Message], object], request: Request) -> Json:
        message = Message.read(request)
        id = self._study.set.clip(clip_id(request)).id
        judge = Judge(self._study, id, message.by, message.revision)
        change(judge, message)
        # Another tab may have followed already. This one has seen only its own change.
        return self._verdicts(id) | {"revision": judge.revision}

    def _verdicts(self, id: str) -> Json:
        checked = self._study.checked(id)
        so_far, captions = self._study.verdicts(id, checked), checked.captions
        return {
            "problems": [_problem(checked, each) for each in so_far.problems],
            "corrections": [
                _correction(each, so_far.errors.get(each.id))
                for each in so_far.corrections.values()
            ],
            "decision": so_far.decision and asdict(so_far.decision),
            "set_aside": [set_aside_json(checked, each) for each in so_far.set_aside],
            "analysis_copy": captions and so_far.analysis_copy(captions).text,
            "last_step": so_far.last_step and so_far.last_step["action"],
            "revision": revision_of(checked, so_far),
        }


def set_aside_json(checked: Checked, each: SetAside) -> Json:
    kind, said = remark_words(each.remark)
    return _quoted(checked, each.remark) | {
        "id": each.remark.id,
        "kind": kind,
        "said": said,
        "why": why_not_counted(each),
        "kept": each.kept,
        "counts_if_kept": each.counts_if_kept,
    }


def _judgement(message: Message) -> Judgement:
    return Judgement(
        message.table("flags"),
        message.optional("changes_classification", bool),
        message.text("note"),
        message.optional("at", float),
    )


def _error(checked: Checked, mistake: Mistake) -> Json:
    own = {"id": mistake.id, "flags": mistake.flags, "end_time": mistake.end_time}
    return _quoted(checked, mistake) | own


def _problem(checked: Checked, problem: Problem) -> Json:
    mistake, remark = problem.mistake, problem.remark
    heard = remark.place.reference if remark and remark.place else None
    return (_quoted(checked, remark) if remark and not mistake else {}) | {
        "id": problem.id,
        "error": mistake and mistake.id,
        "raised": problem.raised,
        "judgement": asdict(problem.judgement),
        "heard_then": None if mistake and heard == mistake.reference else heard,
    }


def _correction(correction: Correction, mistake: Mistake | None) -> Json:
    return asdict(correction) | {"was": correction.was, "error": mistake and mistake.id}


def _quoted(checked: Checked, about: Mistake | Remark) -> Json:
    return dict(zip(("reference", "captions", "time"), quoted(checked, about), strict=True))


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
