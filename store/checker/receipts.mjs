// Receipts that a player kept: finding them in what is pasted, and holding them to a record.

/** A mail may break a line anywhere in the hex, and quote it. */
const RECEIPT = /(\d+):((?:[\s>]*[0-9a-f]){64})(?![0-9a-f])(?:[\s>]*:((?:[\s>]*[0-9a-f]){128}))?/gi;

/**
 * @param {string} text
 * @returns {Receipt[]}
 */
export function receiptsIn(text) {
  const joined = (/** @type {string | undefined} */ hex) => hex?.replace(/[\s>]/g, "").toLowerCase();
  return [...text.matchAll(RECEIPT)].map(([, seq, seal, signature]) => ({
    seq: Number(seq),
    seal: String(joined(seal)),
    signature: joined(signature),
  }));
}

/** @param {Line} line */
export const receiptOf = ({ event, gap, seal, signature }) =>
  seal === undefined ? "" : [(event ?? gap)?.seq, seal, signature].filter(Boolean).join(":");

/**
 * - `holds`: the record leads to it, through checked lines alone.
 * - `unchecked`: the record has it, but past a fault.
 * - `earlier`, `later`: it is for an event that the record does not reach.
 * - `foreign`: the record has another seal there, or none.
 * @param {Receipt} receipt
 * @param {Line[]} lines
 * @param {import("./audit.mjs").Audit} audit
 */
export async function placeOfReceipt({ seq, seal, signature }, lines, audit) {
  const { game, faults } = audit;
  const isSigned =
    signature && game?.setup.house ? await game.chain.isSignedByHouse(`${seq}:${seal}`, signature) : undefined;
  const line = lines.find(({ event, gap }) => (event ?? gap)?.seq === seq);
  if (!line) {
    const isEarlier = lines.some(({ gap }) => gap && seq < gap.seq);
    return {
      place: isEarlier ? "earlier" : lines.some(({ event }) => event && event.seq > seq) ? "foreign" : "later",
      isSigned,
    };
  }
  if (line.seal !== seal) return { place: "foreign", isSigned };
  const isBroken =
    line.number > audit.line || faults.some((fault) => fault.line <= line.number && fault.code.startsWith("seal"));
  return { place: isBroken ? "unchecked" : "holds", isSigned, line };
}
