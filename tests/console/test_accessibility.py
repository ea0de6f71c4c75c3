"""Every page can be used by keyboard, with large text and with a screen reader."""

from playwright.sync_api import expect

from scripts import tools
from tests.console.planting import ENTITY, OTHERS, SHOWING_MARKUP
from tests.support.emulators import need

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
WATCH_FOCUS = """() => {
  const controls = document.querySelectorAll("main :is(a, button, input, select, textarea, summary)");
  window.unreached = new Set([...controls].filter((control) => control.checkVisibility()));
  document.querySelector("main").onkeyup = ({ target }) => {
    const outlined = (element) => element && getComputedStyle(element).outlineStyle !== "none";
    if (outlined(target) || outlined(target.closest(".words, .drop"))) unreached.delete(target);
  };
  document.querySelector("main").focus();
  return unreached.size;
}"""


def test_the_tab_key_reaches_every_control_and_shows_where_it_is(console, planted):
    page = console.page
    for route in (*SHOWING_MARKUP, *OTHERS):
        console.open(route)
        # A date has several stops.
        for _ in range(page.evaluate(WATCH_FOCUS) + 8 * route.startswith("memories")):
            page.keyboard.press("Tab")
        assert page.evaluate("[...unreached].map((each) => each.outerHTML)") == [], route


def test_with_large_text_on_a_phone_nothing_in_the_frame_touches(console, planted):
    page = console.page
    page.set_viewport_size({"width": 390, "height": 800})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    for route in (*SHOWING_MARKUP, *OTHERS):
        console.open(route)
        assert page.evaluate(TOUCHING) == [], route
        assert page.evaluate("document.documentElement.scrollWidth") <= 390, route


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
