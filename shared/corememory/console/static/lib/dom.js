// Builds elements. A string always becomes a text node, so no one's words can become markup.

const PROPERTIES = new Set(["value", "checked"]);

/** `h("p.quiet", { id: "a" }, "text", child, [more])`. The attributes may be left out. */
export const h = (tag, ...rest) => build((name) => document.createElement(name), tag, rest);

export const svg = (tag, ...rest) =>
  build((name) => document.createElementNS("http://www.w3.org/2000/svg", name), tag, rest);

/** Replaces an element's children. Null, false and empty ones are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** Someone's words within a line of ours, kept from changing its direction. */
export const words = (text) => h("bdi", text);

/** Someone's words as a block, in their own direction and with their line breaks. */
export const prose = (...text) => h("p.prose", { dir: "auto" }, text);

let ids = 0;
export const newId = () => `id-${++ids}`;

function build(create, tag, rest) {
  const [name, ...classes] = tag.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  const element = fill(create(name), rest);
  if (classes.length) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else if (PROPERTIES.has(key)) element[key] = value;
    else element.setAttribute(key, value === true ? "" : value);
  }
  return element;
}
