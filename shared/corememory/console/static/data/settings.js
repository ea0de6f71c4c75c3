import { call, getPreferences, Refusal, session } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { field } from "../ui/fields.js";
import { card, row } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";
import { top } from "./shared.js";
import { preferenceSwitch, setPreference } from "./switches.js";

export default async function settingsPage() {
  const { core_memory, companion } = await getPreferences();
  const privacy = (name, title, description, save = (on) => setPreference("core_memory", { [name]: on })) =>
    preferenceSwitch(title, description, core_memory[name], save);
  const step = (title, description, action, act) =>
    row([h("p", title), h("p.hint", description)], button(action, act, { kind: "risky" }));
  return [
    top("settings"),
    card(
      "Privacy",
      session.spaces > 1 && "The first applies to every space, and the others to this one.",
      h(
        "ul.rows",
        privacy(
          "enable_profile_inference",
          "Infer my profile from memories",
          "When off, only what you or an app set is kept, and no language model is asked about you.",
          setInference,
        ),
        privacy(
          "enable_discovery_hints",
          "Offer discovery hints",
          "Sample questions and topics, here and for assistants.",
        ),
        privacy(
          "visible_to_user",
          "Keep a live copy of the profile",
          "Lets apps see changes to your profile as they happen. When off, connected apps can still ask for it.",
        ),
        preferenceSwitch(
          "Companion mode",
          "Works out how close you are to the people you mention, and lets apps that read your memories ask.",
          companion.enabled,
          (enabled) => setPreference("companion", { enabled }),
        ),
      ),
    ),
    card(
      "Start over",
      null,
      h(
        "ul.rows",
        step(
          "Clear the profile",
          "Empties every field and deletes the personality analyses. Your memories stay.",
          "Clear…",
          askToClear,
        ),
        step(
          "Erase the account",
          "Deletes everything that is stored about you, in every space, for good.",
          "Erase…",
          askToErase,
        ),
      ),
    ),
  ];
}

function setInference(on) {
  const save = () => setPreference("core_memory", { enable_profile_inference: on });
  const consequence =
    "What was inferred is deleted: profile values, facts and summaries. Your memories and what you set stay.";
  return on ? save() : confirm("Stop inferring?", consequence, "Stop and delete", save);
}

async function askToClear() {
  const consequence =
    "Every value that you or an app set is removed, health details included. Only memories from now on will feed the profile.";
  if (await confirm("Clear the profile?", consequence, "Clear the profile", () => call("clear_profile")))
    await changed("Profile cleared.");
}

async function askToErase() {
  const typed = field({ name: "confirm", label: "Your user id", required: true });
  const consequence = [
    h(
      "p",
      "Every memory, fact and setting is deleted, and every app is disconnected. This cannot be undone, so you may want an export first.",
    ),
    h("p", "To go on, type ", h("code", words(session.uid)), "."),
    typed.node,
  ];
  function erase() {
    if (typed.read() !== session.uid)
      throw new Refusal({ violations: [{ path: "confirm", message: "does not match" }] });
    return call("erase_account", { confirm: typed.read() });
  }
  if (await confirm("Erase the account?", consequence, "Erase everything", erase))
    location.replace("#/erased");
}
