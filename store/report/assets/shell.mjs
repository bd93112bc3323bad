// The frame around every view: the page itself, its top bar, its dialogs and its keys.
import { fill, h, iconButton } from "./dom.mjs";
import { choose, isJapanese, settingOf, words } from "./settings.mjs";

/** Only the script's own styles show it, so a copy that is saved from the browser shows nothing without the script. */
const page = h("div", { class: "page", hidden: true });
/** @type {View | undefined} */
let viewOnShow;
let redraw = () => {};

/** Drops whatever else the file holds, so that all that can be seen is drawn from the record. */
function clearDocument() {
  const kept = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)];
  const notice = h("p", { id: "unscripted" }, "This page has checked nothing, because its script has not run.");
  const root = h(
    "html",
    {},
    h("head", {}, kept("meta[charset], meta[name=viewport], meta[http-equiv=Content-Security-Policy], link[rel=icon]")),
    h("body", {}, notice, page, kept("script")),
  );
  // One of our own classes could make a script's text show.
  for (const element of root.querySelectorAll("meta, link, script")) element.removeAttribute("class");
  document.documentElement.replaceWith(root);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  document.adoptedStyleSheets = [sheet];
}

/** @param {KeyboardEvent} event */
function handleKey(event) {
  const isTaken =
    event.ctrlKey ||
    event.metaKey ||
    event.altKey ||
    document.querySelector("dialog[open]") ||
    document.activeElement?.matches("input, textarea");
  if (!isTaken && viewOnShow?.onKey?.(event)) event.preventDefault();
}

/** @param {() => unknown} draw It shows a view, and is called again when a setting or the address changes. */
export function startPage(draw) {
  redraw = () => {
    document.documentElement.lang = settingOf("language");
    document.documentElement.dataset.theme = settingOf("theme");
    draw();
  };
  addEventListener("DOMContentLoaded", () => {
    clearDocument();
    addEventListener("keydown", handleKey);
    addEventListener("hashchange", redraw);
    redraw();
  });
}

/** @param {View} view */
export function showView(view) {
  const dialogs = [...page.querySelectorAll("dialog.stays")];
  for (const child of [...page.children].filter((each) => !dialogs.includes(each))) child.remove();
  page.prepend(view.element);
  viewOnShow = view;
  document.title = view.title;
  view.onShow?.();
}

export const address = () => new URLSearchParams(location.hash.slice(1));
/** Then the game is somebody else's, and its player is not "you". */
export const isWatching = () => address().has("watch");

/** @type {(title: string, ...children: Child[]) => HTMLDialogElement} */
export function openDialog(title, ...children) {
  /** @type {HTMLDialogElement} */
  const dialog = h("dialog", {
    "aria-label": title,
    onclose: () => dialog.remove(),
    onclick: (/** @type {MouseEvent} */ event) => event.target === dialog && dialog.close(),
  });
  fill(
    dialog,
    h(
      "div",
      { class: "sheet" },
      h(
        "header",
        {},
        h("h2", {}, title),
        iconButton("close", words().close, () => dialog.close()),
      ),
      children,
    ),
  );
  page.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @type {(setting: import("./settings.mjs").Setting, name: string, choices: Record<string, string>) => HTMLElement} */
const settingRow = (setting, name, choices) =>
  h(
    "div",
    { class: "setting", role: "group", "aria-label": name },
    h("span", {}, name),
    h(
      "span",
      { class: "segments" },
      Object.entries(choices).map(([value, label]) =>
        h(
          "button",
          {
            id: `${setting}-${value}`,
            "aria-pressed": String(settingOf(setting) === value),
            onclick: () => {
              choose(setting, value);
              page.querySelector("dialog")?.remove();
              redraw();
              openSettings();
              document.getElementById(`${setting}-${value}`)?.focus();
            },
          },
          label,
        ),
      ),
    ),
  );

function openSettings() {
  const say = words().settings;
  openDialog(
    say.title,
    settingRow("language", say.language, { en: "English", ja: "日本語" }),
    settingRow("theme", say.theme, { auto: say.auto, light: say.light, dark: say.dark }),
    settingRow("motion", say.motion, { on: say.on, off: say.off }),
  ).classList.add("stays");
}

export function languageButton() {
  const [other, label] = isJapanese() ? ["en", "English"] : ["ja", "日本語"];
  const onclick = () => {
    choose("language", other);
    redraw();
  };
  return h("button", { class: "quiet language", lang: other, onclick }, label);
}

/** @type {(left: Child, ...right: Child[]) => HTMLElement} */
export const topBar = (left, ...right) =>
  h(
    "header",
    { class: "bar" },
    h("div", { class: "bar-title" }, left),
    right,
    iconButton("menu", words().settings.title, openSettings),
  );

/** For as long as something is being checked. */
export function progressView() {
  const bar = h("progress", { max: 1, "aria-label": words().checking });
  const element = h("main", { class: "waiting" }, h("h1", {}, words().checking), bar);
  let lastDrawn = performance.now();
  /** It gives the browser a turn now and then, by a message: a timer would be slowed in a tab that is hidden.
   * @param {number} share */
  async function onProgress(share) {
    if (performance.now() - lastDrawn < 50) return;
    bar.value = share;
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
    lastDrawn = performance.now();
  }
  return { title: words().checking, element, onProgress };
}
