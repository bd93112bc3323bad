// Making elements. Text is only ever appended as text, so nothing in a record can become markup.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const given = /** @type {unknown[]} */ (children).flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...given.map((child) => (child instanceof Node ? child : String(child))));
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes A function listens, as `onclick`. What is false or missing is left out.
 * @param {Child[]} children
 */
function completed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => completed(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  completed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const ICONS = {
  shield: "M12 3l7 3v5c0 5-3 8.5-7 10c-4-1.5-7-5-7-10V6zM9 12l2 2l4-4",
  good: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M8 12.5l3 3l5-6",
  partial: "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18M12 11v5M12 8v.01",
  bad: "M12 3L2 20h20zM12 10v4M12 17v.01",
  menu: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5v4M9 15v4",
  close: "M6 6l12 12M18 6L6 18",
  previous: "M15 5l-7 7l7 7",
  next: "M9 5l7 7l-7 7",
  first: "M18 5l-7 7l7 7M6 5v14",
  last: "M6 5l7 7l-7 7M18 5v14",
};

/** @param {keyof typeof ICONS} name */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/** @type {(name: keyof typeof ICONS, label: string, onclick: () => unknown) => HTMLButtonElement} */
export const iconButton = (name, label, onclick) =>
  h("button", { class: `square ${name}`, "aria-label": label, title: label, onclick }, icon(name));

/** Somebody's own text, with nothing in it that hides or reorders what is near. @param {unknown} text */
export const printable = (text) =>
  String(text).replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Leaves out a row that has no value. @param {[string, Child][]} rows */
export const factList = (rows) =>
  h(
    "dl",
    { class: "facts" },
    rows.map(([name, value]) => (value ? [h("dt", {}, name), h("dd", {}, value)] : null)),
  );

/** @param {Child[]} items */
export const bullets = (items) =>
  h(
    "ul",
    { class: "bullets" },
    items.map((item) => item && h("li", {}, item)),
  );

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/x-ndjson" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
