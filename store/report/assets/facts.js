// Holds what the page's text repeats from the record to the record itself.
/* global hexOf, sha256, receiptOf, startsShoe, cardsNamedBy, chipsText */
/* exported roundsOf, checkText, checkWording */

/** @typedef {{section: HTMLElement, items: HTMLElement[], lines: Line[]}} ToldRound */

/**
 * @param {Line[]} record
 * @returns {ToldRound[]}
 */
function roundsOf(record) {
  const bySeq = new Map(record.map((line) => [line.seq, line]));
  return Array.from(document.querySelectorAll("section.round"), (each) => {
    const section = /** @type {HTMLElement} */ (each);
    const items = Array.from(section.querySelectorAll("li"));
    const lines = items.map((item) => bySeq.get(Number(item.dataset.seq)) || { seq: Number(item.dataset.seq) });
    return { section, items, lines };
  });
}

/**
 * Control codes are spelled out in the text, a byte at a time.
 * @param {string | undefined} text
 */
function asPrinted(text = "") {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (code) =>
    Array.from(new TextEncoder().encode(code), (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join(""));
}

/**
 * @param {ParentNode} part
 * @param {string} name
 */
function factsIn(part, name) {
  return Array.from(part.querySelectorAll(`[data-fact="${name}"]`), (fact) => fact.textContent);
}

/**
 * @param {ParentNode} part
 * @param {Record<string, string | undefined>} facts
 */
function says(part, facts) {
  return Object.entries(facts).every(([name, value]) => factsIn(part, name).every((text) => text === value));
}

/** @param {Line[]} lines */
function netOf(lines) {
  return chipsText(lines.reduce((sum, line) => sum + (line.net || 0), 0));
}

/**
 * @param {ToldRound} told
 * @param {Line[]} record
 */
function tellsTheRecord({ section, items, lines }, record) {
  const recorded = record.filter((line) => line.round === Number(section.dataset.round));
  if (recorded.length !== lines.length || recorded.some((line, index) => line !== lines[index])) return false;
  const last = lines.filter((line) => line.kind === "settle").pop();
  const shuffle = record.filter((line) => startsShoe(line) && line.seq <= lines[0].seq).pop();
  const named = lines.map((_, index) => cardsNamedBy(lines.slice(0, index + 1)).join());
  return items.every((item, index) => factsIn(item, "card").join() === named[index]) &&
    says(section, {
      time: lines.map((line) => line.at || "").join("").replace("T", " ").replace("Z", ""),
      net: netOf(lines),
      receipt: last && receiptOf(last) + (last.signature ? `:${last.signature}` : ""),
      client_seed: shuffle && asPrinted(shuffle.client_seed),
    });
}

/**
 * @param {ToldRound[]} rounds
 * @param {Line[]} record
 * @returns {Finding}
 */
function checkText(rounds, record) {
  const wrong = rounds.find((told) => !tellsTheRecord(told, record));
  if (wrong) return { state: "bad", text: `The text of round ${wrong.section.dataset.round} differs from the record.` };
  if (!says(document, { house: record[0].house, seed: asPrinted(record[0].seed), total: netOf(record) })) {
    return { state: "bad", text: "The heading of the page differs from the record." };
  }
  return { state: "good", text: "The cards, each round's result and the receipts shown are the record's." };
}

/**
 * The sentences rest on the rules, so they can be held only to a digest of themselves. That stops a plain edit.
 * @param {string} text
 * @param {string | undefined} digest
 * @returns {Promise<Finding>}
 */
async function checkWording(text, digest) {
  return hexOf(await sha256(text.replace(/[ \n]/g, ""))) === digest
    ? { state: "good", text: "The rest of the text matches the digest that it was written with." }
    : { state: "bad", text: "The text of this page has been changed since it was written." };
}
