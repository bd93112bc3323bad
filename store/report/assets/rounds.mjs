// A record as rounds, for showing. Nothing here judges: a false record is shown as it is, beside its verdict.
import { isCard } from "../../checker/cards.mjs";
import { isPlayers, sumOf } from "../../checker/limits.mjs";
import { wholeFrom } from "../../checker/setup.mjs";
import {
  ACTIONS,
  applyEvent,
  atStake,
  emptyTable,
  isShuffle,
  netOf,
  stakesOf,
  takesCard,
} from "../../checker/table.mjs";

const MOST_LINES_IN_A_ROUND = 1024; // no real one has half as many
const REASONS = ["totals", "natural", "player_bust", "dealer_bust", "both_bust", "surrender", "insurance", "charlie"];

/** @param {GameEvent} event */
function canBeShown(event) {
  const { kind, seat, card, face_down, outcome, reason, net } = event;
  if (kind === "round_start") return stakesOf(event).length <= 7 && stakesOf(event).every(wholeFrom(0, Infinity));
  if (isShuffle(event) || kind === "disclose") return true;
  if (seat !== "player" && seat !== "dealer") return false;
  if (![event.box, event.hand].every((number) => number === undefined || wholeFrom(1, 7)(number))) return false;
  if (takesCard(event) || kind === "reveal") return isCard(card) || (face_down === true && seat === "dealer");
  if (kind !== "settle") return ACTIONS.some((action) => action === kind);
  return (
    ["win", "lose", "push"].includes(String(outcome)) && REASONS.includes(String(reason)) && Number.isSafeInteger(net)
  );
}

/**
 * Adds lines to the rounds so far.
 * @param {Round[]} rounds
 * @param {Line[]} lines
 */
export function addToRounds(rounds, lines) {
  for (const line of lines.filter(({ event, gap }) => !gap && event?.kind !== "game_start")) {
    const event = line.event && canBeShown(line.event) ? line.event : null;
    const last = rounds.at(-1);
    const opens = event && (event.kind === "round_start" || (isShuffle(event) && !event.refill));
    const hasBegun = last?.lines.some((each) => each.event && !isShuffle(each.event));
    if (!last || (opens && hasBegun) || last.lines.length >= MOST_LINES_IN_A_ROUND) {
      rounds.push({ number: event?.round ?? (last?.number ?? 0) + 1, lines: [{ ...line, event }] });
    } else {
      last.lines.push({ ...line, event });
    }
  }
  return rounds;
}

/** @type {(round: Round, count?: number) => Table} */
export function tableAfter(round, count = Infinity) {
  const table = emptyTable();
  for (const { event } of round.lines.slice(0, count)) {
    if (event) applyEvent(table, event);
  }
  return table;
}

/** @type {(round: Round, line: number) => boolean} */
export const holdsLine = (round, line) => round.lines[0].number <= line && line <= Number(round.lines.at(-1)?.number);

/** The line with its receipt, which stays the same when a `disclose` follows. @param {Round} round */
export const lastSealedOf = (round) =>
  round.lines.filter(({ seal, event }) => seal && event?.kind !== "disclose").at(-1);

/** @type {(boxes: Box[]) => Statement} */
export function statementOf(boxes) {
  const insured = sumOf(boxes.map((box) => (box.insurance === "insure" ? box.stake / 2 : 0)));
  return {
    boxes: boxes.length,
    staked: sumOf(boxes.map((box) => box.stake)),
    played: sumOf(boxes.map(atStake)) - insured,
    insured,
    hasDoubled: boxes.some((box) => box.hands.some((hand) => hand.doubled)),
    hasSplit: boxes.some((box) => box.hands.length > 1),
    net: sumOf(boxes.map(netOf)),
    isOpen: boxes.some((box) => box.hands.some((hand) => !hand.result)),
  };
}

/** Of the boxes that are the player's. @type {(setup: Pick<Setup, "own_box">, table: Table) => Statement} */
export const ownStatement = (setup, table) => statementOf(table.boxes.filter((box) => isPlayers(setup, box.number)));

/** @type {(statement: Statement) => number} */
export const returnedBy = ({ played, insured, net }) => played + insured + net;

/** Whose results a page gives: the box that was asked for, or else the player's. @param {Checked} checked */
export const subjectOf = ({ setup, about }) => ({ own_box: about.box ?? setup.own_box });

/**
 * The player's on each side of a round, if there is a bankroll.
 * @type {(checked: Checked, round: Round) => number[]}
 */
export function balancesAround({ setup, lines, rounds }, round) {
  const start = lines.find(({ gap }) => gap)?.gap?.balance ?? setup.bankroll;
  if (start === undefined) return [];
  const netIn = (/** @type {Round} */ each) =>
    sumOf(
      each.lines.map(({ event }) => (event?.kind === "settle" && isPlayers(setup, event.box ?? 1) && event.net) || 0),
    );
  const before = start + sumOf(rounds.slice(0, rounds.indexOf(round)).map(netIn));
  return [before, before + netIn(round)];
}

/**
 * Of the finished rounds in which the player had a stake.
 * @param {{setup: Pick<Setup, "own_box">, rounds: Round[]}} game
 */
export function tallyOf({ setup, rounds }) {
  const finished = rounds
    .map((round) => ownStatement(setup, tableAfter(round)))
    .filter((each) => each.boxes && !each.isOpen);
  return { rounds: finished.length, net: sumOf(finished.map(({ net }) => net)) };
}
