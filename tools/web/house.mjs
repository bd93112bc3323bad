// Asking a table server. Nothing that it says is believed here.
import { isHex } from "../../store/checker/bytes.mjs";
import { readLine } from "../../store/checker/lines.mjs";
import { areRules, wholeFrom } from "../../store/checker/setup.mjs";
import { pause } from "../../store/report/assets/dom.mjs";
import { settingOf } from "../../store/report/assets/settings.mjs";
import { Trouble } from "./trouble.mjs";

const PATIENCE = 15_000;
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
async function askOnce(url, body) {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  try {
    const response = await fetch(url, {
      ...post,
      credentials: "omit",
      signal: AbortSignal.timeout(post ? PATIENCE : 8 * PATIENCE),
    });
    return { status: response.status, text: await response.text() };
  } catch {
    return undefined;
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
    const answer = await askOnce(url, body);
    const isAnswered = answer && answer.status < 500 && answer.status !== 408 && answer.status !== 429;
    onSilence(!isAnswered);
    if (isAnswered) return answer;
    await pause(wait);
  }
}

/** @type {(text: string, after: number) => Line[]} */
export const linesIn = (text, after) =>
  text
    .split("\n")
    .map((row) => row.trim())
    .filter(Boolean)
    .map((row, index) => readLine(row, after + index + 1));

/** @type {(table: any) => boolean} */
const isOffer = (table) =>
  typeof table?.name === "string" &&
  areRules(table.rules, 3) &&
  [table.bankroll, table.min_bet, table.max_bet].every((limit) => limit === undefined || wholeFrom(1, Infinity)(limit));

/** @type {(server: string) => Promise<{house: string, tables: Offer[]}>} */
export async function askForTables(server) {
  const answer = await askOnce(`${server}/api/house`);
  if (!answer) throw new Trouble({ code: "unreachable" });
  const { house, tables } = jsonIn(answer);
  if (!isHex(house, 32) || !Array.isArray(tables) || !tables.every(isOffer)) throw new Trouble({ code: "not_a_house" });
  return { house, tables };
}

/** The house's own figures, by table. @type {(server: string) => Promise<Map<unknown, unknown>>} */
export async function askForEdges(server) {
  const answer = await askOnce(`${server}/api/edges`);
  const { tables } = answer ? jsonIn(answer) : { tables: [] };
  return new Map(Array.isArray(tables) ? tables.map((table) => [table?.name, table?.edge]) : []);
}

/** Gives the game's log. @type {(server: string, table: string, player: string) => Promise<string>} */
export async function askForGame(server, table, player) {
  const answer = await askOnce(`${server}/api/games`, { table, player });
  if (!answer) throw new Trouble({ code: "unreachable" });
  if (answer.status !== 201) throw new Trouble({ code: "declined", detail: reasonIn(answer) });
  return answer.text;
}
