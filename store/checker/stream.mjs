// The numbers that choose cards: ChaCha20 (RFC 8439) as 16-bit words. No browser offers that cipher.
import { utf8 } from "./bytes.mjs";

const CHACHA_CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const QUARTER_ROUNDS = [
  [0, 4, 8, 12],
  [1, 5, 9, 13],
  [2, 6, 10, 14],
  [3, 7, 11, 15],
  [0, 5, 10, 15],
  [1, 6, 11, 12],
  [2, 7, 8, 13],
  [3, 4, 9, 14],
];

/** @param {Uint32Array} input */
function chachaBlock(input) {
  const state = input.slice();
  /** @type {(sum: number, added: number, turned: number, bits: number) => void} */
  const mix = (sum, added, turned, bits) => {
    state[sum] += state[added];
    const mixed = state[turned] ^ state[sum];
    state[turned] = (mixed << bits) | (mixed >>> (32 - bits));
  };
  for (let doubleRound = 0; doubleRound < 10; ++doubleRound) {
    for (const [a, b, c, d] of QUARTER_ROUNDS) {
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return state.map((word, index) => word + input[index]);
}

export class Stream {
  #input;
  /** @type {number[]} */
  #words = [];

  /**
   * @param {Primitives} primitives
   * @param {string} seed
   */
  static async of(primitives, seed, shoe = 0, isRefill = false) {
    const key = new DataView((await primitives.sha256(utf8(seed))).buffer);
    const keyWords = Array.from({ length: 8 }, (_, index) => key.getUint32(4 * index, true));
    return new Stream(Uint32Array.of(...CHACHA_CONSTANTS, ...keyWords, 0, shoe, shoe / 2 ** 32, Number(isRefill)));
  }

  /** @param {Uint32Array} input */
  constructor(input) {
    this.#input = input;
  }

  #nextWord() {
    if (this.#words.length === 0) {
      this.#words = [...chachaBlock(this.#input)].flatMap((word) => [word & 0xffff, word >>> 16]);
      this.#input[12] += 1;
    }
    return Number(this.#words.shift());
  }

  /**
   * A place in a list, from 0. The few words that would make some places likelier than others are passed over.
   * @param {number} length
   */
  pick(length) {
    let word = this.#nextWord();
    while ((word * length) % 65536 < 65536 % length) word = this.#nextWord();
    return { word, index: Math.floor((word * length) / 65536) };
  }
}
