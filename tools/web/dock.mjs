// The player's controls. Each has one place for the whole game, which it shares with nothing that makes a move, so a
// press that comes too late or twice can never land on another move.
import { fill, h } from "../../store/report/assets/dom.mjs";
import { Bets } from "./bets.mjs";
import { tableWords } from "./words.mjs";

const DOUBLE_TAP = 400; // milliseconds

/** @type {Record<Action, string>} */
export const ACTION_KEYS = { hit: "h", stand: "s", double: "d", split: "p", surrender: "r", insure: "i", decline: "n" };

/** Those that this table can ever offer, from left to right. @type {(rules: Rules) => Action[]} */
export function actionsUnder(rules) {
  /** @type {[Action, boolean][]} */
  const actions = [
    ["surrender", rules.surrender || rules.early_surrender !== "none"],
    ["double", rules.double !== "none"],
    ["hit", true],
    ["stand", true],
    ["split", rules.max_hands > 1],
    ["insure", rules.insurance],
    ["decline", rules.insurance],
  ];
  return actions.filter(([, isOffered]) => isOffered).map(([action]) => action);
}

export class Dock {
  #game;
  #onMove;
  #isBusy = true;
  #offeredAt = "";
  #lastPress = { move: "", at: -Infinity };

  /**
   * @param {import("../../store/checker/game.mjs").Game} game
   * @param {(move: Action | number[]) => void} onMove
   * @param {() => void} onNewGame
   */
  constructor(game, onMove, onNewGame) {
    const say = tableWords();
    const { rules } = game.setup;
    this.#game = game;
    this.#onMove = onMove;
    this.buttons = new Map(
      actionsUnder(rules).map((action) => [
        action,
        h(
          "button",
          {
            class: action,
            "aria-keyshortcuts": ACTION_KEYS[action],
            onclick: (/** @type {Event} */ tap) => this.#press(action, tap),
          },
          say.actions[action],
          h("kbd", { "aria-hidden": "true" }, ACTION_KEYS[action].toUpperCase()),
        ),
      ]),
    );
    this.bets = new Bets(game, () => this.#showObjection());
    this.deal = h(
      "button",
      { class: "primary deal", "aria-keyshortcuts": "Enter", onclick: (/** @type {Event} */ tap) => this.#deal(tap) },
      say.deal,
      h("kbd", { "aria-hidden": "true" }, "↵"),
    );
    this.over = h(
      "div",
      { class: "over" },
      h("button", { class: "primary new-game", onclick: onNewGame }, say.newGame),
    );
    this.position = h("p", { class: "position" });
    this.notice = h("p", { class: "notice", role: "status" });
    const [aboutInsurance, aboutHand] = [true, false].map((wanted) =>
      [...this.buttons]
        .filter(([action]) => (action === "insure" || action === "decline") === wanted)
        .map(([, button]) => button),
    );
    const kinds = [
      rules.betting && "betting",
      rules.betting && rules.boxes > 1 && "many",
      rules.insurance && "insuring",
    ];
    this.element = h(
      "section",
      { class: ["dock", ...kinds].filter(Boolean).join(" "), tabindex: -1, "aria-label": say.controls },
      this.notice,
      rules.betting && [this.bets.element, this.bets.rack],
      this.deal,
      this.over,
      this.position,
      h("div", { class: "insurance" }, aboutInsurance),
      h("div", { class: "choices" }, aboutHand),
    );
    this.bets.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.repeat && !event.isComposing) this.#deal(event);
    });
    this.offer("");
    this.wait();
  }

  /** Nothing can be pressed until `offer`. */
  wait() {
    this.#isBusy = true;
    this.element.setAttribute("aria-busy", "true");
  }

  /** Shows what is legal now, and nothing else. @param {string} position */
  offer(position) {
    const { table, ending, legalActions, turn, chain } = this.#game;
    const isBetting = !table.open && !ending;
    const hadFocus = this.element.contains(document.activeElement) ? document.activeElement : undefined;
    /** @type {(element: HTMLElement, isShown: boolean) => void} */
    const show = (element, isShown) => void element.classList.toggle("away", !isShown);
    for (const [action, button] of this.buttons) show(button, legalActions.includes(action));
    for (const element of [this.bets.element, this.bets.rack, this.deal]) show(element, isBetting);
    show(this.over, Boolean(ending));
    show(this.position, !isBetting && !turn?.isAboutInsurance);
    fill(this.position, ending ? tableWords().endings[ending] : position);
    if (isBetting && this.#offeredAt !== chain.receipt) this.bets.repeat();
    this.#offeredAt = chain.receipt;
    fill(this.notice);
    this.#isBusy = false;
    this.element.setAttribute("aria-busy", "false");
    if (hadFocus?.closest(".away")) this.element.focus();
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { key, repeat } = event;
    const action = [...this.buttons.keys()].find((each) => ACTION_KEYS[each] === key.toLowerCase());
    const deals = (key === "Enter" || key === " ") && !document.activeElement?.matches("button, a, summary");
    if (/^\d$/.test(key) && !this.#isBusy) this.bets.focus(); // the digit itself then lands there
    if (action && !repeat) this.#press(action, event);
    if (deals && !repeat) this.#deal(event);
    return Boolean(action) || deals;
  }

  #showObjection() {
    fill(this.notice, this.bets.stakes.some((stake) => stake !== 0) && this.bets.objection);
  }

  /** @param {Event} event */
  #deal(event) {
    if (this.#isBusy || this.deal.matches(".away")) return;
    fill(this.notice, this.bets.objection);
    if (!this.bets.objection) this.#press(this.bets.stakes, event);
  }

  /**
   * @param {Action | number[]} move
   * @param {Event} event its own time counts, since a busy page hears of it late
   */
  #press(move, { timeStamp }) {
    const isRepeat = String(move) === this.#lastPress.move && timeStamp - this.#lastPress.at < DOUBLE_TAP;
    if (this.#isBusy || isRepeat || !(Array.isArray(move) || this.#game.legalActions.includes(move))) return;
    this.#lastPress = { move: String(move), at: timeStamp };
    this.#onMove(move);
  }
}
