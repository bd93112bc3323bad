// The shuffle `chacha20-fy16`. Browsers have no ChaCha20 of their own.
/* global sha256 */
/* exported shuffled */

/**
 * One block of RFC 8439.
 * @param {Uint32Array} input
 */
function chachaBlock(input) {
  const state = input.slice();
  /**
   * @param {number} sum
   * @param {number} addend
   * @param {number} turned
   * @param {number} bits
   */
  const mix = (sum, addend, turned, bits) => {
    state[sum] += state[addend];
    state[turned] ^= state[sum];
    state[turned] = (state[turned] << bits) | (state[turned] >>> (32 - bits));
  };
  for (let round = 0; round < 20; round++) {
    const slant = round % 2; // columns, then diagonals
    for (let column = 0; column < 4; column++) {
      const [a, b, c, d] = [0, 1, 2, 3].map((row) => 4 * row + ((column + slant * row) % 4));
      mix(a, b, d, 16);
      mix(c, d, b, 12);
      mix(a, b, d, 8);
      mix(c, d, b, 7);
    }
  }
  return state.map((word, index) => word + input[index]);
}

/**
 * As 16-bit words.
 * @param {Uint8Array} key
 * @param {number} shoe
 * @param {boolean} isRefill
 * @returns {Generator<number, never>}
 */
function* keystream(key, shoe, isRefill) {
  const bytes = new DataView(Uint8Array.of(...new TextEncoder().encode("expand 32-byte k"), ...key).buffer);
  const constantsAndKey = Array.from({ length: 12 }, (_, index) => bytes.getUint32(4 * index, true));
  for (let block = 0; ; block++) {
    for (const word of chachaBlock(Uint32Array.of(...constantsAndKey, block, shoe, shoe / 2 ** 32, isRefill ? 1 : 0))) {
      yield word & 0xffff;
      yield word >>> 16;
    }
  }
}

/**
 * The cards that this shuffle or refill gives, top first.
 * @param {Line} shuffle
 * @param {string} seed
 * @param {number} decks
 * @param {string[]} takenOut
 */
async function shuffled(shuffle, seed, decks, takenOut) {
  const deck = [..."SHDC"].flatMap((suit) => [..."A23456789TJQK"].map((rank) => rank + suit));
  const cards = Array.from({ length: decks }, () => deck).flat();
  for (const card of takenOut) cards.splice(cards.indexOf(card), 1);
  const words = keystream(await sha256(seed), Number(shuffle.shoe), Boolean(shuffle.refill));
  for (let index = 0; index < cards.length - 1; index++) {
    const left = cards.length - index;
    let scaled = words.next().value * left;
    while (scaled % 65536 < 65536 % left) scaled = words.next().value * left;
    const other = index + Math.floor(scaled / 65536);
    [cards[index], cards[other]] = [cards[other], cards[index]];
  }
  return cards;
}
