// Cards, and what a hand of them counts.

export const DECK = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));

/** @param {unknown} card */
export const isCard = (card) => typeof card === "string" && DECK.includes(card);

/** @param {Card | undefined} card */
export const isAce = (card) => card?.[0] === "A";

/** An ace has 1. @param {Card} card */
export const pointsOf = (card) => Math.min("A23456789TJQK".indexOf(card[0]) + 1, 10);

/** Those that are face up. @param {Laid[]} laid */
export const facesOf = (laid) => laid.flatMap(({ card }) => card ?? []);

/** @param {Card[]} cards */
export function totalOf(cards) {
  const hard = cards.reduce((sum, card) => sum + pointsOf(card), 0);
  const soft = cards.some(isAce) && hard <= 11;
  return { value: soft ? hard + 10 : hard, soft, bust: hard > 21 };
}

/** @param {Card[]} cards */
export const isTwoCard21 = (cards) => cards.length === 2 && totalOf(cards).value === 21;

/**
 * Takes out the first copy of each card.
 * @param {Card[]} cards
 * @param {Card[]} taken
 */
export function without(cards, taken) {
  const left = [...cards];
  for (const card of taken) {
    if (left.includes(card)) left.splice(left.indexOf(card), 1);
  }
  return left;
}
