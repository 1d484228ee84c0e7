"""A set's clips, what is waiting, its coverage and its runs."""

from collections import Counter
from collections.abc import Iterator, Sequence

from capgauge.reports.figures import clock, language_name, plural
from capgauge.reports.gate import history_sections
from capgauge.reports.sections import Section, Table
from capgauge.sets.overview import ClipSummary, Coverage, Overview

CLIP_ROWS = 100
_NAMED = 10
_NEXT_STEPS = {
    "transcription": "Use `capgauge review`, or `capgauge add --id ID --reference FILE`.",
    "proofreading": "Use `capgauge review`, or edit the clip's draft.jsonl and "
    "mark it with `capgauge add --id ID --proofread`.",
}


def overview_sections(overview: Overview, rows: int | None = CLIP_ROWS) -> Iterator[Section]:
    clips = overview.clips
    if clips:
        ready = sum(clip.reference is not None for clip in clips)
        seconds = sum(clip.seconds or 0 for clip in clips)
        length = f" ({clock(seconds)})" if seconds else ""
        title = f"{overview.name}: {plural(len(clips), 'clip')}{length}, {ready:,} with a reference"
        yield from _clip_sections(title, clips, rows)
        yield _coverage_section(overview)
    else:
        advice = "Add some with `capgauge add`, or `capgauge import` a TikTok export."
        yield Section(f"{overview.name}: no clips yet", [advice])
    if overview.runs:
        yield _runs_section(overview)
    yield from history_sections(overview.history)


def added_sections(clips: Sequence[ClipSummary], outcomes: Sequence[str]) -> Iterator[Section]:
    counts = Counter(outcomes).items()
    title = ", ".join(f"{plural(count, 'clip')} {outcome}" for outcome, count in counts)
    return _clip_sections(title, clips, CLIP_ROWS)


def _clip_sections(title: str, clips: Sequence[ClipSummary], rows: int | None) -> Iterator[Section]:
    shown = [
        [clip.id, clip.language or "", clock(clip.seconds), _state(clip), ", ".join(clip.tags)]
        for clip in clips[:rows]
    ]
    blocks: list[str | Table] = [Table(["Clip", "Language", "Length", "Reference", "Tags"], shown)]
    if more := len(clips) - len(shown):
        blocks.append(f"{more:,} more: `capgauge report SET --all` lists every clip.")
    yield Section(title, blocks)
    if waiting := list(_waiting(clips)):
        yield Section("Waiting", waiting)


def _state(clip: ClipSummary) -> str:
    if clip.problem:
        return "damaged"
    if clip.reference is None:
        return "draft only" if clip.waiting == "proofreading" else "none"
    return "no speech" if clip.no_speech else clip.reference


def _waiting(clips: Sequence[ClipSummary]) -> Iterator[str]:
    for work, step in _NEXT_STEPS.items():
        if ids := [clip.id for clip in clips if clip.waiting == work]:
            yield f"For {work}: {some(ids)}. {step}"
    yield from (f"For repair: {clip.problem}" for clip in clips if clip.problem)


def some(ids: Sequence[str]) -> str:
    more = f" and {len(ids) - _NAMED:,} more" if len(ids) > _NAMED else ""
    return ", ".join(ids[:_NAMED]) + more


def _coverage_section(overview: Overview) -> Section:
    cells = {(each.tag, each.language): each for each in [*overview.languages, *overview.tags]}
    languages = [each.language for each in overview.languages]
    rows = [
        [tag or "(all)", *(_covered(cells.get((tag, language))) for language in languages)]
        for tag in dict.fromkeys(tag for tag, _ in cells)
    ]
    table = Table(["Tag", *map(language_name, languages)], rows)
    return Section("Coverage: clips with a reference", [table])


def _covered(coverage: Coverage | None) -> str:
    if coverage is None:
        return "none"
    of = f" of {coverage.clips:,}" if coverage.ready < coverage.clips else ""
    length = f" ({clock(coverage.ready_seconds)})" if coverage.ready_seconds else ""
    return f"{coverage.ready:,}{of}{length}"


def _runs_section(overview: Overview) -> Section:
    rows = [
        (
            run.name,
            run.kind,
            run.started[:10],
            run.clips,
            "baseline" if run.name == overview.baseline else "" if run.finished else "unfinished",
        )
        for run in overview.runs
    ]
    return Section("Runs", [Table(["Run", "Kind", "Started", "Clips", ""], rows)])
