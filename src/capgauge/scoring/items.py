"""Scored items. Whatever was not needed for the total is worked out when asked for."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, overload

from capgauge.progress import Progress, no_progress
from capgauge.scoring.alignment import Alignment
from capgauge.scoring.batches import SETTING_ASIDE, Counted, Wanted, count
from capgauge.scoring.counts import Counts, Tally
from capgauge.scoring.flags import Findings, Flag, examine
from capgauge.scoring.hearing import Hearing
from capgauge.scoring.optional_speech import Speech, speech_of
from capgauge.scoring.pairing import Pairs, Text, text_of
from capgauge.scoring.profiles import Rules
from capgauge.scoring.timeline import Timeline
from capgauge.transcript import SetAside, Transcript


@dataclass
class Corpus:
    """Everything that was scored together. A `Score` is a view of all of it, or of a part."""

    options: Rules
    pairs: Pairs
    rules: list[Rules]
    counted: Counted
    flags_judged: bool = False
    """A person has confirmed, dismissed and added flags, and `findings` holds what stands."""

    def literal(self, progress: Progress = no_progress) -> Tally:
        if len(self.counted.literal.n) < len(self.rules):
            self.counted.literal = count(
                self.pairs, self.rules, Wanted(literal=True), progress
            ).literal
        return self.counted.literal

    def findings(self, progress: Progress = no_progress) -> list[Findings]:
        if len(self.counted.findings) < len(self.rules):
            counted = count(self.pairs, self.rules, Wanted(literal=True, findings=True), progress)
            self.counted.literal, self.counted.findings = counted.literal, counted.findings
            self.counted.judged = counted.judged
        return self.counted.findings


class Item(Mapping[str, Any]):
    """One scored document or utterance. As a mapping it is a flat row, for a table."""

    def __init__(self, corpus: Corpus, index: int) -> None:
        self._corpus = corpus
        self._index = index
        self._rules = corpus.rules[index]
        self._texts = corpus.pairs.references[index], corpus.pairs.hypotheses[index]
        self.id = corpus.pairs.id(index)
        self.language = self._rules.code

    @property
    def unit(self) -> str:
        return self._rules.splitter.unit

    @property
    def reference(self) -> Transcript:
        return _transcript(self._texts[0])

    @property
    def hypothesis(self) -> Transcript:
        return _transcript(self._texts[1])

    @property
    def counts(self) -> Counts:
        return self._corpus.counted.counts[self._index]

    @property
    def literal(self, progress: Progress = no_progress) -> Counts:
        return self._corpus.literal()[self._index]

    @property
    def columns(self) -> Mapping[str, str]:
        return columns_of(*self._texts)

    @cached_property
    def alignment(self) -> Alignment:
        if self._rules.profile == "fair":
            return Alignment(self._hearing, *self._texts)
        return Alignment(self._speech.heard(self._rules, judged=()), *self._texts)

    @cached_property
    def set_aside(self) -> tuple[list[SetAside], list[SetAside]]:
        """What was not scored of the reference, and of the hypothesis."""
        found = self._speech.set_aside if self._rules.profile in SETTING_ASIDE else ((), ())
        said, shown = map(_with_times, (self.reference, self.hypothesis), found)
        return said, shown

    @cached_property
    def flags(self) -> tuple[Flag, ...]:
        found = self._corpus.counted.findings
        return (found[self._index] if found else examine(self._hearing, *self._texts)).flags

    @cached_property
    def _hearing(self) -> Hearing:
        return self._speech.heard(self._rules, self._corpus.counted.judged.get(self._index))

    @cached_property
    def _speech(self) -> Speech:
        return speech_of(self._rules, *self._texts)

    @cached_property
    def _row(self) -> dict[str, Any]:
        row = {"id": self.id, "language": self.language, **self.counts.as_dict()}
        row["literal_error_rate"] = self.literal.error_rate
        row["reference"], row["hypothesis"] = map(text_of, self._texts)
        return row | {name: value for name, value in self.columns.items() if name not in row}

    def __getitem__(self, name: str) -> Any:
        return self._row[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._row)

    def __len__(self) -> int:
        return len(self._row)

    def __repr__(self) -> str:
        return f"Item(id={self.id!r}, counts={self.counts})"


class Items(Sequence[Item]):
    def __init__(self, corpus: Corpus, indexes: Sequence[int]) -> None:
        self._corpus = corpus
        self._indexes = indexes

    @overload
    def __getitem__(self, place: int) -> Item: ...
    @overload
    def __getitem__(self, place: slice) -> "Items": ...
    def __getitem__(self, place: int | slice) -> "Item | Items":
        if isinstance(place, slice):
            return Items(self._corpus, self._indexes[place])
        return Item(self._corpus, self._indexes[place])

    def __iter__(self) -> Iterator[Item]:
        return (Item(self._corpus, index) for index in self._indexes)

    def __len__(self) -> int:
        return len(self._indexes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"<{len(self):,} items>"


def _with_times(transcript: Transcript, annotations: Sequence[SetAside]) -> list[SetAside]:
    """In order of time, with what the reader took out."""
    timeline = Timeline(transcript if annotations else "")
    timed = [each._replace(time=timeline.at(each.offset or 0)) for each in annotations]
    return sorted([*transcript.set_aside, *timed], key=lambda each: each.time or 0)


def _transcript(text: Text) -> Transcript:
    return Transcript(text) if isinstance(text, str) else text


def columns_of(reference: Text, hypothesis: Text) -> Mapping[str, str]:
    said, shown = getattr(reference, "columns", None), getattr(hypothesis, "columns", None)
    return {**shown, **said} if said and shown and said is not shown else said or shown or {}
