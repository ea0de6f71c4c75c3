"""The console under lost replies, reloads, second tabs and changed templates."""

import io
import json

from playwright.sync_api import expect

from corememory.access.sign_in import sign_in_link
from corememory.transfer.exporting.writing import write_export
from tests.support.uploads import send


def test_saving_again_after_a_lost_reply_saves_the_form_as_it_now_is(console, ada):
    page = console.page
    console.open("write")
    page.get_by_label("Note", exact=True).fill("My PIN is 4821.")
    page.route("**/v1/create_memory", lambda route: (route.fetch(), route.abort()), times=1)
    console.press("Save note")
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    page.get_by_role("switch", name="Sensitive").check()
    console.press("Save note")
    console.says("Saved.")
    assert [memory.sensitivity for memory in ada.list_memories().memories] == ["sensitive"]


def test_a_tab_saves_nothing_once_another_user_has_signed_in(console, site, ada):
    page, other = console.page, site.memory.services.space("someone-else")
    console.open("write")
    page.get_by_label("Note", exact=True).fill("My diary.")
    page.context.request.get(sign_in_link(other, site.url))
    console.press("Save note")
    expect(page.get_by_text("Someone else has signed in")).to_be_visible()
    assert site.memory.user(other.uid).list_memories().memories == ada.list_memories().memories == []


def test_an_upload_goes_on_with_its_options_after_a_reload(console, ada):
    id = send(ada, "notes.jsonl", json.dumps({"content": "My PIN is 4821."}))
    ada.import_upload(id=id, dry_run=True, options={"sensitive": True})
    console.open("data")
    expect(console.page.get_by_role("switch", name="Mark everything sensitive")).to_be_checked()
    console.press("Continue")
    console.press("Import 1 memory")
    expect(console.card("Earlier imports")).to_contain_text("1 new")
    assert [memory.sensitivity for memory in ada.list_memories().memories] == ["sensitive"]


def test_an_export_with_no_new_memory_still_restores_the_profile(console, space, ada):
    ada.profile_update(patch={"preferred_name": "Ada"})
    write_export(space, export := io.BytesIO())
    ada.clear_profile()
    send(ada, "export.zip", export.getvalue())
    console.open("data")
    console.press("Continue")
    console.press("Restore")
    expect(console.card("Import")).to_contain_text("is imported")
    assert ada.get_profile().core.preferred_name == "Ada"


def test_editing_a_note_leaves_the_fields_that_its_template_has_changed(console, ada):
    values = {"hive": "north", "mood": "calm"}
    ada.save_template(id="check", template_name="Check", fields=[{"name": name} for name in values])
    ada.create_memory(id="m", template_id="check", content="A check.", structured_content=values)
    added = [{"name": "queen", "required": True}, {"name": "frames", "type": "number", "default_value": 10}]
    ada.save_template(id="check", fields=[{"name": "hive", "type": "number"}, *added])
    console.open("memories")
    console.page.get_by_text("A check.").click()
    console.answer("Edit")
    expect(console.dialog.get_by_label("Mood")).to_have_value("calm")
    console.dialog.get_by_label("Text").fill("A long check.")
    console.answer("Save")
    console.says("Saved.")
    memory = ada.get_memory(id="m").memory
    assert (memory.content, memory.structured_content) == ("A long check.", values)


def test_a_deletion_announces_what_goes_with_it(console, ada):
    ada.create_memory(id="m", content="The meeting.")
    ada.create_memory(content="Book a room.", made_from="m")
    console.open("memories")
    console.page.get_by_text("The meeting.").click()
    console.answer("Delete")
    expect(console.dialog).to_contain_text("Book a room.")


def test_forgetting_deletes_as_many_as_its_button_says(console, ada):
    ada.create_memory(content="My friend Katherine Boyle came.")
    ada.profile_update(patch={"ai_instructions": "Be brief. Ask Katherine Boyle."})
    console.open(f"entity?id={ada.list_entities().entities[0].id}")
    console.press("Forget…")
    expect(console.dialog).to_contain_text("Be brief. Ask […].")
    ada.create_memory(id="late", content="Katherine Boyle has my key.")
    console.answer("Delete 1 memory")
    console.says("except 1 memory")
    assert [memory.id for memory in ada.list_memories().memories] == ["late"]
