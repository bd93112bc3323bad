// What stops play, and how that is shown.
import { download, h, icon, printable } from "../../store/report/assets/dom.mjs";
import { placedFaultText } from "../../store/report/assets/verdict.mjs";
import { codeOf } from "../../store/report/assets/why.mjs";
import { tableWords } from "./words.mjs";

export class Trouble extends Error {
  /** @param {TroubleFacts} facts */
  constructor(facts) {
    super(facts.code);
    this.facts = facts;
  }
}

/** @type {(error: unknown) => TroubleFacts} */
export const factsOf = (error) => (error instanceof Trouble ? error.facts : { code: "failed", detail: String(error) });

/**
 * Whatever lies between us and the house could have cut an answer short, so that alone is no falsehood.
 * @type {(fault: Fault, evidence: string) => Trouble}
 */
export function troubleOver(fault, evidence) {
  const isInPieces = fault.code === "unreadable" || fault.code === "cut_short" || evidence.trim() === "";
  return new Trouble({ code: isInPieces ? "garbled" : "false_answer", fault, evidence });
}

/** @param {TroubleFacts} facts */
export const isFalsehood = ({ code }) => ["false_answer", "other_game", "rewrote"].includes(code);

/** @param {TroubleFacts} facts */
export function troubleText({ code, fault, detail }) {
  return [
    tableWords().troubles[code],
    fault && placedFaultText(fault),
    detail && `(${printable(detail.slice(0, 300))})`,
  ]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {TroubleFacts} facts
 * @param {{house?: string, retry?: () => unknown, more?: Child}} options
 */
export function troubleBox(facts, { house, retry, more } = {}) {
  const say = tableWords();
  const { evidence } = facts;
  const isFalse = isFalsehood(facts);
  return h(
    "section",
    { class: `trouble${isFalse ? " false" : ""}`, role: "alert", tabindex: -1 },
    icon("bad"),
    h("h2", {}, isFalse ? say.houseIsFalse : say.cannotGoOn),
    h("p", { class: "cause" }, troubleText(facts)),
    h(
      "div",
      { class: "actions" },
      evidence && h("button", { class: "evidence", onclick: () => download("evidence.jsonl", evidence) }, say.evidence),
      !isFalse && retry && h("button", { class: "retry", onclick: retry }, say.tryAgain),
      more,
      h("a", { class: "button", href: "#" }, say.allTables),
    ),
    evidence &&
      facts.code === "false_answer" &&
      house &&
      h("p", { class: "how" }, say.evidenceUse, h("br"), codeOf(`blackjack verify evidence.jsonl --house ${house}`)),
  );
}
