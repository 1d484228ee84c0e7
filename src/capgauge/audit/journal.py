"""The set's log, kept in memory and sorted by clip. Only its new lines are parsed."""

import threading
from collections import defaultdict

from capgauge.audit.memo import stamp
from capgauge.sets import CaptionSet
from capgauge.sets.names import inside
from capgauge.sets.records import Record, parse_lines


class Journal:
    def __init__(self, caption_set: CaptionSet) -> None:
        self._path = inside(caption_set.path, "log.jsonl")
        self._lock = threading.Lock()
        self._stamp: object = None
        self._read = b""
        self._by_clip: dict[str | None, list[Record]] = {}

    def by_clip(self) -> dict[str | None, list[Record]]:
        """Each clip's entries, oldest first. Those about the whole set are under None."""
        with self._lock:
            if (now := stamp(self._path)) != self._stamp:
                self._catch_up(self._path.read_bytes() if now else b"")
                self._stamp = now
            return self._by_clip

    def about(self, clip_id: str | None, *actions: str) -> list[Record]:
        entries = self.by_clip().get(clip_id, [])
        return [entry for entry in entries if entry.get("action") in actions]

    def _catch_up(self, data: bytes) -> None:
        whole = data[: data.rfind(b"\n") + 1]
        if not whole.startswith(self._read):  # a merge or a restore rewrote it
            self._read, self._by_clip = b"", {}
        added: dict[str | None, list[Record]] = defaultdict(list)
        # Blank lines stand for those already read, so that an error names the right line.
        unread = b"\n" * self._read.count(b"\n") + whole[len(self._read) :]
        for entry in parse_lines(unread, self._path):
            added[entry.get("clip")].append(entry)
        # A new mapping, since other threads may be reading the old one.
        self._by_clip = self._by_clip | {
            clip: self._by_clip.get(clip, []) + entries for clip, entries in added.items()
        }
        self._read = whole
