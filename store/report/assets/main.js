// Draws the record, checks it, and shows the page's own verdict.
/* global readLines, checkSeals, checkSignatures, checkReceipt, checkCards, checkExcerpt, checkText, roundsOf */
/* global checkWording, byId, startStepper */

/** @type {Finding} */
const NO_CRYPTOGRAPHY = {
  state: "unknown",
  text: "This browser gives the page no cryptography, so no seal, signature or shuffle was checked. " +
    "Save the page and open it as a file.",
};

/**
 * @param {HTMLElement} place
 * @param {Finding} finding
 */
function showFinding(place, { state, text }) {
  place.classList.remove("good", "bad", "unknown");
  place.classList.add(state);
  place.textContent = text;
  return place;
}

/**
 * @param {Finding[]} findings
 * @returns {Finding}
 */
function summaryOf(findings) {
  const has = (/** @type {string} */ state) => findings.some((finding) => finding.state === state);
  if (has("bad")) return { state: "bad", text: "The check failed: do not rely on this page" };
  if (has("unknown")) return { state: "unknown", text: "No fault found, but not everything could be checked" };
  return { state: "good", text: "The seals and the cards hold" };
}

/** @param {Finding[]} findings */
function showVerdict(findings) {
  const summary = summaryOf(findings);
  showFinding(byId("own-verdict"), summary);
  /** @type {Finding} */
  const rules = { state: "unknown", text: "Whether the play follows the rules is not checked here." };
  const items = [...findings, rules].map((finding) => showFinding(document.createElement("li"), finding));
  byId("checks").replaceChildren(...items);
  document.body.classList.toggle("failed", summary.state === "bad");
}

/** @param {string} log */
function offerDownload(log) {
  const link = /** @type {HTMLAnchorElement | null} */ (document.getElementById("download"));
  if (!link) return;
  link.href = URL.createObjectURL(new Blob([log.trimStart()], { type: "application/jsonl" }));
  link.hidden = false;
}

/** @param {Line[]} record */
function takeReceipts(record) {
  const field = /** @type {HTMLTextAreaElement} */ (byId("receipt"));
  field.addEventListener("input", async () => {
    const typed = field.value;
    /** @type {Finding} */
    const finding = typed.trim() ? await checkReceipt(record, typed) : { state: "unknown", text: "" };
    if (typed === field.value) showFinding(byId("receipt-verdict"), finding);
  });
  byId("receipt-form").hidden = false;
}

/** @returns {Promise<Finding[]>} */
async function drawAndCheck() {
  const wording = byId("text").textContent || ""; // before this script adds to it
  showFinding(byId("own-verdict"), { state: "unknown", text: "Checking…" });
  const recordText = byId("record").textContent || "";
  const excerptText = document.getElementById("excerpt") ? byId("excerpt").textContent : null;
  const record = readLines(recordText);
  const rounds = roundsOf(record);
  if (rounds.length > 0) startStepper(rounds);
  offerDownload(excerptText || recordText);
  if (!crypto.subtle) return [NO_CRYPTOGRAPHY, checkText(rounds, record)];

  takeReceipts(record);
  const findings = [await checkSeals(record)];
  if (record[0].house) findings.push(await checkSignatures(record, record[0].house));
  findings.push(await checkCards(record), checkText(rounds, record));
  findings.push(await checkWording(wording, byId("text").dataset.digest));
  if (excerptText) findings.push(await checkExcerpt(readLines(excerptText), rounds[0].lines));
  return findings;
}

drawAndCheck().then(showVerdict, (error) =>
  showVerdict([{ state: "bad", text: `The record inside this page cannot be read: ${error.message}` }]));
