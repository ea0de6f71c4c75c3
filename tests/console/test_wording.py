"""The owner is spoken to in their own words, and never in a developer's."""

import re
from typing import get_args

from playwright.sync_api import expect

from corememory.answering.shapes import Reason as Abstention
from corememory.console.routes import STATIC
from corememory.extraction.reasons import Reason
from corememory.ports.model import Cause


def test_every_reason_and_every_failure_of_the_model_has_its_sentence():
    for codes, name in (
        *((each, "memories/explanation.js") for each in get_args(Reason)),
        (Abstention, "memories/ask.js"),
        (Cause, "lib/errors.js"),
    ):
        worded = re.findall(r"^  (\w+):", (STATIC / name).read_text(), re.MULTILINE)
        assert get_args(codes) and set(get_args(codes)) <= set(worded)


def test_a_templates_faults_are_told_by_its_forms_labels(console, ada):
    console.open("templates")
    console.press("New template")
    form = console.dialog
    form.get_by_label("Name", exact=True).fill("Hive")
    form.get_by_label("Field name").fill("2nd look?")
    console.answer("Save")
    expect(console.alert).to_have_text(re.compile("^Field name: must start with a letter"))
    form.get_by_label("Field name").fill("Due date")
    form.get_by_label("Holds").select_option(label="One choice")
    console.answer("Save")
    expect(console.alert).to_have_text(re.compile("^Choices: list at least one"))
    form.get_by_label("Choices").fill("today, later")
    console.answer("Save")
    console.press("Open Hive")
    expect(console.dialog.get_by_role("list", name="Fields")).to_have_text("Due date")


def test_pickers_offer_no_kind_that_only_programs_use(console):
    for route, label in (("memories", "Type"), ("people", "Kind"), ("facts", "Kind")):
        console.open(route)
        offered = set(console.page.get_by_label(label).locator("option").all_inner_texts())
        assert len(offered) > 5 and not offered & {"System", "Ghost", "Rem", "Predicate", "Directive"}


def test_sentences_for_developers_are_left_out_of_any_error(console):
    message = "The shelf is full. Call list_shelves to see them. It was at version 1798188209137930."
    error = {"error": {"code": "conflict", "message": message}}
    console.page.route("**/v1/list_labels", lambda route: route.fulfill(status=409, json=error))
    console.open("tags")
    expect(console.alert.locator("p")).to_have_text("The shelf is full.")
