// What a player may stake. A balance is that at the round's start, and is missing in a game without a bankroll.
import { actionsAt, whoseTurn } from "./play.mjs";
import { atStake } from "./table.mjs";

export const CHIP = 100;
export const LARGEST_BET = 1_000_000 * CHIP;

/** @type {(amounts: number[]) => number} */
export const sumOf = (amounts) => amounts.reduce((sum, amount) => sum + amount, 0);

/** @type {(setup: Pick<Setup, "own_box">, box: number) => boolean} */
export const isPlayers = (setup, box) => (setup.own_box ?? box) === box;

/** @type {(limits: Limits) => number} */
export const leastBet = (limits) => limits.min_bet ?? CHIP;

/** Without betting, no box can be left empty. @type {(setup: Setup, balance?: number) => boolean} */
export const isOutOfChips = (setup, balance = Infinity) =>
  balance < leastBet(setup) * (setup.rules.betting || setup.own_box ? 1 : setup.rules.boxes);

/**
 * @param {Setup} setup
 * @param {number[]} stakes
 * @returns {"not_whole" | "no_bet" | "below_min" | "above_max" | "above_balance" | undefined}
 */
export function objectionToBet(setup, stakes, balance = Infinity) {
  const { boxes, betting } = setup.rules;
  const isBet = (/** @type {number} */ stake) => (betting ? stake >= 0 && stake % CHIP === 0 : stake === CHIP);
  if (stakes.length !== boxes || !stakes.every(Number.isSafeInteger) || !stakes.every(isBet)) return "not_whole";
  if (sumOf(stakes) === 0) return "no_bet";
  const own = stakes.filter((stake, index) => stake > 0 && isPlayers(setup, index + 1));
  if (Math.min(...own) < leastBet(setup)) return "below_min";
  if (Math.max(...own) > (setup.max_bet ?? Infinity) || Math.max(...stakes) > LARGEST_BET) return "above_max";
  return sumOf(own) > balance || isOutOfChips(setup, balance) ? "above_balance" : undefined;
}

/** @type {(setup: Setup, table: Table) => number} */
export const playersStake = (setup, table) =>
  sumOf(table.boxes.filter((box) => isPlayers(setup, box.number)).map(atStake));

/** @type {(setup: Setup, table: Table, balance?: number) => Action[]} */
export function legalActions(setup, table, balance = Infinity) {
  const turn = whoseTurn(setup.rules, table);
  if (!turn) return [];
  const { stake, number } = turn.box;
  /** @type {Partial<Record<Action, number>>} */
  const costs = { double: stake, split: stake, insure: stake / 2 };
  const left = isPlayers(setup, number) ? balance - playersStake(setup, table) : Infinity;
  return actionsAt(setup.rules, table, turn).filter((action) => (costs[action] ?? 0) <= left);
}
