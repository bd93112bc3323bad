// What lies on the table, and how each event changes that. It takes any event, so that a false record can be shown too.
import { facesOf } from "./cards.mjs";

/** @type {Action[]} */
export const ACTIONS = ["hit", "stand", "double", "split", "surrender", "insure", "decline"];

/** @param {Happening} event */
export const takesCard = (event) => ["deal", "hit", "double"].includes(event.kind);

/** @param {Happening} event */
export const isShuffle = (event) => event.kind === "shuffle" || event.kind === "reshuffle";

/** @param {Happening} event */
export const isChoice = (event) => event.seat === "player" && ACTIONS.some((action) => action === event.kind);

/** One for each box. @param {Happening} start */
export const stakesOf = (start) => (Array.isArray(start.stakes) ? start.stakes : [Number(start.stake)]);

/** @returns {Table} */
export const emptyTable = () => ({
  open: false,
  boxCount: 1,
  boxes: [],
  dealer: [],
  holeHidden: false,
  dealerStood: false,
  playerMovedLast: false,
});

/** @param {Table} table */
export const laidOn = (table) => [
  ...table.dealer,
  ...table.boxes.flatMap((box) => box.hands.flatMap((hand) => hand.cards)),
];

/** @param {Table} table */
export const cardsShowing = (table) => facesOf(laidOn(table));

/**
 * The box and the hand that a player's event is about.
 * @param {Table} table
 * @param {Happening} event
 */
export function placeOf(table, event) {
  const box = table.boxes.find(({ number }) => number === (event.box ?? 1));
  return box && { box, hand: box.hands.find(({ number }) => number === event.hand) ?? box.hands[0] };
}

/**
 * @param {Table} table
 * @param {GameEvent} event
 */
function applyToPlayer(table, event) {
  const place = placeOf(table, event);
  if (!place) return;
  const { box, hand } = place;
  const { kind, card, seq, outcome, reason, net } = event;
  if (takesCard(event)) hand.cards.push({ card, seq, shownAt: seq });
  if (kind === "hit" || kind === "stand") [hand.stood, table.playerMovedLast] = [kind === "stand", true];
  if (kind === "double") hand.doubled = true;
  if (kind === "surrender") hand.surrendered = true;
  if (kind === "insure" || kind === "decline") box.insurance = kind;
  if (kind === "split") {
    box.hands.splice(box.hands.indexOf(hand) + 1, 0, { number: box.hands.length + 1, cards: hand.cards.splice(1) });
  }
  if (kind === "settle" && outcome && reason && net !== undefined) {
    if (reason === "insurance") box.insuranceResult = { outcome, reason, net };
    else hand.result = { outcome, reason, net };
    table.open = table.boxes.some(({ hands }) => hands.some(({ result }) => !result));
  }
}

/**
 * @param {Table} table
 * @param {GameEvent} event
 */
function applyToDealer(table, event) {
  const { kind, card, seq } = event;
  if (takesCard(event)) table.dealer.push(event.face_down ? { seq } : { card, seq, shownAt: seq });
  if (kind === "reveal" && table.dealer.length > 1) table.dealer[1] = { card, seq: table.dealer[1].seq, shownAt: seq };
  table.holeHidden = table.dealer.some((laid) => !laid.card);
  table.dealerStood = kind === "stand";
  table.playerMovedLast = false;
}

/**
 * @param {Table} table
 * @param {GameEvent} event
 */
export function applyEvent(table, event) {
  if (event.kind === "round_start") {
    const stakes = stakesOf(event);
    const boxes = stakes.map((stake, index) => ({ number: index + 1, stake, hands: [{ number: 1, cards: [] }] }));
    Object.assign(table, emptyTable(), {
      open: true,
      boxCount: stakes.length,
      boxes: boxes.filter((box) => box.stake),
    });
  } else if (event.seat === "player") {
    applyToPlayer(table, event);
  } else if (event.seat === "dealer") {
    applyToDealer(table, event);
  }
}

/** @type {(box: Box, hand: Hand) => number} */
export const stakeOf = (box, hand) => box.stake * (hand.doubled ? 2 : 1);

/** All that has been put up: the first stake, doubles, splits and insurance. @param {Box} box */
export const atStake = (box) =>
  box.hands.reduce((sum, hand) => sum + stakeOf(box, hand), box.insurance === "insure" ? box.stake / 2 : 0);

/** What has been settled so far. @param {Box} box */
export const netOf = (box) =>
  box.hands.reduce((sum, hand) => sum + (hand.result?.net ?? 0), box.insuranceResult?.net ?? 0);
