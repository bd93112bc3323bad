// The one verdict on a record, with all that it does not cover.
import { isDealtByMove } from "../../checker/setup.mjs";
import { bullets, h, icon, printable } from "./dom.mjs";
import { holdsLine, tableAfter } from "./rounds.mjs";
import { words } from "./settings.mjs";
import { isPartOfGame, isSeedWithheld } from "./source.mjs";

const MOST_FAULTS_SHOWN = 5;

/** @param {Fault} fault */
export function faultText({ code, found, due, field, line }) {
  const say = words();
  const cardOf = (/** @type {GameEvent | undefined} */ event) => (event?.card ? say.card(event.card) : "");
  if (code === "wrong_card") return say.faults.wrong_card(cardOf(found), cardOf(due));
  if (code === "wrong_payout") return say.faults.wrong_payout(Number(found?.net), Number(due?.net));
  if (code === "wrong_event") {
    const step = say.dueSteps[/** @type {keyof typeof say.dueSteps} */ (due?.kind)];
    return say.faults.wrong_event(step ?? "");
  }
  return say.faults[code](printable(field ?? line));
}

/** @type {(fault: Fault) => string} */
export const placedFaultText = (fault) => words().inRound(fault.round, faultText(fault));

/** The rounds whose cards the checker had to take as they are shown. @param {Checked} checked */
function unprovedRounds({ rounds, audit }) {
  const isUnproved = (/** @type {Line} */ { event }) => audit?.game?.proofs.get(event?.seq ?? 0)?.by === "nothing";
  return rounds.filter(({ lines }) => lines.some(isUnproved));
}

/**
 * What lowers a verdict without faults, the weightiest first.
 * @param {Checked} checked
 */
function gapsIn(checked) {
  const say = words().verdict;
  const { setup, rounds, lines, about } = checked;
  const last = rounds.at(-1);
  const [unproved] = unprovedRounds(checked);
  return [
    isSeedWithheld(checked) ? say.seedWithheld : unproved && say.undisclosed(unproved.number),
    setup.stacked && !isSeedWithheld(checked) && (setup.origin ? say.excerpt(setup.origin.round) : say.stacked),
    about.round !== undefined && !rounds.some(({ number }) => number === about.round) && say.lacksRound(about.round),
    !lines[0].seal && say.unsealed,
    last && tableAfter(last).open && !isDealtByMove(setup) && say.openRound(last.number),
    about.open_round !== undefined && say.leftOut(about.open_round),
  ].filter((gap) => typeof gap === "string");
}

/**
 * @param {Checked} checked
 * @param {Round | undefined} round That on show, whose faults come first.
 * @returns {{tone: "good" | "partial" | "bad", headline: string, details: Child}}
 */
function verdictOf(checked, round) {
  const say = words().verdict;
  const { audit, about, rounds, setup } = checked;
  const damage = (about.damage ?? [])
    .slice(0, MOST_FAULTS_SHOWN)
    .map((text) => h("span", { lang: "en" }, printable(text)));
  if (audit?.faults[0]?.code === "newer_format")
    return { tone: "partial", headline: say.unchecked, details: h("p", {}, faultText(audit.faults[0])) };
  if (audit?.faults.length) {
    const isHere = (/** @type {Fault} */ fault) => Number(Boolean(round && holdsLine(round, fault.line)));
    const faults = [...audit.faults].sort((one, other) => isHere(other) - isHere(one));
    const more = faults.length - MOST_FAULTS_SHOWN;
    const isMissingLines = faults.some(({ code }) => ["out_of_order", "cut_short", "no_start"].includes(code));
    const items = [...faults.slice(0, MOST_FAULTS_SHOWN).map(placedFaultText), more > 0 && say.more(more)];
    return {
      tone: "bad",
      headline: say.bad,
      details: [
        bullets(items),
        audit.hasLostTrack && h("p", {}, say.stopped),
        isMissingLines && damage.length > 0 && h("p", {}, say.makerFound, " ", damage[0]),
      ],
    };
  }
  if (damage.length > 0)
    return { tone: "bad", headline: say.bad, details: [h("p", {}, say.makerFound), bullets(damage)] };
  if (!audit) return { tone: "partial", headline: say.unchecked, details: h("p", {}, say.noCryptography) };
  const gaps = gapsIn(checked);
  if (rounds.length === 0) return { tone: "partial", headline: say.noRounds, details: bullets(gaps) };

  const isPart = isPartOfGame(checked);
  const range = say.range(rounds[0].number, Number(rounds.at(-1)?.number));
  const { seals, signatures, cards, play, payouts } = say.parts;
  const parts = [
    checked.lines[0].seal && seals,
    setup.house && signatures,
    !unprovedRounds(checked).length && cards,
    play,
    payouts,
  ];
  const scope = say.scope(
    parts.flatMap((part) => part || []),
    range,
    isPart,
  );
  const headline = gaps.length ? say.partial : isPart ? say.goodIn(range) : say.good;
  return {
    tone: gaps.length ? "partial" : "good",
    headline,
    details: h("p", {}, [scope, ...gaps, setup.house ? "" : say.seeded].join(" ")),
  };
}

/** @type {(checked: Checked, round: Round | undefined) => HTMLElement} */
export function verdictBox(checked, round) {
  const { tone, headline, details } = verdictOf(checked, round);
  return h("section", { class: `verdict ${tone}` }, icon(tone), h("div", {}, h("h2", {}, headline), details));
}

/** What no check can show of this kind of game. @param {Checked} checked */
export function limitsOfProof({ setup, lines }) {
  const say = words().unproved;
  const isPart = lines.some(({ gap }) => gap);
  if (!setup.house) return [say.seed, say.maker, isPart && say.before];
  const own =
    setup.format < 3
      ? [say.seeds, say.knewShoe]
      : setup.player
        ? [say.whoseKey, say.refusal]
        : [say.seeds, say.refusal];
  return [say.houseKey, ...own, isPart && say.before];
}
