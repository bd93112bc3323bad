// A player's program, as docs/fair-games.md defines one. Two signatures at one turn would let the house pick the worse
// cards, so each is made once, inside the transaction that stores it, and is sent until it is answered.
import { canonical } from "../../store/checker/bytes.mjs";
import { moveText, signedForMove } from "../../store/checker/chain.mjs";
import { objectionToBet } from "../../store/checker/limits.mjs";
import { tallyOf } from "../../store/report/assets/rounds.mjs";
import { logText } from "../../store/report/assets/source.mjs";
import { newKeys, sign } from "./crypto.mjs";
import { askForGame, askUntilAnswered, jsonIn, linesIn, reasonIn } from "./house.mjs";
import { LiveGame } from "./live_game.mjs";
import { Trouble, isFalsehood, troubleOver } from "./trouble.mjs";
import { vault } from "./vault.mjs";

/** @typedef {{signal: AbortSignal, onSilence: (isSilent: boolean) => void}} Waiting */

/** @type {(one: Line, other: Line) => boolean} */
const isSameLine = (one, other) => canonical([one.event, one.seal]) === canonical([other.event, other.seal]);

/** @param {MoveRequest | undefined} request */
const seqAnswered = (request) => parseInt(request?.after ?? "0", 10);

/** @param {Offer | Setup} table */
export const termsOf = ({ rules, bankroll, min_bet, max_bet }) => canonical({ rules, bankroll, min_bet, max_bet });

/** @type {(live: LiveGame) => Standing} */
function standingOf(live) {
  const { table, ending } = live.game;
  return {
    seq: live.lines.length,
    ...tallyOf(live),
    state: table.open ? "open" : ending ? "over" : "between",
    playedAt: Date.now(),
  };
}

/**
 * Starts a game under a new key, and gives its id.
 * @param {string} server
 * @param {string} house The key that is known for it.
 * @param {Offer} offer
 */
export async function startGame(server, house, offer) {
  await vault.rememberHouse(server, house);
  const { privateKey, player } = newKeys();
  const evidence = await askForGame(server, offer.name, player);
  const live = new LiveGame();
  const fault = await live.take(linesIn(evidence, 0));
  if (fault) throw troubleOver(fault, evidence);
  const { setup } = live;
  const isAsAsked =
    setup.house === house &&
    setup.player === player &&
    termsOf(setup) === termsOf(offer) &&
    setup.started_by === "remote" &&
    setup.label === undefined;
  if (!isAsAsked || !setup.salt) throw new Trouble({ code: "other_game", evidence });
  await vault.add(
    { id: setup.salt, server, table: offer.name, house, privateKey, standing: standingOf(live) },
    live.lines[0].text,
  );
  return setup.salt;
}

export class Seat extends LiveGame {
  /** One thing at a time. @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** The log as this window found it, has been held to the house's. */
  #isConnected = false;

  /**
   * From what the browser has kept, without asking the house.
   * @param {string} id
   * @param {(share: number) => unknown} [onProgress]
   */
  static async open(id, onProgress) {
    const { game, lines } = await vault.read(id, 0);
    const seat = new Seat(game);
    await seat.#takeKept(lines, onProgress);
    return seat;
  }

  /** @param {KeptGame} kept */
  constructor(kept) {
    super();
    this.kept = kept;
  }

  /** Catches up with other windows and with the house, and sends any move that is signed but unanswered.
   * @param {Waiting} waiting */
  resume(waiting) {
    return this.#inTurn(async () => {
      await this.#readKept();
      if (!this.#isConnected) await this.#holdToHousesLog(waiting);
      this.#isConnected = true;
      await this.#sendSigned(waiting);
    });
  }

  /**
   * If any window has signed a move at that turn already, that one is made instead.
   * @param {number} seq The last event that the player had been shown.
   * @param {Action | number[]} move A choice, or each box's stake.
   * @param {Waiting} waiting
   */
  play(seq, move, waiting) {
    return this.#inTurn(async () => {
      const { game } = this;
      const isLegal = Array.isArray(move)
        ? !game.table.open && !game.ending && !objectionToBet(game.setup, move, game.balance)
        : game.legalActions.includes(move);
      if (!isLegal || seq !== this.lines.length || !this.#isConnected || this.audit.faults.length > 0) return;
      const opening = Array.isArray(move) ? { kind: "round_start", stakes: move } : { kind: move };
      const [after, text] = [game.chain.receipt, moveText(opening)];
      await vault.change(this.kept.id, (kept) => {
        if (kept.falsehood || seqAnswered(kept.signed) >= seq) return;
        kept.signed = { after, move: text, client_seed: sign(kept.privateKey, signedForMove(after, text)) };
      });
      await this.#readKept();
      await this.#sendSigned(waiting);
    });
  }

  /** @param {() => Promise<void>} job */
  #inTurn(job) {
    const done = this.#queue.then(job).catch(async (error) => {
      this.#isConnected = false;
      if (error instanceof Trouble && isFalsehood(error.facts)) {
        // Even if this cannot be stored, the signed move is, and nothing else can be signed at that turn.
        await vault.change(this.kept.id, (kept) => (kept.falsehood ??= error.facts)).catch(() => {});
      }
      throw error;
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {string[]} texts
   * @param {(share: number) => unknown} [onProgress]
   */
  async #takeKept(texts, onProgress) {
    const fault = texts.length > 0 && (await this.take(linesIn(texts.join("\n"), this.lines.length), onProgress));
    if (fault) throw new Trouble({ code: "copy_damaged", fault });
  }

  async #readKept() {
    const { game, lines } = await vault.read(this.kept.id, this.lines.length);
    this.kept = game;
    if (game.falsehood) throw new Trouble(game.falsehood);
    await this.#takeKept(lines);
  }

  /** @param {string} last */
  #url(last) {
    return `${this.kept.server}/api/games/${this.kept.id}/${last}`;
  }

  /** Every move in them must bear our signature, and there is one for each turn, so none needs comparing with ours.
   * @param {Line[]} lines */
  async #takeFromHouse(lines) {
    const before = this.lines.length;
    await this.takeOrAccuse(lines);
    const there = await vault.append(
      this.kept.id,
      before,
      lines.map(({ text }) => text),
      standingOf(this),
    );
    const isAsThere = linesIn(there.join("\n"), 0)
      .slice(0, lines.length)
      .every((line, index) => isSameLine(line, lines[index]));
    if (!isAsThere) throw new Trouble({ code: "rewrote", evidence: logText(this.lines) });
  }

  /** @param {Waiting} waiting */
  async #holdToHousesLog(waiting) {
    const answer = await askUntilAnswered(this.#url("log"), undefined, waiting);
    if (answer.status !== 200)
      throw new Trouble({ code: "lost_moves", detail: reasonIn(answer), evidence: logText(this.lines) });
    const theirs = linesIn(answer.text, 0);
    const parting = theirs.find((line, index) => index < this.lines.length && !isSameLine(line, this.lines[index]));
    if (parting) throw new Trouble({ code: parting.event ? "rewrote" : "garbled", evidence: answer.text });
    if (theirs.length < this.lines.length) throw new Trouble({ code: "lost_moves", evidence: logText(this.lines) });
    if (theirs.length > this.lines.length) await this.#takeFromHouse(theirs.slice(this.lines.length));
  }

  /** @param {Waiting} waiting */
  async #sendSigned(waiting) {
    const { signed } = this.kept;
    const seq = this.lines.length;
    if (seqAnswered(signed) < seq) return;
    if (signed?.after !== this.game.chain.receipt) throw new Trouble({ code: "copy_damaged" });
    const answer = await askUntilAnswered(this.#url("moves"), signed, waiting);
    const lines = answer.status === 200 ? linesIn(answer.text, seq) : [];
    if (lines.length > 0) return this.#takeFromHouse(lines);
    const { error } = jsonIn(answer);
    if (error === "stale" || error === "closed") await this.#holdToHousesLog(waiting);
    if (this.lines.length === seq)
      throw new Trouble({ code: "refused", detail: reasonIn(answer), evidence: logText(this.lines) });
  }
}
