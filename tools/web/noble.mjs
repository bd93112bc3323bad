// All that the page takes from libraries. The build bundles this file alone, as `noble`.
export { ed25519 } from "@noble/curves/ed25519.js";
export { bytesToNumberLE, concatBytes, equalBytes } from "@noble/curves/utils.js";
export { sha256, sha512 } from "@noble/hashes/sha2.js";
