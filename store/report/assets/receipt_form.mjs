// The place to paste a receipt, which says whether that covers the round on show.
import { placeOfReceipt, receiptsIn } from "../../checker/receipts.mjs";
import { fill, h } from "./dom.mjs";
import { lastSealedOf } from "./rounds.mjs";
import { words } from "./settings.mjs";
import { isLog, isSeedWithheld } from "./source.mjs";

const MOST_RECEIPTS = 5;
const FEWEST_EVENTS_OUT_OF_REACH = 4000; // a report takes in the 1,000 rounds that follow its own

/** What has been pasted outlives a change of language. @type {WeakMap<Checked, string>} */
const pasted = new WeakMap();

/**
 * @param {Checked} checked
 * @param {Receipt} receipt
 * @param {Round | undefined} round
 * @returns {Promise<[string, string]>} Its tone and its text.
 */
async function answerTo(checked, receipt, round) {
  const { audit, lines, about } = checked;
  const say = words().receipt;
  if (!audit) return ["partial", words().verdict.unchecked];
  const { place, isSigned, line } = await placeOfReceipt(receipt, lines, audit);
  const number = round?.number ?? 0;
  const signature = isSigned === false ? ` ${say.notSigned}` : "";
  if (place === "foreign") return ["bad", `${say.foreign(number)} ${isSigned ? say.signedElsewhere : ""}`];
  if (place === "unchecked") return ["bad", say.pastFault(number)];
  if (place === "earlier") return ["partial", say.earlier(number) + signature];
  if (!line) {
    const [given] = receiptsIn(about.receipt ?? "");
    const isGiven = given?.seq === receipt.seq && given.seal === receipt.seal;
    const isFarOff = receipt.seq - audit.seq > FEWEST_EVENTS_OUT_OF_REACH;
    if (isGiven && about.leads_to_receipt && isFarOff) return ["partial", say.vouched(number) + signature];
    if (isGiven) return ["bad", `${say.foreign(number)} ${isSigned ? say.signedLater : ""}`];
    return ["partial", say.later(number) + (isSigned && isLog(checked) ? ` ${say.signedLater}` : signature)];
  }
  const sealed = round && lastSealedOf(round);
  const isWhole =
    sealed && round?.lines.every((each) => each.number <= sealed.number || each.event?.kind === "disclose");
  const covers = isWhole && sealed.number <= line.number;
  if (!covers) return ["partial", say.tooEarly(number) + signature];
  if (isSeedWithheld(checked)) return ["partial", `${say.covers(number)} ${say.eventsOnly}`];
  // Nothing is green beside a red verdict.
  const isAllWell = !signature && audit.faults.length === 0 && !about.damage?.length;
  return [isAllWell ? "good" : "partial", say.covers(number) + signature];
}

/** @param {Checked} checked */
export function receiptForm(checked) {
  const say = words().receipt;
  const answers = h("div", { class: "receipt-answers", role: "status" });
  const field = h("textarea", {
    id: "receipt",
    rows: 3,
    maxlength: 10_000,
    spellcheck: "false",
    oninput: () => answer(),
  });
  field.value = pasted.get(checked) ?? checked.about.receipt ?? "";
  /** @type {Round | undefined} */
  let roundOnShow;
  let asked = 0;

  async function answer(round = roundOnShow) {
    const asking = ++asked;
    roundOnShow = round;
    pasted.set(checked, field.value);
    const receipts = receiptsIn(field.value).slice(0, MOST_RECEIPTS);
    const found = await Promise.all(receipts.map((receipt) => answerTo(checked, receipt, round)));
    if (found.length === 0 && field.value.trim()) found.push(["partial", say.none]);
    if (asking === asked)
      fill(
        answers,
        found.map(([tone, text]) => h("p", { class: `note ${tone}` }, text)),
      );
  }

  const element = h(
    "section",
    { class: "panel receipt" },
    h("h2", {}, say.title),
    h("label", { for: "receipt" }, say.prompt),
    field,
    answers,
  );
  return { element, answer };
}
