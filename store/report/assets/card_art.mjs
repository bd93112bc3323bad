// Cards and chips, drawn. A card's face is 100 by 140, and a suit 100 across.
import { chipsText } from "./amounts.mjs";
import { h, svg } from "./dom.mjs";
import { words } from "./settings.mjs";

/** @type {Record<string, string>} */
const SUIT_SHAPES = {
  S:
    "M0-50C12-32 46-12 46 12C46 26 36 34 25 34C16 34 9 30 5 23C6 36 10 44 17 50H-17C-10 44-6 36-5 23" +
    "C-9 30-16 34-25 34C-36 34-46 26-46 12C-46-12-12-32 0-50Z",
  H: "M0 48C-10 32-47 8-47-18C-47-36-36-46-24-46C-12-46-4-39 0-28C4-39 12-46 24-46C36-46 47-36 47-18C47 8 10 32 0 48Z",
  D: "M0-50Q17-22 39 0Q17 22 0 50Q-17 22-39 0Q-17-22 0-50Z",
  C: "M-15-11A22 22 0 1 1 15-11A22 22 0 1 1 5 19C6 34 10 43 17 50H-17C-10 43-6 34-5 19A22 22 0 1 1-15-11Z",
};

/** How far down the pips are: those in the two columns, and those between them. @type {Record<string, number[][]>} */
const PIP_ROWS = {
  2: [[], [34, 106]],
  3: [[], [34, 70, 106]],
  4: [[34, 106], []],
  5: [[34, 106], [70]],
  6: [[34, 70, 106], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[31, 57, 83, 109], [70]],
  T: [
    [31, 57, 83, 109],
    [44, 96],
  ],
};

/** A crown, a tiara and a plumed cap. @type {Record<string, string>} */
const HEADWEAR = {
  K: "M35 63L32 42L42 51L50 37L58 51L68 42L65 63ZM35 66H65V70H35Z",
  Q: "M36 63L32 47Q39 56 41 44Q47 55 50 39Q53 55 59 44Q61 56 68 47L64 63Q50 59 36 63ZM36 66Q50 62 64 66V70Q50 66 36 70Z",
  J: "M35 63Q33 50 48 50Q66 50 65 63ZM35 66H65V70H35ZM50 48Q52 36 68 36Q66 47 56 49Z",
};

/** @type {(suit: string, x: number, y: number, size: number, isTurned?: boolean) => SVGElement} */
const pip = (suit, x, y, size, isTurned = false) =>
  svg("path", { d: SUIT_SHAPES[suit], transform: `translate(${x} ${y}) scale(${(isTurned ? -size : size) / 100})` });

/** @type {(rank: string, x: number, y: number, size: number) => SVGElement} */
function rankText(rank, x, y, size) {
  const squeezed = rank === "T" ? { textLength: 0.92 * size, lengthAdjust: "spacingAndGlyphs" } : {};
  return svg("text", { x, y, "font-size": size, ...squeezed }, rank === "T" ? "10" : rank);
}

/** @type {(rank: string, suit: string) => Child} */
function middleOf(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 46);
  if (rank in HEADWEAR) {
    return [
      svg("rect", { class: "court", x: 28, y: 22, width: 44, height: 96, rx: 5 }),
      svg("path", { class: "gold", d: HEADWEAR[rank] }),
      pip(suit, 50, 91, 26),
    ];
  }
  const [sides, between] = PIP_ROWS[rank];
  const places = [
    ...sides.flatMap((y) => [
      [36.5, y],
      [63.5, y],
    ]),
    ...between.map((y) => [50, y]),
  ];
  return places.map(([x, y]) => pip(suit, x, y, 18.5, y > 70));
}

/** A small card shows only its rank and suit, as large as they go. @param {Card | undefined} card */
export function cardArt(card) {
  if (!card) return h("span", { class: "card back", role: "img", "aria-label": words().holeCard });
  const [rank, suit] = card;
  const corner = () => [rankText(rank, 13.5, 24, 21), pip(suit, 13.5, 35, 12)];
  return h(
    "span",
    { class: `card ${"HD".includes(suit) ? "red" : "black"}`, role: "img", "aria-label": words().card(card) },
    svg(
      "svg",
      { viewBox: "0 0 100 140", "aria-hidden": "true" },
      svg(
        "g",
        { class: "full" },
        corner(),
        svg("g", { transform: "rotate(180 50 70)" }, corner()),
        middleOf(rank, suit),
      ),
      svg("g", { class: "plain" }, rankText(rank, 24, 41, 41), pip(suit, 24, 65, 30), pip(suit, 68, 108, 42)),
    ),
  );
}

/** In hundredths. */
export const CHIP_VALUES = [1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000].map((chips) => chips * 100);

/** @type {(value: number, label?: string) => HTMLElement} */
export const chipArt = (value, label = "") =>
  h("span", { class: `chip chip-${CHIP_VALUES.indexOf(value) % 6}` }, label);

/** @param {number} amount */
export function stakeArt(amount) {
  /** @type {number[]} */
  const chips = [];
  let left = amount;
  for (const value of [...CHIP_VALUES].reverse()) {
    for (; left >= value && chips.length < 3; left -= value) chips.push(value);
  }
  return h(
    "span",
    { class: "stake" },
    h(
      "span",
      { class: "stack", "aria-hidden": "true" },
      chips.map((value) => chipArt(value)),
    ),
    chipsText(amount),
  );
}
