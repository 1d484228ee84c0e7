"""A study's methods paragraph, from its declared rules and its real counts."""

from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import date
from importlib.metadata import version

from capgauge.audit.editing import unwrapped
from capgauge.audit.outcomes import NOT_FETCHED, TIKTOK
from capgauge.audit.remarks import DECISIONS
from capgauge.audit.results import Results, Totals
from capgauge.audit.rows import NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE
from capgauge.languages import UNKNOWN
from capgauge.reports.figures import language_name, percent, plural, rate_name, unit_name
from capgauge.reports.study_wording import PROFILE_RULES, is_useful, listed
from capgauge.sets.listening import OPPOSITE_A_MARK

# In these, {was} stands for "was" or "were", and {s} for a plural's ending.
_WITHOUT_A_RATE = {
    "no_public_captions": "had no public captions",
    "language_unavailable": "had no captions in the language asked for",
    "video_unavailable": "{was} unavailable",
    "not_public": "{was} not public",
    "blocked_or_challenged": "could not be reached because TikTok blocked the request",
    NOT_FETCHED: "had not been collected",
    NOT_TRANSCRIBED: "had not been transcribed",
    OTHER_LANGUAGE: "had captions in another language than the speech",
}
_NOT_RETRIEVED = "had captions that could not be retrieved"
_NO_VIDEO = {
    "duplicate_input": "repeated link{s}",
    "not_tiktok": "link{s} to another site",
    "unsupported_url": "link{s} to no single video",
    "invalid_input": "malformed link{s}",
}
_NOT_FOLLOWED = "link{s} that could not be followed"
_MADE = {
    "blind": "transcribed by ear, before the listener saw the captions",
    "proofread draft": "transcribed by proofreading a machine's draft, which is not blind",
    "subtitles": "compared with a transcript made elsewhere, which may not have been blind",
}
_DECIDED = {
    "keep": "keep the captions of {} as they were",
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
    yield f"We checked the captions of {_site(results)}videos against what was said in them."
    rules = results.rules
    if rules is None:
        yield "The study's purpose and sampling rule have not been declared."
        return
    yield f"The question for coding was {_quoted(rules.purpose)}"
    period = (
        f"For the period {unwrapped(rules.period).rstrip('.。')}, videos"
        if rules.period
        else "Videos"
    )
    language = f" in {language_name(rules.language)}" if rules.language else ""
    yield f"{period}{language} were chosen by the rule {_quoted(rules.sampling)}"
    if not results.declared_in_advance():
        yield "These rules were declared after transcription had begun."
    if changes := len(results.rule_changes):
        times = {1: "once", 2: "twice"}.get(changes, f"{changes:,} times")
        yield f"The rules were later changed {times}, for reasons that the study's log records."


def _collection(results: Results) -> Iterator[str]:
    outcomes = [row.video.outcome for row in results.rows if row.video.has_captions]
    runs = {each.run.name: each.run for each in outcomes if each.run}.values()
    tools = {
        "Apify's TikTok Transcript Actor" if run.original() else "capgauge (through yt-dlp)"
        for run in runs
        if run.kind == TIKTOK
    }
    if not tools:
        return
    when = ""
    if all(each.day for each in outcomes):
        days = sorted(each.day or "" for each in outcomes)
        first, last = _day(days[0]), _day(days[-1])
        when = f" on {first}" if first == last else f" between {first} and {last}"
    yield f"We collected the videos' public captions{when}, using {listed(sorted(tools))}."


def _videos(results: Results) -> Iterator[str]:
    rows, unscored = results.rows, results.unscored
    if others := results.inputs_without_a_video:
        yield f"We set aside {_tallied(others, _NO_VIDEO, _NOT_FOLLOWED)}."
    failed = Counter(row.status for row in rows if not row.video.has_captions)
    rest = f"; {_tallied(failed, _WITHOUT_A_RATE, _NOT_RETRIEVED)}" if failed else ""
    yield f"Of {plural(len(rows), 'video')}, {len(rows) - failed.total():,} had captions{rest}."
    if not all(run.finished for run in results.study.runs()):
        yield "Collection stopped early, so some links are not yet counted."
    if sample := results.sample:
        again = f", the last of {sample.draws} draws" if sample.draws > 1 else ""
        yield (
            f"We drew a random sample of {len(sample.ids):,} from {sample.population:,} with "
            f"captions (seed {sample.seed}{again}), leaving out {unscored[NOT_SAMPLED]:,}."
        )
    languages = [f"{totals.videos:,} in {_language(totals)}" for totals in results.totals]
    which = f" ({listed(languages)})" if languages else ""
    if len(languages) == 1:
        which = f" in {_language(results.totals[0])}"
    waiting = {name: unscored[name] for name in (NOT_TRANSCRIBED, OTHER_LANGUAGE) if unscored[name]}
    rest = f"; a further {_tallied(waiting, _WITHOUT_A_RATE, '')}" if waiting else ""
    yield f"We scored {plural(len(results.scored), 'video')}{which}{rest}."


def _references(results: Results) -> Iterator[str]:
    scored = results.scored
    for made, count in Counter(row.video.made for row in scored).items():
        some = f"Of the scored videos, {count:,} {_was(count)}"
        if count == len(scored):
            some = "The scored video was" if count == 1 else "Each scored video was"
        yield f"{some} {_MADE[made or '']}."
    if edited := sum(1 for row in scored if row.edits_not_blind):
        yield f"We revised {plural(edited, 'transcript')} after the captions could be seen."
    for totals in results.totals:
        if totals.second_listened and totals.agreement is not None:
            yield (
                f"A second listener independently transcribed "
                f"{plural(totals.second_listened, 'video')}{_in(results, totals)}; agreement was "
                f"{percent(totals.agreement)} (one minus the {rate_name(totals.unit)} between "
                "the listeners, leaving out unclear words)."
            )
    differing = [
        row
        for row in scored
        if (both := row.agreement) and (both.counts.errors or both.differences)
    ]
    if differing:
        settled = sum(row.settled for row in differing)
        outcome = f"settled their differences on {settled:,}" if settled else "did not settle them"
        if settled == len(differing):
            outcome = "settled their differences by listening again"
        yield f"The listeners differed on {plural(len(differing), 'video')}, and {outcome}."


def _comparison(results: Results) -> Iterator[str]:
    if not results.scored:
        return
    profile = results.study.scorer().profile
    rule = f", in which {PROFILE_RULES[profile]}" if profile in PROFILE_RULES else ""
    tool = f"capgauge {version('capgauge')}"
    yield f"We compared captions with transcripts using {tool} and its {profile} profile{rule}."
    if spanned := sum(1 for row in results.scored if row.video.clip.spans):
        yield f"In {plural(spanned, 'video')}, only spans marked as clearly audible were compared."
    if results.rules and results.rules.unclear == "guess":
        yield "Listeners wrote their best guess at any word that was unclear."
    elif results.rules:
        yield "Listeners marked any word that was unclear, and it was left out."
    for totals in results.totals:
        unit, left_out = unit_name(totals.unit), totals.exclusions
        parts = []
        if left_out.unclear_marks:
            parts.append(plural(left_out.unclear_marks, "unclear word"))
            opposite = plural(left_out.opposite_marks, f"caption {unit}")
            most = OPPOSITE_A_MARK[totals.unit]
            parts.append(f"{opposite} in the same places (at most {most} for each)")
        if left_out.outside_spans:
            parts.append(f"{plural(left_out.outside_spans, f'caption {unit}')} outside the spans")
        if parts:
            yield f"The comparison{_in(results, totals)} left out {listed(parts)}."
    if not any(totals.exclusions for totals in results.totals):
        yield "No words had to be left out of the comparison."


def _figures(results: Results) -> Iterator[str]:
    for totals in results.totals:
        counts, where = totals.counts, _in(results, totals)
        if not counts.n:
            yield f"No speech was transcribed{where}, so there is no rate."
            continue
        interval = "too few videos for a useful confidence interval"
        if totals.interval and is_useful(totals.interval):
            interval = "95% confidence interval {:.1%} to {:.1%}".format(*totals.interval)
        kinds = {
            "substitution": counts.substitutions,
            "deletion": counts.deletions,
            "insertion": counts.insertions,
        }
        edits = listed(plural(count, kind) for kind, count in kinds.items() if count) or "no errors"
        mean = ""
        if totals.with_speech > 1:
            rate = percent(totals.mean_error_rate)
            mean = f"; the mean of {totals.with_speech:,} videos' own rates was {rate}"
        yield (
            f"The pooled {rate_name(totals.unit)}{where} was {percent(counts.error_rate)} "
            f"({interval}), with {edits} in {plural(counts.n, unit_name(totals.unit))}{mean}."
        )
    if any(is_useful(totals.interval) for totals in results.totals):
        yield "Confidence intervals were estimated by the jackknife over videos."


def _flags(results: Results) -> Iterator[str]:
    verdicts: Counter[str] = sum(results.flag_verdicts.values(), Counter())
    if raised := verdicts.total() - verdicts["added"]:
        done = [
            f"{name} {verdicts[name]:,}" for name in ("confirmed", "dismissed") if verdicts[name]
        ]
        if verdicts["unjudged"]:
            done.append(f"left {verdicts['unjudged']:,} unjudged")
        flags = plural(raised, "flag")
        yield f"The software raised {flags} for a possible change of meaning; we {listed(done)}."
    elif results.scored:
        yield "The software raised no flag for a possible change of meaning."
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
        made = (
            _DECIDED[d].format(plural(decisions[d], "video")) for d in DECISIONS if decisions[d]
        )
        yield f"We decided to {listed(made)}."
    if corrections := results.corrections:
        used = sum(is_used for *_, is_used in corrections)
        some = f", of which {used:,} {_was(used)} used" if used < len(corrections) else ""
        yield f"We made {plural(len(corrections), 'correction')}{some} in a separate analysis copy."
    if decisions or corrections:
        yield "The error rates are of the original captions, whatever was corrected or excluded."


def _site(results: Results) -> str:
    return "TikTok " if any(run.kind == TIKTOK for run in results.study.runs()) else ""


def _tallied(counts: Mapping[str, int], phrases: Mapping[str, str], otherwise: str) -> str:
    """Such as `3 had no public captions and 1 was not public`."""
    worded: Counter[str] = Counter()
    for status, count in counts.items():
        worded[phrases.get(status, otherwise)] += count
    return listed(
        f"{count:,} {phrase.format(was=_was(count), s='s' * (count != 1))}"
        for phrase, count in worded.most_common()
    )


def _was(count: int) -> str:
    return "was" if count == 1 else "were"


def _language(totals: Totals) -> str:
    return (
        "an unidentified language" if totals.language == UNKNOWN else language_name(totals.language)
    )


def _in(results: Results, totals: Totals) -> str:
    return f" in {_language(totals)}" if len(results.totals) > 1 else ""


def _day(written: str) -> str:
    try:
        day = date.fromisoformat(written)
    except ValueError:
        return written
    return f"{day.day} {day:%B %Y}"


def _quoted(text: str) -> str:
    """To end a sentence with."""
    words = unwrapped(text).rstrip(".。")
    return f"“{words}”" + ("" if words.endswith(("?", "？")) else ".")
