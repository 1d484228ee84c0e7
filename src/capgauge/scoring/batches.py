"""Counting many items, on all cores where that pays."""

import os
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import groupby
from signal import SIG_IGN, SIGINT, signal
from typing import NamedTuple

from capgauge.languages.annotations import count_words
from capgauge.languages.passages import Difference
from capgauge.progress import Progress
from capgauge.scoring import aligner
from capgauge.scoring.counts import Tally
from capgauge.scoring.flags import Findings, examine
from capgauge.scoring.optional_speech import Speech, is_all_speech, speech_of
from capgauge.scoring.pairing import Pairs, Text, text_of
from capgauge.scoring.profiles import Rules
from capgauge.transcript import AsideKind

SETTING_ASIDE = ("fair", "plain")
"""The profiles that leave annotations and labels out."""

_BATCH_CHARACTERS = 100_000
_WORTH_NUMPY = 100_000  # items, whose counting in bulk saves what importing NumPy costs
_WORTH_SHARING = 3.0  # seconds of work left; starting the workers takes about one
_LONG_ITEM = 20  # differences
_DIFFERENCES_KEPT = 300_000  # about 70 MB
_WARM_UP = 2  # batches; the first also pays for loading dictionaries


class Wanted(NamedTuple):
    counts: bool = False
    literal: bool = False
    findings: bool = False


@dataclass(slots=True)
class Counted:
    """What was wanted, and whatever else came with it for nothing."""

    counts: Tally = field(default_factory=Tally)
    literal: Tally = field(default_factory=Tally)
    findings: list[Findings] = field(default_factory=list)
    judged: dict[int, Sequence[Difference]] = field(default_factory=dict)
    """By index, for long items: showing one again should not mean judging it again."""
    set_aside: dict[int, Counter[tuple[int, AsideKind]]] = field(default_factory=dict)
    """By index, the words left out of each side (0 is the reference) for each reason."""

    def put_back(self, order: Sequence[int]) -> "Counted":
        """In the items' own order, where they were counted in this one."""
        places = sorted(range(len(order)), key=order.__getitem__)
        counts, literal = (
            tally.select(places) if len(tally.n) == len(order) else Tally()
            for tally in (self.counts, self.literal)
        )
        return Counted(
            counts,
            literal,
            findings=[self.findings[place] for place in places] if self.findings else [],
            judged={order[place]: found for place, found in self.judged.items()},
            set_aside={order[place]: words for place, words in self.set_aside.items()},
        )

    def note(self, index: int, speech: Speech) -> None:
        for side, found in enumerate(speech.set_aside):
            for each in found:
                own = self.set_aside.setdefault(index, Counter())
                own[side, each.kind] += count_words(each.text)


class _Batch(NamedTuple):
    rules: Rules
    references: list[Text]
    hypotheses: list[Text]
    only_strings: bool
    is_one_of_many: bool


def count(pairs: Pairs, rules: Sequence[Rules], wanted: Wanted, progress: Progress) -> Counted:
    runs = [shared for shared, _ in groupby(rules)]
    ranks = {shared: rank for rank, shared in enumerate(dict.fromkeys(runs))}
    if len(runs) == len(ranks):
        return _count_in_order(pairs, rules, wanted, progress)
    # A batch has one set of rules, so rows that alternate between languages are gathered first.
    order = sorted(range(len(rules)), key=lambda index: ranks[rules[index]])
    references, hypotheses = (
        [side[i] for i in order] for side in (pairs.references, pairs.hypotheses)
    )
    gathered = Pairs(references, hypotheses, only_strings=pairs.only_strings)
    return _count_in_order(gathered, [rules[i] for i in order], wanted, progress).put_back(order)


def _count_in_order(
    pairs: Pairs, rules: Sequence[Rules], wanted: Wanted, progress: Progress
) -> Counted:
    whole = Counted()
    done = kept = 0
    task = "Scoring" if wanted.counts else "Checking meaning" if wanted.findings else "Counting"
    batches = list(_batches(pairs, rules))
    for batch, part in zip(batches, _run(batches, wanted), strict=True):
        whole.counts.extend(part.counts)
        whole.literal.extend(part.literal)
        whole.findings += part.findings
        whole.set_aside |= {done + index: words for index, words in part.set_aside.items()}
        if kept < _DIFFERENCES_KEPT:
            whole.judged |= {done + index: found for index, found in part.judged.items()}
            kept += sum(map(len, part.judged.values()))
        done += len(batch.references)
        progress(task, done, len(rules))
    return whole


def _batches(pairs: Pairs, rules: Sequence[Rules]) -> Iterator[_Batch]:
    def lightened(texts: list[Text]) -> list[Text]:
        if pairs.only_strings:
            return texts
        return [t if isinstance(t, str) or t.cues else t.text for t in texts]

    sample = pairs.references[:: len(rules) // 100 + 1]
    size = _BATCH_CHARACTERS * len(sample) // (sum(len(text_of(t)) + 10 for t in sample) or 1) + 1
    start = 0
    for shared, run in groupby(rules):
        end = start + len(list(run))
        for first in range(start, end, size):
            part = slice(first, min(first + size, end))
            texts = lightened(pairs.references[part]), lightened(pairs.hypotheses[part])
            only_strings = pairs.only_strings or {*map(type, texts[0] + texts[1])} == {str}
            yield _Batch(shared, *texts, only_strings, end - start >= _WORTH_NUMPY)
        start = end


def _run(batches: list[_Batch], wanted: Wanted) -> Iterator[Counted]:
    """Each batch's counts, in order. The first few show whether the rest is worth sharing."""
    jobs = os.environ.get("CAPGAUGE_JOBS", "")
    spent = 0.0
    for index, batch in enumerate(batches):
        left = len(batches) - index
        estimate = spent / (index - 1) * left if index >= _WARM_UP else 0
        if estimate > _WORTH_SHARING and left > 1 and jobs != "1":
            yield from _shared(batches[index:], wanted, (jobs.isdecimal() and int(jobs)) or -1)
            return
        began = time.thread_time()
        part = _count_batch(batch, wanted)
        spent += time.thread_time() - began if index else 0
        yield part


def _shared(batches: list[_Batch], wanted: Wanted, jobs: int) -> Iterable[Counted]:
    # Unlike multiprocessing, joblib never runs the caller's script a second time.
    from joblib import Parallel, delayed

    with ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            # Workers inherit this, so that Ctrl-C stops the caller without a traceback from each.
            stack.callback(signal, SIGINT, signal(SIGINT, SIG_IGN))
        work = (delayed(_count_batch)(batch, wanted) for batch in batches)
        results: Iterable[Counted] = Parallel(jobs, return_as="generator")(work)
    return results


def _count_batch(batch: _Batch, wanted: Wanted) -> Counted:
    rules = batch.rules
    counted = Counted()
    fair = wanted.counts and rules.profile == "fair"
    own_unit = rules.splitter == rules.language.splitter
    if fair or wanted.findings:
        texts = zip(batch.references, batch.hypotheses, strict=True)
        for index, (reference, hypothesis) in enumerate(texts):
            speech = speech_of(rules, reference, hypothesis)
            hearing = speech.heard(rules)
            if speech.set_aside != ((), ()):
                counted.note(index, speech)
            if len(hearing.differences) >= _LONG_ITEM:
                counted.judged[index] = hearing.differences
            if own_unit:
                counted.literal.append(*hearing.literal())
            if fair:
                counted.counts.append(*hearing.fair())
            if wanted.findings:
                counted.findings.append(examine(hearing, reference, hypothesis))
    if not counted.literal.n and (wanted.literal or (wanted.counts and rules.profile == "plain")):
        counted.literal = _plain_tally(batch, rules.under("plain"), counted)
    if wanted.counts and not fair:
        counted.counts = counted.literal if rules.profile == "plain" else _tally(batch, rules)
    return counted


def _plain_tally(batch: _Batch, rules: Rules, counted: Counted) -> Tally:
    references, hypotheses = [], []
    counted.set_aside.clear()
    for index, (said, shown) in enumerate(zip(batch.references, batch.hypotheses, strict=True)):
        if not (
            is_all_speech(said, rules.reference_speakers)
            and is_all_speech(shown, rules.hypothesis_speakers)
        ):
            speech = speech_of(rules, said, shown)
            counted.note(index, speech)
            said, shown = speech.reference.spoken, speech.hypothesis.spoken
        references.append(said)
        hypotheses.append(shown)
    return _tally(batch._replace(references=references, hypotheses=hypotheses), rules)


def _tally(batch: _Batch, rules: Rules) -> Tally:
    def texts(side: list[Text]) -> Sequence[str]:
        return side if batch.only_strings else list(map(text_of, side))  # type: ignore[return-value]

    references, hypotheses = texts(batch.references), texts(batch.hypotheses)
    split = rules.tokeniser()
    if batch.is_one_of_many and split is str.split and rules.ties == "fewest":
        from capgauge.scoring import bulk

        if (counted := bulk.tally(references, hypotheses)) is not None:
            return counted
    return aligner.tally(references, hypotheses, split, rules.ties)
