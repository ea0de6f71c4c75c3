// The frame: the navigation, and the page that the address names after its `#`.
import { session } from "./lib/api.js";
import { h, words } from "./lib/dom.js";
import { place } from "./lib/place.js";
import { guardAddress } from "./ui/guard.js";
import { icon } from "./ui/icons.js";
import { openPage } from "./ui/refresh.js";

const SECTIONS = {
  profile: "Profile",
  overview: "Overview",
  memories: "Memories",
  people: "People",
  access: "Access",
  data: "Data",
};

// A module's folder is the section that it belongs to.
const PAGES = {
  profile: "profile/page",
  overview: "overview/page",
  memories: "memories/page",
  ask: "memories/ask",
  tags: "memories/tags",
  write: "memories/write",
  people: "people/page",
  entity: "people/entity",
  facts: "people/facts",
  rejected: "people/rejected",
  access: "access/page",
  data: "data/page",
  status: "data/status",
  settings: "data/settings",
  spaces: "data/spaces",
  templates: "data/templates",
  erased: "data/erased",
};

const main = document.getElementById("main");
const links = Object.entries(SECTIONS).map(([name, label]) =>
  h("a", { href: `#/${name}`, "data-section": name }, icon(name), h("span", label)),
);

const whichSpace =
  session.spaces > 1 &&
  h(
    "p.notice.which-space",
    "You are in the space ",
    h("strong", words(session.space)),
    ". ",
    h("a", { href: "#/spaces" }, "Change space"),
  );

async function show({ arrived = false } = {}) {
  const asked = place().page;
  const module = PAGES[Object.hasOwn(PAGES, asked) ? asked : "profile"];
  for (const link of links) link.ariaCurrent = module.startsWith(`${link.dataset.section}/`) ? "page" : null;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();

  const page = openPage(async (params) => (await import(`./${module}.js`)).default(params));
  main.replaceChildren(...(whichSpace && asked !== "erased" ? [whichSpace] : []), page);
  scrollTo(0, 0);
  await page.ready;
  if (!page.isConnected) return;
  const heading = page.querySelector("h1");
  // The title goes into the browser's history, so it never holds a name from a memory.
  document.title = `${SECTIONS[module.split("/")[0]]} · Core Memory`;
  (page.querySelector("[autofocus]") ?? (arrived ? null : heading))?.focus({ preventScroll: true });
}

document.getElementById("nav").append(...links);
document.getElementById("skip").addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
// A file that misses the drop zone would otherwise replace the console.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}
guardAddress(show);
show({ arrived: true });
