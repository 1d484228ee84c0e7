"""Figures and caveats in words, so that every output puts them alike."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import PurePath

from capgauge.languages import UNKNOWN, english_name
from capgauge.scoring import Counts, Item, Score
from capgauge.scoring.flags import Flag
from capgauge.transcript import Source

NO_FIGURE = "n/a"
_NAMED = 3


def percent(fraction: float | None) -> str:
    if fraction is None:
        return NO_FIGURE
    # Rounding must not turn some errors into none.
    digits = 1
    while fraction not in (0, 1) and round(100 * fraction, digits) in (0, 100) and digits < 7:
        digits += 1
    return f"{fraction:.{digits}%}"


def points(difference: float | None, digits: int = 1) -> str:
    """A difference of two rates, in percentage points."""
    return NO_FIGURE if difference is None else f"{100 * difference:+z.{digits}f}"


def clock(seconds: float | None) -> str:
    if seconds is None:
        return ""
    minutes, second = divmod(max(int(seconds), 0), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def unit_name(unit: str | None) -> str:
    return {"word": "word", "char": "character"}.get(unit or "", "token")


def rate_name(unit: str | None) -> str:
    return f"{unit_name(unit)} error rate"


def language_name(code: str | None) -> str:
    if code == UNKNOWN:
        return "language unknown"
    return english_name(code) if code else "mixed languages"


def counts_summary(counts: Counts) -> str:
    return f"N={counts.n} S={counts.substitutions} D={counts.deletions} I={counts.insertions}"


def flag_summary(score: Score, *, only_raised: bool = False) -> str:
    """The flags by kind. Readings hide wrong kanji, so Japanese always shows its homophones."""
    japanese = not only_raised and "ja" in score.by("language")
    kinds = [
        f"{count:,} {kind}"
        for kind, count in score.flag_counts.items()
        if count or (japanese and kind == "homophone")
    ]
    return ", ".join(kinds) or "none"


def chosen_flags(score: Score, limit: int | None) -> list[tuple[Item, Flag]]:
    """Up to `limit` flags, by kind. Each kind has its share, so a flood of one hides no other."""
    counts = score.flag_counts
    turns = (kind for turn in range(max(counts.values())) for kind in counts if turn < counts[kind])
    shares = Counter(islice(turns, limit))
    chosen: dict[str, list[tuple[Item, Flag]]] = {kind: [] for kind in counts}
    for item in score.flagged():
        for flag in item.flags:
            if shares[flag.kind]:
                shares[flag.kind] -= 1
                chosen[flag.kind].append((item, flag))
        if not shares.total():
            break
    return list(chain.from_iterable(chosen.values()))


def notes(score: Score) -> list[str]:
    """What a reader must know before trusting the headline."""
    references, _ = score.sources()
    machine_made = [source for source in references if source.machine_made]
    found = list(_coverage(score))
    if machine_made:
        found.append(
            f"The reference is machine-made ({file_names(machine_made)}), so this measures "
            "agreement between two recognisers, not accuracy."
        )
    return found


def _coverage(score: Score) -> Iterator[str]:
    if score.unscored:
        scored = len(score.items)
        yield f"Scored {scored:,} of {plural(scored + len(score.unscored), 'item')}."
    parts = score.by("language")
    for code, part in parts.items():
        where = f" ({language_name(code)})" if len(parts) > 1 else ""
        if part.items and part.with_missing and part.with_missing != part.total:
            rate = percent(part.with_missing.error_rate)
            yield f"With the missing ones counted as deleted, the error rate is {rate}{where}."
        tally = part.tally
        if 0 in tally.n and (
            inserted := sum(more for n, more in zip(tally.n, tally.surplus, strict=True) if not n)
        ):
            tokens = plural(inserted, unit_name(part.unit))
            yield f"{tokens} inserted where the reference is empty{where}."


def file_names(sources: Sequence[Source]) -> str:
    return first_few((PurePath(source.path).name for source in sources), ", ")


def first_few(names: Iterable[str | None], joint: str = " and ") -> str:
    distinct = list(dict.fromkeys(filter(None, names)))
    more = len(distinct) - _NAMED
    return joint.join(distinct[:_NAMED]) + (f" and {more:,} more" if more > 0 else "")
