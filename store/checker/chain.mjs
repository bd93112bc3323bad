// The seals, the signatures and the house's secrets: all that holds a record together, whatever the rules.
import { bytesOf, canonical, hexOf, isHex, utf8 } from "./bytes.mjs";
import { stakesOf } from "./table.mjs";

export const LAST_SECRET = 65_536;

/** The points of small order, with either sign. Anybody can sign under such a key. */
const WEAK_KEY = new RegExp(
  "^(0[01]0{60}[08]0|e[cde]f{60}[7f]f" +
    "|26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc[08]5" +
    "|c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03[7f]a)$",
);

/** "hit", or "bet 500 0 1000". @param {Happening} opening */
export const moveText = (opening) =>
  opening.kind === "round_start" ? `bet ${stakesOf(opening).join(" ")}` : opening.kind;

/** @type {(receipt: string, move: string) => Uint8Array<ArrayBuffer>} */
export const signedForMove = (receipt, move) => utf8(`blackjack move ${receipt} ${move}`);

export class Chain {
  /** The latest, as `SEQ:SEAL`. */
  receipt = "";
  #unsealed = "";
  #primitives;
  #isSealed;
  #secret;
  /** @type {Verifier | undefined} */
  #house;
  /** @type {Verifier | undefined} */
  #player;

  /**
   * @param {Primitives} primitives
   * @param {Setup} setup
   * @param {boolean} isSealed A seeded game's log may have no seals at all.
   */
  static async of(primitives, setup, isSealed) {
    const chain = new Chain(primitives, setup, isSealed);
    if (setup.house) chain.#house = await primitives.verifier(bytesOf(setup.house));
    if (setup.player) chain.#player = await primitives.verifier(bytesOf(setup.player));
    return chain;
  }

  /** @param {Setup} setup */
  static hasWeakKey(setup) {
    return [setup.house, setup.player].some((key) => WEAK_KEY.test(key ?? ""));
  }

  /**
   * @param {Primitives} primitives
   * @param {Setup} setup
   * @param {boolean} isSealed
   */
  constructor(primitives, setup, isSealed) {
    this.#primitives = primitives;
    this.#isSealed = isSealed;
    this.#secret = { number: 0, hex: setup.commitment };
  }

  /**
   * @param {Line} line
   * @param {boolean} needsSeal
   * @returns {Promise<FaultCode | undefined>}
   */
  async add(line, needsSeal) {
    this.#unsealed += `${canonical(line.event)}\n`;
    if (!needsSeal || !this.#isSealed) {
      return line.seal === undefined && line.signature === undefined ? undefined : "seal_misplaced";
    }
    const computed = hexOf(await this.#primitives.sha256(utf8(this.#unsealed)));
    const objection = await this.goOnFrom({ ...line, seal: line.seal ?? computed });
    if (line.seal === undefined) return "seal_missing";
    return line.seal === computed ? objection : "seal_differs";
  }

  /**
   * Takes the line's seal as it stands.
   * @param {Line} line
   * @returns {Promise<FaultCode | undefined>}
   */
  async goOnFrom({ event, gap, seal, signature }) {
    this.#unsealed = String(seal ?? "");
    this.receipt = `${(event ?? gap)?.seq}:${seal}`;
    if (!this.#house) return signature === undefined ? undefined : "seal_misplaced";
    return (await this.isSignedByHouse(this.receipt, signature)) ? undefined : "signature_false";
  }

  /** @type {(receipt: string, signature: unknown) => Promise<boolean>} */
  isSignedByHouse = async (receipt, signature) =>
    isHex(signature, 64) && Boolean(await this.#house?.(utf8(`blackjack receipt ${receipt}`), bytesOf(signature)));

  /** True in a game whose player does not sign. @param {Happening} opening */
  async isSignedByPlayer(opening) {
    const signature = opening.client_seed;
    if (!this.#player) return true;
    return isHex(signature, 64) && this.#player(signedForMove(this.receipt, moveText(opening)), bytesOf(signature));
  }

  /**
   * Each secret is the hash of the next, back to the commitment.
   * @param {number} number
   * @param {unknown} hex
   */
  async isSecret(number, hex) {
    if (!isHex(hex, 32) || number <= this.#secret.number || number > LAST_SECRET) return false;
    let earlier = bytesOf(hex);
    for (let steps = number - this.#secret.number; steps > 0; --steps) earlier = await this.#primitives.sha256(earlier);
    if (hexOf(earlier) !== this.#secret.hex) return false;
    this.#secret = { number, hex };
    return true;
  }
}
