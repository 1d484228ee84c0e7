"""When each part of a transcript's text was said."""

from bisect import bisect_left, bisect_right

from capgauge.transcript import CUE_BREAK, Cue, Transcript


class Timeline:
    """Word times where the source has them, and otherwise a cue's time shared by characters."""

    def __init__(self, transcript: Transcript | str) -> None:
        self._timed: list[tuple[int, int, int, int]] = []  # offsets, then milliseconds
        offset = 0
        for cue in () if isinstance(transcript, str) else transcript.cues:
            self._add(cue, offset)
            offset += len(cue.text) + len(CUE_BREAK)
        self._starts = [start for start, *_ in self._timed]

    def __bool__(self) -> bool:
        return bool(self._timed)

    def at(self, offset: int) -> float | None:
        """When the text from an offset on starts, in seconds."""
        return self._seconds(bisect_right(self._starts, offset), offset)

    def until(self, offset: int) -> float | None:
        """When the text before an offset ends. A pause may lie between this and `at`."""
        return self._seconds(bisect_left(self._starts, offset), offset)

    def _seconds(self, following: int, offset: int) -> float | None:
        if not self._timed:
            return None
        start, end, start_ms, end_ms = self._timed[max(following - 1, 0)]
        share = min(max(offset - start, 0) / max(end - start, 1), 1)
        return round(start_ms + share * (end_ms - start_ms)) / 1000

    def _add(self, cue: Cue, offset: int) -> None:
        timed = len(self._timed)
        done = 0
        for word in cue.words:
            spelling = word.text.strip()
            if spelling and (start := cue.text.find(spelling, done)) >= 0:
                done = start + len(spelling)
                self._timed.append((offset + start, offset + done, word.start_ms, word.end_ms))
        if len(self._timed) == timed and cue.start_ms is not None:
            end_ms = max(cue.start_ms, cue.end_ms or 0)
            self._timed.append((offset, offset + len(cue.text), cue.start_ms, end_ms))
