"""The gate's verdict and the history of baselines, for a terminal, a pull request or a program."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from capgauge.reports.figures import NO_FIGURE, language_name, percent, plural
from capgauge.reports.how_read import how_read
from capgauge.reports.report import Report
from capgauge.reports.sections import Section, Table
from capgauge.scoring.comparison import Comparison
from capgauge.sets.baselines import Acceptance, Figure, fork_notice, standing

if TYPE_CHECKING:  # a set's overview shows the history, and need not wait for the bench to load
    from capgauge.experiments.gate import Verdict
    from capgauge.experiments.identical import Change

_ROWS = 20  # of each list; the table of figures grows to hold every one that failed
_CHANGES_A_CLIP = 10
_LONGEST_CHANGE = 200
_BLANKS = {" ": "␣", "\n": "↵"}
_UNSEEN = (
    r"(?<![^\s]) | (?![^\s])|[^\S ]|[\u200b-\u200f\ufeff]"  # any blank but a space between words
)
_ACCURACIES = ("accuracy", "literal accuracy")
_MORE_IS_BETTER = (*_ACCURACIES, "chrF")


def verdict_json(verdict: "Verdict") -> dict[str, Any]:
    fields = asdict(replace(verdict, scores={}))
    del fields["scores"]
    outcome = {"passed": verdict.passed, "failures": failures(verdict)}
    return outcome | fields | {"how_read": _how_read(verdict)}


def _how_read(verdict: "Verdict") -> list[str]:
    return how_read(Report(Comparison(verdict.scores)))


def failures(verdict: "Verdict") -> list[str]:
    """Each reason for failing, as a sentence."""
    widest_first = sorted(verdict.figures, key=lambda figure: figure.scope == "clip")
    sentences = [_failure(figure) for figure in widest_first if figure.failed]
    sentences += [f"Clip {id} is unscored: {why.rstrip('.')}." for id, why in verdict.lost.items()]
    if verdict.differences:
        sentences.append(f"The text differs in {plural(len(verdict.differences), 'clip')}.")
    return sentences


def verdict_sections(verdict: "Verdict") -> Iterator[Section]:
    reasons = failures(verdict)
    blocks: list[str | Table] = [*reasons[:_ROWS], *_more(len(reasons) - _ROWS), *verdict.notes]
    if verdict.passed and verdict.differences is not None:
        blocks.append("Every clip's text is identical.")
    blocks += _figure_blocks(verdict.figures, "FAIL")
    blocks += [*_how_read(verdict), verdict.signature]
    if not verdict.passed:
        blocks.append("If this is intended, say why with: capgauge accept SET RUN --reason TEXT")
    outcome = "PASS" if verdict.passed else "FAIL"
    yield Section(f"{outcome}: {verdict.run} against the baseline {verdict.baseline}", blocks)
    differences = list((verdict.differences or {}).items())
    for id, changes in differences[:_ROWS]:
        yield _changes_section(id, changes)
    if more := _more(len(differences) - _ROWS):
        yield Section("Other clips that differ", more)
    if verdict.not_compared:
        yield _not_compared_section(verdict.not_compared)


def acceptance_section(accepted: Acceptance) -> Section:
    blocks: list[str | Table] = [f"Reason: {accepted.reason}"]
    if accepted.lost:
        blocks.append(f"No longer scored: {', '.join(accepted.lost)}")
    blocks += _figure_blocks(accepted.figures, "accepted")
    moved = accepted.previous not in (None, accepted.run)
    instead = f", in place of {accepted.previous}" * moved
    return Section(f"{accepted.run} is now the baseline{instead}", blocks)


def history_sections(history: Sequence[Acceptance]) -> list[Section]:
    """One section, or none for a set that has never had a baseline."""
    rows = [
        [
            each.time[:10],
            each.run,
            "; ".join(_movement(f) for f in each.figures if _is_headline(f)) or NO_FIGURE,
            _waived(each),
            each.reason + (f" ({each.by})" if each.by else ""),
        ]
        for each in reversed(history)
    ]
    table = Table(["Accepted", "Run", "Accuracy", "Beyond tolerance", "Reason"], rows)
    document = {"history": [asdict(each) for each in history]}
    forked = [fork_notice(latest)] if len(latest := standing(history)) > 1 else []
    return [Section("Baselines", [table, *forked], json=document)] if history else []


def _is_headline(figure: Figure) -> bool:
    return (figure.scope, figure.measure) == ("language", "accuracy")


def _movement(figure: Figure) -> str:
    before = "" if figure.old is None else f"{percent(figure.old)} → "
    return f"{figure.name} {before}{percent(figure.new)}"


def _waived(accepted: Acceptance) -> str:
    falls = [f"{_label(f)} {_change(f)}" for f in accepted.figures if f.failed]
    falls += [f"clip {id} unscored" for id in accepted.lost]
    more = len(falls) - 3
    return "; ".join(falls[:3]) + f"; and {more:,} more" * (more > 0)


def _figure_blocks(figures: Sequence[Figure], failed: str) -> Iterator[str | Table]:
    clips = sorted((f for f in figures if f.scope == "clip"), key=lambda f: f.change or 0)
    shown = clips[: max(_ROWS, sum(f.failed for f in clips))]
    rows = [
        [_label(f), _value(f, f.old), _value(f, f.new), _change(f), _limit(f), failed * f.failed]
        for f in [*(figure for figure in figures if figure.scope != "clip"), *shown]
    ]
    if rows and all(figure.old is None for figure in figures):
        yield Table(["Figure", "New"], [[row[0], row[2]] for row in rows])
    elif rows:
        yield Table(["Figure", "Old", "New", "Change", "Limit", ""], rows)
    if more := len(clips) - len(shown):
        yield f"{plural(more, 'more clip')} did no worse than the last one shown."


def _label(figure: Figure) -> str:
    if figure.measure == "chrF":
        return f"{language_name(figure.name)} to {language_name(figure.language)} chrF"
    if figure.scope == "language":
        return f"{language_name(figure.name)} {figure.measure}"
    if figure.scope == "tag":
        return f"tag {figure.name} ({figure.language})"
    if figure.scope == "clip":
        return f"clip {figure.name}"
    names = {"flags": "negation, number, homophone flags", "invented": "invented with no speech"}
    return names.get(figure.measure, figure.measure)


def _value(figure: Figure, value: float | None) -> str:
    if value is None or figure.measure in _ACCURACIES:
        return percent(value)
    return {"mean lag": "{:.2f} s", "chrF": "{:.1f}"}.get(figure.measure, "{:,.0f}").format(value)


def _change(figure: Figure) -> str:
    return NO_FIGURE if figure.change is None else _difference(figure, figure.change)


def _limit(figure: Figure) -> str:
    return _difference(figure, figure.tolerance * (-1 if figure.measure in _MORE_IS_BETTER else 1))


def _difference(figure: Figure, amount: float) -> str:
    """Two decimals, since a fall of 0.54 against a limit of 0.5 must not look like a tie."""
    if figure.measure in _ACCURACIES:
        return f"{100 * amount:+z.2f}"
    forms = {"mean lag": "{:+z.2f} s", "chrF": "{:+z.2f}"}
    return forms.get(figure.measure, "{:+z,.0f}").format(amount)


def _failure(figure: Figure) -> str:
    label, change, limit = _label(figure), _change(figure)[1:], _limit(figure)[1:]
    moved = f"fell by {change} points" if figure.measure in _MORE_IS_BETTER else f"rose by {change}"
    if (
        figure.old is not None
        and figure.change != figure.new - figure.old
        and figure.scope == "set"
    ):
        moved += " in some places, though they fell in others"
    return f"{label[0].upper()}{label[1:]} {moved}; the limit is {limit}."


def _changes_section(clip_id: str, changes: Sequence["Change"]) -> Section:
    rows = [[_marked(c, c.old), _marked(c, c.new)] for c in changes[:_CHANGES_A_CLIP]]
    title = f"Clip {clip_id}: {plural(len(changes), 'difference')}"
    return Section(title, [Table(["Old", "New"], rows), *_more(len(changes) - len(rows))])


def _marked(change: "Change", text: str) -> str:
    """One side of a change in its context, with whatever cannot be seen spelled out."""
    text = text[:_LONGEST_CHANGE] + "…" * (len(text) > _LONGEST_CHANGE)
    if normalize("NFC", change.old) == normalize("NFC", change.new):
        text = ascii(text)[1:-1]
    text = re.sub(_UNSEEN, lambda found: _BLANKS.get(found[0], ascii(found[0])[1:-1]), text)
    return f"{change.before}[{text}]{change.after}"


def _not_compared_section(reasons: Mapping[str, str]) -> Section:
    rows = list(reasons.items())[:_ROWS]
    return Section("In no figure", [Table(["Clip", "Why"], rows), *_more(len(reasons) - len(rows))])


def _more(count: int) -> list[str]:
    return [f"{count:,} more are in --json."] if count > 0 else []
