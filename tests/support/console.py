"""The console in a real browser."""

from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from scripts import tools
from tests.support.emulators import need

PATIENCE = 60_000
_GO = """hash => new Promise((resolve) => {
  addEventListener("hashchange", () => resolve(), { once: true });
  location.hash === hash ? dispatchEvent(new HashChangeEvent("hashchange")) : (location.hash = hash);
})"""


@contextmanager
def chromium():
    path = need(tools.chromium)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as browser:
        yield browser


class Console:
    """One tab. `faults` collects script errors, and all that the content security policy refused."""

    def __init__(self, page):
        self.page, self.faults = page, []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", self._note)

    def _note(self, message):
        if message.type in ("error", "warning") and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def open(self, route):
        self.page.evaluate(_GO, f"#/{route}")
        self.wait()

    def wait(self):
        expect(self.page.locator("main .region").first).to_be_attached()
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def card(self, title):
        return self.page.get_by_role("region", name=title, exact=True)

    def field(self, label):
        return self.page.get_by_role("listitem", name=label, exact=True)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog").last

    def answer(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def says(self, text):
        expect(self.page.locator(".toasts").get_by_text(text)).to_be_visible()

    def open_memory(self, text):
        self.page.locator("main").get_by_role("link", name=text).first.click()
        expect(self.dialog).to_contain_text(text)

    def search(self, query):
        self.page.get_by_role("searchbox").fill(query)
        self.page.keyboard.press("Enter")

    @property
    def memories(self):
        return self.page.locator(".memory .prose")

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    def upload(self, name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.locator("input[type=file]").set_input_files(file)
