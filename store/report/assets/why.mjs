// "Why this card": the proof of each card on the table, in a dialog.
import { isDealtByMove } from "../../checker/setup.mjs";
import { laidOn } from "../../checker/table.mjs";
import { countText } from "./amounts.mjs";
import { cardArt } from "./card_art.mjs";
import { factList, fill, h, printable } from "./dom.mjs";
import { words } from "./settings.mjs";
import { openDialog } from "./shell.mjs";

/** @param {unknown} text */
export const codeOf = (text) => text !== undefined && text !== "" && h("code", {}, printable(text));

/** @type {(setup: Setup, laid: Laid, proof: Proof | undefined) => Child} */
function explanationOf(setup, { card }, proof) {
  const say = words().why;
  if (!card) return h("p", {}, isDealtByMove(setup) ? say.holeIsNotDrawn : say.holeIsHidden);
  const name = words().card(card);
  if (proof?.by === "move") {
    const steps = say.byMove(name, countText(proof.move), proof, Boolean(setup.player));
    return [
      h(
        "ol",
        { class: "steps" },
        steps.map((step) => h("li", {}, step)),
      ),
      h(
        "details",
        {},
        h("summary", {}, say.numbers),
        factList([
          [say.commitment, codeOf(setup.commitment)],
          [say.secret(proof.move), codeOf(proof.secret)],
          [setup.player ? say.signature : say.clientSeed, codeOf(proof.clientSeed)],
          [say.sum, codeOf(`⌊${proof.word} × ${proof.among} / 65536⌋ + 1 = ${proof.place}`)],
        ]),
      ),
    ];
  }
  if (proof?.by === "shuffle") {
    return [h("p", {}, say.byShuffle(name, proof, Boolean(setup.house))), factList([[say.seed, codeOf(proof.seed)]])];
  }
  return h("p", {}, proof ? say[proof.by] : say.unchecked);
}

/**
 * @param {Setup} setup
 * @param {Table} table
 * @param {(laid: Laid) => Proof | undefined} proofOf
 * @param {{picked?: Laid, before?: Child, after?: Child}} options
 */
export function openWhy(setup, table, proofOf, { picked, before, after }) {
  const cards = laidOn(table).sort((one, other) => one.seq - other.seq);
  const explanation = h("div", { class: "explanation", "aria-live": "polite" });
  const buttons = cards.map((laid) => h("button", { onclick: () => pick(laid) }, cardArt(laid.card)));
  /** @param {Laid} laid */
  function pick(laid) {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(cards[index].seq === laid.seq)));
    fill(explanation, explanationOf(setup, laid, proofOf(laid)));
  }
  if (cards.length > 0) pick(picked ?? cards[0]);
  return openDialog(words().why.title, before, h("div", { class: "picker" }, buttons), explanation, after);
}
