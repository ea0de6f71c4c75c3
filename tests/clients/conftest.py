import uuid
from pathlib import Path

import pytest

from corememory_client import Client
from scripts.emulators import free_ports
from tests.support import clients
from tests.support.unsteady import unsteady


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep these tests in one worker, so that the server starts and the packages are built once."""
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.xdist_group("clients"))


@pytest.fixture(scope="session")
def page_port():
    """A page on this port may call the server."""
    return free_ports(1)[0]


@pytest.fixture(scope="session")
def backend(tmp_path_factory, page_port):
    origin = f"http://127.0.0.1:{page_port}"
    with clients.backend(tmp_path_factory.mktemp("backend"), allowed_origins=origin) as backend:
        yield backend


@pytest.fixture(scope="session")
def memory(backend):
    with Client(backend.url, backend.key) as memory:
        yield memory


@pytest.fixture
def uid():
    return uuid.uuid4().hex


@pytest.fixture
def proxy(backend):
    with unsteady(backend.url) as proxy:
        yield proxy


@pytest.fixture
def nowhere():
    """An address on which nothing listens."""
    return f"http://127.0.0.1:{free_ports(1)[0]}"


@pytest.fixture(scope="session")
def typescript_checkout(tmp_path_factory):
    return clients.built_checkout(tmp_path_factory.mktemp("checkout"), typescript=True)


@pytest.fixture(scope="session")
def node_app(tmp_path_factory, typescript_checkout):
    return clients.node_app(tmp_path_factory.mktemp("app"), typescript_checkout)
