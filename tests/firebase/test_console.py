"""The console under the Emulator Suite, where Firebase Auth signs the owner in and the app has a prefix."""

import re

import httpx
from playwright.sync_api import expect

from tests.support.console import Console, chromium

NOTES = {"ghent": ("I live in Ghent.", "2025-03-14"), "bank": ("The bank called.", "2025-06-02")}


def test_an_owner_signs_in_edits_marks_searches_deletes_and_erases(suite, sign_up):
    user, url = sign_up(), suite.url()

    def post(operation, **arguments):
        bearer = {"Authorization": f"Bearer {user.token}"}
        return httpx.post(f"{url}/v1/{operation}", json=arguments, headers=bearer, timeout=120).json()

    post(
        "create_memories",
        memories=[{"id": id, "content": n, "created_at": at} for id, (n, at) in NOTES.items()],
    )
    with chromium() as browser:
        page = browser.new_page(locale="en-GB")
        console = Console(page)
        page.set_default_timeout(180_000)
        page.goto(url)
        page.get_by_label("Email").fill(user.email)
        page.get_by_label("Password").fill(user.password)
        console.press("Sign in")
        page.get_by_label("What is your name?").fill("Ada Quill")
        console.press("Save Name")
        expect(console.field("Name")).to_contain_text("Set by you")
        assert page.url.startswith(url) and post("profile_get")["profile"]["name"] == "Ada Quill"

        console.open_memory("I live in Ghent.")
        console.answer("Edit")
        console.dialog.get_by_label("Text").fill("I live in Porto.")
        console.answer("Save")
        expect(console.button("Pin")).to_be_visible()
        console.answer("Close")
        expect(console.field("City")).to_contain_text(re.compile("Porto.*Inferred"))

        console.open("memories")
        console.open_memory("The bank called.")
        console.answer("Mark sensitive")
        expect(console.button("Mark not sensitive")).to_be_visible()
        console.answer("Close")
        expect(page.locator(".memory", has_text="bank")).to_contain_text("Sensitive")
        assert post("get_memory", id="bank")["memory"]["sensitivity"] == "sensitive"

        console.search("what happened in March 2025")
        expect(page.get_by_text("Looked at")).to_contain_text("1 Mar 2025 up to 31 Mar 2025")
        expect(console.memories).to_have_text(["I live in Porto."])

        console.memories.click()
        console.answer("Delete")
        expect(console.dialog).to_contain_text("Delete this memory?")
        console.answer("Delete")
        console.says("Memory deleted.")
        assert "Porto" not in str(post("get_profile"))

        console.open("settings")
        console.press("Erase…")
        page.get_by_label("Your user id").fill(user.uid)
        console.answer("Erase everything")
        expect(page.get_by_role("heading", name="Your account is erased")).to_be_visible()
        assert post("get_erasure")["erasure"]["deleted"] > 0 and console.faults == []
    assert post("list_memories")["error"]["code"] == "forbidden"
