"""The console of a server whose model answers, fails or hangs."""

import re
import threading
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from corememory import CoreMemory
from tests.support.phrase_model import PhraseModel
from tests.support.server import serving
from tests.support.stand_ins import chat_completions, stand_in

CLAIMS = {
    "Braga": [{"predicate": "lives_in", "object": "Braga"}, {"predicate": "works_at", "object": "Bosch"}],
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    data = tmp_path_factory.mktemp("model") / "data"
    with (
        stand_in(None) as model,
        serving(data, model="openai:scripted", model_url=model.url, model_timeout=3) as server,
        CoreMemory.local(data, background=False, embedder="none") as memory,
    ):
        yield SimpleNamespace(url=server.url, memory=memory, model=model, server=server)


@pytest.fixture(autouse=True)
def model(site):
    site.model.answer = chat_completions(PhraseModel(CLAIMS, doubts=lambda check: check["object"] == "Bosch"))
    return site.model


def write(console, text):
    console.open("write")
    console.page.get_by_label("Note", exact=True).fill(text)
    console.press("Save note")
    console.says("Saved")


def rebuild(console):
    console.open("status")
    console.press("Rebuild the profile")
    return console.card("Background work").get_by_role("listitem").first


def test_the_owner_sees_what_the_model_kept_and_asks_it_a_question(console):
    write(console, "Moro em Braga, perto da Bosch.")
    expect(rebuild(console)).to_contain_text("Done")
    console.open("ask")
    console.search("Moro em Braga?")
    console.card("Answer").get_by_role("link", name="Moro em Braga").click()
    expect(console.dialog.locator("mark")).to_contain_text("Braga")
    console.dialog.get_by_text("What was learned").click()
    expect(console.dialog.get_by_role("listitem")).to_have_text(
        [re.compile("BragaKeptThe model found it"), re.compile("BoschNot keptIn a second look")]
    )


def test_a_failing_model_is_shown_with_its_cause_and_so_is_its_recovery(console, model):
    working, model.answer = model.answer, lambda _: (401, {})
    write(console, "Moro em Braga.")
    console.open("ask")
    console.search("Moro em Braga?")
    expect(console.alert).to_contain_text("did not accept this server's key. Search works without it.")
    job = rebuild(console)
    expect(job).to_contain_text(re.compile("did not accept this server's key.*another try.*Failed"))
    model.answer = working
    expect(job).to_contain_text("Done")


def test_a_hanging_model_is_shown_as_failed(console, model):
    released = threading.Event()
    write(console, "Moro em Braga.")
    model.answer = lambda _: (released.wait(60), (500, {}))[1]
    try:
        expect(rebuild(console)).to_contain_text(re.compile("took too long to answer.*Failed"))
    finally:
        released.set()


def test_an_import_gives_an_estimate_only_if_the_model_will_read_it(console, ada):
    console.open("data")
    console.upload("notes.txt", "Moro em Braga.")
    expect(console.card("Import")).to_contain_text("about 2 model calls")
    ada.set_preferences(patch={"core_memory": {"enable_profile_inference": False}})
    console.open("data")
    console.press("Continue")
    expect(console.button("Import 1 memory")).to_be_visible()
    expect(console.card("Import")).not_to_contain_text("model call")
