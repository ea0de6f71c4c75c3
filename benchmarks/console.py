"""How long each page of the console takes to become usable, in Chromium, for a user with 5,000 memories.

They are LoCoMo's chats, and HappyDB's notes spread over seven years. Each visit starts with an empty cache,
and ends when the page has been drawn and nothing on it is loading.
"""

import statistics
import tempfile
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, StorageState, sync_playwright

from benchmarks import harness
from corememory import CoreMemory
from corememory.access.sign_in import sign_in_link
from scripts import tools

SIZE, VISITS, UID = 5000, 7, "ada"
PAGES = [
    *("profile", "overview", "memories", "memories?q=dinner with my family", "memories?q=last March"),
    *("memories?month=2023-05&only=normal", "memories?weekday=monday", "memories?only=unmarked"),
    *("memories?id=n1", "ask?q=What did I cook?", "tags", "write", "people", "entity?id={most_named}"),
    *("facts", "rejected", "access", "data", "status", "settings", "templates", "spaces"),
]
_USABLE = """(shown) =>
  document.querySelector(shown) && !document.querySelector("[aria-busy=true]") && performance.now()"""


def memories(data: Path) -> list[dict[str, Any]]:
    chats = [
        turn | {"id": f"{path.name[:7]}-{number}"}
        for path in sorted((data / "locomo").glob("*.memories.jsonl"))[:3]
        for number, turn in enumerate(harness.read_jsonl(path))
    ]
    notes = harness.notes(data, SIZE - len(chats))
    days = (date(2019, 1, 1) + timedelta(days=7 * 365 * number // len(notes)) for number in range(len(notes)))
    return chats + [note | {"created_at": str(day)} for note, day in zip(notes, days, strict=True)]


def visit(browser: Browser, session: StorageState, url: str) -> float:
    """Milliseconds from the start of the navigation."""
    with browser.new_context(storage_state=session) as context:
        page = context.new_page()
        page.goto(url, wait_until="commit")
        shown = "dialog[open]" if "?id=n" in url else "h1"
        taken: float = page.wait_for_function(_USABLE, arg=shown).json_value()
        if page.get_by_role("alert").count():
            raise SystemExit(f"{url} failed: {page.get_by_role('alert').inner_text()}")
        return taken


def main() -> None:
    data = harness.parser(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as folder, CoreMemory.local(folder, background=False) as memory:
        harness.load(memory, UID, memories(data))
        most_named = memory.user(UID).list_entities().entities[0].id
        with (
            harness.served(folder) as (url, _),
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=tools.chromium()) as browser,
        ):
            first = browser.new_page()
            first.goto(sign_in_link(memory.services.space(UID), url))
            session = first.context.storage_state()
            first.close()
            print(f"{'ms until usable':40} median  slowest")
            for page in PAGES:
                address = f"{url}/#/{page.format(most_named=most_named)}"
                times = [visit(browser, session, address) for _ in range(VISITS)]
                print(f"{page:40} {statistics.median(times):6.0f}  {max(times):7.0f}", flush=True)


if __name__ == "__main__":
    main()
