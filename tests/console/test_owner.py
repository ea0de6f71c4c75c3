"""What an owner does in the console, in Chromium, against the real server."""

import re
import zipfile

from playwright.sync_api import expect

from corememory.access.caller import caller_for
from corememory.access.sign_in import sign_in_link
from corememory.access.tokens import issue_token


def test_a_link_signs_the_owner_in_until_they_sign_out(console, site, space):
    page = console.page
    expect(page.get_by_text(f"Signed in as {space.uid}")).to_be_visible()
    console.press("Sign out")
    page.wait_for_url(f"{site.url}/sign-in")
    page.goto(site.url)
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_a_gap_is_filled_with_a_picker_and_other_answers_are_not_lost(console, ada):
    page = console.page
    page.get_by_label("What is your name?").fill("Ada")
    zone = page.get_by_label("Which time zone are you in?")
    expect(zone).to_have_value("Europe/Lisbon")
    zone.select_option(label="Tokyo, Asia")
    console.press("Save Time zone")
    expect(console.field("Time zone")).to_contain_text(re.compile("Asia / Tokyo.*Set by you"))
    expect(zone).to_have_count(0)
    expect(page.get_by_label("What is your name?")).to_have_value("Ada")

    page.get_by_label("Language", exact=True).select_option(label="Dutch")
    page.get_by_label("Level").select_option(label="Fluent")
    console.press("Save Languages")
    expect(console.field("Languages")).to_contain_text("Dutch (fluent)")
    assert ada.profile_get().gaps == ["name", "communication", "ai_instructions"]


def test_what_a_chat_asked_to_forget_goes_when_the_owner_confirms(console, ada):
    said = ["my rent budget is 1400", "the rent is due on Friday", "forget what i said about the rent budget"]
    ada.memory_ingest(messages=[{"content": text} for text in said])
    console.open("profile")
    console.page.get_by_label(said[1]).uncheck()
    console.press("Delete these the rent budget")
    console.press("Delete")
    expect(console.page.get_by_text("Forget this?")).to_have_count(0)
    assert [memory.content for memory in ada.list_memories().memories] == [said[1]]


def test_an_apps_request_to_forget_is_dismissed_or_confirmed(console, site, space, ada):
    for client, id in (("Quill", "tea"), ("<b>Desk</b>", "rent")):
        ada.create_memory(id=id, content=f"A note on {id}.")
        site.memory.user(space.uid, client).forget_memories(memory_ids=[id])
    console.open("profile")
    console.press("Keep them Quill")
    expect(console.page.get_by_label("A note on tea.")).to_have_count(0)
    console.press("Delete these <b>Desk</b>")
    console.press("Delete")
    expect(console.page.get_by_text("Forget this?")).to_have_count(0)
    assert [memory.id for memory in ada.list_memories().memories] == ["tea"]


def test_a_corrected_field_survives_a_rebuild_until_it_is_released(console, ada):
    ada.create_memory(content="I live in Ghent.")
    console.open("profile")
    city = console.field("City")
    expect(city).to_contain_text(re.compile(r"Ghent.*Inferred\d+% confidence"))
    console.press("Edit City")
    console.page.keyboard.press("ControlOrMeta+a")
    console.page.keyboard.type("Bruges\n")
    expect(city).to_contain_text(re.compile("Bruges.*Set by you"))
    expect(console.button("Edit City")).to_be_focused()

    console.open("status")
    before = ada.get_profile().last_full_rebuild
    console.press("Rebuild the profile")
    expect(console.card("Background work").get_by_role("listitem").first).to_contain_text("Done")
    assert ada.get_profile().last_full_rebuild != before
    console.open("profile")
    expect(city).to_contain_text(re.compile("Bruges.*Set by you"))

    console.press("Release City")
    console.answer("Release")
    expect(city).to_contain_text(re.compile("Ghent.*Inferred"))


def test_newer_evidence_is_offered_and_a_rejected_fact_can_be_restored(console, site, space, ada):
    claude = site.memory.user(space.uid, "Claude", ["profile.core:write"])
    claude.profile_update(patch={"location": {"city": "Ghent"}})
    ada.create_memory(content="I moved to Porto today. I work at Acme.")
    console.open("profile")
    expect(console.field("City")).to_contain_text("Set by Claude")
    console.press("Accept City: Porto")
    expect(console.field("City")).to_contain_text(re.compile("Porto.*Set by you"))

    console.press("Reject Organization: Acme")
    console.answer("Reject")
    expect(console.field("Organization")).to_have_count(0)
    console.open("rejected")
    console.page.get_by_role("button", name="Restore").click()
    console.says("Restored")
    assert ada.profile_get().profile.work.organization == "Acme"


def test_an_accepted_template_is_prefilled_checked_and_editable(console, ada):
    page, note = console.page, "Met Sarah at the conference. She's a product manager at Google."
    console.open("write")
    page.get_by_label("Note", exact=True).fill(note)
    console.press("Use Person Profile")
    expect(page.get_by_label("Company")).to_have_value("Google")
    page.get_by_label("Name", exact=True).fill("Sarah Chen")
    console.press("Save note")
    console.says("Saved")
    (memory,) = ada.list_memories().memories
    assert (memory.content, memory.template_id) == (note, "person")
    assert memory.structured_content["name"] == "Sarah Chen"
    assert ada.get_template(id="person").template.usage_count == 1

    page.get_by_role("link", name=note).click()
    console.answer("Edit")
    page.get_by_label("Company").fill("")
    page.get_by_label("Tags").fill("t" * 101)
    console.answer("Save")
    expect(page.get_by_role("alert")).to_contain_text("Tags:")
    page.get_by_label("Tags").fill("work, people")
    console.answer("Save")
    expect(console.dialog).to_contain_text("#people")
    edited = ada.get_memory(id=memory.id).memory
    assert edited.tags == ["work", "people"] and "company" not in edited.structured_content


def test_an_imports_preview_counts_what_has_no_date(console):
    console.open("data")
    console.upload("notes.csv", "text,date\nI keep bees.,\nI row.,2024-03-04\n")
    expect(console.card("Import")).to_contain_text("1 without a date")


def test_a_file_is_previewed_imported_exported_and_undone(console, ada):
    page = console.page
    console.open("data")
    console.upload("notes.csv", "text,date\nI keep bees.,01/02/2024\nI live in Ghent.,03/04/2024\n")
    expect(console.card("Import")).to_contain_text("the option “Date order”")
    page.get_by_label("Date order").select_option("day-first")
    console.press("Check again")
    expect(console.button("Import 2 memories")).to_be_visible()
    assert ada.list_memories().memories == []
    console.press("Import 2 memories")
    expect(console.card("Earlier imports")).to_contain_text("2 new")
    assert [memory.created_at.month for memory in ada.list_memories().memories] == [4, 2]

    with page.expect_download() as download:
        console.press("Download export")
    with zipfile.ZipFile(download.value.path()) as export:
        assert any(b"I keep bees." in export.read(name) for name in export.namelist())

    console.press("Undo notes.csv")
    console.answer("Undo import")
    console.says("Import undone")
    assert ada.list_memories().memories == []


def test_a_revoked_client_is_refused_and_its_calls_stay_in_the_log(console, site, space):
    token = issue_token(space, caller_for("Claude", ["memory:read"]))
    assert site.server.post("list_memories", token).status_code == 200
    console.open("access")
    expect(console.card("Connected apps")).to_contain_text("Search and read all memories")
    console.press("Revoke Claude")
    console.answer("Revoke")
    expect(console.card("Connected apps")).to_contain_text("No app is connected")
    expect(console.card("Audit log")).to_contain_text("ClaudeList memories")
    assert site.server.post("list_memories", token).status_code == 401


def test_deleting_a_memory_takes_its_fact_and_brings_back_the_one_before(console, ada):
    ada.create_memory(content="I live in Ghent.", created_at="2025-01-01")
    ada.create_memory(content="A long day. I moved to Porto today.", created_at="2025-06-01")
    console.open("facts")
    facts = console.page.locator(".fact")
    expect(facts).to_have_text([re.compile("Porto.*Current"), re.compile("Ghent.*No longer so")])
    console.page.get_by_role("link", name="moved to Porto").click()
    expect(console.dialog.locator("mark")).to_have_text("I moved to Porto today.")
    console.answer("Delete")
    expect(console.dialog).to_contain_text("Delete this memory?")
    console.answer("Delete")
    expect(facts).to_have_text([re.compile("Ghent.*Current")])


def test_a_note_that_looks_sensitive_is_pointed_out_and_can_be_marked(console, ada):
    ada.create_memory(content="The keys are in the blue tin.")
    id = ada.create_memory(content="I was diagnosed with diabetes.").memory.id
    console.open("memories")
    console.press("Review")
    expect(console.page.locator(".memory")).to_have_text([re.compile("diabetes.*Looks sensitive")])
    console.press("Mark sensitive")
    console.says("Marked sensitive")
    assert ada.get_memory(id=id).memory.sensitivity == "sensitive"
    console.open("write")
    console.page.get_by_label("Note", exact=True).fill("My therapist changed my antidepressants.")
    expect(console.page.get_by_text("This looks sensitive")).to_be_visible()


def test_memories_are_paged_filtered_and_found_by_a_sample_query(console, ada):
    page, rows = console.page, console.page.locator(".memory")
    ada.create_memory(content="I live in Ghent.", tags=["home"], created_at="2020-01-01")
    ada.create_memories(memories=[{"content": f"Lap {number}."} for number in range(30)])
    console.open("memories")
    expect(rows).to_have_count(25)
    console.press("Show more")
    expect(rows).to_have_count(31)
    page.get_by_label("Tag").select_option("home")
    expect(rows).to_have_count(1)
    console.open("overview")
    page.get_by_role("link", name="Where do I live?").click()
    expect(console.card("What is known")).to_contain_text("Ghent")
    page.get_by_label("From").fill("2021-01-01")
    expect(rows.filter(has_text="Ghent")).to_have_count(0)


def test_names_are_merged_and_forgotten_after_a_preview(console, ada):
    for name in ("Tomas Reuel", "Thomas Reuel", "Ines"):
        ada.create_memory(content=f"Lunch with {name}.", related_entities=[name])
    console.open("settings")
    console.page.get_by_role("switch", name="Companion mode").check()
    console.says("Saved")
    console.open("people")
    console.page.get_by_role("button", name="Merge").click()
    console.answer("Merge")
    expect(console.card("Bonds").get_by_role("listitem")).to_have_count(2)
    console.card("Bonds").get_by_role("link", name="Reuel").click()
    console.press("Forget…")
    expect(console.dialog).to_contain_text("Lunch with Thomas Reuel.")
    assert len(ada.list_memories().memories) == 3
    console.answer("Delete 2 memories")
    console.says("Forgotten")
    assert [memory.content for memory in ada.list_memories().memories] == ["Lunch with Ines."]


def test_a_copied_template_keeps_what_the_form_does_not_show(console, ada):
    console.open("templates")
    console.press("Open Restaurant Review")
    console.answer("Copy and change")
    console.press("Add field")
    console.page.keyboard.type("table\n")
    expect(console.card("Your templates")).to_contain_text("My Restaurant Review")
    (copy,) = ada.list_templates(builtin=False).templates
    *kept, added = ada.get_template(id=copy.id).template.fields
    assert kept == ada.get_template(id="restaurant_review").template.fields and added.name == "table"


def test_a_dialog_holds_the_focus_and_gives_it_back(console, ada):
    keys, switch = console.page.keyboard, console.page.get_by_role("switch", name="Infer my profile")
    console.open("settings")
    switch.press("Space")
    expect(console.button("Cancel")).to_be_focused()
    keys.press("Tab")
    expect(console.button("Close")).to_be_focused()
    keys.press("Shift+Tab")
    expect(console.button("Cancel")).to_be_focused()
    keys.press("Escape")
    expect(switch).to_be_focused()
    expect(switch).to_be_checked()
    assert ada.get_preferences().preferences.core_memory.enable_profile_inference


def test_without_the_server_a_page_offers_to_try_again_and_a_note_is_kept(console, browser, ada):
    page = console.page
    console.open("write")
    page.get_by_label("Note", exact=True).fill("Written in a tunnel.")
    page.route("**/v1/create_memory", lambda route: route.abort())
    console.press("Save note")
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.unroute_all()
    console.press("Save note")
    console.says("Saved")
    assert [memory.content for memory in ada.list_memories().memories] == ["Written in a tunnel."]
    page.route("**/v1/get_profile", lambda route: route.abort(), times=1)
    console.open("profile")
    console.press("Try again")
    expect(page.get_by_role("heading", name="Profile")).to_be_visible()


def test_erasing_the_account_needs_its_id_and_its_owner_can_sign_in_afterwards(console, site, space, ada):
    page = console.page
    ada.create_memory(content="I keep bees.")
    console.open("settings")
    console.press("Erase…")
    page.keyboard.type("someone else\n")
    expect(page.get_by_role("alert")).to_contain_text("does not match")
    assert ada.get_erasure().erasure is None
    page.get_by_label("Your user id").fill(space.uid)
    console.answer("Erase everything")
    expect(page.get_by_role("heading", name="Your account is erased")).to_be_visible()
    page.get_by_role("link", name="Overview").click()
    page.wait_for_url("**/#/erased")

    console.press("Sign out")
    page.wait_for_url("**/sign-in")
    page.goto(sign_in_link(space, site.url))
    expect(page.get_by_role("heading", name="Your account is erased")).to_be_visible()
