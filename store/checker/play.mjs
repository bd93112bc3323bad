// The course of a round: whose turn it is, and what the rules make happen when it is nobody's.
import { facesOf, isAce, pointsOf, totalOf } from "./cards.mjs";
import {
  handActions,
  hasEnded,
  hasNatural,
  hasSparedBets,
  insuranceSettlement,
  isCharlie,
  isNatural,
  settlementOf,
  surrenderIsEarly,
} from "./hands.mjs";

/** @type {(rules: Rules, up: Card) => boolean} */
export const dealerLooks = (rules, up) =>
  rules.hole_card && (rules.peek === "all" || (rules.peek === "ace" && isAce(up)));

/** @type {(kind: string, table: Table, box: Box, hand?: Hand) => Happening} */
export const playerEvent = (kind, table, box, hand) => ({
  kind,
  seat: "player",
  box: table.boxCount > 1 ? box.number : undefined,
  hand: box.hands.length > 1 ? hand?.number : undefined,
});

/** Once the cards are dealt. @type {(rules: Rules, table: Table) => Turn | undefined} */
function firstUnplayed(rules, table) {
  const [up] = facesOf(table.dealer);
  const unasked = rules.insurance && isAce(up) && table.boxes.find((box) => !box.insurance);
  if (unasked) return { box: unasked, hand: unasked.hands[0], isAboutInsurance: true };
  if (table.hole && dealerLooks(rules, up) && isNatural(rules, [up, table.hole])) return undefined;
  for (const box of table.boxes.filter((each) => !hasNatural(rules, each))) {
    const hand = box.hands.find((each) => !hasEnded(rules, box, each));
    if (hand) return { box, hand, isAboutInsurance: false };
  }
  return undefined;
}

/** @type {(rules: Rules, table: Table) => boolean} */
function hasLiveHand(rules, table) {
  const isLive = (/** @type {Hand} */ hand) =>
    !hand.surrendered && !totalOf(facesOf(hand.cards)).bust && !isCharlie(rules, facesOf(hand.cards));
  return table.boxes.some((box) => !hasNatural(rules, box) && box.hands.some(isLive));
}

/** @type {(rules: Rules, table: Table) => boolean} */
function naturalWouldMatter(rules, table) {
  const [up] = facesOf(table.dealer);
  const wouldLoseMore = (/** @type {Hand} */ hand) =>
    isCharlie(rules, facesOf(hand.cards)) || (hand.surrendered && !surrenderIsEarly(rules, up));
  return (
    (isAce(up) || pointsOf(up) === 10) &&
    table.boxes.some(
      (box) =>
        box.insurance === "insure" ||
        hasNatural(rules, box) ||
        hasSparedBets(rules, box) ||
        box.hands.some(wouldLoseMore),
    )
  );
}

/** A card to each box, the up card, a second to each box, and any hole card.
 * @type {(rules: Rules, table: Table) => Happening | undefined} */
function nextOfTheDeal(rules, table) {
  const dealt = table.dealer.length;
  if (dealt >= 2) return undefined;
  const box = table.boxes.find(({ hands }) => hands.length === 1 && hands[0].cards.length <= dealt);
  if (box) return playerEvent("deal", table, box);
  if (dealt === 0) return { kind: "deal", seat: "dealer" };
  return rules.hole_card ? { kind: "deal", seat: "dealer", face_down: true } : undefined;
}

/** @type {(rules: Rules, table: Table) => Happening} */
function opponentMove(rules, table) {
  const { value, soft } = totalOf(facesOf(table.dealer));
  const draws = value < rules.stand_on || (rules.hit_soft_17 && soft && value === 17);
  return { kind: draws ? "hit" : "stand", seat: "dealer" };
}

/** @type {(rules: Rules, table: Table) => Happening | undefined} */
function nextSettlement(rules, table) {
  const dealer = facesOf(table.dealer);
  for (const box of table.boxes) {
    if (box.insurance === "insure" && !box.insuranceResult) {
      return { ...playerEvent("settle", table, box), ...insuranceSettlement(rules, box, dealer) };
    }
    const hand = box.hands.find(({ result }) => !result);
    if (hand) return { ...playerEvent("settle", table, box, hand), ...settlementOf(rules, box, hand, dealer) };
  }
  return undefined;
}

/** @type {(rules: Rules, table: Table) => Happening | undefined} */
function forcedAgainstDealer(rules, table) {
  const deal = nextOfTheDeal(rules, table);
  if (deal) return deal;
  const dealer = facesOf(table.dealer);
  const turn = dealer.length < 2 && firstUnplayed(rules, table);
  if (turn) return turn.hand.cards.length < 2 ? playerEvent("deal", table, turn.box, turn.hand) : undefined;
  if (table.holeHidden) return { kind: "reveal", seat: "dealer" };
  const isContested = hasLiveHand(rules, table);
  if (dealer.length < 2 && (isContested || naturalWouldMatter(rules, table))) return { kind: "deal", seat: "dealer" };
  const hasFinished = table.dealerStood || totalOf(dealer).bust || isNatural(rules, dealer);
  return isContested && !hasFinished ? opponentMove(rules, table) : nextSettlement(rules, table);
}

/** @type {(rules: Rules, table: Table) => Happening | undefined} */
function forcedAgainstRival(rules, table) {
  const [box] = table.boxes;
  const [hand] = box.hands;
  if (hand.cards.length < 2) return playerEvent("deal", table, box);
  if (table.dealer.length < 2) return { kind: "deal", seat: "dealer" };
  if (table.playerMovedLast) return opponentMove(rules, table);
  const someoneIsBust = [hand.cards, table.dealer].some((laid) => totalOf(facesOf(laid)).bust);
  return someoneIsBust || (hand.stood && table.dealerStood) ? nextSettlement(rules, table) : undefined;
}

/** Still without its card. Nothing if a player is to choose, or no round is open.
 * @type {(rules: Rules, table: Table) => Happening | undefined} */
export function forcedEvent(rules, table) {
  if (!table.open) return undefined;
  return rules.opponent === "dealer" ? forcedAgainstDealer(rules, table) : forcedAgainstRival(rules, table);
}

/** @type {(rules: Rules, table: Table) => Turn | undefined} */
export const whoseTurn = (rules, table) =>
  table.open && !forcedEvent(rules, table) ? firstUnplayed(rules, table) : undefined;

/** Whatever the balance. @type {(rules: Rules, table: Table, turn: Turn) => Action[]} */
export const actionsAt = (rules, table, turn) =>
  turn.isAboutInsurance ? ["insure", "decline"] : handActions(rules, turn.box, turn.hand, facesOf(table.dealer)[0]);
