"""Which hypothesis goes with which reference, and what has no partner."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import PurePath
from typing import NamedTuple, cast
from unicodedata import normalize

from capgauge.errors import InputError
from capgauge.scoring.segments import cut_to_segments
from capgauge.scoring.table_checks import refuse_doubtful_pairing
from capgauge.transcript import Transcript


class Unscorable(NamedTuple):
    """Stands, in a mapping, for a text that exists but must not be scored."""

    reason: str


Text = str | Transcript
Texts = Text | Iterable[Text] | Mapping[str, Text | Unscorable]


@dataclass(slots=True)
class Pairs:
    references: list[Text]
    hypotheses: list[Text]
    ids: list[str] | None = None
    """None where the items are simply numbered from 1."""
    only_strings: bool = False
    left_out: list[tuple[str, str, Text | None]] = field(default_factory=list)
    """Each one's id and reason, with its reference if it has one."""

    def id(self, index: int) -> str:
        return str(index + 1) if self.ids is None else self.ids[index]


def text_of(text: Text) -> str:
    return text if isinstance(text, str) else text.text


def pair(reference: Texts, hypothesis: Texts) -> Pairs:
    references, hypotheses = _collect(reference, "reference"), _collect(hypothesis, "hypothesis")
    types = _types(references, "reference") | _types(hypotheses, "hypothesis")
    only_strings = not any(issubclass(kind, Transcript) for kind in types)
    if isinstance(references, list) and isinstance(hypotheses, list):
        if len(references) != len(hypotheses):
            raise InputError(
                f"There are {len(references):,} references but {len(hypotheses):,} hypotheses. "
                "Give one of each for every utterance, or mappings from id to text."
            )
        return Pairs(references, hypotheses, only_strings=only_strings)
    said, shown = _by_id(references), _by_id(hypotheses)
    if not only_strings:
        refuse_doubtful_pairing(said, shown)
    if _alone(reference) and _alone(hypothesis):
        shown = dict(zip(said, shown.values(), strict=True))
    elif all(issubclass(kind, Transcript) for kind in types):
        shown = cut_to_segments(said, shown)  # type: ignore[arg-type]
    pairs = _pair_by_id(said, shown)
    pairs.only_strings = only_strings
    return pairs


def nothing_to_pair(reference_ids: Iterable[str], hypothesis_ids: Iterable[str]) -> str:
    """Why no item could be scored."""
    said, shown = (", ".join(islice(ids, 3)) or "none" for ids in (reference_ids, hypothesis_ids))
    return (
        f"Nothing to pair: no id or file name is on both sides. The reference has {said}; "
        f"the hypothesis has {shown}."
    )


def _collect(texts: Texts, side: str) -> list[Text] | Mapping[str, Text | Unscorable]:
    if isinstance(texts, str | Transcript):
        return [texts]
    if isinstance(texts, Mapping):
        if set(map(type, texts)) <= {str}:
            return texts
        return {str(key): text for key, text in texts.items()}
    if isinstance(texts, bytes | set | frozenset) or not isinstance(texts, Iterable):
        raise InputError(
            f"The {side} is a {type(texts).__name__}. Give a string, a list of strings, or a "
            "mapping from id to text, such as capgauge.read(path) returns."
        )
    return list(texts)


def _types(texts: list[Text] | Mapping[str, Text | Unscorable], side: str) -> set[type]:
    types: set[type] = set(map(type, texts if isinstance(texts, list) else texts.values()))
    allowed = Text if isinstance(texts, list) else Text | Unscorable
    if not all(issubclass(kind, allowed) for kind in types):
        key, value = next(
            item for item in _by_id(texts).items() if not isinstance(item[1], allowed)
        )
        raise InputError(f'The {side} of item {key} is {value!r:.40}, not text. Silence is "".')
    return types


def _by_id(texts: list[Text] | Mapping[str, Text | Unscorable]) -> Mapping[str, Text | Unscorable]:
    if isinstance(texts, list):
        return {str(number): text for number, text in enumerate(texts, 1)}
    return texts


def _alone(texts: Texts) -> bool:
    """Whether this is one document, whose id says nothing about its partner's."""
    if not isinstance(texts, Mapping):
        return isinstance(texts, str | Transcript)
    if len(texts) != 1:
        return False
    [(key, text)] = texts.items()
    source = text.source if isinstance(text, Transcript) else None
    if not source or not source.is_document or source.in_folder:
        return False
    return PurePath(source.path).name.startswith(key)


def _pair_by_id(
    references: Mapping[str, Text | Unscorable],
    hypotheses: Mapping[str, Text | Unscorable],
) -> Pairs:
    if list(references) == list(hypotheses) and Unscorable not in map(
        type, chain(references.values(), hypotheses.values())
    ):
        said, shown = (cast("list[Text]", list(side.values())) for side in (references, hypotheses))
        return Pairs(said, shown, list(references))
    for likeness in (_caseless, _file_stem):
        hypotheses = _renamed(references, hypotheses, likeness)
    pairs = Pairs([], [], ids := [])
    for key, reference in references.items():
        hypothesis = hypotheses.get(key, _NO_HYPOTHESIS)
        if isinstance(reference, Unscorable):
            pairs.left_out.append((key, reference.reason, None))
        elif isinstance(hypothesis, Unscorable):
            pairs.left_out.append((key, hypothesis.reason, reference))
        else:
            ids.append(key)
            pairs.references.append(reference)
            pairs.hypotheses.append(hypothesis)
    if len(ids) < len(hypotheses):
        pairs.left_out += [
            (key, text.reason if isinstance(text, Unscorable) else "no reference", None)
            for key, text in hypotheses.items()
            if key not in references
        ]
    return pairs


_NO_HYPOTHESIS = Unscorable("no hypothesis")


def _caseless(key: str, text: Text | Unscorable) -> str | None:
    return normalize("NFC", key).casefold()  # macOS decomposes file names


def _file_stem(key: str, text: Text | Unscorable) -> str | None:
    """`talk.en.vtt` has the id `talk`, but `talk.en` where it shares a folder with `talk.ja`."""
    source = text.source if isinstance(text, Transcript) else None
    stem = PurePath(source.path).stem if source and source.is_document else ""
    return stem.casefold() if stem.startswith(key) and stem else None


def _renamed(
    references: Mapping[str, Text | Unscorable],
    hypotheses: Mapping[str, Text | Unscorable],
    likeness: Callable[[str, Text | Unscorable], str | None],
) -> Mapping[str, Text | Unscorable]:
    """Give a partnerless hypothesis the id of the one partnerless reference that is like it."""
    if references.keys() >= hypotheses.keys():
        return hypotheses
    alike: dict[str | None, tuple[list[str], list[str]]] = {}
    for side, (own, other) in enumerate([(references, hypotheses), (hypotheses, references)]):
        for key in own.keys() - other.keys():
            alike.setdefault(likeness(key, own[key]), ([], []))[side].append(key)
    alike.pop(None, None)
    names = {shown[0]: said[0] for said, shown in alike.values() if len(said) == len(shown) == 1}
    return {names.get(key, key): text for key, text in hypotheses.items()}
