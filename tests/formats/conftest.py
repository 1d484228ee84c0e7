import io
import json
import zipfile
from xml.sax.saxutils import escape

import pytest
import xlsxwriter

from capgauge.formats import ReadOptions
from capgauge.formats.reading import read_bytes


@pytest.fixture
def parse():
    """Read text or bytes as a file of the given name."""

    def run(name, content, **options):
        data = content.encode() if isinstance(content, str) else content
        return read_bytes(data, name, ReadOptions(**options))

    return run


@pytest.fixture
def document(parse):
    def run(name, content, **options):
        [transcript] = parse(name, content, **options).values()
        return transcript

    return run


@pytest.fixture
def texts(parse):
    def run(name, content, **options):
        return {id: found.text for id, found in parse(name, content, **options).items()}

    return run


@pytest.fixture
def write(tmp_path):
    def run(name, content=""):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return run


@pytest.fixture(scope="session")
def xlsx():
    """A workbook with a sheet for each list of rows."""

    def build(*sheets):
        data = io.BytesIO()
        with xlsxwriter.Workbook(data, {"strings_to_urls": False, "in_memory": True}) as workbook:
            for rows in sheets:
                sheet = workbook.add_worksheet()
                for index, row in rows.items() if isinstance(rows, dict) else enumerate(rows):
                    sheet.write_row(index, 0, row)
        return data.getvalue()

    return build


@pytest.fixture(scope="session")
def docx():
    def build(body, prolog=""):
        data = io.BytesIO()
        namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
        with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
            xml = f'{prolog}<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'
            archive.writestr("word/document.xml", xml)
        return data.getvalue()

    return build


@pytest.fixture(scope="session")
def every_format(docx, xlsx):
    """The same two sentences as a file of each format, by name."""

    def build(first, second):
        said = list(enumerate((first, second), 1))
        words = [(word, at) for at, word in enumerate(f"{first} {second}".split())]
        text = f"{first} {second}"

        def lines(pattern):
            return "".join(pattern.format(n=n, end=n + 1, text=line) for n, line in said)

        shapes = {
            "whisper": {"segments": [{"start": n, "end": n + 1, "text": t} for n, t in said]},
            "json3": {"events": [{"tStartMs": n, "segs": [{"utf8": t}]} for n, t in said]},
            "aws": {"results": {"transcripts": [{"transcript": text}], "items": []}},
            "google": {"results": [{"alternatives": [{"transcript": t}]} for _, t in said]},
            "azure": {"recognizedPhrases": [{"nBest": [{"display": t}]} for _, t in said]},
            "deepgram": {"results": {"channels": [{"alternatives": [{"transcript": text}]}]}},
            "amivoice": {"results": [{"tokens": [], "text": t} for _, t in said]},
            "assemblyai": {
                "text": text,
                "words": [{"text": word, "start": at, "end": at + 1} for word, at in words],
            },
        }
        paragraphs = "".join(f"<w:p><w:r><w:t>{escape(t)}</w:t></w:r></w:p>" for _, t in said)
        return {
            "a.txt": lines("{text}\n"),
            "a.srt": lines("{n}\n00:00:0{n},000 --> 00:00:0{end},000\n<i>{text}</i>\n\n"),
            "a.vtt": "WEBVTT\n\n" + lines("00:0{n}.000 --> 00:0{end}.000\n<v Ann>{text}</v>\n\n"),
            "a.sbv": lines("0:00:0{n}.000,0:00:0{end}.000\n{text}\n\n"),
            "a.ass": "[Events]\nFormat: Start, End, Style, Text\n"
            + lines("Dialogue: 0:00:0{n}.00,0:00:0{end}.00,Default,{{\\i1}}{text}\n"),
            "a.ttml": '<tt xmlns="http://www.w3.org/ns/ttml">\n<body><div>\n'
            + lines('<p begin="{n}s" end="{end}s"><span>{text}</span></p>\n')
            + "</div></body></tt>",
            "a.trn": f"{text} (utt_1)\n",
            "a.kaldi.txt": f"utt_1 {text}\n",
            "a.stm": lines("a 1 ann {n}.0 {end}.0 <o,f0> {text}\n"),
            "a.ctm": "".join(f"a 1 {at}.0 0.5 {word}\n" for word, at in words),
            "a.nlp": "token|speaker|ts|endTs|punctuation\n"
            + "".join(f"{word}|1|{at}|{at}.5|\n" for word, at in words),
            "a.csv": f'id,text\na,"{text}"\n',
            "a.tsv": "start\tend\ttext\n" + lines("{n}000\t{end}000\t{text}\n"),
            "a.jsonl": json.dumps({"audio_filepath": "a.wav", "text": text}, ensure_ascii=False),
            "a.xlsx": xlsx([["id", "text"], ["a", text]]),
            "a.docx": docx(paragraphs),
        } | {
            f"{name}.json": json.dumps(shape, ensure_ascii=False, indent=1)
            for name, shape in shapes.items()
        }

    return build
