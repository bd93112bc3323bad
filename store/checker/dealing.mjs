// Where cards come from: a shuffled shoe, or a draw at each move. docs/format.md has both, byte for byte.
import { DECK, isTwoCard21, without } from "./cards.mjs";
import { dealerLooks } from "./play.mjs";
import { Stream } from "./stream.mjs";
import { cardsShowing } from "./table.mjs";

/** A new shoe is due once this many cards have been dealt. @param {Rules} rules */
export const cutOf = (rules) => Math.floor((rules.decks * DECK.length * rules.penetration) / 100);

class Shoe {
  number = 0;
  dealt = 0;
  /** It has been refilled or disclosed, or it is before what the record holds. */
  isSpent = true;
  /** @type {Drawn | undefined} */
  hole;
  /** Those that are still in it. @type {Card[]} */
  cards = [];
  size = 0;

  /**
   * @param {Rules} rules
   * @param {Primitives} primitives
   */
  constructor(rules, primitives) {
    this.rules = rules;
    this.primitives = primitives;
  }

  get isDue() {
    return this.isSpent || (this.dealt > 0 && this.dealt >= cutOf(this.rules));
  }

  get isEmpty() {
    return this.dealt >= this.size;
  }

  /**
   * @param {Card[]} all
   * @param {Table} [table] For a refill, which leaves out what lies there.
   */
  fill(all, table) {
    const hole = table?.holeHidden ? [this.hole?.card ?? ""] : [];
    const out = table ? [...cardsShowing(table), ...hole] : [];
    this.cards = without(all, out);
    this.size = all.length - out.length;
    this.dealt = 0;
    this.isSpent = Boolean(table);
  }
}

/** Of a seeded game, or a fair game of format 2. Without its seed, the cards are taken as the record shows them. */
export class ShuffledShoe extends Shoe {
  /** @type {string | undefined} */
  seed;
  #stacked = 0;

  /**
   * @param {Table} [table] For a refill.
   * @param {Card[]} stacked
   */
  async shuffle(table, stacked = []) {
    this.fill(Array.from({ length: this.rules.decks }, () => DECK).flat(), table);
    if (this.seed === undefined) return;
    const stream = await Stream.of(this.primitives, this.seed, this.number, Boolean(table));
    const cards = without(this.cards, stacked);
    for (let top = 0; top < cards.length - 1; ++top) {
      const other = top + stream.pick(cards.length - top).index;
      [cards[top], cards[other]] = [cards[other], cards[top]];
    }
    this.cards = [...stacked, ...cards];
    this.#stacked = stacked.length;
  }

  /**
   * It gives no card if the one that is shown cannot be in the shoe.
   * @param {Card} [shown]
   * @returns {Drawn}
   */
  draw(shown) {
    this.dealt += 1;
    if (this.seed === undefined) {
      const card = this.cards.find((each) => each === shown);
      this.cards = without(this.cards, card ? [card] : []);
      return { card, proof: { by: "nothing" } };
    }
    const card = this.cards.shift();
    if (this.dealt <= this.#stacked) return { card, proof: { by: "stacking" } };
    return { card, proof: { by: "shuffle", shoe: this.number, place: this.dealt, seed: this.seed } };
  }
}

/** Of a fair game of format 3. It has no order: its list is sorted, and each move draws from that. */
export class DrawnShoe extends Shoe {
  moves = 0;
  #holeStays = false;
  /** @type {{stream: Stream, secret: string, clientSeed: string} | undefined} */
  #move;

  /** @param {Table} [table] For a refill. */
  async shuffle(table) {
    this.fill(
      DECK.flatMap((card) => Array(this.rules.decks).fill(card)),
      table,
    );
    this.#holeStays = Boolean(table?.holeHidden); // it was the last unseen card
  }

  /**
   * The last move's secret is public, and so is the hole card that it drew. So another is drawn.
   * @param {Happening} opening
   * @param {Table} table
   */
  async beginMove({ kind, secret = "", client_seed: clientSeed = "" }, table) {
    this.moves += 1;
    this.#move = { stream: await Stream.of(this.primitives, `${secret}:${clientSeed}`), secret, clientSeed };
    const [up, hole] = [table.dealer[0]?.card, this.hole?.card];
    if (!table.holeHidden || this.#holeStays || !up || !hole) return;
    this.cards = [...this.cards, hole].sort((one, other) => DECK.indexOf(one) - DECK.indexOf(other));
    const hasLooked = dealerLooks(this.rules, up) && kind !== "insure" && kind !== "decline";
    this.hole = this.#drawFrom(this.cards.filter((card) => !(hasLooked && isTwoCard21([up, card]))));
  }

  draw() {
    this.dealt += 1;
    return this.#drawFrom(this.cards);
  }

  /**
   * @param {Card[]} list
   * @returns {Drawn}
   */
  #drawFrom(list) {
    if (!this.#move) throw new Error("no move has begun");
    const { stream, secret, clientSeed } = this.#move;
    const { word, index } = stream.pick(list.length);
    const [card, among] = [list[index], list.length];
    this.cards = without(this.cards, [card]);
    return { card, proof: { by: "move", move: this.moves, secret, clientSeed, word, place: index + 1, among } };
  }
}
