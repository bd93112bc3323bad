// A game whose lines come a move at a time. Only those that have passed the checker are kept, and so shown.
import { Audit } from "../../store/checker/audit.mjs";
import { addToRounds } from "../../store/report/assets/rounds.mjs";
import { logText } from "../../store/report/assets/source.mjs";
import { nobleCrypto } from "./crypto.mjs";
import { troubleOver } from "./trouble.mjs";

export class LiveGame {
  audit = new Audit(nobleCrypto);
  /** @type {Line[]} */
  lines = [];
  /** @type {Round[]} */
  rounds = [];

  /** It must have a sound start. */
  get game() {
    if (!this.audit.game) throw new Error("the game has not started");
    return this.audit.game;
  }

  get setup() {
    return this.game.setup;
  }

  /**
   * Gives the first fault. After one, the game takes no more.
   * @param {Line[]} lines
   * @param {(share: number) => unknown} [onProgress]
   * @returns {Promise<Fault | undefined>}
   */
  async take(lines, onProgress) {
    const start = performance.now();
    await this.audit.take(lines, onProgress);
    performance.measure("check", { start });
    if (this.audit.faults.length > 0) return this.audit.faults[0];
    this.lines = this.lines.concat(lines);
    addToRounds(this.rounds, lines);
    return undefined;
  }

  /**
   * As `take`, but a fault is thrown as the house's, with the evidence.
   * @param {Line[]} lines
   * @param {(share: number) => unknown} [onProgress]
   */
  async takeOrAccuse(lines, onProgress) {
    const fault = await this.take(lines, onProgress);
    if (fault) throw troubleOver(fault, logText([...this.lines, ...lines]));
  }
}
