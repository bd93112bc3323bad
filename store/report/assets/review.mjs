// A checked record, round by round: the answer first, then the verdict, then the proof. A report is this alone.
import { signedText } from "./amounts.mjs";
import { bullets, download, factList, fill, h, iconButton, printable } from "./dom.mjs";
import { toneOf } from "./felt.mjs";
import { receiptForm } from "./receipt_form.mjs";
import { roundFacts, roundView, storyItems } from "./round_view.mjs";
import { holdsLine, ownStatement, subjectOf, tableAfter, tallyOf } from "./rounds.mjs";
import { timeText, words } from "./settings.mjs";
import { address, isWatching, languageButton, topBar } from "./shell.mjs";
import { excerptOf, isLog, isPartOfGame, logText } from "./source.mjs";
import { limitsOfProof, verdictBox } from "./verdict.mjs";
import { codeOf } from "./why.mjs";

const ROUNDS_LISTED = 100;

/** @type {(checked: Checked, round: Round) => string} */
const answerFor = (checked, round) =>
  words().statement(ownStatement(subjectOf(checked), tableAfter(round)), isWatching());

/** @param {Checked} checked */
function gamePanel({ setup }) {
  const say = words();
  return (
    setup.format > 0 &&
    h(
      "section",
      { class: "panel" },
      h("h2", {}, say.rulesTitle),
      bullets(say.rules(setup)),
      factList([
        [say.facts.started, timeText(setup.at)],
        [say.facts.label, setup.label && h("bdi", {}, printable(setup.label))],
        [say.facts.house, codeOf(setup.house)],
        [say.facts.player, codeOf(setup.player)],
        [say.why.seed, codeOf(setup.seed)],
        [say.facts.origin, codeOf(setup.origin?.receipt)],
      ]),
    )
  );
}

/** @type {(checked: Checked, name: string) => Child} */
function elsewherePanel(checked, name) {
  const say = words().elsewhere;
  const round = checked.rounds.find(({ number }) => number === checked.about.round);
  const log = isLog(checked) ? logText(checked.lines) : round && excerptOf(checked, round);
  const file = isLog(checked) ? `${name}.jsonl` : `${name}-round-${round?.number}.jsonl`;
  const house = isLog(checked) && checked.setup.house ? ` --house ${say.knownKey}` : "";
  return h(
    "section",
    { class: "panel elsewhere" },
    h("h2", {}, say.title),
    h("p", {}, say.why),
    log && [
      h(
        "p",
        {},
        h("button", { class: "download", onclick: () => download(file, log) }, isLog(checked) ? say.log : say.excerpt),
      ),
      h("p", {}, codeOf(`blackjack verify ${file}${house}`)),
    ],
    !isLog(checked) && h("p", {}, say.askForLog),
    checked.setup.format > 0 && [h("h3", {}, words().unproved.title), bullets(limitsOfProof(checked))],
  );
}

/** @param {Checked} checked */
function printAll(checked) {
  const all = h(
    "div",
    { class: "all-rounds" },
    checked.rounds.map((round) =>
      h(
        "section",
        {},
        h("h2", {}, `${words().round(round.number)} · ${answerFor(checked, round)}`),
        h(
          "ol",
          {},
          storyItems(checked, round).map((item) => h("li", {}, item)),
        ),
        roundFacts(checked, round),
      ),
    ),
  );
  document.querySelector(".review .shown")?.after(all);
  addEventListener("afterprint", () => all.remove(), { once: true });
  print();
}

/**
 * The rounds near the one on show, each with its result.
 * @type {(checked: Checked, index: number, go: (index: number) => void) => Child}
 */
function roundList(checked, index, go) {
  const first = index - (index % ROUNDS_LISTED);
  return checked.rounds.slice(first, first + ROUNDS_LISTED).map((round, offset) => {
    const { net, isOpen } = ownStatement(subjectOf(checked), tableAfter(round));
    const isFaulty = checked.audit?.faults.some((fault) => holdsLine(round, fault.line));
    return h(
      "button",
      {
        class: isFaulty && "faulty",
        "aria-current": first + offset === index && "true",
        onclick: () => go(first + offset),
      },
      h("small", {}, h("span", { class: "unseen" }, `${words().roundLabel} `), round.number),
      " ",
      h("span", { class: toneOf(net) }, isOpen ? "…" : signedText(net)),
    );
  });
}

/**
 * @param {Checked} checked
 * @param {{title: string, fileName: string, back?: Child, actions?: Child}} frame
 * @returns {View}
 */
export function reviewView(checked, { title, fileName, back, actions }) {
  const say = words();
  const { rounds } = checked;
  const tally = tallyOf({ setup: subjectOf(checked), rounds });
  const summary = rounds.length > 0 && say.tally(tally.rounds, tally.net, isPartOfGame(checked), isWatching());
  const [answer, verdict, shown, list] = [
    h("div", { class: "answer" }),
    h("div"),
    h("div", { class: "shown" }),
    h("div", { class: "round-list" }),
  ];
  const receipt = receiptForm(checked);
  const missing = h("p", { class: "missing", role: "status" });
  /** @type {HTMLInputElement} */
  const field = h("input", {
    id: "round",
    inputmode: "numeric",
    autocomplete: "off",
    oninput: () => goToNumber(field.value),
  });
  let index = 0;
  /** @type {(steps: number) => void} */
  let step = () => {};

  /** @type {(wanted: number, isNamed: boolean) => void} */
  function show(wanted, isNamed) {
    index = Math.max(Math.min(wanted, rounds.length - 1), 0);
    const round = rounds.at(index);
    const isAboutRound = round && (isNamed || rounds.length === 1);
    fill(
      answer,
      h("p", { class: "headline" }, isAboutRound ? answerFor(checked, round) : summary),
      rounds.length > 1 &&
        round &&
        h("p", {}, isAboutRound ? summary : `${say.round(round.number)}: ${answerFor(checked, round)}`),
    );
    fill(verdict, verdictBox(checked, round));
    fill(missing);
    receipt.answer(round);
    if (!round) return;
    const view = roundView(checked, round);
    step = view.step;
    fill(shown, h("h2", { class: "printed" }, say.round(round.number)), view.element);
    const wasInList = list.contains(document.activeElement);
    fill(list, roundList(checked, index, go));
    if (wasInList) /** @type {HTMLElement | null} */ (list.querySelector("[aria-current]"))?.focus();
    if (document.activeElement !== field) field.value = String(round.number);
  }

  /** @param {number} wanted */
  function go(wanted) {
    show(wanted, true);
    const place = address();
    place.set("round", String(rounds[index].number));
    history.replaceState(null, "", `#${place}`);
  }

  /** @param {string} typed */
  function goToNumber(typed) {
    const found = rounds.findIndex(({ number }) => number === Number(typed.normalize("NFKC").replace(/,/g, "")));
    if (found >= 0) go(found);
    else fill(missing, typed && say.noSuchRound(printable(typed), rounds[0].number, Number(rounds.at(-1)?.number)));
  }

  const named = address().get("round") ?? checked.about.round;
  const faulty = rounds.findIndex((round) => holdsLine(round, checked.audit?.faults[0]?.line ?? 0));
  show(Math.max(faulty, 0), faulty >= 0);
  if (named !== undefined && rounds.length > 0) goToNumber(String(named));

  const element = h(
    "div",
    { class: "review" },
    topBar([back, h("h1", {}, h("bdi", {}, title))], languageButton()),
    h(
      "main",
      {},
      rounds.length > 0 &&
        h(
          "div",
          { class: "round-picker" },
          h("label", { for: "round" }, say.roundLabel),
          iconButton("previous", say.steps.previousRound, () => go(index - 1)),
          field,
          iconButton("next", say.steps.nextRound, () => go(index + 1)),
          h("span", {}, `/ ${rounds.at(-1)?.number}`),
          missing,
        ),
      answer,
      verdict,
      shown,
      h(
        "div",
        { class: "actions" },
        actions,
        rounds.length > 0 && h("button", { class: "print", onclick: () => print() }, say.printRound),
        rounds.length > 1 && h("button", { class: "print-all", onclick: () => printAll(checked) }, say.printAll),
      ),
      rounds.length > 1 && h("section", { class: "panel rounds" }, h("h2", {}, say.roundsTitle), list),
      h(
        "div",
        { class: "columns" },
        h("div", {}, receipt.element, elsewherePanel(checked, fileName)),
        gamePanel(checked),
      ),
    ),
  );

  /** @param {KeyboardEvent} event */
  function onKey({ key }) {
    const act = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      PageUp: () => go(index - 1),
      PageDown: () => go(index + 1),
    }[key];
    if (rounds.length === 0) return false;
    if (/^\d$/.test(key)) field.focus(); // the digit itself then lands there
    act?.();
    return Boolean(act);
  }
  field.addEventListener("keydown", ({ key }) => key === "Enter" && field.blur());
  field.addEventListener("focus", () => field.select());
  return { title, element, onKey };
}
