// Stands in for your own game. It plays `classic`.

/** @param {string[]} cards */
function total(cards) {
  const hard = cards.reduce((sum, card) => sum + ("A23456789".indexOf(card[0]) + 1 || 10), 0);
  return cards.some((card) => card[0] === "A") && hard <= 11 ? hard + 10 : hard;
}

/**
 * Gives 1 for a win, -1 for a loss and 0 for a push.
 * @param {string[]} shoe
 * @param {string[]} choices
 */
exports.playRound = (shoe, choices) => {
  const [first, up, second, hole] = shoe.splice(0, 4);
  const player = [first, second];
  const dealer = [up, hole];
  if (total(player) !== 21 && total(dealer) !== 21) {
    while (total(player) <= 21 && choices.shift() === "hit") player.push(...shoe.splice(0, 1));
    if (total(player) > 21) return -1;
    while (total(dealer) < 17) dealer.push(...shoe.splice(0, 1));
  }
  return total(dealer) > 21 ? 1 : Math.sign(total(player) - total(dealer));
};
