"""Users' text stays text, other sites can change nothing, and every page can be used by everyone."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

import pytest
from playwright.sync_api import Error, expect

from corememory.access.caller import caller_for
from corememory.access.tokens import issue_token
from scripts import tools
from tests.support.emulators import need

MARKUP = "<img src=x class=planted>"
LONG = "W" * 90
ENTITY = f"entity?{urlencode({'id': MARKUP})}"
SHOWING_MARKUP = (
    *("profile", "overview", "memories", "memories?q=planted", "write"),
    *("ask?q=planted", "tags", "people", ENTITY, "access", "templates"),
)
OTHERS = ("facts", "rejected", "data", "status", "settings", "spaces")
TOUCHING = """() => {
  const labels = [...document.querySelectorAll(".brand, .write, .account button, nav a, .columns div")];
  const boxes = labels.map((label) => {
    const text = document.createRange();
    text.selectNodeContents(label.matches(".columns div") ? label.lastChild : label);
    return [label, (label.matches(".write") ? label : text).getBoundingClientRect()];
  });
  const touch = (a, b) =>
    a.left < b.right + 4 && b.left < a.right + 4 && a.top < b.bottom && b.top < a.bottom;
  return boxes.flatMap(([one, a], at) =>
    boxes
      .slice(0, at)
      .filter(([other, b]) => one.closest("#nav") === other.closest("#nav") && touch(a, b))
      .map(([other]) => [one.textContent, other.textContent]));
}"""


@pytest.fixture
def planted(site, space, ada):
    """Markup, a long word and right-to-left text, wherever a user or a client can put words."""
    scopes = ["memory:write", "profile.core:write"]
    issue_token(space, caller_for(MARKUP, scopes))
    client = site.memory.user(space.uid, MARKUP, scopes)
    client.profile_update(patch={"name": MARKUP, "interests": [MARKUP, LONG, "الخط العربي"]})
    traits = dict.fromkeys(
        ("openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"), 0.5
    )
    for _ in range(2):
        client.save_user_analysis(**traits, summary=MARKUP)
    names = [MARKUP, LONG, "ليلى"]
    text = f"I live in Ghent. {MARKUP} {LONG * 3}"
    client.create_memory(id="planted", content=text, title=MARKUP, tags=names, related_entities=names)
    ada.create_memory(content="I was diagnosed with diabetes.")
    ada.save_template(template_name=MARKUP, template_description=LONG, fields=[{"name": "a"}])
    ada.set_preferences(patch={"companion": {"enabled": True}})


def test_markup_stays_text_and_long_words_fit_a_phone(console, planted):
    page = console.page
    page.set_viewport_size({"width": 340, "height": 700})

    def check(place):
        expect(place).to_contain_text(MARKUP)
        assert page.locator(".planted").count() == 0
        assert place.evaluate("(element) => element.scrollWidth <= element.clientWidth"), page.url

    for route in SHOWING_MARKUP:
        console.open(route)
        check(page.locator("html"))
    console.open(ENTITY)
    console.press("Forget…")
    check(console.dialog)
    console.open("memories?id=planted")
    check(console.dialog)
    console.open("data")
    console.upload(f"{MARKUP}.jsonl", f'{{"content": "Bees.", "{MARKUP}": 1}}\n{{"content": "Wasps."}}')
    expect(console.button("Check again")).to_be_visible()
    check(page.locator("html"))


def test_with_large_text_on_a_phone_nothing_in_the_frame_touches(console, planted):
    page = console.page
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("document.documentElement.style.fontSize = '150%'")
    for route in ("overview", "memories", "people", "data"):
        console.open(route)
        assert page.evaluate(TOUCHING) == [], route
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, route


def test_the_policy_refuses_markup_inline_styles_and_other_origins(console, site):
    page = console.page
    policy = page.request.get(site.url).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
    with pytest.raises(Error, match="TrustedHTML"):
        page.evaluate("(markup) => { document.body.innerHTML = markup; }", MARKUP)
    page.evaluate("document.body.setAttribute('style', 'display: none')")
    expect(page.locator("body")).to_be_visible()
    with pytest.raises(Error, match="Failed to fetch"):
        page.evaluate("(url) => fetch(url, { mode: 'no-cors' })", site.url.replace("127.0.0.1", "localhost"))
    console.faults.clear()


@contextmanager
def another_site(html):
    """On another port of this host, so that the browser does send the cookie along."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(html.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_another_site_cannot_frame_the_console_or_act_for_its_owner(console, browser, site, ada):
    create = f"{site.url}/v1/create_memory"
    html = f"""<iframe src="{site.url}/"></iframe>
        <form method="post" enctype="text/plain" action="{create}">
        <input name='{{"content": "a' value='b"}}'><button>Send</button></form>"""
    send = """(url) => fetch(url, {
        method: "POST", mode: "no-cors", credentials: "include",
        signal: AbortSignal.timeout(60000), body: '{"content": "Fetched."}' })"""
    with another_site(html) as url, browser.new_page() as page:
        page.goto(url)
        assert not page.frames[1].url.startswith(site.url)
        page.evaluate(send, create)
        page.get_by_role("button").click()
        expect(page.locator("body")).to_contain_text("did not come from one of this server's own pages")
    assert ada.list_memories().memories == []
    console.page.evaluate(send, create)
    assert len(ada.list_memories().memories) == 1


def test_axe_finds_no_serious_violation(console, planted):
    need(tools.node)
    page = console.page
    page.evaluate((tools.NODE_MODULES / "axe-core/axe.min.js").read_text())
    found = []

    def scan():
        violations = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)")
        serious = (each for each in violations if each["impact"] in ("serious", "critical"))
        found.extend((page.url, each["id"], each["nodes"][0]["html"]) for each in serious)

    for number, route in enumerate((*SHOWING_MARKUP, *OTHERS)):
        page.emulate_media(color_scheme=("light", "dark")[number % 2])
        console.open(route)
        scan()
    console.open(ENTITY)
    console.press("Forget…")
    expect(console.dialog).to_be_visible()
    scan()
    console.open("memories?id=planted")
    console.dialog.get_by_text("What was learned").click()
    scan()
    console.answer("Edit")
    expect(page.get_by_label("Text")).to_be_focused()
    scan()
    assert found == []
