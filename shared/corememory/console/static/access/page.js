import { call, session } from "../lib/api.js";
import { known } from "../lib/choices.js";
import { h, words } from "../lib/dom.js";
import { day, moment } from "../lib/format.js";
import { button } from "../ui/button.js";
import { confirm } from "../ui/dialog.js";
import { badge, card, empty, heading, meta, row } from "../ui/layout.js";
import { changed } from "../ui/refresh.js";
import { toast } from "../ui/toast.js";
import { auditLog } from "./audit.js";

export default async function accessPage({ by }) {
  const [{ grants, owner_grants }, log] = await Promise.all([call("list_grants"), auditLog(by)]);
  const nothing = empty(
    "No app is connected",
    "Connect an assistant with the address below, and it appears here.",
  );
  return [
    heading("Access", "Who can read or change your memories, and what they did."),
    card("Connected apps", null, grants.length ? h("ul.rows", grants.map(client)) : nothing),
    card(
      "Connect an assistant",
      "Add this address as an MCP server or connector. You are then asked what it may do.",
      connection(),
    ),
    card(
      "Your browsers and tokens",
      "Each of these can do everything that you can.",
      h("ul.rows", owner_grants.map(own)),
    ),
    log,
  ];
}

function client(grant) {
  const scopes = grant.scopes.map((scope) =>
    h(
      "li",
      known.scopes[scope]?.meaning ?? partOfProfile(scope),
      (known.scopes[scope]?.sensitive ?? true) && [" ", badge("Sensitive", "warn")],
    ),
  );
  return row(
    [
      h("h3", words(grant.client)),
      meta(
        grant.site ? words(grant.site) : "Token",
        grant.space !== "default" && ["only in the space ", words(grant.space)],
        ["connected ", day(grant.created_at)],
        expiry(grant),
      ),
      h("ul.scopes", scopes),
    ],
    revoker(grant, grant.client, "It loses access at once. What it saved stays."),
  );
}

function partOfProfile(scope) {
  const [, part, action] = scope.match(/^(?:profile\.)?(.*):(.*)$/);
  return `${action === "read" ? "See" : "Change"} the “${part}” part of your profile`;
}

function own(grant) {
  const name = grant.kind === "browser" ? "Browser" : "Token";
  const here = grant.id === session.grant;
  return row(
    [
      h("p", h("strong", name), here && [" ", badge("This one", "good")]),
      meta(["since ", moment(grant.created_at)], expiry(grant)),
    ],
    !here && revoker(grant, `this ${name.toLowerCase()}`, "It stops working at once."),
  );
}

const expiry = ({ expires }) => expires && ["until ", day(expires)];

function revoker({ id }, name, consequence) {
  async function revoke() {
    const run = () => call("revoke_grant", { id });
    if (await confirm(["Revoke ", words(name), "?"], consequence, "Revoke", run)) await changed("Revoked.");
  }
  return button("Revoke", revoke, { kind: "risky", about: name });
}

function connection() {
  const url = h("input", {
    value: session.mcp,
    readonly: true,
    "aria-label": "MCP address",
    onfocus: () => url.select(),
  });
  const copy = () => navigator.clipboard.writeText(session.mcp).then(() => toast("Copied."));
  // Browsers offer the clipboard only on HTTPS and on this machine.
  return h("div.search", url, navigator.clipboard && button("Copy", copy));
}
