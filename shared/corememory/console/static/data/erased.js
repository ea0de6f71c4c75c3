import { call, session } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { count, moment } from "../lib/format.js";
import { button } from "../ui/button.js";
import { heading } from "../ui/layout.js";
import { poll } from "../ui/refresh.js";

export default async function erasedPage() {
  const { erasure } = await call("get_erasure");
  if (!erasure) return location.replace("#/");
  const { job, deleted, reopen_at } = erasure;
  const gone = count(deleted, "record");
  if (job.status !== "completed") {
    const progress = h(
      "div.card.stack",
      h("p", `${gone} deleted so far. You can close this page; the work goes on.`),
      h("progress", { "aria-label": "Erasing" }),
    );
    return [
      heading("Erasing your account"),
      poll(progress),
      job.error && h("p.notice.warn", "It was interrupted, and goes on by itself."),
    ];
  }
  const reopen = () =>
    call("reopen_account", { confirm: session.uid }).then(() => location.assign(`${session.base}/sign-in`));
  const next =
    new Date(reopen_at) > new Date()
      ? poll(h("p", "From ", moment(reopen_at), " you can start again here, with nothing stored."), 30)
      : h("div.actions", button("Start again", reopen));
  return [
    heading("Your account is erased"),
    h("div.card.stack", h("p", `${gone} deleted, and every app disconnected.`), next),
  ];
}
