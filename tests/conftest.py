import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from capgauge.cli import main

settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def unavailable():
    """Skip for want of something, except in CI, which must have everything."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="session")
def corpora(unavailable):
    """The folder that holds `data/` and `cases/`."""
    folder = os.environ.get("CAPGAUGE_CORPORA")
    if not folder or not Path(folder, "data").is_dir():
        unavailable("set CAPGAUGE_CORPORA to the folder that holds data/ and cases/")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def program(unavailable):
    """Find a system program on PATH."""
    return lambda name: shutil.which(name) or unavailable(f"{name} is not installed")


@pytest.fixture
def cli():
    """Run the command in this process. A traceback fails the test."""

    def run(*arguments, input=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(main, words, input=input, catch_exceptions=False)

    return run


@pytest.fixture(scope="module")
def browser(program):
    """Playwright holds the thread's event loop, which other modules' tests need back."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program("chromium"), args=["--disable-quic"]
        )
        yield chromium
        chromium.close()
