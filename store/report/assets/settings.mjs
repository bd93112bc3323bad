// The language, the theme and motion. Each follows the browser until it is chosen.
import { ENGLISH } from "./english.mjs";
import { JAPANESE } from "./japanese.mjs";

/** @typedef {"language" | "theme" | "motion" | "server"} Setting */

/** @type {Partial<Record<Setting, string>>} */
const chosen = {};
try {
  Object.assign(chosen, JSON.parse(localStorage.getItem("blackjack") ?? "{}"));
} catch {
  // Where nothing can be stored, a choice lasts as long as the page.
}

/** @param {Setting} setting */
export function settingOf(setting) {
  const spoken = navigator.languages.map((tag) => tag.split("-")[0]).find((tag) => tag === "en" || tag === "ja");
  const usual = {
    language: spoken ?? "en",
    theme: "auto",
    motion: matchMedia("(prefers-reduced-motion: reduce)").matches ? "off" : "on",
    server: "",
  };
  return chosen[setting] ?? usual[setting];
}

/** @type {(setting: Setting, value: string) => void} */
export function choose(setting, value) {
  chosen[setting] = value;
  try {
    localStorage.setItem("blackjack", JSON.stringify(chosen));
  } catch {
    // As above.
  }
}

export const isJapanese = () => settingOf("language") === "ja";
export const hasMotion = () => settingOf("motion") === "on";
export const words = () => (isJapanese() ? JAPANESE : ENGLISH);

/** In the reader's own zone, which it names. @param {unknown} at */
export function timeText(at) {
  const time = new Date(String(at));
  return Number.isNaN(time.getTime())
    ? ""
    : time.toLocaleString(isJapanese() ? "ja" : "en-GB", {
        year: "numeric",
        month: "short",
        day: "numeric",
        hour: "2-digit",
        minute: "2-digit",
        timeZoneName: "short",
      });
}
