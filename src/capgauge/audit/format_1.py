"""Reading the judgements of set format 1, which named no run, in today's form.

The log is never rewritten, and nothing here depends on what scoring finds today.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from capgauge.audit import remarks
from capgauge.audit.journal import Journal
from capgauge.audit.mistakes import Offsets
from capgauge.audit.outcomes import all_runs, study_runs
from capgauge.audit.remarks import ADDED, Judgement, Place, correction_id, decision_id
from capgauge.audit.revisions import fingerprint
from capgauge.audit.rules import CHANGED
from capgauge.audit.videos import Checked
from capgauge.sets import CaptionSet
from capgauge.sets.records import Record

_WITHDRAWN = "correction withdrawn"
_NOWHERE = (-1, -1)
_INSIDE_A_WORD = re.compile(r"[A-Za-z]{2}")


def in_todays_form(
    caption_set: CaptionSet, journal: Journal, clip_id: str, checked: Checked, profile: str
) -> list[Record]:
    """A video's judgements and the like. `profile` is the one that `checked` was scored under."""
    log = journal.of(clip_id)
    video = _Video(caption_set, journal, clip_id, checked, profile)
    return [
        entry if "run" in entry else video.migrated(entry, log[number:])
        for number, entry in enumerate(log)
        if entry.get("action") in (*remarks.ACTIONS, _WITHDRAWN)
    ]


class _Video:
    def __init__(
        self, caption_set: CaptionSet, journal: Journal, id: str, checked: Checked, profile: str
    ) -> None:
        self._set, self._journal, self._id = caption_set, journal, id
        self._checked, self._profile = checked, profile

    def migrated(self, entry: Record, since: Sequence[Record]) -> Record:
        """`since` are the video's later entries."""
        action, error = entry["action"], entry.get("error", "")
        captions = self._captions_at(entry["time"])
        run = next(iter(captions), "")
        if action == _WITHDRAWN:
            return entry | {"action": remarks.DROPPED, "id": correction_id(error), "run": run}
        if action == remarks.DECIDED:
            return entry | {"id": decision_id(run), "run": run}
        if error.startswith(ADDED):
            # Taking off its last flag used to hide an added problem, along with its note.
            is_blank = Judgement(**entry["judgement"]).is_blank
            return entry | {
                "action": remarks.DROPPED if is_blank else action,
                "id": error,
                "run": run,
            }
        if action == remarks.CORRECTED:
            id, shown, heard = correction_id(error), entry["was"], self._heard(error, entry["now"])
        else:
            id, shown, heard = error, entry["captions"], entry["reference"]
        found = ((name, at) for name, text in captions.items() for at in _places(entry, text))
        run, offsets = next(found, (run, _NOWHERE))
        basis = self._checked.basis if self._unchanged(entry, since) else None
        return entry | {
            "id": id,
            "run": run,
            "place": Place(*offsets, shown, heard, basis)._asdict(),
        }

    def _captions_at(self, time: str) -> dict[str, str]:
        """The video's captions by run. Those likeliest to have been on screen then come first."""
        runs = [run for run in all_runs(self._set) if run.started <= time]
        shown = sorted(study_runs(runs), key=lambda run: run.name != self._checked.run)
        texts = self._captions
        # Later runs come last and are not ruled out, since two computers' clocks may differ.
        names = [*(run.name for run in (*shown, *runs[::-1])), *texts]
        return {name: texts[name] for name in names if name in texts}

    @cached_property
    def _captions(self) -> dict[str, str]:
        found = ((run.name, run.transcript(self._id)) for run in all_runs(self._set))
        return {name: captions.text for name, captions in found if captions}

    def _heard(self, error: str, corrected_to: str) -> str:
        """A correction did not say what was heard, but a judgement of the same error did."""
        judged = self._journal.about(self._id, remarks.JUDGED)
        return next((e["reference"] for e in judged if e.get("error") == error), corrected_to)

    def _unchanged(self, entry: Record, since: Sequence[Record]) -> bool:
        """Whether the reference and the profile are as they were."""
        profiles_then = (
            change["changes"]["profile"][0]
            for change in self._journal.about(None, CHANGED)
            if change["time"] >= entry["time"] and "profile" in change["changes"]
        )
        edited = any(later.get("action") == "reference replaced" for later in since)
        return not edited and next(profiles_then, self._set.settings.profile) == self._profile


def _places(entry: Record, text: str) -> Iterator[Offsets]:
    """Where in `text` an entry was made, if it was made on these captions."""
    if entry["action"] == remarks.CORRECTED:
        if entry["end"] <= len(text) and text[entry["start"] : entry["end"]] == entry["was"]:
            yield entry["start"], entry["end"]
        return
    # A judgement's id was a fingerprint of its offsets and its words, so the offsets can be found.
    heard, shown = entry["reference"].casefold(), entry["captions"]
    for offsets in _candidates(shown.split(), text):
        if fingerprint(offsets, heard, shown) == entry["error"]:
            yield offsets


def _candidates(words: list[str], text: str) -> Iterator[Offsets]:
    if not words:
        gaps = sorted(range(len(text) + 1), key=lambda at: bool(_INSIDE_A_WORD.match(text, at - 1)))
        return ((at, at) for at in gaps)
    starts = [at for at in range(len(text)) if text.startswith(words[0], at)]
    ends = [at for at in range(len(text) + 1) if text.endswith(words[-1], 0, at)]
    # Words that were not compared may lie between the first and the last.
    return ((start, end) for start in starts for end in ends if start < end)
