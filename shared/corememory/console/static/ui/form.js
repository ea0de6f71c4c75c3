import { fill, h, words } from "../lib/dom.js";
import { explain, fault } from "../lib/errors.js";
import { markSaved, markUnsaved } from "../lib/unsaved.js";
import { button, whileBusy } from "./button.js";
import { mayDrop } from "./guard.js";

/**
 * If `submit` fails, the form keeps what was typed and says why. If not, `done` gets its result.
 * A form that only asks for a word of confirmation is not `guarded`.
 */
export function form(
  content,
  { action = "Save", danger, about, guarded = true, submit, done, cancel, more },
) {
  const problem = h("div.notice.warn", { role: "alert", hidden: true });
  const send = h(
    danger ? "button.danger" : "button.primary",
    { "aria-label": about && `${action} ${about}` },
    action,
  );
  const leave = async () => (await mayDrop(element)) && cancel();
  const element = h(
    "form.stack",
    { oninput: () => guarded && markUnsaved(element), onsubmit, onkeydown },
    content,
    problem,
    h("div.actions", send, cancel && button("Cancel", leave, { kind: "cancel" }), more),
  );

  function onkeydown(event) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) element.requestSubmit();
    if (event.key !== "Escape" || !cancel || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    leave();
  }

  function onsubmit(event) {
    event.preventDefault();
    whileBusy(send, async () => {
      problem.hidden = true;
      for (const marked of element.querySelectorAll("[aria-invalid]")) marked.ariaInvalid = null;
      const result = await submit();
      [element, ...element.querySelectorAll("[data-unsaved]")].forEach(markSaved);
      await done(result);
    }).catch((error) => {
      const faults = error.violations?.length
        ? error.violations.map((violation) => point(element, violation))
        : [explain(error)];
      fill(
        problem,
        faults.map((text) => h("p.prose", words(text))),
      ).hidden = false;
      element.querySelector("[aria-invalid]")?.focus();
      problem.scrollIntoView({ block: "nearest" });
    });
  }
  return element;
}

/** Marks the control that a violation is about, and words the violation with its label. */
function point(element, violation) {
  const controls = [...element.querySelectorAll("[name]")].sort((a, b) => b.name.length - a.name.length);
  const control = controls.find(({ name }) => `.${violation.path}.`.includes(`.${name}.`));
  if (control) control.ariaInvalid = "true";
  return fault(violation, control?.labels[0]?.textContent ?? control?.ariaLabel);
}
