import uuid
from types import SimpleNamespace

import httpx
import pytest

from scripts import tools
from scripts.emulators import run_suite
from tests.support.emulators import clean_env, need
from tests.support.phrase_model import PhraseModel
from tests.support.stand_ins import chat_completions, stand_in


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keep the tests that need the Emulator Suite in one worker, so that it starts once."""
    for item in items:
        if "suite" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group("suite"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.failed and (suite := item.funcargs.get("suite")):
        report.sections.append(("The end of the emulators' log", suite.log.read_text()[-6000:]))
    return report


@pytest.fixture(scope="session")
def suite_model():
    """What the functions' model says. It finds nothing until a test gives it `claims`."""
    return PhraseModel()


@pytest.fixture(scope="session")
def suite(suite_model):
    for find in (tools.firestore_jar, tools.java, tools.node):
        need(find)
    with stand_in(chat_completions(suite_model)) as server:
        model = {"COREMEMORY_MODEL": "openai:scripted", "COREMEMORY_MODEL_URL": server.url}
        app = {"COREMEMORY_APP": str(tools.ROOT / "examples/coach/corememory.yaml")}
        with run_suite(clean_env() | model | app) as suite:
            yield suite


@pytest.fixture
def sign_up(suite):
    """Makes a user in the Auth emulator, with `uid`, `email`, `password` and an ID `token`."""

    def sign_up():
        login = {"email": f"{uuid.uuid4().hex}@example.com", "password": "correct horse"}
        url = f"http://{suite.host('auth')}/identitytoolkit.googleapis.com/v1/accounts:signUp?key=any"
        account = httpx.post(url, json=login | {"returnSecureToken": True}, timeout=60).json()
        return SimpleNamespace(uid=account["localId"], token=account["idToken"], **login)

    return sign_up
