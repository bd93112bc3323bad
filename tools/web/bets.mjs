// The next bet: a field for each box, and chips to fill them with. The last bet stays in them, to be repeated.
import { CHIP, LARGEST_BET, leastBet, objectionToBet } from "../../store/checker/limits.mjs";
import { chipsText } from "../../store/report/assets/amounts.mjs";
import { CHIP_VALUES, chipArt } from "../../store/report/assets/card_art.mjs";
import { h } from "../../store/report/assets/dom.mjs";
import { words } from "../../store/report/assets/settings.mjs";
import { tableWords } from "./words.mjs";

const CHIPS_OFFERED = 5;

/** The least that starts a round. @type {(table: Limits & {rules: Rules}) => number[]} */
export const openingBet = (table) =>
  Array.from({ length: table.rules.boxes }, (_, index) => (index === 0 || !table.rules.betting ? leastBet(table) : 0));

/** Not a number unless it is whole chips, with any commas in their places. @param {string} typed */
function stakeIn(typed) {
  const text = typed.normalize("NFKC").trim();
  return /^(\d*|\d{1,3}(,\d{3})+)$/.test(text) ? Number(text.replace(/,/g, "")) * CHIP : NaN;
}

/** @param {number} value */
const chipLabel = (value) => (value >= 1000 * CHIP ? `${value / (1000 * CHIP)}K` : chipsText(value));

export class Bets {
  #game;
  #onChange;
  #chosen = 0;
  /** The first chip that is put on a repeated bet takes its place. @type {Set<number>} */
  #touched = new Set();

  /**
   * @param {import("../../store/checker/game.mjs").Game} game
   * @param {() => void} onChange
   */
  constructor(game, onChange) {
    const say = tableWords();
    const { setup } = game;
    this.#game = game;
    this.#onChange = onChange;
    this.fields = openingBet(setup).map((_, index) =>
      h("input", {
        inputmode: "numeric",
        enterkeyhint: "go",
        autocomplete: "off",
        maxlength: 12,
        placeholder: "0",
        "aria-label": setup.rules.boxes > 1 ? say.betOn(words().box(index + 1, false)) : say.bet,
        onfocus: () => this.#choose(index, true),
        oninput: () => this.#changed(),
      }),
    );
    this.element = h(
      "div",
      { class: "bets" },
      this.fields.map((field, index) =>
        h("label", {}, h("small", {}, setup.rules.boxes > 1 ? index + 1 : say.bet), field),
      ),
    );

    const values = CHIP_VALUES.filter(
      (value) => value * 5 >= leastBet(setup) && value <= (setup.max_bet ?? LARGEST_BET),
    );
    this.rack = h(
      "div",
      { class: "rack" },
      values
        .slice(0, CHIPS_OFFERED)
        .map((value) =>
          h(
            "button",
            { "aria-label": say.addChip(chipLabel(value)), onclick: () => this.#add(value) },
            chipArt(value, chipLabel(value)),
          ),
        ),
      h("button", { class: "quiet clear", onclick: () => this.#set(0) }, say.clear),
    );
    this.#choose(0, false);
  }

  get stakes() {
    return this.fields.map((field) => stakeIn(field.value));
  }

  /** Why they cannot be staked. */
  get objection() {
    const { setup, balance } = this.#game;
    const code = objectionToBet(setup, this.stakes, balance);
    return (
      code &&
      tableWords().objections[code]({
        least: leastBet(setup),
        most: setup.max_bet ?? LARGEST_BET,
        balance: balance ?? 0,
      })
    );
  }

  /** Puts in the last round's stakes, or as much of them as the balance has left. */
  repeat() {
    const { setup, table, balance = Infinity } = this.#game;
    const last = openingBet(setup).map((least, index) =>
      table.boxes.length ? (table.boxes.find(({ number }) => number === index + 1)?.stake ?? 0) : least,
    );
    let left = Math.floor(balance / CHIP) * CHIP;
    last.forEach((stake, index) => {
      const affordable = left < leastBet(setup) ? 0 : Math.min(stake, left);
      this.fields[index].value = affordable ? String(affordable / CHIP) : "";
      left -= affordable;
    });
    this.#touched.clear();
  }

  focus() {
    this.fields[this.#chosen].focus();
  }

  /** @type {(index: number, selects: boolean) => void} */
  #choose = (index, selects) => {
    this.#chosen = index;
    this.fields.forEach((field, each) => field.classList.toggle("chosen", each === index && this.fields.length > 1));
    if (selects) this.fields[index].select();
  };

  /** @param {number} value */
  #add(value) {
    const before = this.#touched.has(this.#chosen) ? this.stakes[this.#chosen] || 0 : 0;
    this.#set(Math.min(before + value, this.#game.setup.max_bet ?? LARGEST_BET));
  }

  /** @param {number} stake */
  #set(stake) {
    this.fields[this.#chosen].value = stake ? String(stake / CHIP) : "";
    this.#changed();
  }

  #changed() {
    this.#touched.add(this.#chosen);
    this.#onChange();
  }
}
