// From the text of a log, as people save and edit it, to lines as they were sealed.
import { NEWEST_FORMAT } from "./setup.mjs";

const MOST_TITLE_LINES = 100;
const LONGEST_LINE = 1 << 20;
const SAID_TO_A_BOT = ["prompt", "grade", "bet_grade", "error", "receipt"];
const USERS_TEXT = ["seed", "client_seed", "label"];
const HEX_FIELDS = ["house", "salt", "commitment", "player", "secret", "seal", "signature"];
const OUTCOME_WORDS = new Map([
  ["won", "win"],
  ["loss", "lose"],
  ["lost", "lose"],
  ["tie", "push"],
  ["draw", "push"],
]);

// The language's own case and spaces reach beyond ASCII, and would pass lines that the engine refuses.
const lowerCase = (/** @type {string} */ text) => text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
const upperCase = (/** @type {string} */ text) => text.replace(/[a-z]+/g, (letters) => letters.toUpperCase());
const trimmed = (/** @type {string} */ text) => /[^ \t\r\n](.*[^ \t\r\n])?/s.exec(text)?.[0] ?? "";

/** "10♥" is "TH". @param {string} card */
const tidyCard = (card) =>
  upperCase(trimmed(card))
    .replace("\uFE0F", "")
    .replace(/^10/, "T")
    .replace(/[♠♥♦♣]/, (symbol) => "SHDC"["♠♥♦♣".indexOf(symbol)]);

/**
 * @param {unknown} value
 * @param {string} field
 * @param {boolean} keepsHex A fair game of format 3 has one spelling for its hex, which is hashed as it is written.
 * @returns {unknown}
 */
function tidy(value, field, keepsHex) {
  if (Array.isArray(value)) return value.map((item) => tidy(item, field, keepsHex));
  if (typeof value === "object" && value !== null) {
    const members = Object.entries(value).map(([key, member]) => /** @type {const} */ ([lowerCase(key), member]));
    return Object.fromEntries(members.map(([key, member]) => [key, tidy(member, key, keepsHex)]));
  }
  if (typeof value !== "string") return value;
  if (/\p{Surrogate}/u.test(value)) throw new SyntaxError("half a character");
  if (USERS_TEXT.includes(field) || (keepsHex && HEX_FIELDS.includes(field))) return value;
  if (field === "card" || field === "stacked") return tidyCard(value);
  if (field === "at") return upperCase(value);
  const word = lowerCase(trimmed(value));
  return field === "outcome" ? (OUTCOME_WORDS.get(word) ?? word) : lowerCase(value);
}

/** @param {string} json */
const countKeys = (json) => [...json.matchAll(/"(?:[^"\\]|\\.)*"\s*(:?)/g)].filter(([, colon]) => colon).length;

/**
 * Nothing unless it is an object. One with a key that stands twice is refused, since readers disagree on which counts.
 * @param {string} text
 * @param {boolean} keepsHex
 * @returns {Record<string, any> | undefined}
 */
function objectIn(text, keepsHex) {
  if (text.length > LONGEST_LINE) return undefined;
  try {
    const object = /** @type {Record<string, any>} */ (tidy(JSON.parse(text), "", keepsHex));
    return text.startsWith("{") && countKeys(text) === countKeys(JSON.stringify(object)) ? object : undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} text
 * @param {number} number
 * @returns {Line}
 */
export function readLine(text, number, keepsHex = true) {
  const { seal, signature, ...event } = objectIn(text, keepsHex) ?? {};
  const isEvent =
    Number.isSafeInteger(event.seq) && Number.isSafeInteger(event.round) && typeof event.kind === "string";
  const isGap = Number.isSafeInteger(event.seq) && !("kind" in event);
  const gap = isGap ? /** @type {Gap} */ (event) : undefined;
  return { number, text, event: isEvent ? /** @type {GameEvent} */ (event) : null, seal, signature, gap };
}

/**
 * Empty if the text is no log. Titles, comments, Markdown fences and what a bot is told besides are passed over.
 * @param {string} log
 */
export function readLog(log) {
  const rows = log.split(/\r\n|\r|\n/).map((row) => trimmed(row.replace(/^\uFEFF+/, "")));
  const first = rows.findIndex((row) => row.startsWith("{"));
  if (first < 0 || first > MOST_TITLE_LINES || !/"seq"|"game_start"/i.test(rows[first])) return [];
  const start = objectIn(rows[first], false) ?? {};
  const keepsHex = "house" in start && start.format >= NEWEST_FORMAT;
  return rows.flatMap((row, index) => {
    if (index < first || row === "" || row.startsWith("#") || row.startsWith("```")) return [];
    const line = readLine(row, index + 1, keepsHex);
    const mayBeAside = "house" in start && (!row.includes('"seq"') || row.includes('"grade"'));
    const isAside = mayBeAside && SAID_TO_A_BOT.includes(objectIn(row, false)?.kind);
    return isAside ? [] : [line];
  });
}
