"""A study's methods paragraph, from its declared rules and its real counts."""

from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version

from capgauge.audit.outcomes import TIKTOK
from capgauge.audit.results import Results, Totals
from capgauge.audit.rows import NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE
from capgauge.reports.figures import language_name, percent, plural, rate_name, unit_name
from capgauge.reports.study_wording import PROFILE_RULES, listed, tallied
from capgauge.sets.listening import OPPOSITE_A_MARK

_MADE = {
    "blind": "transcribed by ear before the listener was shown the captions",
    "proofread draft": "proofread from a machine's draft, which is not blind",
    "subtitles": "supplied as a file, so capgauge cannot vouch that the listener was blind",
}
_DECIDED = {
    "keep": "keep the captions of {}",
    "correct": "correct the captions of {}",
    "exclude": "exclude {}",
    "recheck": "recheck {}",
    "code by hand": "code {} by hand",
}
_CAVEAT = (
    "These figures describe the videos that were checked. A convenience sample does not speak "
    "for all videos, and a random draw from one speaks only for the videos it was drawn from."
)


def methods(results: Results) -> str:
    parts = (_rules, _collection, _videos, _references, _comparison, _figures, _flags, _judgements)
    return " ".join([*(sentence for part in parts for sentence in part(results)), _CAVEAT])


def _rules(results: Results) -> Iterator[str]:
    rules = results.rules
    if rules is None:
        yield "The study's purpose and sampling rule have not been declared."
        return
    purpose = _quoted(rules.purpose)
    yield f"We checked videos' captions against their speech, for coding {purpose}."
    period = f", for the period {_quoted(rules.period)}" if rules.period else ""
    yield f"The sampling rule was {_quoted(rules.sampling)}{period}."
    if rules.language:
        yield f"The declared language was {language_name(rules.language)}."
    if not results.declared_in_advance():
        yield "These rules were declared after transcription had begun."
    if changes := len(results.rule_changes):
        yield f"The log records {plural(changes, 'later change')} to the rules, with the reason."


def _collection(results: Results) -> Iterator[str]:
    outcomes = [row.video.outcome for row in results.rows if row.video.has_captions]
    runs = {each.run.name: each.run for each in outcomes if each.run}.values()
    tools = {
        "Apify's TikTok Transcript Actor" if run.original() else "capgauge through yt-dlp"
        for run in runs
        if run.kind == TIKTOK
    }
    if not tools:
        return
    when = ""
    if all(each.day for each in outcomes):
        days = sorted(each.day or "" for each in outcomes)
        when = f" on {days[0]}" if days[0] == days[-1] else f" from {days[0]} to {days[-1]}"
    yield f"The videos' public captions were collected{when} with {listed(sorted(tools))}."


def _videos(results: Results) -> Iterator[str]:
    rows, unscored = results.rows, results.unscored
    failed = Counter(row.status for row in rows if not row.video.has_captions)
    missing = f"; the rest were left unscored ({tallied(failed)})" if failed else ""
    yield f"Of {plural(len(rows), 'video')}, {len(rows) - failed.total():,} had captions{missing}."
    if others := results.inputs_without_a_video:
        yield f"We set aside {plural(others.total(), 'further input')} ({tallied(others)})."
    if not all(run.finished for run in results.study.runs()):
        yield "Collection stopped early, so some inputs are not yet counted."
    if sample := results.sample:
        again = f" (the last of {sample.draws} draws)" if sample.draws > 1 else ""
        yield (
            f"A random sample of {len(sample.ids):,} was drawn from {sample.population:,} with "
            f"captions, with seed {sample.seed}{again}, leaving out {unscored[NOT_SAMPLED]:,}."
        )
    waiting = {name: unscored[name] for name in (NOT_TRANSCRIBED, OTHER_LANGUAGE) if unscored[name]}
    rest = f" and left {sum(waiting.values()):,} unscored ({tallied(waiting)})" if waiting else ""
    yield f"We scored {plural(len(results.scored), 'video')}{rest}."


def _references(results: Results) -> Iterator[str]:
    scored = results.scored
    for made, count in Counter(row.video.made for row in scored).items():
        yield f"For {plural(count, 'video')} the reference was {_MADE[made or '']}."
    if edited := sum(1 for row in scored if row.edits_not_blind):
        videos = plural(edited, "video")
        yield f"For {videos} it was edited after the captions could be seen, which is not blind."
    for totals in results.totals:
        if totals.second_listened and totals.agreement is not None:
            yield (
                f"A second listener independently transcribed "
                f"{plural(totals.second_listened, 'video')}{_in(results, totals)}; agreement was "
                f"{percent(totals.agreement)} (one minus the {rate_name(totals.unit)} against "
                "the first listener)."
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
        parts = []
        if left_out.unclear_marks:
            parts.append(plural(left_out.unclear_marks, "unclear word"))
            opposite = plural(left_out.opposite_marks, f"caption {unit}")
            parts.append(f"{opposite} opposite (up to {OPPOSITE_A_MARK[totals.unit]} for each)")
        if left_out.outside_spans:
            parts.append(f"{plural(left_out.outside_spans, f'caption {unit}')} outside the spans")
        if parts:
            yield f"The comparison{_in(results, totals)} left out {listed(parts)}."
    if not any(totals.exclusions for totals in results.totals):
        yield "No words were left out of the comparison."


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
        if totals.with_speech > 1:
            mean = percent(totals.mean_error_rate)
            yield f"The mean of {totals.with_speech:,} videos' own rates was {mean}."


def _flags(results: Results) -> Iterator[str]:
    verdicts: Counter[str] = sum(results.flag_verdicts.values(), Counter())
    if raised := verdicts.total() - verdicts["added"]:
        done = [f"{name} {verdicts[name]:,}" for name in ("confirmed", "dismissed")]
        if verdicts["unjudged"]:
            done.append(f"left {verdicts['unjudged']:,} unjudged")
        flags = plural(raised, "automatic flag")
        yield f"Of {flags} for a possible change of meaning, we {listed(done)}."
    elif results.scored:
        yield "No error was flagged automatically as changing the meaning."
    if verdicts["added"]:
        yield f"We added {plural(verdicts['added'], 'flag')} of our own."


def _judgements(results: Results) -> Iterator[str]:
    if weighed := results.weighed:
        changes = results.classification_changes
        found = "none changed a video's classification"
        if changes:
            videos = plural(len(changes), "video")
            found = f"{changes.total():,} changed the classification of {videos}"
        yield f"Of {plural(weighed, 'error')} judged against the study's question, {found}."
    elif any(totals.counts.errors for totals in results.totals):
        yield "No error has yet been judged for its effect on the study's classification."
    if decisions := results.decisions:
        made = (_DECIDED[name].format(plural(count, "video")) for name, count in decisions.items())
        yield f"We decided to {listed(made)}."
    if corrections := sum(len(row.verdicts.corrections) for row in results.rows):
        yield f"We made {plural(corrections, 'correction')}, in a separate analysis copy."
    if decisions or corrections:
        yield "The rates are of the original captions, whatever was corrected or excluded later."


def _in(results: Results, totals: Totals) -> str:
    return f" in {language_name(totals.language)}" if len(results.totals) > 1 else ""


def _quoted(text: str) -> str:
    return f"“{' '.join(text.split()).rstrip('.。')}”"
