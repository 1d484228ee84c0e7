"""The docs' examples are tests: `pycon` blocks as doctests, and `console` blocks as commands."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def squeezed(text):
    return " ".join(text.split())


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")


@pages_with("pycon")
def test_python_examples(page, scratch):
    examples = "\n".join(blocks(page, "pycon"))
    test = doctest.DocTestParser().get_doctest(examples, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    assert runner.run(test).failed == 0


@pages_with("console")
def test_command_examples(page, scratch, cli):
    session = "".join(blocks(page, "console")).replace("\\\n", "")
    for example in re.split(r"^\$ ", session, flags=re.M)[1:]:
        line, *shown = example.splitlines()
        program, *arguments = shlex.split(line, comments=True)
        assert program in ("capgauge", "scripts/capgauge"), line
        result = cli(*arguments)
        expected_exit = re.search(r"# exit (\d+)$", line)
        assert result.exit_code == (int(expected_exit[1]) if expected_exit else 0), result.output
        for part in (part for row in shown for part in row.split("...")):
            assert squeezed(part) in squeezed(result.output), line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t).lower().replace(" ", "-") for t in titles]
