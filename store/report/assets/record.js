// The record inside the page, and the forms that docs/format.md gives it.
/* exported readLines, canonical, bytesOf, hexOf, sha256, receiptOf, takesCard, startsShoe */

/**
 * One line of a log. A line with no `kind` stands for events that are left out, and has the last of their seals.
 * @typedef {{seq: number, round?: number, kind?: string, seat?: string, box?: number, hand?: number, card?: string,
 *   face_down?: boolean, shoe?: number, refill?: boolean, stake?: number, stakes?: number[], at?: string,
 *   outcome?: string, reason?: string, net?: number, client_seed?: string, secret?: string, seal?: string,
 *   signature?: string, seed?: string, stacked?: string[], house?: string, commitment?: string, format?: number,
 *   player?: string, rules?: {decks: number}, origin?: {round: number, receipt: string}}} Line
 */

/**
 * What one check came to. `unknown` is for what could not be checked.
 * @typedef {{state: "good" | "bad" | "unknown", text: string}} Finding
 */

/**
 * @param {string} text
 * @returns {Line[]}
 */
function readLines(text) {
  return text.split("\n").filter((line) => line.trim() !== "").map((line) => JSON.parse(line));
}

/**
 * RFC 8785.
 * @param {any} value
 * @returns {string}
 */
function canonical(value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return JSON.stringify(value);
  const keys = Object.keys(value).filter((key) => value[key] !== undefined).sort();
  return `{${keys.map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`).join(",")}}`;
}

/**
 * Empty unless it is all hex.
 * @param {string | undefined} hex
 */
function bytesOf(hex = "") {
  const pairs = /^([0-9a-f]{2})*$/.test(hex) ? hex.match(/../g) : null;
  return Uint8Array.from(pairs || [], (pair) => parseInt(pair, 16));
}

/** @param {Uint8Array} bytes */
function hexOf(bytes) {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {Uint8Array | string} data */
async function sha256(data) {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
}

/**
 * The short form.
 * @param {Line} line
 */
function receiptOf(line) {
  return `${line.seq}:${line.seal}`;
}

/** @param {Line} line */
function takesCard(line) {
  return line.kind === "deal" || line.kind === "hit" || line.kind === "double";
}

/** @param {Line} line */
function startsShoe(line) {
  return (line.kind === "shuffle" || line.kind === "reshuffle") && !line.refill;
}
