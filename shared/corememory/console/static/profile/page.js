import { h, prose, words } from "../lib/dom.js";
import { day } from "../lib/format.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { card, firstSteps, heading, row } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";
import { profileField } from "./field.js";
import { forgetRequests } from "./forgetting.js";
import { gaps, suggestions } from "./prompts.js";
import { SECTIONS } from "./schema.js";
import { loadProfile, releaseField } from "./values.js";

const NOTES = {
  Health:
    "These fields are never filled in for you, and only apps that you allow see them. A memory about your health is hidden from apps only if you mark it sensitive.",
};

export default async function profilePage() {
  const [profile, requests] = await Promise.all([loadProfile(), forgetRequests()]);
  const prompts = [requests, suggestions(profile), gaps(profile)].filter(Boolean);
  const others = Object.entries(profile.extensions).filter(([name]) => !["pcp.health", "app"].includes(name));
  return [
    heading("Profile", "What your assistants know about you, and why."),
    h(
      "div.summary",
      // The sentences are English, whatever the script of the name that begins them.
      h("p.prose", profile.summary),
      !profile.statistics.total_memories && h("div.actions.after", firstSteps()),
    ),
    profile.host.cleared_at && cleared(profile.host.cleared_at),
    h(
      prompts.length ? "div.with-aside" : "div",
      { "data-key": "profile" },
      prompts.length > 0 && h("div.stack.aside", prompts),
      h(
        "div.stack",
        profile.appFields.length > 0 && section("For this app", profile.appFields, profile),
        Object.entries(SECTIONS).map(([title, specs]) => section(title, specs, profile)),
        others.map(([name, values]) => extension(name, values)),
      ),
    ),
  ];
}

function section(title, specs, profile) {
  const fields = specs.map((spec) => profileField(spec, profile.valueOf(spec), profile.originOf(spec)));
  const adders = fields.map(({ adder }) => adder).filter(Boolean);
  return card(
    title,
    NOTES[title],
    h(
      "ul.rows",
      fields.map(({ item }) => item),
    ),
    adders.length > 0 && h("div.chips.after", adders),
  );
}

function extension(namespace, values) {
  const items = Object.entries(values).map(([name, value]) => {
    const path = `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`;
    const remove = async () =>
      (await confirm("Remove this value?", "An app may set it again.", "Remove", () =>
        releaseField({ namespace, path }),
      )) && changed("Removed.");
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return row(
      [h("p.quiet", words(name)), prose(text)],
      button("Remove", remove, { kind: "plain", about: name }),
    );
  });
  return card(namespace, "Kept here by an app.", h("ul.rows", items));
}

function cleared(at) {
  const undo = () =>
    releaseField({ namespace: "overview", path: "/cleared" }).then(() =>
      changed("Older memories feed the profile again."),
    );
  return h(
    "div.notice",
    h("p.grow", "You cleared the profile on ", day(at), ". Older memories do not feed it."),
    button("Use them again", undo),
  );
}
