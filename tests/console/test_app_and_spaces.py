"""The app's own fields, and spaces, in the browser."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from corememory import CoreMemory
from scripts.tools import ROOT
from tests.support.coaching import tell
from tests.support.server import serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server of the coaching example. The Python door has no file, and follows it."""
    data, app = tmp_path_factory.mktemp("coach") / "data", ROOT / "examples/coach/corememory.yaml"
    with (
        serving(data, app=app) as server,
        CoreMemory.local(data, background=False, embedder="none") as memory,
    ):
        yield SimpleNamespace(url=server.url, memory=memory)


def test_the_owner_sees_why_an_apps_field_has_its_value_and_corrects_it(console, ada):
    tell(ada, "mon wed sat usually", "runs_per_week", 3)
    tell(ada, "left achilles is cranky", "injuries", "left achilles")
    console.open("profile")
    expect(console.field("Runs per week")).to_contain_text("mon wed sat usually")
    expect(console.field("Injuries")).to_contain_text("Sensitive")
    for label, fill in (
        ("Has gym", lambda control: control.select_option("No")),
        ("Race date", lambda control: control.fill("2099-06-20")),
    ):
        console.press(f"Add {label}")
        fill(console.field(label).get_by_label(label))
        console.field(label).get_by_role("button", name="Save").click()
        console.says(f"{label} saved.")
    tell(ada, "joined a gym today", "has_gym", True)
    console.open("profile")
    expect(console.card("Has this changed?")).to_contain_text("Has gym: Yes instead of No?")
    console.card("Has this changed?").get_by_role("button", name="Accept").click()
    console.says("Has gym saved.")
    expected = {"runs_per_week": 3, "injuries": ["left achilles"], "has_gym": True, "race_date": "2099-06-20"}
    assert ada.get_profile().app == expected
    console.open("templates")
    expect(console.card("From this app")).to_contain_text("Race result")


def test_the_owner_opens_a_space_works_in_it_and_deletes_it(console, ada):
    page = console.page
    ada.create_memory(content="I live in Porto.")
    ada.create_memory(content="I live in Tartu.", space="coach")
    page.reload()
    expect(console.field("City")).to_contain_text("Porto")
    page.get_by_role("link", name="Change space").click()
    page.get_by_role("link", name="Open coach").click()
    expect(console.field("City")).to_contain_text("Tartu")
    expect(page.get_by_text("You are in the space")).to_contain_text("coach")
    console.press("Add Has gym")
    console.field("Has gym").get_by_label("Has gym").select_option("Yes")
    console.field("Has gym").get_by_role("button", name="Save").click()
    console.says("Has gym saved.")
    assert (ada.get_profile().app, ada.get_profile(space="coach").app) == ({}, {"has_gym": True})

    console.open("access")
    expect(console.card("Audit log")).to_contain_text("in coach")
    console.open("spaces")
    console.card("Spaces").get_by_role("button", name="Delete").click()
    console.answer("Delete space")
    expect(console.card("Spaces").get_by_role("listitem")).to_have_text(["default You are here1 memory"])
    assert [each.name for each in ada.list_spaces().spaces] == ["default"]


def test_a_request_to_forget_in_another_space_is_pointed_out_and_confirmed_there(console, site, space, ada):
    page = console.page
    ada.create_memory(id="knee", content="My knee hurt.", space="coach")
    site.memory.user(space.uid, "Coach", space="coach").forget_memories(memory_ids=["knee"])
    console.open("profile")
    page.get_by_role("link", name="A request waits in the space coach").click()
    console.card("Forget this?").get_by_role("link", name="Open").click()
    expect(console.dialog).to_contain_text("My knee hurt.")
    console.answer("Close")
    console.press("Delete these Coach")
    console.answer("Delete")
    console.says("Forgotten.")
    assert ada.list_memories(space="coach").memories == []
