"""Browsing, searching, and following one thing to another."""

import re

from playwright.sync_api import expect

from corememory.access.caller import caller_for
from corememory.access.tokens import issue_token
from tests.support.graph import mention
from tests.support.uploads import send


def test_memories_are_browsed_by_date_and_a_search_shows_its_period(console, ada):
    page = console.page
    for at in ("2025-02-28", "2025-03-01", "2025-03-31", "2025-04-01"):
        ada.create_memory(content=f"Hive {at}.", created_at=f"{at}T12:00:00Z")
    console.open("memories")
    page.get_by_label("From").fill("2025-03-01")
    page.get_by_label("To", exact=True).fill("2025-03-31")
    expect(console.memories).to_have_text(["Hive 2025-03-31.", "Hive 2025-03-01."])
    page.reload()
    expect(console.memories).to_have_count(2)
    console.open("memories")
    console.search("what happened in March 2025")
    expect(page.get_by_text("Looked at")).to_have_text(
        "Looked at the time from 1 Mar 2025 up to 31 Mar 2025."
    )
    expect(console.memories).to_have_count(2)


def test_a_search_shows_where_its_matches_end(console, ada):
    for text in ("The blue bicycle pump is in the shed.", "A blue sky."):
        ada.create_memory(content=text, created_at="2025-03-14")
    console.open("memories")
    console.search("bicycle pump in March 2025")
    rows = console.card("Results").get_by_role("listitem")
    expect(rows).to_have_text([re.compile("pump"), re.compile("No more matches"), re.compile("sky")])


def test_a_search_keeps_to_the_sensitive_and_a_pinned_memory_reaches_every_brief(console, ada):
    page = console.page
    ada.create_memory(content="The bank called.", sensitivity="sensitive")
    ada.create_memory(content="The bank of the river.")
    console.open("memories")
    page.get_by_label("Show").select_option(label="Marked sensitive")
    console.search("bank")
    expect(page).to_have_url(re.compile("q=bank"))
    console.wait()
    expect(console.memories).to_have_text(["The bank called."])
    page.get_by_label("Show").select_option(label="All")
    console.open_memory("The bank of the river.")
    console.answer("Pin")
    expect(console.button("Unpin")).to_be_focused()
    console.answer("Close")
    expect(page.locator(".memory", has_text="river")).to_contain_text("Pinned")
    page.get_by_label("Show").select_option(label="Pinned")
    expect(console.memories).to_have_text(["The bank of the river."])
    assert "river" in ada.context_brief(focus="a recipe for soup").text


def test_every_tag_can_be_reached(console, ada):
    tags = [f"tag{number:03}" for number in range(120)]
    ada.create_memories(
        memories=[{"content": f"On {at}.", "tags": tags[at : at + 10]} for at in range(0, 120, 10)]
    )
    console.open("tags")
    console.press("Show more")
    console.page.get_by_role("link", name="tag119").click()
    expect(console.memories).to_have_text(["On 110."])
    expect(console.page.get_by_label("Tag")).to_have_value("tag119")


def test_prefill_follows_the_text_except_where_the_owner_has_typed(console):
    page, note = console.page, console.page.get_by_label("Note", exact=True)
    console.open("write")
    page.get_by_label("Template").select_option(label="Person Profile")
    note.fill("Met Sarah. She's a product manager at Google.")
    expect(page.get_by_label("Company")).to_have_value("Google")
    page.get_by_label("Name", exact=True).fill("Sarah Chen")
    note.fill("Met Sara. She's a product manager at Initech.")
    expect(page.get_by_label("Company")).to_have_value("Initech")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Sarah Chen")


def test_a_preview_of_forgetting_marks_the_words_and_opens_the_memory(console, ada):
    ada.create_memory(content=f"{'It rained all day. ' * 30}Then my friend José Ruiz came.")
    ada.create_memory(content="A gift.", title="From Jose Ruiz")
    ada.profile_update(patch={"ai_instructions": "Be brief. Ask José Ruiz."})
    console.open("entity?id=José Ruiz")
    console.press("Forget…")
    expect(console.dialog.locator("mark")).to_have_text("José Ruiz")
    expect(console.dialog).to_contain_text("“Jose Ruiz” is in its title")
    expect(console.dialog).to_contain_text("Instructions becomes")
    console.dialog.get_by_role("link", name="A gift.").click()
    expect(console.dialog.get_by_role("heading", name="From Jose Ruiz")).to_be_visible()
    console.answer("Close")
    expect(console.button("Delete 2 memories")).to_be_visible()


def test_a_wrong_hint_to_merge_is_dismissed(console, ada):
    mention(ada, "Tomas Reuel", "Thomas Reuel")
    console.open("people")
    console.page.get_by_role("button", name="Not the same").click()
    console.says("will not be suggested again")
    expect(console.card("Are these the same?")).to_have_count(0)


def test_the_log_names_apps_folds_repeats_and_filters_by_a_revoked_app(console, site, space, ada):
    token = issue_token(space, caller_for("Quill", ["memory:read"]))
    site.server.post("list_memories", token)
    ada.revoke_grant(id=ada.list_grants().grants[0].id)
    id = send(ada, "notes.txt", "Bees.")
    for _ in range(40):
        ada.upload_part(id=id, offset=0, data="QmVlcy4=")
    console.open("access")
    lines = console.card("Audit log").get_by_role("listitem")
    expect(lines).to_contain_text(["41 times", "Disconnect Quill", "QuillList memories", "Connect Quill"])
    console.page.get_by_label("Calls by").select_option(label="Quill")
    expect(lines).to_have_text([re.compile("QuillList memories")])


def test_a_memory_tells_what_was_kept_of_it_and_why_the_rest_was_not(console, ada):
    text = "I live in Ghent. Do I work at Acme?"
    fact = {"predicate": "works_at", "object": "Acme", "quote": "Do I work at Acme?"}
    ada.create_memory(id="m", content=text, facts=[fact])
    console.open("memories?id=m")
    console.dialog.get_by_text("What was learned from it: 1 kept, 1 not kept").click()
    expect(console.dialog.get_by_role("listitem")).to_have_text(
        [re.compile("Lives in: GhentKept"), re.compile("Works at: AcmeNot keptThe sentence only asks it.")]
    )


def test_with_no_model_a_question_gets_the_best_evidence(console, ada):
    ada.create_memory(content="The spare key is under the blue pot.")
    console.open("ask")
    console.search("Where is the spare key?")
    expect(console.card("No answer")).to_contain_text(re.compile("has no model.*under the blue pot"))
