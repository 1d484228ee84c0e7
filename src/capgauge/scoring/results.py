"""One system's result: its totals, and views of its items."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from heapq import nlargest
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.languages import UNKNOWN
from capgauge.languages.detection import detect
from capgauge.progress import Progress
from capgauge.scoring.batches import SETTING_ASIDE
from capgauge.scoring.counts import EDIT, Counts, Tally
from capgauge.scoring.flags import FLAG_KINDS, Findings, Flag
from capgauge.scoring.glossary import TermCounts
from capgauge.scoring.intervals import rate_interval
from capgauge.scoring.items import Corpus, Item, Items, columns_of
from capgauge.scoring.pairing import Text, text_of
from capgauge.scoring.profiles import Rules
from capgauge.transcript import AsideKind, Source

NO_VALUE = "(none)"
_ENOUGH_TO_TELL = 50  # tokens


class Unscored(NamedTuple):
    id: str
    reason: str
    n: int | None = None
    """The size of its reference, where it has one."""
    language: str | None = None


class Score:
    """One system's result. Figures that would pool different languages are None."""

    def __init__(
        self,
        corpus: Corpus,
        indexes: Sequence[int] | None = None,
        unscored: Sequence[Unscored] = (),
        cluster_column: str | None = None,
    ) -> None:
        self._corpus = corpus
        self._indexes = range(len(corpus.rules)) if indexes is None else indexes
        self.items = Items(corpus, self._indexes)
        self.unscored = list(unscored)
        self.cluster_column = cluster_column
        self.profile = corpus.options.profile

    @cached_property
    def tally(self) -> Tally:
        """The items' counts, in columns."""
        return self._corpus.counted.counts.select(self._indexes)

    @cached_property
    def ids(self) -> list[str]:
        return list(map(self._corpus.pairs.id, self._indexes))

    @property
    def language(self) -> str | None:
        return None if self._mixed else next(iter(self._rules))

    @property
    def language_is_doubtful(self) -> bool:
        """Whether nobody named the language, and the references are too short to show it."""
        if self._corpus.options.code or not 0 < sum(self.tally.n) < _ENOUGH_TO_TELL:
            return False
        texts = [self._corpus.pairs.references[index] for index in self._indexes]
        is_declared = any(getattr(text, "language", None) for text in texts)
        return not (is_declared or self._mixed or detect(list(map(text_of, texts))).sure)

    @property
    def unit(self) -> str | None:
        units = {rules.splitter.unit for rules in self._rules.values()}
        return units.pop() if len(units) == 1 else None

    @property
    def signature(self) -> str:
        return " + ".join(rules.signature() for rules in self._rules.values())

    @cached_property
    def total(self) -> Counts | None:
        return None if self._mixed else self.tally.total()

    @cached_property
    def literal(self) -> Counts | None:
        """The total under `plain`."""
        return None if self._mixed else self._corpus.literal().select(self._indexes).total()

    @property
    def languages(self) -> dict[str, Counts]:
        return {code: part.tally.total() for code, part in self.by("language").items()}

    @property
    def with_missing(self) -> Counts | None:
        """The total if every reference left without a hypothesis counted as deleted."""
        missing = sum(item.n or 0 for item in self.unscored if item.language == self.language)
        return self.total and self.total + Counts(missing, deletions=missing)

    @cached_property
    def mean_error_rate(self) -> float | None:
        """The mean of the rates of the items that have one."""
        rates = [
            cost // EDIT / n for cost, n in zip(self.tally.cost, self.tally.n, strict=True) if n
        ]
        return sum(rates) / len(rates) if rates and not self._mixed else None

    @cached_property
    def interval(self) -> tuple[float, float] | None:
        """The 95% interval of the pooled error rate."""
        if self._mixed:
            return None
        return rate_interval(self.clustered(self.tally.errors()), self.clustered(self.tally.n))

    @cached_property
    def flag_counts(self) -> dict[str, int]:
        """How many flags there are of each kind, zeros included."""
        kinds = Counter(flag.kind for found in self._findings() for flag in found.flags)
        return dict.fromkeys(FLAG_KINDS, 0) | kinds

    @property
    def flags_judged(self) -> bool:
        return self._corpus.flags_judged

    def with_judged_flags(self, flags: Mapping[str, Sequence[Flag]]) -> "Score":
        """The same score, with the flags that a person has let stand or added, by item id."""
        corpus = self._corpus
        findings = [
            found._replace(flags=tuple(flags.get(corpus.pairs.id(index), ())))
            for index, found in enumerate(corpus.findings())
        ]
        counted = replace(corpus.counted, findings=findings)
        judged = replace(corpus, counted=counted, flags_judged=True)
        return Score(judged, self._indexes, self.unscored, self.cluster_column)

    def complete(self, *, flags: bool, progress: Progress) -> None:
        """Work out the literal counts and the flags now, with progress, and not on first use."""
        if flags:
            self._corpus.findings(progress)
        self._corpus.literal(progress)

    def flagged(self) -> Iterator[Item]:
        found = self._corpus.findings()
        return (Item(self._corpus, index) for index in self._indexes if found[index].flags)

    @cached_property
    def terms(self) -> dict[str, TermCounts]:
        """Each glossary term's counts, with `recall` and `precision`."""
        glossary = self._corpus.options.glossary
        totals = dict.fromkeys(glossary.spellings if glossary else (), TermCounts())
        for found in self._findings() if totals else ():
            for term, counts in (found.terms or {}).items():
                totals[term] += counts
        return totals

    def sources(self) -> tuple[list[Source], list[Source]]:
        """The files behind the references, and those behind the hypotheses."""
        return self._sources

    @cached_property
    def _sources(self) -> tuple[list[Source], list[Source]]:
        def behind(texts: list[Text]) -> list[Source]:
            found = (getattr(texts[index], "source", None) for index in self._indexes)
            return list(filter(None, dict.fromkeys(found)))

        return behind(self._corpus.pairs.references), behind(self._corpus.pairs.hypotheses)

    @cached_property
    def set_aside(self) -> tuple[Counter[AsideKind], Counter[AsideKind]]:
        """How many words of each kind were left out of the references, and of the hypotheses."""
        sides: tuple[Counter[AsideKind], Counter[AsideKind]] = Counter(), Counter()
        for words, sources in zip(sides, self.sources(), strict=True):
            for source in sources:
                words.update(source.set_aside)
        found = self._corpus.counted.set_aside if self.profile in SETTING_ASIDE else {}
        for index in filter(found.__contains__, self._indexes) if found else ():
            for (side, kind), count in found[index].items():
                sides[side][kind] += count
        return +sides[0], +sides[1]

    def with_set_aside(self) -> Iterator[Item]:
        """The items of which anything was left out."""
        pairs, found = self._corpus.pairs, self._corpus.counted.set_aside
        for index in self._indexes if any(self.set_aside) else ():
            texts = pairs.references[index], pairs.hypotheses[index]
            if index in found or any(getattr(text, "set_aside", None) for text in texts):
                yield Item(self._corpus, index)

    def worst(self, limit: int | None = None) -> Items:
        """Items by falling error rate. Words over silence come first, having no rate."""
        badness = (
            (wrong / n if n else wrong * EDIT, wrong, -place)
            for place, (wrong, n) in enumerate(zip(self.tally.errors(), self.tally.n, strict=True))
        )
        ranked = nlargest(len(self.items) if limit is None else limit, badness)
        return self.select([-place for _, _, place in ranked]).items

    def select(self, places: Sequence[int], unscored: Sequence[Unscored] = ()) -> "Score":
        """The score of the items at these places in `items`."""
        indexes = list(map(self._indexes.__getitem__, places))
        part = Score(self._corpus, indexes, unscored, self.cluster_column)
        if not indexes and part.language == UNKNOWN and self.language:
            part._rules = self._rules  # it has no item to show its language
        return part

    def by(self, column: str) -> dict[str, "Score"]:
        """A score for each value of a column. An item with several tags counts under each."""
        if column == "language" and not self._mixed:
            return {next(iter(self._rules)): self}
        groups: dict[str, list[int]] = {}
        several = column.casefold() in ("tag", "tags")
        for place, value in enumerate(self.values(column)):
            for part in dict.fromkeys(map(str.strip, value.split(","))) if several else (value,):
                groups.setdefault(part, []).append(place)
        return {
            value: self.select(
                groups[value],
                [item for item in self.unscored if column == "language" and item.language == value],
            )
            for value in sorted(groups)
        }

    def cluster_by(self, column: str) -> "Score":
        """The same score, with intervals over a column's values, such as speakers, not items."""
        self.values(column)
        return Score(self._corpus, self._indexes, self.unscored, column)

    def clustered(self, numbers: Sequence[int]) -> Sequence[int]:
        """One number for each item, summed into one for each cluster."""
        if self.cluster_column is None:
            return numbers
        sums: Counter[str] = Counter()
        for value, number in zip(self.values(self.cluster_column), numbers, strict=True):
            sums[value] += number
        return list(sums.values())

    def column_names(self) -> list[str]:
        return list(dict.fromkeys(name for columns in self._item_columns for name in columns))

    def values(self, column: str) -> list[str]:
        """Each item's value in a column, whose name may be in any letter case."""
        if column == "language":
            return [self._corpus.rules[index].code for index in self._indexes]
        if column == "id":
            return self.ids
        names = self.column_names()
        alike = [n for n in names if n.casefold().rstrip("s") == column.casefold().rstrip("s")]
        if not alike and self._indexes:
            known = ", ".join(dict.fromkeys(["language", *names]))
            raise InputError(f"No item has a column named '{column}'. There is: {known}.")
        name = column if column in alike or not alike else alike[0]
        return [columns.get(name) or NO_VALUE for columns in self._item_columns]

    def __repr__(self) -> str:
        figures = f"languages={self.languages}" if self._mixed else f"total={self.total}"
        return f"Score({figures}, items={len(self.items)}, unscored={len(self.unscored)})"

    @cached_property
    def _item_columns(self) -> list[Mapping[str, str]]:
        pairs = self._corpus.pairs
        return [columns_of(pairs.references[i], pairs.hypotheses[i]) for i in self._indexes]

    @cached_property
    def _rules(self) -> dict[str, Rules]:
        """One item's rules for each language."""
        rules = self._corpus.rules
        if not self._indexes:
            options = self._corpus.options
            code = options.code or next((i.language for i in self.unscored if i.language), UNKNOWN)
            return {code: replace(options, code=code)}
        if isinstance(self._indexes, range) and rules.count(rules[0]) == len(rules):
            return {rules[0].code: rules[0]}
        return dict(sorted({rules[index].code: rules[index] for index in self._indexes}.items()))

    @property
    def _mixed(self) -> bool:
        return len(self._rules) > 1

    def _findings(self) -> Iterator[Findings]:
        return map(self._corpus.findings().__getitem__, self._indexes)
