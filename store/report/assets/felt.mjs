// The table, drawn. It is drawn whole each time, and each card then moves from where it was.
import { facesOf, totalOf } from "../../checker/cards.mjs";
import { hasNatural, isNatural } from "../../checker/hands.mjs";
import { isPlayers } from "../../checker/limits.mjs";
import { stakeOf } from "../../checker/table.mjs";
import { signedText } from "./amounts.mjs";
import { cardArt, stakeArt } from "./card_art.mjs";
import { fill, h } from "./dom.mjs";
import { hasMotion, words } from "./settings.mjs";
import { isWatching } from "./shell.mjs";

const GLIDE = { duration: 320, easing: "cubic-bezier(.2, .7, .2, 1)" };

/** @type {(cards: Card[], isBlackjack: boolean) => string} */
export function totalText(cards, isBlackjack) {
  const { value, soft, bust } = totalOf(cards);
  if (isBlackjack) return words().blackjack;
  return bust ? words().bustWith(value) : words().total(value, soft && value < 21 && cards.length > 1);
}

/** @param {number} net */
export const toneOf = (net) => (net > 0 ? "won" : net < 0 ? "lost" : "even");

/** @type {(setup: Setup, table: Table, box: Box) => string} */
export const boxName = (setup, table, { number }) =>
  table.boxCount > 1 ? words().box(number, number === setup.own_box) : words().player(isWatching());

export class Felt {
  element = h("div", { class: "felt", role: "group", "aria-label": words().table });
  #setup;
  #onCard;

  /**
   * @param {Setup} setup
   * @param {(laid: Laid) => void} onCard
   */
  constructor(setup, onCard) {
    this.#setup = setup;
    this.#onCard = onCard;
  }

  /**
   * @param {Table} table
   * @param {{turn?: Turn, middle?: Child, isMoving?: boolean}} options
   */
  draw(table, { turn, middle, isMoving } = {}) {
    const before = new Map(
      this.#cards().map((card) => [card.dataset.seq, { card, place: card.getBoundingClientRect() }]),
    );
    const { rules } = this.#setup;
    const dealer = facesOf(table.dealer);
    const opponent = words().opponent(rules);
    const hands = table.boxes.reduce((count, box) => count + box.hands.length, 0);
    const isCrowded = hands > 2;
    this.element.dataset.hands = String(Math.min(hands, 7));
    this.element.tabIndex = isCrowded ? 0 : -1; // it may then scroll, which the keyboard must be able to do too
    fill(
      this.element,
      h(
        "div",
        { class: isCrowded ? "cloth crowded" : "cloth" },
        h(
          "div",
          { class: "hand dealer", role: "group", "aria-label": opponent },
          h(
            "div",
            { class: "tags" },
            h("span", { class: "name" }, opponent),
            dealer.length > 0 && h("span", { class: "total" }, totalText(dealer, isNatural(rules, dealer))),
          ),
          this.#fan(table.dealer),
        ),
        h("div", { class: "middle" }, middle || this.#printing()),
        h(
          "div",
          { class: "boxes" },
          table.boxes.length
            ? table.boxes.map((box) => this.#box(table, box, turn))
            : h("div", { class: "hand" }, h("div", { class: "tags" }), this.#fan([]), h("div", { class: "tags" })),
        ),
      ),
    );
    const active = this.element.querySelector(".active");
    const bottom = active instanceof HTMLElement ? active.offsetTop + active.offsetHeight : 0;
    this.element.scrollTop = bottom - this.element.clientHeight;
    if (isMoving && hasMotion()) this.#cards().forEach((card) => this.#move(card, before.get(card.dataset.seq)));
  }

  #cards() {
    return /** @type {HTMLElement[]} */ ([...this.element.querySelectorAll(".card")]);
  }

  /**
   * @param {HTMLElement} card
   * @param {{card: HTMLElement, place: DOMRect} | undefined} old
   */
  #move(card, old) {
    const [now, felt] = [card, this.element].map((element) => element.getBoundingClientRect());
    const from = old?.place ?? { left: felt.right, top: felt.top - now.height / 2 };
    const shift = `translate(${from.left - now.left}px, ${from.top - now.top}px)`;
    const isTurned = old && old.card.classList.contains("back") && !card.classList.contains("back");
    card.animate(
      { transform: [shift + (old ? "" : " rotate(-40deg)") + (isTurned ? " scaleX(0)" : ""), "none"] },
      GLIDE,
    );
  }

  /** What a casino prints on its cloth. */
  #printing() {
    const [large, small] = this.#setup.format ? words().printing(this.#setup.rules) : [];
    return h("p", { class: "printing" }, h("b", {}, large), h("span", {}, small));
  }

  /** @param {Laid[]} cards */
  #fan(cards) {
    return h(
      "div",
      { class: "fan" },
      cards.length === 0 && h("span", { class: "place" }),
      cards.map((laid) => {
        const card = cardArt(laid.card);
        card.dataset.seq = String(laid.seq);
        card.addEventListener("click", () => this.#onCard(laid));
        return h("span", { class: "slot" }, card);
      }),
    );
  }

  /**
   * @param {Table} table
   * @param {Box} box
   * @param {Turn | undefined} turn
   */
  #box(table, box, turn) {
    const say = words();
    const isOwn = isPlayers(this.#setup, box.number);
    const name = boxName(this.#setup, table, box);
    const hands = box.hands.map((hand, index) => {
      const cards = facesOf(hand.cards);
      const isActive = turn?.box.number === box.number && turn.hand.number === hand.number;
      const { result } = hand;
      return h(
        "div",
        {
          class: `hand${isActive ? " active" : ""}`,
          role: "group",
          "aria-label": box.hands.length > 1 ? name + say.comma + say.hand(index + 1) : name,
          "aria-current": isActive && "true",
        },
        h(
          "div",
          { class: "tags" },
          table.boxCount > 1 &&
            h(
              "span",
              { class: "name", "aria-hidden": "true" },
              isOwn && this.#setup.own_box ? say.player(isWatching()) : box.number,
            ),
          cards.length > 0 && h("span", { class: "total" }, totalText(cards, hasNatural(this.#setup.rules, box))),
        ),
        this.#fan(hand.cards),
        h(
          "div",
          { class: "tags" },
          stakeArt(stakeOf(box, hand)),
          result &&
            h("span", { class: `result ${toneOf(result.net)}` }, result.net ? signedText(result.net) : say.push),
        ),
      );
    });
    const insurance = box.insuranceResult?.net;
    const insured =
      box.insurance === "insure" &&
      (insurance === undefined ? say.insuredFor(box.stake / 2) : `${say.insurance} ${signedText(insurance)}`);
    return h(
      "div",
      { class: `box${isOwn ? "" : " others"}` },
      h("div", { class: "hands" }, hands),
      insured && h("div", { class: "name" }, insured),
    );
  }
}
