"""A study's methods paragraph, from its declared rules and its real counts."""

from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version

from capgauge.audit.results import Results, Totals
from capgauge.audit.rows import NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE
from capgauge.reports.figures import language_name, percent, plural, rate_name, unit_name
from capgauge.reports.study_wording import PROFILE_RULES, listed, tallied
from capgauge.sets.listening import OPPOSITE_A_MARK

_MADE = {
    "blind": "transcribed by ear before the listener could see the captions here",
    "proofread draft": "proofread from a machine's draft, which is not blind",
    "subtitles": "supplied as a file, so capgauge cannot vouch that the listener was blind",
}
_CAVEAT = (
    "These figures describe the videos that were checked. A convenience sample does not speak "
    "for all videos, and a random draw from one speaks only for the videos it was drawn from."
)


def methods(results: Results) -> str:
    parts = (_rules, _videos, _references, _comparison, _figures, _judgements)
    return " ".join([*(sentence for part in parts for sentence in part(results)), _CAVEAT])


def _rules(results: Results) -> Iterator[str]:
    rules = results.rules
    if rules is None:
        yield "The study's purpose and sampling rule have not been declared."
        return
    yield "We checked video captions against their speech."
    yield f"The words had to establish: {_sentence(rules.purpose)}"
    yield f"Videos were chosen by this rule: {_sentence(rules.sampling)}"
    if rules.period:
        yield f"The period was: {_sentence(rules.period)}"
    if rules.language:
        yield f"The declared language was {language_name(rules.language)}."
    if not results.declared_in_advance():
        yield "These rules were declared after transcription had begun."
    if changes := len(results.rule_changes):
        yield f"The log records {plural(changes, 'later change')} to the rules, with the reason."


def _videos(results: Results) -> Iterator[str]:
    rows, unscored = results.rows, results.unscored
    failed = Counter(row.status for row in rows if not row.video.has_captions)
    missing = f"; the rest were left unscored ({tallied(failed)})" if failed else ""
    yield f"Of {plural(len(rows), 'video')}, {len(rows) - failed.total():,} had captions{missing}."
    if others := results.inputs_without_a_video:
        inputs = plural(others.total(), "further input")
        yield f"{inputs} gave no video of its own ({tallied(others)})."
    if not all(run.finished for run in results.study.runs()):
        yield "Collection stopped early, so some inputs are not yet counted."
    if sample := results.sample:
        again = f" (the last of {sample.draws} draws)" if sample.draws > 1 else ""
        yield (
            f"A random sample of {len(sample.ids):,} was drawn from {sample.population:,} with "
            f"captions, with seed {sample.seed}{again}, leaving out {unscored[NOT_SAMPLED]:,}."
        )
    waiting = {name: unscored[name] for name in (NOT_TRANSCRIBED, OTHER_LANGUAGE) if unscored[name]}
    rest = f", and not the others ({tallied(waiting)})" if waiting else ""
    yield f"We scored {plural(len(results.scored), 'video')}{rest}."


def _references(results: Results) -> Iterator[str]:
    scored = results.scored
    for made, count in Counter(row.video.made for row in scored).items():
        yield f"For {plural(count, 'video')} the reference was {_MADE[made or '']}."
    if edited := sum(1 for row in scored if row.edits_not_blind):
        yield f"For {edited:,} it was changed once the captions could be seen, so not blind."
    for totals in results.totals:
        if totals.second_listened and (agreed := totals.between_listeners.accuracy) is not None:
            yield (
                f"A second listener independently transcribed "
                f"{plural(totals.second_listened, 'video')}{_in(results, totals)}; agreement was "
                f"{percent(max(agreed, 0))} (one minus the {rate_name(totals.unit)} against the "
                "first listener)."
            )
    differing = [row for row in scored if row.agreement and row.agreement.counts.errors]
    if differing:
        settled = sum(row.settled for row in differing)
        yield f"They differed on {plural(len(differing), 'video')}, and settled {settled:,}."


def _comparison(results: Results) -> Iterator[str]:
    if not results.scored:
        return
    profile = results.study.scorer().profile
    rule = f": {PROFILE_RULES[profile]}" if profile in PROFILE_RULES else ""
    tool = f"capgauge {version('capgauge')}"
    yield f"Texts were compared by {tool} under its {profile} profile{rule}."
    if spanned := sum(1 for row in results.scored if row.video.clip.spans):
        yield f"In {plural(spanned, 'video')}, only spans marked as clearly audible were compared."
    if results.rules and results.rules.unclear == "guess":
        yield "Listeners were to write their best guess at an unclear word."
    elif results.rules:
        yield "Listeners were to mark an unclear word, which excludes it."
    for totals in results.totals:
        unit, left_out = unit_name(totals.unit), totals.exclusions
        parts = [plural(left_out.unclear_marks, "unclear word")]
        if left_out.unclear_marks:
            opposite = plural(left_out.opposite_marks, f"caption {unit}")
            parts.append(f"{opposite} opposite (at most {OPPOSITE_A_MARK[totals.unit]} a mark)")
        if left_out.outside_spans:
            parts.append(f"{plural(left_out.outside_spans, f'caption {unit}')} outside the spans")
        yield f"Exclusions{_in(results, totals)}: {listed(parts) if left_out else 'none'}."


def _figures(results: Results) -> Iterator[str]:
    for totals in results.totals:
        counts, where = totals.counts, _in(results, totals)
        if not counts.n:
            yield f"No speech was transcribed{where}, so there is no rate."
            continue
        interval = "too few videos for an interval"
        if totals.interval:
            low, high = map(percent, totals.interval)
            interval = f"95% interval {low} to {high}, by the jackknife over videos"
        edits = listed(
            [
                plural(counts.substitutions, "substitution"),
                plural(counts.deletions, "deletion"),
                plural(counts.insertions, "insertion"),
            ]
        )
        yield (
            f"The pooled {rate_name(totals.unit)}{where} was {percent(counts.error_rate)} "
            f"({interval}): {edits} in {plural(counts.n, f'reference {unit_name(totals.unit)}')}."
        )
        yield f"The mean of the videos' rates was {percent(totals.mean_error_rate)}."


def _judgements(results: Results) -> Iterator[str]:
    if not results.scored:
        return
    verdicts: Counter[str] = sum(results.flag_verdicts.values(), Counter())
    raised = verdicts.total() - verdicts["added"]
    yield (
        f"Of {plural(raised, 'automatic flag')} for a possible change of meaning, we confirmed "
        f"{verdicts['confirmed']:,}, dismissed {verdicts['dismissed']:,} and left "
        f"{verdicts['unjudged']:,} unjudged; we added {verdicts['added']:,}."
    )
    changes = results.classification_changes
    yield (
        f"We judged {plural(changes.total(), 'error')} in {plural(len(changes), 'video')} "
        "to change the study's classification."
    )
    if decisions := results.decisions:
        yield f"Decisions by video were: {tallied(decisions)}."
    if corrections := sum(len(row.verdicts.corrections) for row in results.rows):
        yield f"We made {plural(corrections, 'correction')}, in a separate analysis copy."
    if decisions or corrections:
        yield "The rates are of the original captions, whatever was corrected or excluded later."


def _in(results: Results, totals: Totals) -> str:
    return f" in {language_name(totals.language)}" if len(results.totals) > 1 else ""


def _sentence(text: str) -> str:
    text = " ".join(text.split())
    return text if text.endswith(tuple(".?!。？！")) else text + "."
