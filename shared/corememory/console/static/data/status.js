import { call } from "../lib/api.js";
import { h, words } from "../lib/dom.js";
import { modelFailure, plainly, refusalCause } from "../lib/errors.js";
import { count, label, memories, moment, number } from "../lib/format.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { badge, card, figures, meta, row } from "../ui/layout.js";
import { changed, poll } from "../ui/refresh.js";
import { top } from "./shared.js";

const JOBS = {
  rebuild: "Rebuild the profile",
  extract: "Read new memories",
  summarise: "Summarise conversations",
  erase: "Erase the account",
};
const REBUILD =
  "Works out the facts and the profile again. What you set or rejected stays, and a model reads only what is new to it.";
const STATES = {
  pending: ["Waiting"],
  running: ["Running", "client"],
  completed: ["Done", "good"],
  failed: ["Failed", "warn"],
};

export default async function statusPage() {
  const { pending, problems, jobs, model, embedder, usage } = await call("get_status");
  const rebuild = () => call("rebuild_profile").then(() => changed());
  const work = card(
    "Background work",
    pending
      ? `${count(pending, "change")} still to index. Search and the profile catch up as they are done.`
      : "Everything is indexed.",
    jobs.length > 0 && h("ul.rows", jobs.slice(0, 8).map(job)),
    h("div.actions.after", button("Rebuild the profile", rebuild, { key: "rebuild" }), h("p.hint", REBUILD)),
  );
  const open = jobs.filter(({ finished_at }) => !finished_at);
  const soon = pending || open.some(({ waiting_for, error }) => error || !waiting_for);
  return [
    top("status"),
    pending || open.length ? poll(work, soon ? 2 : 10) : work,
    card(
      "Problems",
      problems.length
        ? "These were stored by an app, and cannot be used until it corrects them."
        : "None. Every stored memory can be read.",
      problems.length > 0 && h("ul.rows", problems.map(problem)),
    ),
    card(
      "Model and usage",
      null,
      h(
        "dl.details",
        [
          h("dt", "Model"),
          h(
            "dd",
            model === "none" ? "None. The profile comes from rules, and no text is sent to a model." : model,
          ),
        ],
        [
          h("dt", "Search"),
          h("dd", embedder === "none" ? "By keyword only." : `By keyword and meaning, with ${embedder}`),
        ],
        usage.set_aside > 0 && [
          h("dt", "Set aside"),
          h("dd", `${memories(usage.set_aside)} that the model failed on. Editing one sends it again.`),
        ],
      ),
      (model !== "none" || usage.calls > 0) &&
        h(
          "div.after",
          figures([
            [
              "Calls",
              `${number(usage.calls)}${usage.failed_calls ? ` (${number(usage.failed_calls)} failed)` : ""}`,
            ],
            ["Tokens in", number(usage.input_tokens)],
            ["Tokens out", number(usage.output_tokens)],
            [
              usage.daily_budget ? `Tokens today, of ${number(usage.daily_budget)}` : "Tokens today",
              number(usage.tokens_today),
            ],
          ]),
        ),
    ),
  ];
}

const job = ({ type, status, error, waiting_for, attempts, created_at }) =>
  row(
    [
      h("p", JOBS[type] ?? label(type)),
      meta(moment(created_at), attempts > 1 && `${attempts} attempts`),
      error && h("p.hint", status === "running" && "The last try failed. ", modelFailure(error)),
      status === "pending" && waiting_for && h("p.hint", `It waits for ${plainly(waiting_for)}.`),
      status === "failed" &&
        h("p.hint", "Your memories are safe. Whoever runs this server can find the cause in its log."),
    ],
    badge(...STATES[error && status === "pending" ? "failed" : status]),
  );

function problem({ kind, id, message }) {
  const remove = () => call(kind === "link" ? "unlink_memories" : "delete_memory", { id });
  const ask = async () =>
    (await confirm(`Delete this ${kind}?`, "It goes for good.", "Delete", remove)) && changed("Deleted.");
  return row(
    [h("p", `${label(kind)} `, h("code", id)), h("p.hint", words(refusalCause(message)))],
    button("Delete", ask, { kind: "risky", about: id }),
  );
}
