const { createInterface } = require("readline");
const { playRound } = require("./my_game");

createInterface({ input: process.stdin }).on("line", (/** @type {string} */ line) => {
  const { cards, actions, stake } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ net: playRound(cards, actions) * stake }));
  } catch (error) {
    console.log(JSON.stringify({ error: String(error) }));
  }
});
