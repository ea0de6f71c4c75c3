import re
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

from scripts import tools
from tests.support.console import chromium
from tests.support.local_servers import serving_folder

PATIENCE = 180_000


def from_npm(route):
    """The npm package holds the same files as Google's CDN, so the test needs no network."""
    name = route.request.url.rpartition("/")[2]
    route.fulfill(path=tools.NODE_MODULES / "firebase" / name, headers={"Access-Control-Allow-Origin": "*"})


@contextmanager
def example(suite, name):
    with serving_folder(tools.ROOT / "examples") as server, chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        page.route(re.compile("^https://"), lambda route: route.abort())
        page.route("https://www.gstatic.com/firebasejs/**", from_npm)
        page.goto(f"{server.url}/{name}/?{urlencode(suite.ports)}")
        yield page
        expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_the_web_example_remembers_a_note_and_finds_it(suite):
    with example(suite, "web") as page:
        page.get_by_label("Write a note").fill("I live in Porto. <b>It rains.</b>")
        page.get_by_role("button", name="Remember").click()
        expect(page.locator("#summary")).to_contain_text("Porto", timeout=PATIENCE)
        page.get_by_label("Ask your notes").fill("Where do I live?")
        page.get_by_role("button", name="Search").click()
        expect(page.get_by_role("listitem")).to_contain_text("<b>It rains.</b>", timeout=PATIENCE)


def test_the_coachs_own_fields_fill_live_from_its_chat_and_go_with_its_space(suite, suite_model):
    suite_model.doubts = lambda check: False
    suite_model.claims = {
        "tromso half": [{"predicate": "target_race", "object": "tromso half"}],
        "20th of june": [{"predicate": "race_date", "object": "2099-06-20"}],
        "mon wed sat": [{"predicate": "runs_per_week", "object": "3"}],
        "achilles": [{"predicate": "injuries", "object": "left achilles", "delicate": True}],
    }
    with example(suite, "coach") as page:

        def say(text):
            page.get_by_label("Your message").fill(text)
            page.get_by_role("button", name="Send").click()

        for text in ("doing the tromso half lol", "20th of june 2099", "mon wed sat usually"):
            say(text)
        page.get_by_role("button", name="vegan").click()
        page.get_by_role("button", name="no", exact=True).click()
        expect(page.locator("#has_gym")).to_have_text("no", timeout=PATIENCE)
        say("left achilles is a bit cranky")
        values = ["tromso half", "2099-06-20", "3", "vegan", "no", "left achilles"]
        expect(page.locator("dd")).to_have_text(values, timeout=PATIENCE)

        page.get_by_role("button", name="Forget all of this").click()
        expect(page.locator("#chat li")).to_have_text(["Which race are you training for?"], timeout=PATIENCE)
        expect(page.locator("dd")).to_have_text([""] * 6)
