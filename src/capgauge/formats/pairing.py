"""Making a reference and a hypothesis, each read alone, fit each other."""

from pathlib import Path
from typing import NamedTuple

from capgauge.errors import InputError
from capgauge.formats.catalog import format_of
from capgauge.formats.file import File
from capgauge.formats.reading import Transcripts
from capgauge.formats.sniffing import UnclearIdsError, are_ids
from capgauge.transcript import Source


class Side(NamedTuple):
    name: str
    transcripts: Transcripts
    is_numbered: bool = False
    """Its ids only count its lines or rows."""

    @property
    def is_folder(self) -> bool:
        return Path(self.name).is_dir()

    @property
    def source(self) -> Source | None:
        return next((transcript.source for transcript in self.transcripts.values()), None)

    @property
    def is_document(self) -> bool:
        return not self.is_folder and self.source is not None and self.source.is_document


def formats_alike(files: list[File]) -> list[str]:
    """Each file's format, such that ids are ids in all of the text files or in none."""
    formats, unclear = [], []
    for file in files:
        try:
            formats.append(format_of(file))
        except UnclearIdsError as error:
            formats.append("text")
            unclear.append(error)
    if unclear and "kaldi" not in formats:
        raise unclear[0]
    with_ids = [file for file, format in zip(files, formats, strict=True) if format == "kaldi"]
    plain = [
        file for file, format in zip(files, formats, strict=True) if format in ("text", "lines")
    ]
    if len(files) < 2 or not plain or plain[0].options.lines:
        return formats
    all_with_ids = ["kaldi" if format in ("text", "lines") else format for format in formats]
    if not with_ids:
        return all_with_ids if len(plain) > 1 and _share_one_id(plain) else formats
    ids = set(_first_words(with_ids[0]))
    without = [file for file in plain if not _mostly_among(_first_words(file), ids)]
    if not without:
        return all_with_ids
    if len(ids) == 1:  # one utterance pairs with one document
        return formats
    raise InputError(
        f"The lines of {with_ids[0].name} start with ids, and those of {without[0].name} do not. "
        "Add the ids, or read both as they stand with --format text or --format lines."
    )


def _share_one_id(files: list[File]) -> bool:
    """Whether each is one line, and all start with the same word of an id's shape."""
    if any("\n" in file.text.strip() for file in files):
        return False
    firsts = {"".join(_first_words(file)) for file in files}
    return len(firsts) == 1 and any(map(str.isdigit, *firsts)) and are_ids(list(firsts))


def _first_words(file: File) -> list[str]:
    return [words[0].casefold() for _, line in file.lines() if (words := line.split(None, 1))]


def _mostly_among(words: list[str], ids: set[str]) -> bool:
    return 2 * sum(word in ids for word in words) >= len(words)


def paired(reference: Side, hypothesis: Side) -> Transcripts:
    """The hypothesis under the ids that pair it with the reference."""
    for one, other in ((reference, hypothesis), (hypothesis, reference)):
        if one.is_folder and (other.is_document or other.is_numbered):
            raise InputError(
                f"{one.name} is a folder and {other.name} is a file. Give two files or two folders."
            )
    if reference.is_numbered and hypothesis.is_numbered:
        _check_counts(
            reference.name, len(reference.transcripts), hypothesis.name, len(hypothesis.transcripts)
        )
    elif reference.is_folder and hypothesis.is_folder:
        _check_counts_by_file(reference.transcripts, hypothesis.transcripts)
    if hypothesis.is_document:
        [document] = hypothesis.transcripts.values()
        # One document pairs with one transcript of any name, and an empty file with them all.
        if len(reference.transcripts) == 1 or not document.text:
            return dict.fromkeys(reference.transcripts, document)
    is_nameless = reference.is_document or reference.is_numbered or hypothesis.is_numbered
    if is_nameless and len(reference.transcripts) == len(hypothesis.transcripts) == 1:
        return dict(zip(reference.transcripts, hypothesis.transcripts.values(), strict=True))
    if not hypothesis.is_folder and reference.transcripts.keys().isdisjoint(hypothesis.transcripts):
        _check_kinds(reference, hypothesis)
    return hypothesis.transcripts


def _check_kinds(reference: Side, hypothesis: Side) -> None:
    for one, other in ((reference, hypothesis), (hypothesis, reference)):
        if one.is_document and len(other.transcripts) > 1:
            advice = "Add --lines if" if other.is_numbered else "Give it the same ids if"
            raise InputError(
                f"{other.name} holds {len(other.transcripts):,} utterances, and {one.name} is one "
                f"document. {advice} each of its lines is an utterance."
            )


def fitted(sides: list[Side]) -> list[Side]:
    """The sides, with each stm's segments joined where another side is not cut the same way."""
    formats = [side.source.format if side.source else None for side in sides]
    if "stm" not in formats or "ctm" in formats[1:]:
        return sides
    if all(side.transcripts.keys() <= sides[0].transcripts.keys() for side in sides):
        return sides
    from capgauge.formats.stm import whole_recordings

    return [
        side._replace(transcripts=whole_recordings(side.transcripts)) if format == "stm" else side
        for side, format in zip(sides, formats, strict=True)
    ]


def _check_counts(reference: str, references: int, hypothesis: str, hypotheses: int) -> None:
    if references != hypotheses:
        raise InputError(
            f"{reference} has {references:,} lines and {hypothesis} has {hypotheses:,}. "
            "They pair line by line, so the counts must be equal. An empty line counts."
        )


def _check_counts_by_file(references: Transcripts, hypotheses: Transcripts) -> None:
    ours, theirs = _line_counts(references), _line_counts(hypotheses)
    for name in sorted(ours.keys() & theirs.keys()):
        _check_counts(*ours[name], *theirs[name])


def _line_counts(transcripts: Transcripts) -> dict[str, tuple[str, int]]:
    """For each numbered file of a folder, whose ids are `name:line`, its path and last line."""
    counts = {}
    for id, transcript in transcripts.items():
        name, _, number = id.rpartition(":")
        source = transcript.source
        if source and name and number.isdecimal() and Path(source.path).name.startswith(name):
            counts[name] = source.path, int(number)
    return counts
