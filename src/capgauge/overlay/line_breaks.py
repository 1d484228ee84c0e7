"""Breaking a caption into lines: between phrases in Japanese and Chinese, else between words."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, pairwise

import budoux
from PySide6.QtCore import QTextBoundaryFinder

_KANA = re.compile("[\u3041-\u30ff]")
_HAN = re.compile("[\u3400-\u9fff]")
_CLAUSE_MARKS = tuple("、。，；！？")
_LEAST_KEPT = 0.6  # of a line that is ended early, at a clause mark


def break_lines(text: str, language: str | None, fits: Callable[[str], bool]) -> list[str]:
    """Fill each line in turn, so that earlier lines stay put while a caption grows."""
    lines: list[list[str]] = [[]]
    for piece in _pieces(text, language, fits):
        line = lines[-1]
        if line and not fits("".join([*line, piece]).rstrip()):
            cut = _last_clause_end(line)
            if not fits("".join([*line[cut:], piece]).rstrip()):
                cut = len(line)
            lines[-1:] = line[:cut], line[cut:]
        lines[-1].append(piece)
    return [joined for line in lines if (joined := "".join(line).rstrip())]


def _last_clause_end(line: list[str]) -> int:
    """How many pieces of a full line to keep: up to a late 、 or 。, else all."""
    lengths = list(accumulate(map(len, line)))
    late = (
        count
        for count, (piece, length) in enumerate(zip(line, lengths, strict=True), start=1)
        if piece.endswith(_CLAUSE_MARKS) and length >= lengths[-1] * _LEAST_KEPT
    )
    return max(late, default=len(line))


def _pieces(text: str, language: str | None, fits: Callable[[str], bool]) -> Iterator[str]:
    """Phrases; where one is wider than a line, whatever smaller parts it may be cut into."""
    for phrase in _phrases(text, language):
        if fits(phrase.rstrip()):
            yield phrase
            continue
        for word in _split(phrase, QTextBoundaryFinder.BoundaryType.Line):
            if fits(word.rstrip()):
                yield word
            else:
                yield from _split(word, QTextBoundaryFinder.BoundaryType.Grapheme)


def _phrases(text: str, language: str | None) -> list[str]:
    # Unicode's rules keep a line from starting with 。or ッ, but let it break inside any CJK word.
    words = _split(text, QTextBoundaryFinder.BoundaryType.Line)
    parser = _phrase_parser(text, language or "")
    if parser is None:
        return words
    phrase_ends = set(accumulate(map(len, parser.parse(text))))
    word_ends = accumulate(map(len, words))
    cuts = [end for end in word_ends if end in phrase_ends or text[end - 1].isspace()]
    return [text[start:end] for start, end in pairwise([0, *cuts])]


def _phrase_parser(text: str, language: str) -> budoux.Parser | None:
    if _KANA.search(text) or language == "ja":
        return _loaded(budoux.load_default_japanese_parser)
    if not _HAN.search(text):
        return None
    if is_traditional(text):
        return _loaded(budoux.load_default_traditional_chinese_parser)
    return _loaded(budoux.load_default_simplified_chinese_parser)


def is_traditional(text: str) -> bool:
    """Whether Chinese text is in traditional characters, which GB 2312 mostly lacks."""
    return any(not han.encode("gb2312", errors="ignore") for han in _HAN.findall(text))


@cache
def _loaded(load: Callable[[], budoux.Parser]) -> budoux.Parser:
    return load()


def _split(text: str, kind: QTextBoundaryFinder.BoundaryType) -> list[str]:
    finder = QTextBoundaryFinder(kind, text)
    units = text.encode("utf-16-le")  # Qt counts in UTF-16
    cuts = [0, *iter(finder.toNextBoundary, -1)]
    return [units[2 * start : 2 * end].decode("utf-16-le") for start, end in pairwise(cuts)]
