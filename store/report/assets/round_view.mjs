// One round of a record: the table to step through, its story, and each box's statement.
import { isPlayers } from "../../checker/limits.mjs";
import { receiptOf } from "../../checker/receipts.mjs";
import { chipsText, signedText } from "./amounts.mjs";
import { factList, h, iconButton } from "./dom.mjs";
import { Felt, boxName, toneOf } from "./felt.mjs";
import { storyOf } from "./narration.mjs";
import { balancesAround, lastSealedOf, returnedBy, statementOf, subjectOf, tableAfter } from "./rounds.mjs";
import { timeText, words } from "./settings.mjs";
import { faultText } from "./verdict.mjs";
import { codeOf, openWhy } from "./why.mjs";

/** @type {(checked: Checked, line: Line) => boolean} */
const isChecked = ({ audit }, line) => line.number <= (audit?.line ?? 0);

/** @type {(checked: Checked, table: Table) => HTMLElement} */
function statementTable(checked, table) {
  const say = words();
  const { setup, about } = checked;
  const boxes = table.boxes.filter(({ number }) => number === (about.box ?? number));
  const rows = boxes.map((box) => {
    const statement = statementOf([box]);
    const { staked, played, insured, net, isOpen } = statement;
    const isOwn = isPlayers(subjectOf(checked), box.number);
    return h(
      "tr",
      { class: !isOwn && "others" },
      h("th", { scope: "row" }, boxName(setup, table, box)),
      h("td", {}, chipsText(staked)),
      h("td", {}, chipsText(played + insured - staked)),
      h("td", { class: toneOf(net) }, isOpen ? "…" : signedText(net)),
      h("td", {}, isOpen ? "…" : signedText(returnedBy(statement)).replace("+", "")),
    );
  });
  return h(
    "table",
    { class: "statement" },
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        h("td"),
        say.statementColumns.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", {}, rows),
  );
}

/** @type {(checked: Checked, round: Round, table: Table) => string} */
function balanceText(checked, round, table) {
  const { setup, about } = checked;
  const [before, after] = balancesAround(checked, round);
  const isDamaged = checked.audit?.faults.length || about.damage?.length;
  if (before === undefined || table.open || isDamaged || (about.box && !isPlayers(setup, about.box))) return "";
  return words().balances(before, after, Boolean(about.box) && !setup.own_box && table.boxes.length > 1);
}

/** Each line's sentence, with any fault in it. @type {(checked: Checked, round: Round) => Child[]} */
export function storyItems(checked, round) {
  return storyOf(checked.setup, round).map((sentence, index) => {
    const line = round.lines[index];
    const faults = checked.audit?.faults.filter((fault) => fault.line === line.number) ?? [];
    return [
      h("span", { class: !isChecked(checked, line) && "unchecked" }, sentence),
      faults.map((fault) => h("strong", { class: "fault" }, words().capitalised(faultText(fault)))),
    ];
  });
}

/** @type {(checked: Checked, round: Round) => Child} */
export function roundFacts(checked, round) {
  const say = words();
  const sealed = lastSealedOf(round);
  const at = round.lines.find(({ event }) => event?.at)?.event?.at;
  const table = tableAfter(round);
  return [
    statementTable(checked, table),
    !round.lines.every((line) => isChecked(checked, line)) &&
      h("p", { class: "note partial" }, say.verdict.roundUnchecked),
    factList([
      [say.facts.balance, balanceText(checked, round, table)],
      [say.facts.dealt, timeText(at)],
      [say.facts.receipt, sealed && codeOf(receiptOf(sealed))],
    ]),
  ];
}

/**
 * @param {Checked} checked
 * @param {Round} round
 */
export function roundView(checked, round) {
  const say = words();
  const count = round.lines.length;
  let shown = count;
  /** @param {Laid} laid */
  function proofOf({ shownAt }) {
    const line = round.lines.find(({ event }) => event?.seq === shownAt);
    return line && isChecked(checked, line) ? checked.audit?.game?.proofs.get(Number(shownAt)) : undefined;
  }
  const why = (/** @type {Laid | undefined} */ picked) =>
    openWhy(checked.setup, tableAfter(round, shown), proofOf, { picked });
  const felt = new Felt(checked.setup, why);
  const story = storyItems(checked, round).map((item, index) => h("li", { onclick: () => stepTo(index + 1) }, item));
  const told = h("p", { class: "told", "aria-live": "polite" });
  const back = [
    iconButton("first", say.steps.first, () => stepTo(1)),
    iconButton("previous", say.steps.back, () => stepTo(shown - 1)),
  ];
  const on = [
    iconButton("next", say.steps.next, () => stepTo(shown + 1)),
    iconButton("last", say.steps.last, () => stepTo(count)),
  ];

  /** @param {number} wanted How many of the round's lines have happened. */
  function stepTo(wanted) {
    const before = shown;
    shown = Math.min(Math.max(wanted, 1), count);
    felt.draw(tableAfter(round, shown), { isMoving: shown === before + 1 });
    story.forEach((item, index) => item.setAttribute("aria-current", index + 1 === shown ? "step" : "false"));
    told.textContent = story[shown - 1].firstChild?.textContent ?? "";
    back.forEach((button) => button.setAttribute("aria-disabled", String(shown === 1)));
    on.forEach((button) => button.setAttribute("aria-disabled", String(shown === count)));
  }
  stepTo(count);

  const element = h(
    "section",
    { class: "panel round", "aria-label": say.round(round.number) },
    h(
      "div",
      { class: "replay" },
      felt.element,
      h(
        "div",
        { class: "stepper" },
        back,
        on,
        h("button", { class: "quiet why", onclick: () => why(undefined) }, say.why.title),
      ),
      told,
    ),
    h("div", { class: "account" }, h("ol", { class: "story" }, story), roundFacts(checked, round)),
  );
  return { element, step: (/** @type {number} */ steps) => stepTo(shown + steps) };
}
