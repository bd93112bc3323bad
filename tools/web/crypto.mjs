// The table's cryptography. A browser offers none of its own over plain HTTP, and Safari's signatures differ each time.
import { bytesOf, hexOf } from "../../store/checker/bytes.mjs";
import * as noble from "./noble.mjs";

const { Point } = noble.ed25519;

/** @type {Primitives} */
export const nobleCrypto = {
  sha256: async (bytes) => new Uint8Array(noble.sha256(bytes)),

  // The library's own `verify` multiplies by the cofactor. It would take signatures that OpenSSL refuses, and then this
  // page would pass a log that `blackjack verify` fails.
  async verifier(key) {
    if (!noble.ed25519.utils.isValidPublicKey(key, false)) return async () => false;
    const signer = Point.fromBytes(key).precompute(6, false);
    return async (message, signature) => {
      const [r, s] = [signature.subarray(0, 32), noble.bytesToNumberLE(signature.subarray(32))];
      const challenge = Point.Fn.create(noble.bytesToNumberLE(noble.sha512(noble.concatBytes(r, key, message))));
      if (s >= Point.Fn.ORDER) return false;
      return noble.equalBytes(Point.BASE.multiplyUnsafe(s).subtract(signer.multiplyUnsafe(challenge)).toBytes(), r);
    };
  },
};

export function newKeys() {
  const { secretKey, publicKey } = noble.ed25519.keygen();
  return { privateKey: hexOf(secretKey), player: hexOf(publicKey) };
}

/** @type {(privateKey: string, message: Uint8Array) => string} */
export const sign = (privateKey, message) => hexOf(noble.ed25519.sign(message, bytesOf(privateKey)));
