import uuid
from types import SimpleNamespace

import pytest

from corememory import CoreMemory
from corememory.access.sign_in import sign_in_link
from tests.console.planting import plant
from tests.support.console import Console, chromium
from tests.support.server import serving


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the tests that need the server in one worker, so that it starts once."""
    for item in items:
        if "site" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("console"))


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """`corememory serve`, and its data through the Python door."""
    data = tmp_path_factory.mktemp("console") / "data"
    with serving(data) as server, CoreMemory.local(data, background=False, embedder="none") as memory:
        yield SimpleNamespace(server=server, url=server.url, memory=memory)


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def browser():
    with chromium() as browser, browser.new_context(locale="en-GB", timezone_id="Europe/Lisbon") as context:
        yield context


@pytest.fixture
def space(site):
    return site.memory.services.space(uuid.uuid4().hex)


@pytest.fixture
def ada(site, space):
    return site.memory.user(space.uid)


@pytest.fixture
def console(site, browser, space):
    """A tab in which a new user is signed in."""
    with browser.new_page() as page:
        console = Console(page)
        page.goto(sign_in_link(space, site.url))
        console.wait()
        yield console
        assert console.faults == []
    browser.clear_cookies()


@pytest.fixture
def planted(site, space, ada):
    plant(site, space, ada)
