"""Rev's nlp: a token on each line, with its speaker, times and punctuation."""

from itertools import groupby

from capgauge.formats.file import File
from capgauge.formats.timed_blocks import seconds_to_ms
from capgauge.transcript import Cue, Transcript, Word


def read(file: File) -> Transcript:
    lines = [(number, line) for number, line in file.lines() if line.strip()]
    header = lines[0][1].strip().lower().split("|")
    if header[0] != "token":
        raise file.error("an nlp file starts with the header token|speaker|ts|endTs|…", lines[0][0])
    tokens = []
    for number, line in lines[1:]:
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) != len(header):
            file.warn(f"the line has {len(cells)} of {len(header)} fields.", number)
        if cells[0]:
            tokens.append(dict(zip(header, cells, strict=False)))
    turns = groupby(tokens, key=lambda token: token.get("speaker") or None)
    return Transcript.from_cues(_turn(speaker, list(said)) for speaker, said in turns)


def _turn(speaker: str | None, tokens: list[dict[str, str]]) -> Cue:
    texts, words = [], []
    for token in tokens:
        texts.append(
            token.get("prepunctuation", "") + token["token"] + token.get("punctuation", "")
        )
        start, end = seconds_to_ms(token.get("ts", "")), seconds_to_ms(token.get("endts", ""))
        if start is not None and end is not None:
            words.append(Word(texts[-1], start, end))
    start, end = (words[0].start_ms, words[-1].end_ms) if words else (None, None)
    return Cue(" ".join(texts), start, end, speaker, tuple(words))
