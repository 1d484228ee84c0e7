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
        self._entries: list[Record] = []
        self._by_clip: dict[str | None, list[Record]] = {}

    def by_clip(self) -> dict[str | None, list[Record]]:
        """Each clip's entries, oldest first. Those about the whole set are under None."""
        self._refresh()
        return self._by_clip

    def entries(self) -> list[Record]:
        self._refresh()
        return self._entries

    def of(self, clip_id: str | None) -> list[Record]:
        return self.by_clip().get(clip_id, [])

    def about(self, clip_id: str | None, *actions: str) -> list[Record]:
        return [entry for entry in self.of(clip_id) if entry.get("action") in actions]

    def _refresh(self) -> None:
        with self._lock:
            if (now := stamp(self._path)) != self._stamp:
                self._catch_up(self._path.read_bytes() if now else b"")
                self._stamp = now

    def _catch_up(self, data: bytes) -> None:
        whole = data[: data.rfind(b"\n") + 1]
        read, entries, by_clip = self._read, self._entries, self._by_clip
        if not whole.startswith(read):  # a merge or a restore rewrote it
            read, entries, by_clip = b"", [], {}
        # Blank lines stand for those already read, so that an error names the right line.
        new = parse_lines(b"\n" * read.count(b"\n") + whole[len(read) :], self._path)
        added: dict[str | None, list[Record]] = defaultdict(list)
        for entry in new:
            added[entry.get("clip")].append(entry)
        # Nothing is changed in place, since other threads may be reading it.
        self._by_clip = by_clip | {id: by_clip.get(id, []) + more for id, more in added.items()}
        self._read, self._entries = whole, entries + new
