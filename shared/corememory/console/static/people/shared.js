import { tabbed } from "../ui/layout.js";

export const top = tabbed(
  "People and facts",
  "Who and what your memories name, and what they say over time.",
  {
    people: "People and things",
    facts: "About you",
    rejected: "Rejected",
  },
);
