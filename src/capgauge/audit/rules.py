"""What a study declares before it looks at any caption, and how that is changed later."""

from dataclasses import asdict, dataclass

from capgauge.audit.revisions import fingerprint, require_latest, signed
from capgauge.errors import InputError
from capgauge.languages import language_code
from capgauge.scoring.profiles import PROFILES
from capgauge.sets import CaptionSet, Settings

DECLARED, CHANGED = "study declared", "study changed"
UNCLEAR_RULES = ("exclude", "guess")
_OWN_KEYS = ("purpose", "sampling", "period", "unclear")


@dataclass(frozen=True)
class StudyRules:
    purpose: str = ""
    """What the words must establish."""
    sampling: str = ""
    period: str = ""
    language: str | None = None
    """None where the videos are in several."""
    profile: str = "plain"
    unclear: str = "exclude"
    """Whether listeners mark an unclear word, which excludes it, or write their best guess."""


def declared_rules(settings: Settings) -> StudyRules | None:
    if not settings.study:
        return None
    own = {key: str(settings.study[key]) for key in _OWN_KEYS if key in settings.study}
    return StudyRules(language=settings.language, profile=settings.profile, **own)


def rules_revision(settings: Settings) -> str:
    rules = declared_rules(settings)
    return fingerprint(rules and asdict(rules))


def declare(
    caption_set: CaptionSet,
    rules: StudyRules,
    *,
    by: str,
    reason: str = "",
    revision: str | None = None,
) -> None:
    """Declare the study, or change it. A change needs a reason, and is logged old beside new."""
    new = _checked(rules)
    with caption_set.locked():
        caption_set.reload()
        require_latest(revision, rules_revision(caption_set.settings))
        if (before := declared_rules(caption_set.settings)) is None:
            caption_set.log(DECLARED, by=signed(by), rules=new)
        else:
            old = asdict(before)
            changes = {key: [old[key], new[key]] for key in new if old[key] != new[key]}
            if not changes:
                return
            if not reason.strip():
                raise InputError("Say why the rules are changing. The reason goes into the log.")
            caption_set.log(CHANGED, by=signed(by), changes=changes, reason=reason.strip())
        caption_set.change_settings(
            language=new["language"],
            profile=new["profile"],
            study={**caption_set.settings.study, **{key: new[key] for key in _OWN_KEYS}},
        )


def _checked(rules: StudyRules) -> dict[str, str | None]:
    texts = {key: (value or "").strip() for key, value in asdict(rules).items()}
    if not texts["purpose"]:
        raise InputError("Say what the words must establish.")
    if not texts["sampling"]:
        raise InputError("Say how the videos were chosen.")
    if texts["unclear"] not in UNCLEAR_RULES:
        raise InputError(f"The rule for unclear words is one of: {', '.join(UNCLEAR_RULES)}.")
    if texts["profile"] not in PROFILES:
        raise InputError(f"The profile is one of: {', '.join(PROFILES)}.")
    return texts | {"language": language_code(texts["language"]) if texts["language"] else None}
