"""What a result means, in plain words."""

from collections.abc import Iterator
from math import floor, log10

from capgauge.reports.figures import flag_summary, notes, percent, plural, points, unit_name
from capgauge.reports.report import Report
from capgauge.scoring import Score
from capgauge.scoring.comparison import Comparison
from capgauge.scoring.verdicts import Pair, cluster_name

USABLE = (0.85, 0.90)
RULE_OF_THUMB = (
    "As a rule of thumb, captions start to be usable at about 85–90% literal accuracy. "
    "It is only a guide, and depends on the task"
)


def verdict_on_top(comparison: Comparison) -> str:
    """Whether the system that ranks first has really won. Of one language."""
    best, *others = comparison.systems
    if not any(comparison.systems[best].tally.n):
        return "No reference speech was scored for all systems, so there are no rates to rank."
    open_pairs = [pair for pair in comparison.pairs if pair.a == best and pair.winner != best]
    if not open_pairs:
        totals = [score.tally.total() for score in comparison.systems.values()]
        saved = percent(1 - totals[0].errors / totals[1].errors)
        if len(others) == 1:
            return f"“{best}” is better than “{others[0]}”, with {saved} fewer errors."
        return f"“{best}” is the best, with {saved} fewer errors than “{others[0]}”."
    pair = open_pairs[0]
    standing = "is ahead of" if pair.difference else "is level with"
    but = "but the verdict is" if pair.verdict.startswith("withheld") else "but"
    return f"“{best}” {standing} “{pair.b}” here, {but} {pair.verdict}."


def plain_reading(score: Score, subject: str) -> Iterator[str]:
    """Paragraphs on a score of one language. The rule of thumb never comes without the flags."""
    total, literal = score.tally.total(), score.literal
    unit = unit_name(score.unit)
    if total.error_rate is None or literal is None or literal.accuracy is None:
        yield "No reference speech was scored, so there is no error rate."
        return
    if not total.errors:
        rate = f"{subject} made no errors in {plural(total.n, unit)}."
    elif total.error_rate <= 0.4:
        rate = f"{subject} made about one error in every {round(1 / total.error_rate):,} {unit}s."
    else:
        rate = f"{subject} made about {round(10 * total.error_rate):,} errors for every 10 {unit}s."
    yield f"{rate} {_sureness(score)}"
    if score.flags_judged:  # a study goes by what its errors change, and by no rule of thumb
        return
    low, high = USABLE
    place = "below" if literal.accuracy < low else "within" if literal.accuracy < high else "above"
    whose = subject[0].lower() + subject[1:]
    standing = f"For {whose} it is {percent(literal.accuracy)}, {place} that range"
    if literal.accuracy < low <= 1 - total.error_rate:
        standing += ", but only because it counts other spellings as errors"
    yield f"{RULE_OF_THUMB}. {standing}. {_meaning(score)}"


def caveats(report: Report) -> list[str]:
    """What a reader must know before trusting the headline."""
    comparison = report.comparison
    if not comparison:
        return notes(report.first)
    own = {name: notes(score) for name, score in comparison.scores.items()}
    shared = [note for note in next(iter(own.values())) if all(note in n for n in own.values())]
    found = shared + [
        f"{name}: {note}" for name, listed in own.items() for note in listed if note not in shared
    ]
    if any(len(score.items) > len(comparison.ids) for score in comparison.scores.values()):
        found.insert(
            0, f"Ranked on the {plural(len(comparison.ids), 'item')} that all systems have."
        )
    return found


def difference_texts(pair: Pair) -> tuple[str, str]:
    """The difference and its interval, with enough digits to tell the interval's ends apart."""
    if not pair.interval:
        return points(pair.difference), points(None)
    low, high = pair.interval
    digits = max(1, -floor(log10(50 * (high - low))))
    return points(pair.difference, digits), f"{points(low, digits)} to {points(high, digits)}"


def p_text(pair: Pair) -> str:
    return "<0.001" if pair.p_value < 0.001 else f"{pair.p_value:.3f}"


def _sureness(score: Score) -> str:
    if not score.interval:
        clusters = cluster_name(score)
        return f"It takes at least two {clusters} with speech to say how far that would vary."
    low, high = map(percent, score.interval)
    return f"Over many more recordings like these, expect an error rate from {low} to {high}."


def _meaning(score: Score) -> str:
    if any(score.flag_counts.values()):
        raised = flag_summary(score, only_raised=True)
        return f"Check the flags, where the meaning may have changed: {raised}."
    return "No error was flagged as changing the meaning, though only a person can be sure."
