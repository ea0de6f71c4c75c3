"""Nothing that the owner has typed or been offered is dropped unasked."""

import json

import pytest
from playwright.sync_api import expect

LEAVING = "Leave this unfinished?"


def stay(console):
    expect(console.dialog).to_contain_text(LEAVING)
    console.answer("Stay")


def test_a_profile_editor_asks_before_it_is_left_by_any_way(console, ada):
    page = console.page
    console.press("Add Pronouns")
    typed = console.field("Pronouns").get_by_label("Pronouns")
    typed.fill("she/they")
    page.keyboard.press("Escape")
    stay(console)
    console.press("Cancel")
    stay(console)
    page.get_by_role("link", name="Overview").click()
    stay(console)
    page.once("dialog", lambda question: question.dismiss())
    with page.expect_event("dialog"):
        page.evaluate("() => { setTimeout(() => location.reload()); }")
    console.press("Save Time zone")
    console.says("Time zone saved.")
    expect(typed).to_have_value("she/they")
    page.get_by_role("link", name="Overview").click()
    console.answer("Leave")
    expect(page.get_by_role("heading", name="Overview")).to_be_visible()
    assert ada.get_profile().core.pronouns is None


@pytest.mark.parametrize("label", ["Note", "Tags", "Company"])
def test_a_new_note_asks_for_its_text_its_tags_and_its_fields(console, label):
    page = console.page
    console.open("write")
    page.get_by_text("Title, type and tags").click()
    if label == "Company":
        page.get_by_label("Template").select_option(label="Person Profile")
    page.get_by_label(label, exact=True).fill("Acme")
    page.go_back()
    stay(console)
    if label == "Company":
        page.get_by_label("Template").select_option(label="Restaurant Review")
        stay(console)
        expect(page.get_by_label("Template")).to_have_value("person")
    expect(page.get_by_label(label, exact=True)).to_have_value("Acme")


def test_back_closes_a_memory_but_asks_while_it_is_being_edited(console, ada):
    page = console.page
    ada.create_memory(content="I keep bees.")
    console.open("memories")
    console.open_memory("I keep bees.")
    console.answer("Edit")
    page.get_by_label("Text").fill("I keep wasps.")
    for leave in (page.go_back, lambda: page.keyboard.press("Escape"), lambda: console.answer("Close")):
        leave()
        stay(console)
    console.answer("Save")
    console.says("Saved.")
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(console.memories).to_have_text(["I keep wasps."])
    page.go_back()
    expect(page.get_by_role("heading", name="Profile")).to_be_visible()


def test_after_a_conflict_the_other_text_is_shown_and_saving_works(console, ada):
    ada.create_memory(id="m", content="The gate code is 11.")
    console.open("memories?id=m")
    console.answer("Edit")
    console.page.get_by_label("Text").fill("The gate code is 22.")
    ada.update_memory(id="m", patch={"content": "The gate code is 33.", "tags": ["home"]})
    console.answer("Save")
    expect(console.alert).to_contain_text("It now reads: The gate code is 33.")
    expect(console.alert).not_to_contain_text("version")
    console.answer("Save")
    console.says("Saved.")
    memory = ada.get_memory(id="m").memory
    assert (memory.content, memory.tags) == ("The gate code is 22.", ["home"])


def test_a_template_that_was_changed_elsewhere_can_still_be_saved(console, ada):
    ada.save_template(id="hive", template_name="Hive", fields=[{"name": "mood"}])
    console.open("templates")
    console.press("Open Hive")
    console.answer("Edit")
    console.dialog.get_by_label("Description").fill("Mine.")
    ada.save_template(id="hive", template_name="Hives")
    console.answer("Save")
    expect(console.alert).to_contain_text("changed elsewhere")
    console.answer("Save")
    console.says("Template saved.")
    template = ada.get_template(id="hive").template
    assert (template.template_name, template.template_description) == ("Hives", "Mine.")


def test_accepting_one_suggested_interest_leaves_the_others_on_offer(console, ada):
    ada.profile_update(patch={"interests": ["chess"]})
    ada.create_memory(content="I love pottery. I love sailing.")
    console.open("profile")
    console.press("Accept Interests: pottery")
    console.says("Interests saved.")
    console.press("Accept Interests: sailing")
    expect(console.card("Has this changed?")).to_have_count(0)
    assert ada.get_profile().core.interests == ["chess", "pottery", "sailing"]


def test_spaces_are_no_value_and_a_field_is_kept_empty_only_on_purpose(console, ada):
    ada.create_memory(content="I live in Ghent.")
    console.open("profile")
    console.press("Edit City")
    console.field("City").get_by_role("textbox").fill("   ")
    console.page.keyboard.press("Enter")
    expect(console.alert).to_have_text("City: cannot be empty")
    assert ada.get_profile().core.location.city == "Ghent"
    console.press("Keep empty City")
    expect(console.field("City")).to_contain_text("Kept empty")


def test_a_language_cannot_be_saved_twice(console, ada):
    ada.profile_update(patch={"languages": [{"code": "nl", "proficiency": "native"}]})
    console.open("profile")
    console.press("Edit Languages")
    console.press("Add language")
    console.page.get_by_label("Language", exact=True).last.select_option(label="Dutch")
    console.press("Save")
    expect(console.alert).to_have_text("Dutch is listed twice.")


def test_a_note_made_from_fields_has_no_second_text_to_contradict_them(console, ada):
    ada.create_memory(id="m", template_id="person", content={"name": "Ines", "company": "Acme"})
    console.open("memories?id=m")
    console.answer("Edit")
    console.dialog.get_by_label("Company").fill("Initech")
    expect(console.dialog.get_by_label("Text", exact=True)).to_have_count(0)
    console.answer("Save")
    console.says("Saved.")
    expect(console.dialog).not_to_contain_text("Acme")


def test_a_running_import_shows_its_counts_and_asks_before_it_is_left(console):
    page, held = console.page, []
    console.open("data")
    console.upload("notes.jsonl", "\n".join(json.dumps({"content": f"Note {n}."}) for n in range(4)))
    expect(console.button("Import 4 memories")).to_be_visible()

    def first_step_of_two(route):
        held.append(route)
        if len(held) == 1:
            route.fulfill(
                json={"report": {"done": False, "total": 4, "processed": 3, "created": 2, "skipped": 1}}
            )

    page.route("**/v1/import_upload", first_step_of_two)
    console.press("Import 4 memories")
    expect(console.card("Import")).to_contain_text("3 of 4: 2 new, 1 skipped")
    page.get_by_role("link", name="Status").click()
    stay(console)
    held[1].continue_()
    expect(console.card("Earlier imports")).to_contain_text("4 new")
