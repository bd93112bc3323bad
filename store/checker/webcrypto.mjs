// The browser's own cryptography. It is there in a file that is opened and over HTTPS, but not over plain HTTP.

const ED25519 = { name: "Ed25519" }; // Firefox 129 to 133 do not take the name alone

/** @type {Primitives} */
export const webCrypto = {
  sha256: async (bytes) => new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)),

  async verifier(bytes) {
    const key = await crypto.subtle.importKey("raw", bytes, ED25519, false, ["verify"]);
    return (message, signature) => crypto.subtle.verify(ED25519, key, signature, message);
  },
};
