// The rules of one hand: what it may do, when it ends, and what it wins. docs/rules.md has them in words.
import { facesOf, isAce, isTwoCard21, pointsOf, totalOf } from "./cards.mjs";
import { stakeOf } from "./table.mjs";

/** @type {(rules: Rules, cards: Card[]) => boolean} */
export const isNatural = (rules, cards) => rules.opponent === "dealer" && isTwoCard21(cards);

/** @type {(rules: Rules, box: Box) => boolean} */
export const hasNatural = (rules, box) => box.hands.length === 1 && isNatural(rules, facesOf(box.hands[0].cards));

/** @type {(rules: Rules, cards: Card[]) => boolean} */
export const isCharlie = (rules, cards) => rules.charlie > 0 && cards.length >= rules.charlie && !totalOf(cards).bust;

/** @type {(rules: Rules, up: Card) => boolean} */
export const surrenderIsEarly = (rules, up) =>
  rules.early_surrender === "all" || (rules.early_surrender === "ten" && !isAce(up));

/** Whether a dealer's natural would take only the first stake. @type {(rules: Rules, box: Box) => boolean} */
export const hasSparedBets = (rules, box) =>
  rules.original_bets_only && (box.hands.length > 1 || Boolean(box.hands[0].doubled));

/** @type {(box: Box, cards: Card[]) => boolean} */
const isSplitAce = (box, cards) => box.hands.length > 1 && isAce(cards[0]);

/** @type {(rules: Rules, box: Box, cards: Card[]) => boolean} */
const mayHit = (rules, box, cards) => !isSplitAce(box, cards) || rules.hit_split_aces;

/** @type {(rules: Rules, box: Box, cards: Card[]) => boolean} */
function mayDouble(rules, box, cards) {
  if (rules.double === "none" || cards.length !== 2 || !mayHit(rules, box, cards)) return false;
  if (box.hands.length > 1 && !rules.double_after_split) return false;
  if (rules.double === "any") return true;
  const [lowest, highest] = rules.double.split("-").map(Number);
  const { value, soft } = totalOf(cards);
  return !soft && value >= lowest && value <= highest;
}

/** @type {(rules: Rules, box: Box, cards: Card[]) => boolean} */
function maySplit(rules, box, cards) {
  if (cards.length !== 2 || box.hands.length >= rules.max_hands) return false;
  const [one, other] = cards;
  const isPair = rules.split_by === "rank" ? one[0] === other[0] : pointsOf(one) === pointsOf(other);
  return isPair && (!isSplitAce(box, cards) || rules.resplit_aces);
}

/** @type {(rules: Rules, box: Box, hand: Hand) => boolean} */
export function hasEnded(rules, box, hand) {
  const cards = facesOf(hand.cards);
  if (cards.length < 2) return false;
  if (hand.stood && rules.opponent === "dealer") return true; // against a rival, standing is not final
  const { value, bust } = totalOf(cards);
  if (hand.doubled || hand.surrendered || bust || (rules.stand_on_21 && value === 21)) return true;
  return isCharlie(rules, cards) || !(mayHit(rules, box, cards) || maySplit(rules, box, cards));
}

/** Of a hand that has not ended. @type {(rules: Rules, box: Box, hand: Hand, up: Card) => Action[]} */
export function handActions(rules, box, hand, up) {
  const cards = facesOf(hand.cards);
  const isFirstChoice = cards.length === 2 && box.hands.length === 1;
  /** @type {[Action, boolean][]} */
  const actions = [
    ["hit", mayHit(rules, box, cards)],
    ["stand", true],
    ["double", mayDouble(rules, box, cards)],
    ["split", maySplit(rules, box, cards)],
    ["surrender", isFirstChoice && (rules.surrender || surrenderIsEarly(rules, up))],
  ];
  return actions.filter(([, isAllowed]) => isAllowed).map(([action]) => action);
}

/** @type {(reason: Reason, net: number) => Settlement} */
const settled = (reason, net) => ({ outcome: net > 0 ? "win" : net < 0 ? "lose" : "push", reason, net });

/** Once the dealer has finished. @type {(rules: Rules, box: Box, hand: Hand, dealer: Card[]) => Settlement} */
export function settlementOf(rules, box, hand, dealer) {
  const cards = facesOf(hand.cards);
  const [ours, theirs] = [totalOf(cards), totalOf(dealer)];
  const stake = stakeOf(box, hand);
  const dealerNatural = isNatural(rules, dealer);

  if (hasNatural(rules, box)) {
    const [won, staked] = rules.natural_pays.split(":").map(Number);
    return settled("natural", dealerNatural ? 0 : (stake * won) / staked);
  }
  if (hand.surrendered && (!dealerNatural || surrenderIsEarly(rules, dealer[0])))
    return settled("surrender", -stake / 2);
  if (dealerNatural && hasSparedBets(rules, box)) return settled("natural", hand === box.hands[0] ? -box.stake : 0);
  // A hand that busts has lost before the dealer draws; a rival draws regardless.
  if (ours.bust && theirs.bust && rules.opponent === "rival") return settled("both_bust", 0);
  if (ours.bust) return settled("player_bust", -stake);
  if (dealerNatural) return settled("natural", -stake);
  if (isCharlie(rules, cards)) return settled("charlie", stake);
  if (theirs.bust) return settled("dealer_bust", stake);
  return settled("totals", stake * Math.sign(ours.value - theirs.value));
}

/** @type {(rules: Rules, box: Box, dealer: Card[]) => Settlement} */
export const insuranceSettlement = (rules, box, dealer) =>
  settled("insurance", isNatural(rules, dealer) ? box.stake : -box.stake / 2);
