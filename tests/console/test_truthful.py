"""What a page says is so, and stays so after a change."""

import calendar
import json
import re

from playwright.sync_api import expect

from corememory.access.sign_in import sign_in_link
from tests.support.graph import mention


def test_each_bar_leads_to_as_many_memories_as_it_shows(console, ada):
    for day, more in (("03", {}), ("10", {}), ("17", {"sensitivity": "sensitive"})):
        at = f"2025-03-{day}T12:00:00Z"
        ada.create_memory(content=f"Hive {day}.", tags=["bees"], type="journal", created_at=at, **more)
    ada.create_memory(content="Rain.", created_at="2025-05-01T12:00:00Z")
    for card, name in (
        ("By topic", "bees 2"),
        ("By type", "Journal 2"),
        ("Memories over time", "March 2025: 2 memories"),
        ("By weekday", "Monday: 2 memories"),
    ):
        console.open("overview")
        console.card(card).get_by_role("link", name=name).locator("svg").click()
        expect(console.memories).to_have_text(["Hive 10.", "Hive 03."])


def test_every_month_is_labelled_and_the_cut_after_five_years_is_shown(console, ada):
    months = [f"{year}-{month:02}" for year in range(2018, 2025) for month in range(1, 13)]
    ada.create_memories(memories=[{"content": f"In {at}.", "created_at": f"{at}-15"} for at in months])
    console.page.set_viewport_size({"width": 360, "height": 700})
    console.open("overview")
    chart = console.card("Memories over time")
    expect(chart.get_by_role("heading", level=3)).to_have_text(["2024", "2023", "2022", "2021", "2020"])
    ticks = chart.locator("ul").first.locator("[aria-hidden]")
    assert [text.split()[-1][:3] for text in ticks.all_inner_texts()] == [*calendar.month_abbr[1:]]
    expect(chart).to_contain_text("starts in January 2020")
    chart.get_by_role("link", name="24 memories").click()
    expect(console.memories).to_have_count(24)


def test_the_overview_counts_a_person_as_their_page_does(console, ada):
    ada.create_memory(content="My friend Sarah Chen came. Sarah stayed for tea.")
    ada.create_memory(content="My friend Sarah Chen has started chemotherapy.")
    ada.create_memory(content="I owe my friend Sarah Chen money.", sensitivity="sensitive")
    console.open("overview")
    console.card("People you mention").get_by_role("link", name="Sarah Chen 3").click()
    console.page.get_by_role("link", name="3 memories").click()
    expect(console.memories).to_have_count(3)
    expect(console.page.get_by_role("button", name="Naming Sarah Chen")).to_be_visible()


def test_names_that_cannot_be_merged_or_set_apart_get_a_reason(console, ada):
    for name in ("José Ruiz", "José Ruiz", "Jose Ruiz", "Pepe"):
        mention(ada, name)
    console.open("entity?id=José Ruiz")
    names = console.card("Also called")
    expect(names).to_contain_text("always count as one name")
    expect(names.get_by_role("button")).to_have_count(0)
    console.press("Merge…")
    for name, reason in (
        ("jose ruiz", "already a name for José Ruiz"),
        ("Nobody", "No memory names “Nobody”"),
    ):
        console.dialog.get_by_label("The other name").fill(name)
        console.answer("Merge")
        expect(console.alert).to_contain_text(reason)
    console.dialog.get_by_label("The other name").fill("Pepe")
    console.answer("Merge")
    console.press("Not the same as Pepe")
    console.says("Set apart.")
    expect(names).not_to_contain_text("Pepe")


def test_editing_a_search_result_renews_the_facts_and_the_filters(console, ada):
    ada.create_memory(content="I live in Ghent.", tags=["old"])
    console.open("memories")
    console.search("Where do I live?")
    expect(console.card("What is known")).to_contain_text("Lives in Ghent")
    console.memories.click()
    console.answer("Edit")
    console.dialog.get_by_label("Text").fill("I live in Porto.")
    console.dialog.get_by_label("Tags").fill("new")
    console.answer("Remove old")
    console.answer("Save")
    console.says("Saved.")
    console.answer("Close")
    expect(console.card("What is known").locator(".fact")).to_have_text([re.compile("Porto.*Current")])
    expect(console.page.get_by_label("Tag").locator("option")).to_have_text(["Any", "new"])
    expect(console.page.get_by_role("searchbox")).to_have_value("Where do I live?")


def test_a_denial_is_prefilled_as_no_and_a_name_gives_no_cuisine(console):
    page = console.page
    console.open("write")
    page.get_by_label("Note", exact=True).fill("Dinner at The French Laundry. I don't think I'd go back.")
    page.get_by_label("Template").select_option(label="Restaurant Review")
    expect(page.get_by_label("Restaurant name")).to_have_value("The French Laundry")
    expect(page.get_by_label("Would return")).to_have_value("false")
    expect(page.get_by_label("Cuisine")).to_have_value("")


def test_an_import_whose_last_reply_is_lost_still_shows_its_report(console, ada):
    console.open("data")
    console.upload("notes.txt", "I keep bees.")
    expect(console.button("Import 1 memory")).to_be_visible()
    expect(console.card("Import")).not_to_contain_text("model call")
    console.page.route("**/v1/import_upload", lambda route: (route.fetch(), route.abort()), times=1)
    console.press("Import 1 memory")
    expect(console.card("Import")).to_contain_text(re.compile("notes.txt is imported.New1"))
    expect(console.card("Earlier imports")).to_contain_text(re.compile("notes.txt.*1 new"))
    console.press("Undo notes.txt")
    console.answer("Undo import")
    expect(console.card("Import")).not_to_contain_text("is imported")


def test_the_next_file_starts_with_fresh_options(console, ada):
    page = console.page
    console.open("data")
    for ending in (["Discard"], ["Import 1 memory", "Import another"]):
        page.get_by_text("Options").click()
        page.get_by_role("switch", name="Mark everything sensitive").check()
        page.get_by_label("Column with the text").fill("body")
        console.upload("first.jsonl", json.dumps({"body": "The first."}))
        for name in ending:
            console.press(name)
        expect(page.get_by_label("Column with the text")).to_have_value("")
    console.upload("second.jsonl", json.dumps({"content": "The second."}))
    console.press("Import 1 memory")
    expect(console.card("Earlier imports")).to_contain_text("second.jsonl")
    found = {memory.content: memory.sensitivity for memory in ada.list_memories().memories}
    assert found == {"The first.": "sensitive", "The second.": "normal"}


def test_an_import_whose_options_changed_says_that_it_has_only_checked_again(console, ada):
    console.open("data")
    console.upload("notes.csv", "text,date\nBees.,2024-04-01\nWasps.,yesterday\n")
    expect(console.card("Import")).to_contain_text("Date: “yesterday” is not a date")
    console.page.get_by_role("switch", name="Mark everything sensitive").check()
    console.press("Import 1 memory")
    expect(console.alert).to_contain_text("Nothing is imported yet")
    assert ada.list_memories().memories == []


def test_a_date_without_a_time_is_the_same_day_west_of_greenwich(browser, site, space, ada):
    ada.create_memory(content="April fools.", created_at="2024-04-01")
    with browser.browser.new_page(locale="en-GB", timezone_id="America/Los_Angeles") as page:
        page.goto(sign_in_link(space, site.url))
        page.get_by_role("link", name="Memories", exact=True).click()
        expect(page.locator(".memory time")).to_have_text("1 Apr 2024")


def test_pages_that_are_empty_for_want_of_inference_say_so(console, ada):
    ada.set_preferences(patch={"core_memory": {"enable_profile_inference": False}})
    ada.create_memory(content="My friend Omar lives in Bath.")
    for route in ("people", "facts", "entity?id=Omar"):
        console.open(route)
        expect(console.page.get_by_text("Inference is off")).to_be_visible()
    console.page.get_by_role("link", name="Search your memories for it").click()
    expect(console.memories).to_have_text(["My friend Omar lives in Bath."])


def test_merging_a_person_with_a_place_takes_a_second_press(console, ada):
    ada.create_memory(content="My friend Tommy came. I live in Leeds.")
    console.open("entity?id=Tommy")
    console.press("Merge…")
    console.dialog.get_by_label("The other name").fill("Leeds")
    console.answer("Merge")
    expect(console.alert).to_contain_text("Tommy (Person) and Leeds (Place) seem to be different kinds")
    console.answer("Merge")
    console.says("Merged.")
