// Recomputes the seals, and checks signatures and receipts.
/* global canonical, bytesOf, hexOf, sha256, receiptOf */
/* exported checkSeals, checkSignatures, checkReceipt */

/** The keys under which anybody can sign: the points of small order, with either sign. */
const WEAK_KEY = new RegExp("^(0[01]0{60}[08]0|e[cde]f{60}[7f]f" +
  "|26e8958fc2b227b045c3f489f2ef98f0d5dfac05d3c63339b13802886d53fc[08]5" +
  "|c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac03[7f]a)$");

const KNOWN_GOOD = {
  key: "f4b65727e7f8667888ba5b2ac97d1dc4fff8069e45a39569253f1b1f6944be57",
  text: "blackjack",
  signature: "953dca5bdc2df261455f47aa611fa17903a0ec3a1c86c1d8729edc9d05e86cfa" +
    "1b31f0acf63dc872e6612dfb7f11ec8cbb79754981c1e27fe2da765d51f7e40f",
};

/**
 * @param {Line} line
 * @param {Line | undefined} next
 */
function needsSeal(line, next) {
  if (line.kind === "settle") return !next || next.kind !== "settle";
  return line.kind === undefined || line.kind === "game_start" || line.kind === "disclose";
}

/**
 * @param {Line[]} record
 * @returns {Promise<Finding>}
 */
async function checkSeals(record) {
  if (!record[0].house && !record.some((line) => line.seal)) {
    return { state: "unknown", text: "The record has no seals, so nothing shows that it is unchanged." };
  }
  let hashed = "";
  for (const [index, line] of record.entries()) {
    if (!line.seal && needsSeal(line, record[index + 1])) {
      return { state: "bad", text: `Event ${line.seq} has lost its seal.` };
    }
    if (line.kind === undefined && index <= (record[0].house ? 1 : 0)) {
      hashed = String(line.seal);
      continue;
    }
    hashed += canonical({ ...line, seal: undefined, signature: undefined }) + "\n";
    if (!line.seal) continue;
    hashed = hexOf(await sha256(hashed));
    if (hashed !== line.seal) return { state: "bad", text: `The events up to ${line.seq} do not match their seal.` };
  }
  const last = record[record.length - 1];
  if (!last.seal && record[0].house && record[0].format !== 2) {
    return { state: "bad", text: `Event ${last.seq} has lost its seal.` };
  }
  if (!last.seal) return { state: "unknown", text: `The seals match, but round ${last.round} is open and has none.` };
  return { state: "good", text: "Every seal matches its events." };
}

/**
 * Anything that the browser throws counts as a signature that does not hold.
 * @param {string} key
 * @param {string} text
 * @param {string | undefined} signature
 */
async function isSignature(key, text, signature) {
  const ed25519 = { name: "Ed25519" }; // Firefox 129 to 133 do not take the name alone
  try {
    const imported = await crypto.subtle.importKey("raw", bytesOf(key), ed25519, false, ["verify"]);
    return await crypto.subtle.verify(ed25519, imported, bytesOf(signature), new TextEncoder().encode(text));
  } catch (error) {
    return false;
  }
}

/**
 * Gives null if this browser fails a signature that is known to be good: its failings are not the house's.
 * @param {string} house
 * @returns {Promise<((receipt: string, signature?: string) => Promise<boolean>) | null>}
 */
async function signatureChecker(house) {
  if (bytesOf(house).length !== 32 || WEAK_KEY.test(house)) return async () => false;
  if (!(await isSignature(KNOWN_GOOD.key, KNOWN_GOOD.text, KNOWN_GOOD.signature))) return null;
  return (receipt, signature) => isSignature(house, `blackjack receipt ${receipt}`, signature);
}

/**
 * @param {Line[]} record
 * @param {string} house
 * @returns {Promise<Finding>}
 */
async function checkSignatures(record, house) {
  const isSigned = await signatureChecker(house);
  if (!isSigned) {
    return { state: "unknown", text: "This browser cannot check the signatures: it has no Ed25519 that works." };
  }
  for (const line of record.filter((each) => each.seal)) {
    if (!(await isSigned(receiptOf(line), line.signature))) {
      return { state: "bad", text: `The seal of event ${line.seq} is not signed by the house's key.` };
    }
  }
  return { state: "good", text: `Every seal is signed by the key ${house}.` };
}

/**
 * @param {Line[]} record
 * @param {string} typed
 * @returns {Promise<Finding>}
 */
async function checkReceipt(record, typed) {
  // A receipt may have words around it, or be broken over lines.
  const pattern = /(\d+):([0-9a-f]{64})(?::([0-9a-f]{128}))?(?![:0-9a-f])/;
  const whole = pattern.exec(typed.toLowerCase());
  const joined = pattern.exec(typed.toLowerCase().replace(/\s/g, ""));
  const parts = joined && (!whole || joined[3]) ? joined : whole;
  if (!parts) return { state: "unknown", text: "That is not a whole receipt." };
  const [, seq, seal, signature] = parts;

  const house = record[0].house;
  const isSigned = house && signature ? await signatureChecker(house) : null;
  if (signature && (!house || (isSigned && !(await isSigned(`${seq}:${seal}`, signature))))) {
    return { state: "bad", text: "The signature on this receipt is not that of this game's house." };
  }

  const index = record.findIndex((line) => line.seq === Number(seq) && line.kind !== undefined);
  if (index < 0) {
    return {
      state: "unknown",
      text: `This page does not hold event ${seq}. The receipt is from another part of the game or another game, or ` +
        "the record has been cut short." + (isSigned ? " The house did sign it." : ""),
    };
  }
  if (record[index].seal !== seal || (await checkSeals(record.slice(0, index + 1))).state !== "good") {
    const text = isSigned ? "The house signed a history which this page does not hold." : "It is for another history.";
    return { state: "bad", text: `The receipt does not hold. ${text}` };
  }
  const holds = `The receipt holds: this record is unchanged up to event ${seq}, in round ${record[index].round}.`;
  if (signature && !isSigned) return { state: "unknown", text: `${holds} This browser cannot check its signature.` };
  return { state: "good", text: holds + (isSigned ? " The house signed it." : "") };
}
