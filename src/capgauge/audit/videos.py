"""One video of a study: where it stands, and how its captions fared."""

from dataclasses import dataclass, field
from typing import Self

from capgauge.audit.mistakes import Mistake
from capgauge.audit.outcomes import Outcome
from capgauge.audit.transcribing import FILES
from capgauge.scoring import Counts, Item, Unscorable
from capgauge.sets import SUCCEEDED, Clip
from capgauge.sets.scoring import ClipTexts
from capgauge.transcript import Transcript


@dataclass(frozen=True, eq=False)
class Video:
    """It holds no caption, so all of it may be shown to a listener."""

    clip: Clip
    outcome: Outcome
    url: str | None
    has_audio: bool
    has_draft: bool
    made: str | None
    """How its reference was made. None until there is one."""
    by: str | None
    begun: bool
    second_begun: bool
    second_submitted: bool

    @classmethod
    def read(cls, clip: Clip, outcome: Outcome) -> Self:
        reference = clip.reference()
        first, second = (clip.read_json(name) or {} for name in FILES.values())
        url = clip.source.get("url")
        return cls(
            clip,
            outcome,
            url if isinstance(url, str) and url.startswith(("https://", "http://")) else None,
            clip.audio is not None,
            clip.has_draft,
            reference.made if reference else None,
            reference.by if reference else None,
            "typed" in first,
            "typed" in second,
            "blind" in second,
        )

    @property
    def id(self) -> str:
        return self.clip.id

    @property
    def has_captions(self) -> bool:
        return self.outcome.status == SUCCEEDED


@dataclass(frozen=True, eq=False)
class Checked:
    """A video's captions beside its reference. There is none until the reference is submitted."""

    reference: Transcript
    captions: Transcript | None
    """The original, whole. None where the video has no captions."""
    run: str
    """The run that `captions` are from. Empty where there are none."""
    basis: str
    """A fingerprint of what the study itself can change: the reference, its spans, the profile."""
    compared: ClipTexts
    item: Item | None = None
    """None where `compared` says that it cannot be scored."""
    counts: Counts = field(default_factory=Counts)
    mistakes: tuple[Mistake, ...] = ()

    @property
    def unscored(self) -> str | None:
        reasons = (text.reason for text in self.compared if isinstance(text, Unscorable))
        return next(reasons, None)
