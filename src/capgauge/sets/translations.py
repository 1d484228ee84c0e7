"""Whether captions are in another language than their reference, and so a translation."""

from capgauge.languages import UNKNOWN, english_name, language_code
from capgauge.languages.detection import detect
from capgauge.languages.working import fold
from capgauge.transcript import Transcript

_TOLD_FROM_TEXT = frozenset({"en", "ja", "zh"})


def other_language(
    reference: Transcript, captions: Transcript, declared: str | None, usual: str | None
) -> str | None:
    """Why the two cannot be compared, if so. `declared` is the clip's, `usual` the set's."""
    if fold(reference.text).split() in ([], fold(captions.text).split()):
        return None
    said = _candidates(reference.text, declared, usual)
    shown = _candidates(captions.text, captions.language, None)
    if not said or not shown or _may_agree(said, shown):
        return None
    theirs, ours = (
        "another language" if codes[0] == UNKNOWN else english_name(codes[0])
        for codes in (shown, said)
    )
    return f"the captions are in {theirs} and the reference in {ours}, so they may be a translation"


def _candidates(text: str, declared: str | None, usual: str | None) -> tuple[str, ...]:
    """The languages that a text may be in. None at all where it could be any."""
    guess = detect([text])
    if guess.sure and guess.code != UNKNOWN:
        return (guess.code,)
    label = declared or usual
    code = language_code(label) if label else None
    if code and (declared or not guess.sure or code not in _TOLD_FROM_TEXT):
        # Detection calls Spanish unknown, so unknown text may be in any language like it.
        return (code,) if code in _TOLD_FROM_TEXT else (code, UNKNOWN)
    if guess.sure:
        return (UNKNOWN,)
    return (guess.code, *guess.could_be) if guess.could_be else ()


def _may_agree(said: tuple[str, ...], shown: tuple[str, ...]) -> bool:
    if said[1:] == shown[1:] == (UNKNOWN,):
        return said == shown
    return not set(said).isdisjoint(shown)
