// Asking a table server. Nothing that it says is believed here.
import { isHex } from "../../store/checker/bytes.mjs";
import { readLine } from "../../store/checker/lines.mjs";
import { areRules, wholeFrom } from "../../store/checker/setup.mjs";
import { pause } from "../../store/report/assets/dom.mjs";
import { settingOf } from "../../store/report/assets/settings.mjs";
import { Trouble } from "./trouble.mjs";

// In milliseconds.
const PATIENCE = 10_000;
const PATIENCE_FOR_A_LOG = 120_000;
const SILENCE_WORTH_A_WORD = 2500;
const LONGEST_PAUSE = 4000;

/** @typedef {{status: number, text: string}} Answer */

/** Where this page came from, unless it is a saved copy that has been pointed at a server. */
export const ownServer = () =>
  location.protocol.startsWith("http") ? new URL(".", location.href).href.slice(0, -1) : "";
export const currentServer = () => settingOf("server") || ownServer();

/**
 * Nothing if no whole answer comes.
 * @param {string} url
 * @param {object} [body]
 * @returns {Promise<Answer | undefined>}
 */
export async function askOnce(url, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const patience = new AbortController();
  let timer = setTimeout(() => patience.abort(), PATIENCE);
  try {
    const response = await fetch(url, { ...post, credentials: "omit", signal: patience.signal });
    clearTimeout(timer);
    timer = setTimeout(() => patience.abort(), post ? PATIENCE : PATIENCE_FOR_A_LOG);
    return { status: response.status, text: await response.text() };
  } catch {
    return undefined;
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Answer} answer */
export function jsonIn({ text }) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/** @param {Answer} answer */
export const reasonIn = (answer) => String(jsonIn(answer).message ?? `HTTP ${answer.status}`);

/**
 * Sends the same bytes until the house answers, and is not busy.
 * @param {string} url
 * @param {object | undefined} body
 * @param {{signal: AbortSignal, onSilence: (isSilent: boolean) => void}} waiting
 */
export async function askUntilAnswered(url, body, { signal, onSilence }) {
  for (let wait = 250; ; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
    signal.throwIfAborted();
    const timer = setTimeout(() => onSilence(true), SILENCE_WORTH_A_WORD);
    const answer = await askOnce(url, body);
    clearTimeout(timer);
    const isAnswered = answer && answer.status < 500 && answer.status !== 408 && answer.status !== 429;
    onSilence(!isAnswered);
    if (isAnswered) return answer;
    await pause(wait);
  }
}

/**
 * A line that a server has sent, written anew so that the log which is kept reads as it was checked.
 * @type {(text: string, number: number) => Line}
 */
export function sentLine(text, number) {
  const line = readLine(text, number);
  const { event, seal, signature } = line;
  return event ? { ...line, text: JSON.stringify({ ...event, seal, signature }) } : line;
}

/** @type {(text: string, after: number) => Line[]} */
export const linesIn = (text, after) =>
  text
    .split("\n")
    .filter((row) => row.trim())
    .map((row, index) => sentLine(row, after + index + 1));

/** @type {(table: any) => boolean} */
const isOffer = (table) =>
  typeof table?.name === "string" &&
  areRules(table.rules, 3) &&
  [table.bankroll, table.min_bet, table.max_bet].every((limit) => limit === undefined || wholeFrom(1, Infinity)(limit));

/** @type {(server: string) => Promise<{house: string, tables: Offer[]}>} */
export async function askForTables(server) {
  const answer = await askOnce(`${server}/api/house`);
  if (!answer || answer.status >= 500) throw new Trouble({ code: "unreachable" });
  const { house, tables } = jsonIn(answer);
  if (!isHex(house, 32) || !Array.isArray(tables) || !tables.every(isOffer)) throw new Trouble({ code: "not_a_house" });
  return { house, tables };
}

/** The house's own figures, by table. @type {(server: string) => Promise<Map<unknown, unknown>>} */
export async function askForEdges(server) {
  const answer = await askOnce(`${server}/api/edges`);
  const { tables } = answer ? jsonIn(answer) : { tables: [] };
  return new Map(Array.isArray(tables) ? tables.map((table) => [table?.name, table?.house_edge]) : []);
}

/** Gives the game's log. @type {(server: string, table: string, player: string) => Promise<string>} */
export async function askForGame(server, table, player) {
  const answer = await askOnce(`${server}/api/games`, { table, player });
  if (!answer) throw new Trouble({ code: "unreachable" });
  if (answer.status !== 201) throw new Trouble({ code: "declined", detail: reasonIn(answer) });
  return answer.text;
}
