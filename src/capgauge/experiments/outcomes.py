"""What comes back from captioning one clip."""

from dataclasses import dataclass, field

from capgauge.sets import SUCCEEDED
from capgauge.transcript import CaptionEvent

KIND = "bench"
"""Of the runs that hold these."""
CRASHED, HUNG, BAD_OUTPUT = "crashed", "hung", "bad output"
BAD_AUDIO, NO_AUDIO, REFUSED = "bad audio", "no audio", "refused"
LEFT_OUT = "left out"


@dataclass
class Outcome:
    events: list[CaptionEvent] = field(default_factory=list)
    status: str = SUCCEEDED
    reason: str | None = None
    error_output: str = ""
    warnings: list[str] = field(default_factory=list)
    cpu_seconds: float | None = None
    audio_seconds: float = 0.0
    audio_sha256: str | None = None
    versions: dict[str, str] = field(default_factory=dict)
    """Of the machine that did the work."""

    def fail(self, status: str, reason: str) -> None:
        """The first failure is the cause of any that follow."""
        if self.status == SUCCEEDED:
            self.status, self.reason = status, reason
