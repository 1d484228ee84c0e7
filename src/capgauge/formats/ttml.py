"""TTML, with IMSC and the older DFXP."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from capgauge.formats.file import File, quoted
from capgauge.formats.limits import MEGABYTE, NESTING, XML_BYTES
from capgauge.formats.subtitles import spoken, tidy
from capgauge.transcript import Cue, Transcript

_CLOCK = re.compile(r"(\d{1,6}):(\d\d?):(\d\d?(?:[.,]\d+)?)(?::(\d{1,4})(?:\.\d+)?)?")
_OFFSET = re.compile(r"(\d{1,18}(?:\.\d+)?)(h|ms|m|s|f|t|)")
_READINGS = ("text", "textContainer", "delimiter")
_NOT_SHOWN = ("", "metadata", "title", "desc", "copyright", "set", "region", "image", "audio")


@dataclass(slots=True, eq=False)
class _Element:
    name: str
    """With no namespace, which has changed between versions. Empty for a foreign element."""
    attributes: dict[str, str]
    line: int
    children: list["_Element | str"] = field(default_factory=list)

    def elements(self) -> Iterator["_Element"]:
        return (child for child in self.children if isinstance(child, _Element))

    def find_all(self, name: str) -> Iterator["_Element"]:
        for child in self.elements():
            yield from [child] if child.name == name else child.find_all(name)

    def text(self) -> str:
        return " ".join(child for child in self.children if isinstance(child, str)).strip()


def read(file: File) -> Transcript:
    root = _parse(file)
    if root.name != "tt":
        raise file.error("this XML file is not TTML.")
    document = _Document(file, root)
    divisions = (div for body in root.find_all("body") for div in body.find_all("div"))
    languages = {div.attributes.get("lang", "").partition("-")[0] for div in divisions} - {""}
    if len(languages) > 1:
        file.warn(f"it has parts in {' and '.join(sorted(languages))}, and all are read as speech.")
    for body in root.find_all("body"):
        document.walk(body, 0.0, None, None)
    return spoken(file, [cue for _, cue in sorted(document.cues, key=lambda shown: shown[0])])


def _parse(file: File) -> _Element:
    if len(file.data) > XML_BYTES:
        raise file.error(f"XML of over {XML_BYTES // MEGABYTE} MB is not read.")
    parser = expat.ParserCreate(namespace_separator=" ")
    top = _Element("", {}, 0)
    path = [top]
    text = file.text.lstrip()
    skipped_lines = file.text.count("\n", 0, len(file.text) - len(text))

    def start(name: str, attributes: dict[str, str]) -> None:
        line = parser.CurrentLineNumber + skipped_lines
        if len(path) > NESTING:
            raise file.error(f"XML nested over {NESTING} deep is not read.", line)
        namespace, _, local = name.rpartition(" ")
        is_ours = not namespace or "/ttml" in namespace or "/ttaf" in namespace
        plain = {key.rpartition(" ")[2]: value for key, value in attributes.items()}
        element = _Element(local if is_ours else "", plain, line)
        path[-1].children.append(element)
        path.append(element)

    def refuse_entities(*_: object) -> None:
        raise file.error("it declares XML entities, which are not read.")

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: path.pop()
    parser.CharacterDataHandler = lambda data: path[-1].children.append(data)
    parser.EntityDeclHandler = refuse_entities
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        message = f"this is not valid XML ({expat.ErrorString(error.code)})."
        raise file.error(message, error.lineno + skipped_lines) from None
    return next(top.elements())


class _Document:
    """Gathers the cues of a document's paragraphs. Times are in seconds."""

    def __init__(self, file: File, root: _Element) -> None:
        self.file = file
        self.cues: list[tuple[float, Cue]] = []
        self.damaged: set[_Element] = set()
        self.keeps_lines = root.attributes.get("space") == "preserve"
        self.units = _units(root.attributes)
        self.reading_styles = {
            style.attributes.get("id")
            for style in root.find_all("style")
            if style.attributes.get("ruby") in _READINGS
        }
        self.agents = {
            agent.attributes.get("id"): name.text()
            for agent in root.find_all("agent")
            for name in agent.find_all("name")
        }

    def walk(self, element: _Element, base: float, limit: float | None, agent: str | None) -> float:
        """Take the cues under an element whose times count from `base`. Returns when it ends."""
        start, end = self._interval(element, base, limit)
        agent = element.attributes.get("agent", agent)
        if element.name == "p":
            return self._take(element, start, end, limit, agent)
        in_sequence = element.attributes.get("timeContainer") == "seq"
        reached = start
        for child in element.children:
            if isinstance(child, str):
                if child.strip():
                    self.file.warn(f"{quoted(child)} is in no <p>, and is left out.", element.line)
            elif child.name in ("div", "p"):
                child_base = reached if in_sequence else start
                reached = max(reached, self.walk(child, child_base, end or limit, agent))
        return reached if end is None else end

    def _take(
        self, p: _Element, start: float, end: float | None, limit: float | None, agent: str | None
    ) -> float:
        spans = [span for span in p.elements() if span.name == "span"]
        agent = agent or next(filter(None, (span.attributes.get("agent") for span in spans)), None)
        if end is None and spans:  # then only the spans are timed
            starts, ends = zip(*(self._interval(span, start, limit) for span in spans), strict=True)
            start, end = min(starts), max(filter(None, ends), default=None)
        end = limit if end is None else end
        if text := tidy(re.sub(" +", " ", self._text(p, self.keeps_lines))):
            is_timed = (end is not None or start > 0) and p not in self.damaged
            start_ms = round(start * 1000) if is_timed else None
            end_ms = None if end is None or not is_timed else round(end * 1000)
            cue = Cue(text, start_ms, end_ms, self.agents.get(agent) or agent)
            # A paragraph without times keeps its place after the one before.
            self.cues.append((start if is_timed or not self.cues else self.cues[-1][0], cue))
        return start if end is None else end

    def _text(self, element: _Element, keeps_lines: bool) -> str:
        attributes = element.attributes
        styles = attributes.get("style", "").split()
        if attributes.get("ruby") in _READINGS or not self.reading_styles.isdisjoint(styles):
            return ""
        keeps_lines = attributes.get("space", "preserve" * keeps_lines) == "preserve"
        pieces = []
        for child in element.children:
            if isinstance(child, str):
                # Between the parts of a ruby, white space is only the file's layout.
                if child.strip() or "ontainer" not in attributes.get("ruby", ""):
                    pieces.append(re.sub(r"\t" if keeps_lines else r"[\t\n]", " ", child))
            elif child.name == "br":
                pieces.append("\n")
            elif child.name not in _NOT_SHOWN:
                pieces.append(self._text(child, keeps_lines))
        return "".join(pieces)

    def _interval(
        self, element: _Element, base: float, limit: float | None
    ) -> tuple[float, float | None]:
        begin, end, duration = (self._time(element, name) for name in ("begin", "end", "dur"))
        start = base + (begin or 0)
        ends = [
            origin + time for origin, time in ((base, end), (start, duration)) if time is not None
        ]
        return start, min(*ends, limit or ends[0]) if ends else None

    def _time(self, element: _Element, name: str) -> float | None:
        if (written := element.attributes.get(name)) is None:
            return None
        if clock := _CLOCK.fullmatch(written.strip()):
            hours, minutes, seconds, frames = (
                float(part.replace(",", ".")) for part in clock.groups("0")
            )
            return hours * 3600 + minutes * 60 + seconds + frames * self.units["f"]
        if offset := _OFFSET.fullmatch(written.strip()):
            return float(offset[1]) * self.units[offset[2] or "s"]
        self.damaged.add(element)
        self.file.warn(f"the time {quoted(written)} is damaged, and is passed over.", element.line)
        return None


def _units(parameters: dict[str, str]) -> dict[str, float]:
    """The seconds in each unit of time, by the document's frame rate and tick rate."""

    def numbers(name: str) -> list[int]:
        return [int(number) for number in re.findall(r"[1-9][0-9]{0,11}", parameters.get(name, ""))]

    times, over = [*numbers("frameRateMultiplier"), 1, 1][:2]
    frame = over / times / (numbers("frameRate") or [30])[0]
    tick = (
        1 / numbers("tickRate")[0] if numbers("tickRate") else frame if numbers("frameRate") else 1
    )
    return {"h": 3600, "m": 60, "s": 1, "ms": 0.001, "f": frame, "t": tick}
