import { h, newId } from "../lib/dom.js";
import { button } from "./button.js";
import { form } from "./form.js";
import { mayDrop } from "./guard.js";
import { icon } from "./icons.js";

const CONTROLS = "a[href], button, input, select, textarea, summary, [tabindex='0']";

/**
 * Opens a modal dialog around `render(close)`. Resolves with what `close` was given, once the focus is back.
 * A `wide` one fills a phone's screen like a page, so the browser's Back closes it.
 */
export async function dialog(title, render, { wide = false } = {}) {
  const id = newId();
  const element = h(wide ? "dialog.wide" : "dialog", { "aria-labelledby": id, onkeydown });
  let result;
  function close(value) {
    result = value;
    element.close();
  }
  const leave = async () => (await mayDrop(element)) && close();

  function onkeydown(event) {
    if (event.key === "Tab") trap(event);
    if (event.key !== "Escape" || event.isComposing) return;
    // A browser lets its own `cancel` be refused only once.
    event.preventDefault();
    leave();
  }

  element.append(
    h(
      "div.title",
      h("h2", { id }, title),
      button(icon("close"), leave, { kind: "plain square", name: "Close" }),
    ),
    h("div.stack", render(close)),
    h("div.toasts", { role: "status" }),
  );
  element.addEventListener("cancel", (event) => {
    event.preventDefault();
    leave();
  });
  document.body.append(element);
  element.showModal();
  const stepBack = wide && stepInHistory(element, leave);
  await next(element, "close");
  element.remove();
  if (stepBack) await stepBack();
  return result;
}

/** Asks first. Resolves with true once `run` has succeeded; if it fails, the dialog stays and says why. */
export const confirm = (title, consequence, action, run, { danger = true } = {}) =>
  dialog(title, (close) => {
    const question = form(typeof consequence === "string" ? h("p", consequence) : consequence, {
      action,
      danger,
      guarded: false,
      submit: run,
      done: () => close(true),
      cancel: close,
    });
    (question.querySelector("input") ?? question.querySelector(".cancel")).autofocus = true;
    return question;
  });

const next = (target, name) =>
  new Promise((resolve) => target.addEventListener(name, resolve, { once: true }));

/** Gives the dialog a step of its own in the history. Returns the function that takes it out again. */
function stepInHistory(element, leave) {
  const [step, at] = [Math.random(), location.hash];
  const enter = () => history.pushState({ step }, "");
  function onBack() {
    if (location.hash !== at || history.state?.step === step) return;
    enter();
    const top = [...document.querySelectorAll("dialog[open]")].at(-1);
    if (top === element) leave();
    else top?.close();
  }
  enter();
  addEventListener("popstate", onBack);
  return async () => {
    removeEventListener("popstate", onBack);
    if (history.state?.step !== step) return;
    history.back();
    await next(window, "popstate");
  };
}

function trap(event) {
  const controls = [...event.currentTarget.querySelectorAll(CONTROLS)].filter((each) =>
    each.checkVisibility(),
  );
  if (event.shiftKey) controls.reverse();
  if (document.activeElement !== controls.at(-1)) return;
  event.preventDefault();
  controls[0].focus();
}
