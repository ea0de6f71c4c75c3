"""Users' text stays text, and other sites can change nothing."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import Error, expect

from tests.console.planting import ENTITY, MARKUP, SHOWING_MARKUP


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
