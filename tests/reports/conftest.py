import csv
from pathlib import Path

import pytest


@pytest.fixture
def talks():
    folder = Path(__file__).parents[2] / "examples" / "talks"
    return [folder / f"{name}.csv" for name in ("reference", "old", "new")]


@pytest.fixture
def hostile(tmp_path):
    """A table in which ids, tags, system names and captions all try to be something but text."""
    texts = [
        "</script><img src=x onerror=alert(1)>",
        "=1+1",
        "\x1b[2J\x1b]0;title\x07 \u202eturned",
        "@octocat | [link](https://example.com) **bold** #1",
        "<r><t>raw</t></r>",
        "{{ 7*7 }} \"quoted' &amp;",
    ]
    paths = [tmp_path / name for name in ("reference.csv", "=a&lt;.csv", "@b'.csv")]
    for path in paths:
        with path.open("w", encoding="utf-8", newline="") as file:
            said = "we do not want any of these fifteen things in the words that we say today"
            rows = [(text, text, said if path == paths[0] else text) for text in texts]
            csv.writer(file).writerows([("id", "tag", "text"), *rows])
    return [*paths, "--profile", "raw", "--by", "tag"]
