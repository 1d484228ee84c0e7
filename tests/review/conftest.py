from contextlib import ExitStack

import httpx
import pytest
from studies import serving


@pytest.fixture(autouse=True)
def own_state_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


@pytest.fixture
def serve():
    """Start a server for a set, and get its `Access`."""
    with ExitStack() as stack:
        yield lambda study: stack.enter_context(serving(study))


@pytest.fixture
def client_for():
    """A client that asks as the page at a launch link does."""
    with ExitStack() as stack:
        yield lambda link: stack.enter_context(
            httpx.Client(base_url=link.replace("?token=", ""), timeout=60, trust_env=False)
        )


@pytest.fixture
def open_tab(browser):
    """Open a link in a tab, as someone whose name is known. A script's error fails the test."""
    context, errors = browser.new_context(), []

    def open_tab(link, name="Aiko"):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if name:
            page.add_init_script(
                f"for (const who of ['first', 'second']) localStorage[who + ' listener'] = '{name}'"
            )
        page.goto(link)
        return page

    open_tab.context = context
    yield open_tab
    context.close()
    assert errors == []
