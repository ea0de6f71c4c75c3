// What was learned from one memory, and why each claim was or was not kept.
import { call } from "../lib/api.js";
import { h, prose } from "../lib/dom.js";
import { claimText, counts } from "../lib/format.js";
import { badge, meta } from "../ui/layout.js";
import { notices } from "./listing.js";

const REASONS = {
  writer: "It came with the memory, with words that are in it.",
  judged: "The model found it, and confirmed it in a second look.",
  cued: "The model found it, and the sentence says it plainly.",
  rule: "The sentence says it in words that the built-in rules know.",
  repeated: "It repeats something else that was kept from this memory.",
  rejected: "You rejected it. You can restore it under People and facts.",
  no_predicate: "It does not say what kind of fact it is.",
  too_long: "Its value is too long to be one fact.",
  quote_missing: "The words that were quoted for it are not in this memory.",
  value_missing: "Its value is not in the words that were quoted for it.",
  not_the_owner: "These are not your words, and only those can say something about you.",
  denial: "The sentence denies it.",
  question: "The sentence only asks it.",
  supposed: "The sentence only wishes or supposes it.",
  about_another: "The sentence says it of someone else.",
  order: "The sentence asks for it, and does not say that it is so.",
  no_cue: "The sentence does not say it plainly enough.",
  no_verdict: "The model did not confirm it in a second look.",
  unsupported: "In a second look, the model found that the text does not support it.",
  other_person: "In a second look, the model found that it is true of someone else.",
  not_own_words: "In a second look, the model found that it comes from pasted text, fiction or role play.",
  denied: "In a second look, the model found that the text denies it.",
  unreal: "In a second look, the model found that it is only asked, wished or joked about.",
  past: "In a second look, the model found that it is no longer so.",
  not_said: "In a second look, the model found that the text does not say it.",
  ignored: "It is on a topic that this app does not remember.",
  wrong_value: "It is not a value that the app's field can hold.",
  too_many: "This memory already gives as many facts as one may.",
};

export async function explanation(id) {
  const { claims, notices: remarks } = await call("explain_memory", { id });
  const distinct = claims.filter(({ code }) => code !== "repeated").sort((a, b) => b.kept - a.kept);
  const kept = distinct.filter((claim) => claim.kept).length;
  const told = counts({ kept, "not kept": distinct.length - kept });
  return h(
    "details.learned",
    h("summary", `What was learned from it: ${told || "nothing"}`),
    h(
      "div.stack",
      distinct.length ? h("ul.rows", distinct.map(claimRow)) : h("p.quiet", "No fact was found in it."),
      notices(remarks),
    ),
  );
}

const claimRow = (claim) =>
  h(
    "li",
    prose(claimText(claim), claim.ends && " (no longer)"),
    meta(claim.kept ? badge("Kept", "good") : badge("Not kept", "warn"), REASONS[claim.code]),
    claim.quote && h("blockquote", { dir: "auto" }, claim.quote),
  );
