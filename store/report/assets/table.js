// Lays out the cards of a round as its events deal them. It knows no rule.
/* global takesCard */
/* exported drawTable, cardsNamedBy, cardText, isRed, chipsText */

/**
 * @typedef {{card?: string, isDown: boolean, seq: number}} LaidCard
 * @typedef {{box?: number, number: number, cards: LaidCard[], results: string[]}} LaidHand
 */

/** @param {string} card */
function rankText(card) {
  return card[0] === "T" ? "10" : card[0];
}

/** @param {string} card */
function suitText(card) {
  return "♠♥♦♣"["SHDC".indexOf(card[1])] || "?";
}

/** @param {string} card */
function cardText(card) {
  return rankText(card) + suitText(card);
}

/** @param {string} text */
function isRed(text) {
  return /[♥♦]/.test(text);
}

/**
 * "+1,250", "-1.50", "0"
 * @param {number} hundredths
 */
function chipsText(hundredths) {
  const minimumFractionDigits = hundredths % 100 ? 2 : 0;
  const chips = (Math.abs(hundredths) / 100).toLocaleString("en-US", { minimumFractionDigits });
  return ["-", "", "+"][Math.sign(hundredths) + 1] + chips;
}

/**
 * @param {LaidHand[]} hands
 * @param {Line} line
 */
function handOf(hands, line) {
  let hand = hands.find((each) => each.box === line.box && each.number === (line.hand || 1));
  if (!hand) hands.push((hand = { box: line.box, number: line.hand || 1, cards: [], results: [] }));
  return hand;
}

/** @param {Line[]} lines */
function layOut(lines) {
  /** @type {LaidHand} */
  const dealer = { number: 1, cards: [], results: [] };
  /** @type {LaidHand[]} */
  const hands = [];
  for (const line of lines.filter((each) => each.seat)) {
    const hand = line.seat === "dealer" ? dealer : handOf(hands, line);
    if (takesCard(line)) hand.cards.push({ card: line.card, isDown: Boolean(line.face_down), seq: line.seq });
    if (line.kind === "reveal") hand.cards[1] = { card: line.card, isDown: false, seq: line.seq };
    if (line.kind === "split") {
      const number = hands.filter((each) => each.box === line.box).length + 1;
      hands.push({ box: line.box, number, cards: hand.cards.splice(1), results: [] });
    }
    if (line.kind === "settle") {
      const result = line.net ? chipsText(line.net) : String(line.outcome);
      hand.results.push(line.reason === "insurance" ? `insurance ${result}` : result);
    }
  }
  // A second split has hands played as 1, 3, 2, but they read better in order.
  hands.sort((one, other) => (one.box || 1) - (other.box || 1) || one.number - other.number);
  return { dealer, hands };
}

/**
 * Those that the sentence about the last of these events may name.
 * @param {Line[]} lines
 */
function cardsNamedBy(lines) {
  const line = lines[lines.length - 1];
  const cards = line.kind === "split" ? handOf(layOut(lines.slice(0, -1)).hands, line).cards : [line];
  return cards.flatMap(({ card }) => (card ? [cardText(card)] : []));
}

/**
 * @param {string} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  made.className = classes;
  made.append(...children);
  return made;
}

/**
 * @param {LaidCard} laid
 * @param {number} newest
 */
function cardElement({ card, isDown, seq }, newest) {
  const drawn = isDown || !card
    ? element("div", "card down")
    : element("div", "card", element("span", "", rankText(card)), element("span", "", suitText(card)));
  drawn.classList.toggle("red", isRed(drawn.textContent || ""));
  drawn.classList.toggle("newest", seq === newest);
  drawn.setAttribute("role", "img");
  drawn.setAttribute("aria-label", drawn.textContent || "face down");
  return drawn;
}

/**
 * @param {LaidHand} hand
 * @param {LaidHand[]} hands
 */
function titleOf(hand, hands) {
  const isSplit = hands.some((other) => other !== hand && other.box === hand.box);
  if (hand.box) return isSplit ? `Box ${hand.box}, hand ${hand.number}` : `Box ${hand.box}`;
  return isSplit ? `Hand ${hand.number}` : "Player";
}

/**
 * The table after these events.
 * @param {Element} felt
 * @param {Line[]} lines
 * @param {string} opponent
 */
function drawTable(felt, lines, opponent) {
  const { dealer, hands } = layOut(lines);
  const newest = lines[lines.length - 1].seq;
  /**
   * @param {LaidHand} hand
   * @param {string} title
   */
  const handElement = (hand, title) => element("div", "hand", title,
    element("div", "cards", ...hand.cards.map((laid) => cardElement(laid, newest))),
    element("span", "result", hand.results.join(", ")));
  felt.replaceChildren(
    element("div", "side", handElement(dealer, opponent)),
    element("div", hands.length > 2 ? "side many" : "side",
      ...hands.map((hand) => handElement(hand, titleOf(hand, hands)))));
}
