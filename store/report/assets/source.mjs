// Takes the record out of a log or a report, and has it checked.
import { Audit } from "../../checker/audit.mjs";
import { readLine, readLog } from "../../checker/lines.mjs";
import { CLASSIC } from "../../checker/setup.mjs";
import { addToRounds } from "./rounds.mjs";

/** @type {(json: string | undefined) => About} */
function aboutIn(json) {
  try {
    const { game, round, open_round, receipt = "", leads_to_receipt, damage = [] } = JSON.parse(json ?? "{}");
    const numbers = Object.entries({ game, round, open_round }).filter(([, number]) => Number.isSafeInteger(number));
    return { ...Object.fromEntries(numbers), receipt: String(receipt), leads_to_receipt, damage: damage.map(String) };
  } catch (error) {
    return { damage: [String(error)] };
  }
}

/**
 * @param {(id: string) => string | undefined} block Gives the text of one of a report's data blocks.
 * @returns {Source}
 */
export function reportSource(block) {
  const lines = readLog(block("record") ?? "");
  const excerpt = block("excerpt")?.trimStart();
  // Release 2's report of a seeded round has its rules only in the excerpt.
  const isOld = block("about") === undefined && lines[0]?.gap;
  if (isOld && excerpt) return { lines: readLog(excerpt), isReport: false, about: {} };
  return { lines, isReport: true, about: aboutIn(block("about")), excerpt };
}

/** It has no lines if the text is neither. @type {(text: string) => Source} */
export function sourceIn(text) {
  const block = (/** @type {string} */ id) => new RegExp(`<script[^<>]* id="${id}"[^<>]*>([^<]*)`).exec(text)?.[1];
  return block("record") === undefined ? { lines: readLog(text), isReport: false, about: {} } : reportSource(block);
}

/**
 * @param {Source} source
 * @param {Primitives} primitives
 * @param {(share: number) => unknown} onProgress
 * @returns {Promise<Checked>}
 */
export async function checkSource(source, primitives, onProgress) {
  const audit = new Audit(primitives, source.isReport);
  // Whatever a browser lacks is not the house's fault, so it gives no verdict.
  const couldCheck = await audit.take(source.lines, onProgress).then(
    () => true,
    () => false,
  );
  const setup = audit.game?.setup ?? { format: 0, at: "", started_by: "", rules: CLASSIC };
  return { ...source, setup, rounds: addToRounds([], source.lines), audit: couldCheck ? audit : undefined };
}

/** @param {Checked} checked */
export const isSeedWithheld = ({ setup }) => !setup.house && setup.seed === undefined;

/** Whether `blackjack verify` would take its lines. @param {Checked} checked */
export const isLog = (checked) =>
  !checked.isReport || !(isSeedWithheld(checked) || checked.lines.some(({ gap }) => gap));

/** @param {Line[]} lines */
export const logText = (lines) => lines.map(({ text }) => `${text}\n`).join("");

/** A report's excerpt, if it has the rules, the cards, the play and the payouts of this round.
 * @type {(checked: Checked, round: Round) => string | undefined} */
export function excerptOf({ excerpt = "", lines }, round) {
  const theirs = excerpt
    .trim()
    .split("\n")
    .map((text, index) => readLine(text, index));
  const rulesIn = (/** @type {Line[]} */ [start]) => /** @type {Partial<Setup>} */ (start.event ?? {}).rules ?? {};
  const story = (/** @type {Line[]} */ all) =>
    JSON.stringify(
      all.flatMap(({ event }) =>
        event?.seat || event?.stake ? [[event.kind, event.stake, event.face_down || event.card, event.net]] : [],
      ),
    );
  const hasRules = Object.entries({ ...CLASSIC, ...rulesIn(lines) }).every(
    ([key, value]) => ({ ...CLASSIC, ...rulesIn(theirs) })[key] === value,
  );
  return excerpt && hasRules && story(theirs) === story(round.lines) ? excerpt : undefined;
}
