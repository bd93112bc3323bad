// Takes the record out of a log or a report, and has it checked.
import { Audit } from "../../checker/audit.mjs";
import { readLine, readLog } from "../../checker/lines.mjs";
import { CLASSIC } from "../../checker/setup.mjs";
import { addToRounds } from "./rounds.mjs";

/** @type {(json: string | undefined) => About} */
function aboutIn(json) {
  try {
    const { game, round, box, open_round, receipt = "", leads_to_receipt, damage = [] } = JSON.parse(json ?? "{}");
    const numbers = Object.entries({ game, round, box, open_round }).filter(([, number]) =>
      Number.isSafeInteger(number),
    );
    return { ...Object.fromEntries(numbers), receipt: String(receipt), leads_to_receipt, damage: damage.map(String) };
  } catch (error) {
    return { damage: [String(error)] };
  }
}

/** @type {(log: string) => Source} */
export const logSource = (log) => ({ lines: readLog(log), isReport: false, about: {} });

/** @type {(page: Document) => Source} */
export function reportSource(page) {
  /** Of two, one could be shown and the other checked, so neither counts. @param {string} id */
  function block(id) {
    const found = page.querySelectorAll(`#${id}`);
    return found.length > 1 ? "" : (found[0]?.textContent ?? undefined);
  }
  const lines = readLog(block("record") ?? "");
  const excerpt = block("excerpt")?.trimStart();
  // Release 2's report of a seeded round has its rules only in the excerpt.
  const isOld = block("about") === undefined && lines[0]?.gap;
  if (isOld && excerpt) return logSource(excerpt);
  return { lines, isReport: true, about: aboutIn(block("about")), excerpt };
}

/** It has no lines if the text is neither. @type {(text: string) => Source} */
export const sourceIn = (text) =>
  text.trimStart().startsWith("<") ? reportSource(new DOMParser().parseFromString(text, "text/html")) : logSource(text);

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
  const rounds = audit.faults[0]?.code === "newer_format" ? [] : addToRounds([], source.lines);
  return { ...source, setup, rounds, audit: couldCheck ? audit : undefined };
}

/** @param {Checked} checked */
export const isSeedWithheld = ({ setup }) => !setup.house && setup.seed === undefined;

/** Whether the record leaves out earlier rounds. @param {Checked} checked */
export const isPartOfGame = (checked) =>
  checked.lines.some(({ gap }) => gap) || (checked.about.round !== undefined && isSeedWithheld(checked));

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
