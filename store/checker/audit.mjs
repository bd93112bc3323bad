// The checker's door: give it a record's lines, and read its faults. It is the one deliberate second copy of the rules,
// so that a player need not trust the engine.
import { Chain } from "./chain.mjs";
import { Game } from "./game.mjs";
import { LostTrack, Reading } from "./reading.mjs";
import { NEWEST_FORMAT, badFieldOf, setupOf } from "./setup.mjs";

export class Audit {
  /** Once a sound start has been read. @type {Game | undefined} */
  game;
  /** After a fault that leaves the game unknown. No later line is checked. */
  hasLostTrack = false;
  #reading = new Reading();
  #primitives;
  #isReport;

  /**
   * @param {Primitives} primitives
   * @param {boolean} isReport A report may withhold a seed, and skip from the start to a later round. A log may not.
   */
  constructor(primitives, isReport = false) {
    this.#primitives = primitives;
    this.#isReport = isReport;
  }

  get faults() {
    return this.#reading.faults;
  }

  /** The last event that has been checked. */
  get seq() {
    return this.#reading.seq;
  }

  /** Its line. */
  get line() {
    return this.#reading.line;
  }

  /**
   * Checks the lines that come next, which must end with a move. A fair game of format 2 must come all at once.
   * @param {Line[]} lines
   * @param {(share: number) => unknown} [onProgress] It is awaited after each move.
   */
  async take(lines, onProgress) {
    const reading = this.#reading;
    if (this.hasLostTrack) return;
    Object.assign(reading, { lines, index: 0 });
    try {
      this.game ??= await this.#begin();
      const { next } = reading;
      if (this.#isReport && reading.seq === 1 && next?.gap) await this.game.skip(next, next.gap);
      while (reading.next) {
        await this.game.followMove();
        await onProgress?.(reading.index / lines.length);
      }
    } catch (error) {
      if (!(error instanceof LostTrack)) throw error;
      this.hasLostTrack = true;
    }
  }

  async #begin() {
    const reading = this.#reading;
    const line = reading.next;
    if (!line?.event || line.event.kind !== "game_start") {
      return reading.stop(line && !line.event && !line.gap ? "unreadable" : "no_start", line);
    }
    const setup = setupOf(line.event);
    if (setup.format > NEWEST_FORMAT) reading.stop("newer_format", line);
    const field = badFieldOf(line.event, this.#isReport);
    if (field !== undefined) reading.stop("bad_start", line, { field });
    if (Chain.hasWeakKey(setup)) reading.stop("weak_key", line);

    const chain = await Chain.of(this.#primitives, setup, Boolean(setup.house) || line.seal !== undefined);
    const isWhole = setup.house || setup.seed !== undefined; // without its seed, a start cannot be held to its seal
    const objection = await (isWhole ? chain.add(line, true) : chain.goOnFrom(line));
    if (objection) reading.note(objection, line);
    reading.pass(1);
    return new Game(setup, chain, this.#primitives, reading);
  }
}
