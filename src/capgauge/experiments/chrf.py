"""How close a run's translations are to people's, by sacreBLEU's chrF."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from capgauge.languages import UNKNOWN, language_code
from capgauge.languages.annotations import blank_annotations
from capgauge.sets import SUCCEEDED, CaptionSet, Run
from capgauge.transcript import CaptionEvent


@dataclass(frozen=True)
class Chrf:
    """From one language into another. Scores run from 0 to 100."""

    source: str
    target: str
    score: float
    clips: dict[str, float]
    missing_lines: int
    """Finals that got no translation. They count as left out."""
    signature: str


class _Pair(NamedTuple):
    clip_id: str
    human: str
    machine: str
    missing_lines: int


def measure_chrf(caption_set: CaptionSet, run: Run) -> list[Chrf]:
    """Each clip is one segment, since a captioner does not cut where the translator did."""
    directions: dict[tuple[str, str], list[_Pair]] = {}
    for direction, pair in _pairs(caption_set, run):
        directions.setdefault(direction, []).append(pair)
    return [_chrf(*direction, pairs) for direction, pairs in sorted(directions.items())]


def _chrf(source: str, target: str, pairs: Sequence[_Pair]) -> Chrf:
    from sacrebleu.metrics.chrf import CHRF

    metric = CHRF()
    whole = metric.corpus_score([p.machine for p in pairs], [[p.human for p in pairs]]).score
    clips = {p.clip_id: metric.sentence_score(p.machine, [p.human]).score for p in pairs}
    missing = sum(pair.missing_lines for pair in pairs)
    return Chrf(source, target, whole, clips, missing, str(metric.get_signature()))


def _pairs(caption_set: CaptionSet, run: Run) -> Iterator[tuple[tuple[str, str], _Pair]]:
    translated = []
    for clip in caption_set.clips():
        human, result = clip.translation(), run.result(clip.id)
        succeeded = human and human.text.strip() and result and result.status == SUCCEEDED
        if human and succeeded and (events := run.events(clip.id)) is not None:
            translated.append((clip, human, events))
    translations = [e for *_, events in translated for e in events if e.kind == "translation"]
    if not (translations or run.settings.get("translate_to")):
        return
    usual = run.settings.get("translate_to") or _first_language(translations)
    for clip, human, events in translated:
        own = _first_language([event for event in events if event.kind == "translation"])
        made, wanted = _code(own or usual or human.language), _code(human.language)
        if wanted in (made, UNKNOWN):
            machine, missing = _translation(events, made)
            pair = _Pair(clip.id, blank_annotations(human.text), machine, missing)
            yield (_code(caption_set.language_of(clip)), made), pair


def _first_language(events: Sequence[CaptionEvent]) -> str | None:
    return next((event.language for event in events if event.language), None)


def _code(tag: str | None) -> str:
    try:
        return language_code(tag or UNKNOWN)
    except ValueError:  # a captioner may write anything there
        return UNKNOWN


def _translation(events: Sequence[CaptionEvent], target: str) -> tuple[str, int]:
    """The text, and how many lines it lacks. A line in the target language stands for itself."""
    finals = {event.segment: event for event in events if event.kind == "final"}
    lines = {
        segment: final.text if final.language and _code(final.language) == target else None
        for segment, final in finals.items()
        if final.text
    }
    lines |= {event.segment: event.text for event in events if event.kind == "translation"}
    text = " ".join(line for _, line in sorted(lines.items()) if line)
    return blank_annotations(text), sum(line is None for line in lines.values())
