"""What NIST's formats share: comments, tags on words, and alternatives."""

import re
from collections.abc import Iterable, Iterator

from capgauge.formats.file import File
from capgauge.transcript import Choice

Options = tuple[str, ...]
"""What may stand at one place in a text. The first is the one written out."""

NO_WORD = "@"
_MOST_OPTIONS = 1000  # of one pair of braces, when those inside it are multiplied out
_TOKEN = re.compile(r"[{}]|[^\s{}]+")
_SPECIAL = re.compile(r"[{}(;@]")


def content_lines(file: File) -> Iterator[tuple[int, str]]:
    """Each line that is neither empty nor a comment, and its number."""
    for number, line in file.lines():
        if (line := line.strip()) and not line.startswith(";;"):
            yield number, line


def untagged(word: str) -> str:
    """`word;tag` is the word alone, `\\;` is a semicolon in it, and one at its end is its own."""
    if ";" not in word:
        return word
    bare = word if word.find(";") == len(word) - 1 else re.split(r"(?<!\\);", word)[0]
    return bare.replace("\\;", ";")


def written_out(places: Iterable[Options]) -> tuple[str, tuple[Choice, ...]]:
    """The text with each place's first option, and a `Choice` for each that has more."""
    words: list[str] = []
    choices, start = [], 0
    for options in places:
        if len(options) > 1:
            choices.append(Choice(start, start + len(options[0]), options))
        if options[0]:
            words.append(options[0])
            start += len(options[0]) + 1
    return " ".join(words), tuple(choices)


def distinct(options: Iterable[str]) -> Options:
    """Each option once, with no word last, so that a choice always spans some text."""
    return tuple(sorted(dict.fromkeys(options), key=lambda option: not option))


def parse_text(file: File, text: str, line: int) -> tuple[str, tuple[Choice, ...]]:
    """Read `{ a / b }`, `{ a / @ }` and the optional `(a)`."""
    if not _SPECIAL.search(text):
        return text, ()
    # For each open brace, its alternatives so far. Each of those is a list of places.
    levels: list[list[list[Options]]] = [[[]]]
    for token in _tokens(text):
        if token == "{":
            levels.append([[]])
        elif token == "/" and len(levels) > 1:
            levels[-1].append([])
        elif token == "}" and len(levels) > 1:
            options = _multiplied_out(file, levels.pop(), line)
            levels[-1][-1].append(options)
        elif token == "}":
            raise file.error("a } closes no {.", line)
        else:
            levels[-1][-1].append(_word(token))
    if len(levels) > 1:
        raise file.error("a { is never closed.", line)
    return written_out(levels[0][0])


def _tokens(text: str) -> Iterator[str]:
    depth = 0
    for word in text.split():
        # {breath} is a noise, and Buckwalter's Arabic has braces for letters.
        if not depth and word not in "{}" and not (word.startswith("{") and _opens(word, text)):
            yield word
            continue
        for token in _TOKEN.findall(word):
            depth += (token == "{") - (token == "}")
            yield from filter(None, re.split("(/)", token)) if depth else [token]


def _opens(word: str, text: str) -> bool:
    return "/" in word or ("}" not in word and "/" in text and "}" in text)


def _word(token: str) -> Options:
    word = untagged(token)
    if len(word) > 2 and word[0] == "(" and word[-1] == ")" and word.strip("()"):
        return word[1:-1], ""
    return ("",) if word == NO_WORD else (word,)


def _multiplied_out(file: File, alternatives: list[list[Options]], line: int) -> Options:
    options: list[str] = []
    for places in alternatives:
        texts = [""]
        for place in places:
            if len(options) + len(texts) * len(place) > _MOST_OPTIONS:
                raise file.error(f"braces hold over {_MOST_OPTIONS} alternatives.", line)
            texts = [f"{text} {option}".strip() for text in texts for option in place]
        options += texts
    return distinct(options)
