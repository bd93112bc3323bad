// Plays a game again from its record's bets, choices and secrets, and holds each line to the result.
import { canonical } from "./bytes.mjs";
import { isCard } from "./cards.mjs";
import { LAST_SECRET } from "./chain.mjs";
import { DrawnShoe, ShuffledShoe } from "./dealing.mjs";
import { isOutOfChips, isPlayers, legalActions, objectionToBet, sumOf } from "./limits.mjs";
import { forcedEvent, playerEvent, whoseTurn } from "./play.mjs";
import { isDealtByMove, isPlainText, isTime, textUpTo, wholeFrom } from "./setup.mjs";
import { applyEvent, emptyTable, isChoice, isShuffle, netOf, stakesOf, takesCard } from "./table.mjs";

const MOST_MOVES = 64_000;

/** @type {(one: object, other: object) => boolean} */
const areSame = (one, other) => canonical(one) === canonical(other);

/** A game that has a sound start, as far as it has been followed. */
export class Game {
  table = emptyTable();
  /** Why each card is what it is, by the event that shows it. @type {Map<number, Proof>} */
  proofs = new Map();
  #reading;

  /**
   * @param {Setup} setup
   * @param {import("./chain.mjs").Chain} chain
   * @param {Primitives} primitives
   * @param {import("./reading.mjs").Reading} reading
   */
  constructor(setup, chain, primitives, reading) {
    this.setup = setup;
    this.chain = chain;
    this.shoe = new (isDealtByMove(setup) ? DrawnShoe : ShuffledShoe)(setup.rules, primitives);
    /** Between rounds; inside one, at its start. */
    this.balance = setup.bankroll;
    this.#reading = reading;
  }

  get turn() {
    return whoseTurn(this.setup.rules, this.table);
  }

  get legalActions() {
    return legalActions(this.setup, this.table, this.balance);
  }

  /** Why no round can start any more. */
  get ending() {
    if (this.table.open) return undefined;
    if (isOutOfChips(this.setup, this.balance)) return "out_of_chips";
    if (this.shoe instanceof DrawnShoe) return this.shoe.moves >= MOST_MOVES ? "out_of_secrets" : undefined;
    return this.setup.house && this.shoe.isDue && this.shoe.number >= LAST_SECRET ? "out_of_secrets" : undefined;
  }

  get #isDisclosable() {
    return Boolean(this.setup.house) && this.shoe instanceof ShuffledShoe && !this.table.open && this.shoe.dealt > 0;
  }

  /** Follows one bet or choice, with all that comes of it. */
  async followMove() {
    const reading = this.#reading;
    if (this.#isDisclosable && reading.next?.event?.kind === "disclose") return this.#followDisclosure();
    if (!this.table.open) reading.round += 1;
    const line = reading.ahead((event) => !isShuffle(event));
    const found = reading.eventOf(line);
    const opening = this.table.open ? this.#choiceIn(found, line) : this.#betIn(found, line);
    if (!this.table.open && this.shoe.isDue) await this.#followShuffle();
    if (this.shoe instanceof DrawnShoe) {
      Object.assign(opening, { secret: found.secret, client_seed: found.client_seed });
      if (!(await this.chain.isSecret(this.shoe.moves + 1, found.secret))) reading.stop("secret_false", line);
      if (!(await this.chain.isSignedByPlayer(opening))) reading.note("move_not_signed", line);
      if (!isPlainText(found.client_seed)) reading.stop("bad_input", line, { field: "client_seed" });
      await this.shoe.beginMove(opening, this.table);
    }
    /** @type {Happening | undefined} */
    let due = opening;
    for (; due; due = forcedEvent(this.setup.rules, this.table)) await this.#follow(await this.#withCard(due));
    if (this.table.open) return;
    const own = this.table.boxes.filter((box) => isPlayers(this.setup, box.number));
    if (this.balance !== undefined) this.balance += sumOf(own.map(netOf));
    if (this.#isDisclosable && this.shoe.isDue) await this.#followDisclosure();
  }

  /**
   * @param {GameEvent} found
   * @param {Line | undefined} line
   * @returns {Happening}
   */
  #betIn(found, line) {
    const stakes = stakesOf(found);
    if (found.kind !== "round_start") this.#reading.stop("wrong_event", line);
    if (this.ending || objectionToBet(this.setup, stakes, this.balance)) this.#reading.stop("illegal_bet", line);
    if (!isTime(found.at)) this.#reading.stop("bad_input", line, { field: "at" });
    return { kind: "round_start", stake: sumOf(stakes), stakes: stakes.length > 1 ? stakes : undefined, at: found.at };
  }

  /**
   * @param {GameEvent} found
   * @param {Line | undefined} line
   */
  #choiceIn(found, line) {
    const { turn } = this;
    if (!turn || !isChoice(found)) return this.#reading.stop("wrong_event", line);
    if (!this.legalActions.some((action) => action === found.kind)) this.#reading.stop("illegal_choice", line);
    return playerEvent(found.kind, this.table, turn.box, turn.hand);
  }

  async #followShuffle() {
    const { shoe, setup } = this;
    const reading = this.#reading;
    shoe.number += 1;
    /** @type {Happening} */
    const shuffle = { kind: shoe.number === 1 ? "shuffle" : "reshuffle", shoe: shoe.number };
    if (shoe instanceof ShuffledShoe) shoe.seed = setup.seed;
    if (shoe instanceof ShuffledShoe && setup.house) {
      shuffle.client_seed = reading.eventOf(reading.next).client_seed;
      if (!textUpTo(128)(shuffle.client_seed)) reading.stop("bad_input", reading.next, { field: "client_seed" });
      // The secret comes at the shoe's end. Unless it is there and true, the cards are not proved.
      const { secret } = reading.ahead((event) => event.kind === "disclose")?.event ?? {};
      if (await this.chain.isSecret(shoe.number, secret)) shoe.seed = `${secret}:${shuffle.client_seed}`;
    }
    await shoe.shuffle(undefined, shoe.number === 1 && Array.isArray(setup.stacked) ? setup.stacked : []);
    await this.#follow(shuffle);
  }

  async #followDisclosure() {
    const { shoe } = this;
    const line = this.#reading.next;
    const { kind, secret } = this.#reading.eventOf(line);
    const isProved = shoe instanceof ShuffledShoe && shoe.seed !== undefined;
    if (kind === "disclose" && !isProved) this.#reading.stop("secret_false", line);
    await this.#follow({ kind: "disclose", shoe: shoe.number, secret });
    Object.assign(shoe, { isSpent: true, dealt: 0 });
  }

  /**
   * Draws the card that an event needs, after any refill.
   * @param {Happening} due
   * @returns {Promise<Happening>}
   */
  async #withCard(due) {
    const { shoe } = this;
    const reading = this.#reading;
    if (!takesCard(due) && due.kind !== "reveal") return due;
    if (takesCard(due) && shoe.isEmpty) {
      await shoe.shuffle(this.table);
      await this.#follow({ kind: "reshuffle", shoe: shoe.number, refill: true });
    }
    const isWithheld = due.face_down && this.setup.house;
    const shown = (isWithheld ? reading.ahead((event) => event.kind === "reveal") : reading.next)?.event?.card;
    const drawn = due.kind === "reveal" && shoe.hole ? shoe.hole : shoe.draw(shown);
    if (due.face_down) shoe.hole = drawn;
    if (isWithheld) return due;
    if (!drawn.card)
      reading.stop(isCard(reading.eventOf(reading.next).card) ? "too_many_copies" : "wrong_event", reading.next);
    this.proofs.set(reading.seq + 1, drawn.proof);
    return { ...due, card: drawn.card };
  }

  /**
   * Holds the next line to what is due. Only after a wrong payout can the game be followed on.
   * @param {Happening} happening
   */
  async #follow(happening) {
    const { table, shoe } = this;
    const reading = this.#reading;
    const line = reading.next;
    const found = reading.eventOf(line);
    const due = { ...happening, seq: reading.seq + 1, round: reading.round };
    if (!areSame(found, due)) {
      const { card, outcome, reason, net } = due;
      const isPayout = net !== undefined && Number.isSafeInteger(found.net) && found.outcome && found.reason;
      if (isPayout && areSame({ ...found, outcome, reason, net }, due)) reading.note("wrong_payout", line, { due });
      else
        reading.stop(isCard(found.card) && areSame({ ...found, card }, due) ? "wrong_card" : "wrong_event", line, {
          due,
        });
    }
    applyEvent(table, { ...due, net: found.net });
    table.hole = table.holeHidden ? shoe.hole?.card : undefined;
    const endsMove = !isShuffle(due) && !forcedEvent(this.setup.rules, table);
    const objection = line && (await this.chain.add(line, endsMove && (!table.open || shoe instanceof DrawnShoe)));
    if (objection) reading.note(objection, line);
    reading.pass(due.seq);
  }

  /**
   * Takes a report's word for the part of the game that it skips. A fair game must go on with a new shoe.
   * @param {Line} line
   * @param {Gap} gap
   */
  async skip(line, { seq, balance, moves, shoe: number, dealt }) {
    const { shoe, setup } = this;
    const reading = this.#reading;
    const after = reading.lines[reading.index + 1]?.event;
    if (reading.index + 1 === reading.lines.length) return reading.stop("cut_short", line);
    const isCount = wholeFrom(0, Infinity);
    const counts = [seq - 1, (after?.round ?? 0) - 1, ...[balance, moves, number, dealt].map((count) => count ?? 0)];
    if (!after || !counts.every(isCount) || (balance === undefined) !== (setup.bankroll === undefined)) {
      return reading.stop("unreadable", line);
    }
    const objection = await this.chain.goOnFrom(line);
    if (objection) reading.note(objection, line);
    reading.pass(seq);
    reading.round = after.round - 1;
    this.balance = balance;
    shoe.number = Number(after.shoe ?? 1) - 1;
    if (shoe instanceof DrawnShoe) shoe.moves = moves ?? 0;
    if (setup.house || setup.seed !== undefined || !dealt) return undefined;
    await shoe.shuffle();
    Object.assign(shoe, { number, dealt });
    return undefined;
  }
}
