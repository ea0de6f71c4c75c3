// A question, answered from the memories with the words that the answer rests on.
import { call, given } from "../lib/api.js";
import { localZone } from "../lib/choices.js";
import { h, prose } from "../lib/dom.js";
import { address, place, setParams } from "../lib/place.js";
import { fieldLabel } from "../profile/schema.js";
import { quotation } from "../ui/evidence.js";
import { card } from "../ui/layout.js";
import { region } from "../ui/region.js";
import { searchBox, top } from "./shared.js";

const NO_ANSWER = {
  no_evidence: "None of your memories bears on that.",
  not_stated: "Your memories do not say.",
  unsupported: "The model's answer did not rest on your own words, so it is not shown.",
  no_model: "This server has no model to write an answer, so here is the best evidence.",
  inference_off: "You have turned inference off, so no model was asked. Here is the best evidence.",
};

export default async function askPage({ q }) {
  const reply = region(() => answer(place().params.q));
  reply.ariaLive = "polite";
  const attributes = { value: q, "aria-label": "Question", placeholder: "Where did I say I parked?" };
  const box = searchBox("Ask", attributes, (question) => {
    setParams({ q: question });
    reply.refresh();
  });
  return [top("ask"), box.node, reply];
}

async function answer(question) {
  if (!question) return h("p.quiet", "An answer comes from your memories alone, and quotes them.");
  const { answer, abstained, reason, citations, profile_fields } = await call(
    "ask",
    given({ question, timezone: localZone }),
  );
  const set = profile_fields.map(fieldLabel).join(", ");
  return card(
    abstained ? "No answer" : "Answer",
    null,
    h(
      "div.stack",
      abstained ? h("p", NO_ANSWER[reason]) : prose(answer),
      citations.length > 0 && h("div", h("h3", "From your memories"), citations.map(quotation)),
      set &&
        h("p.quiet", "From what you set in ", h("a", { href: "#/profile" }, "your profile"), `: ${set}.`),
      h("p", h("a", { href: address("memories", { q: question }) }, "Search for this instead")),
    ),
  );
}
