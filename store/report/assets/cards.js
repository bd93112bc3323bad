// Holds the cards to the seed, or to the secrets that the house committed to; and an excerpt to its round.
/* global canonical, bytesOf, hexOf, sha256, receiptOf, takesCard, startsShoe, shuffled, checkSeals */
/* exported checkCards, checkExcerpt */

const LAST_FAIR_SHOE = 65536;

/** @param {Line[]} record */
function shoesOf(record) {
  /** @type {Line[][]} */
  const shoes = [];
  for (const line of record.filter((each) => each.kind !== undefined && each.kind !== "game_start")) {
    if (startsShoe(line) || shoes.length === 0) shoes.push([]);
    shoes[shoes.length - 1].push(line);
  }
  return shoes;
}

/**
 * @param {Line} start
 * @param {Line[]} shoe
 * @param {string} seed
 * @returns {Promise<Line | undefined>}
 */
async function firstWrongCard(start, shoe, seed) {
  const decks = start.rules ? start.rules.decks : 0;
  const stacked = (shoe[0].shoe === 1 && start.stacked) || [];
  let cards = [...stacked, ...(await shuffled(shoe[0], seed, decks, stacked))];
  /** @type {string[]} */
  let onTable = [];
  let hole = "";
  for (const line of shoe) {
    if (line.kind === "round_start") onTable = [];
    if (line.refill) cards = await shuffled(line, seed, decks, onTable);
    if (line.kind === "reveal" && line.card !== hole) return line;
    if (!takesCard(line)) continue;
    const card = cards.shift() || "";
    onTable.push(card);
    if (line.face_down) hole = card;
    if (line.card !== card && !(line.face_down && !line.card)) return line;
  }
  return undefined;
}

/**
 * @param {string} secret
 * @param {number} shoesBack
 */
async function earlierSecret(secret, shoesBack) {
  let bytes = bytesOf(secret);
  for (let step = 0; step < shoesBack; step++) bytes = await sha256(bytes);
  return hexOf(bytes);
}

/**
 * @param {Line} line
 * @param {string} source
 * @returns {Finding}
 */
function wrongCard(line, source) {
  return { state: "bad", text: `Event ${line.seq}, in round ${line.round}, has another card than ${source} gives.` };
}

/**
 * @param {Line[]} record
 * @returns {Promise<Finding>}
 */
async function checkFairCards(record) {
  const shoes = shoesOf(record);
  let proved = { shoe: 0, secret: record[0].commitment };
  for (const shoe of shoes) {
    const number = Number(shoe[0].shoe);
    const { secret } = shoe[shoe.length - 1];
    if (!secret && shoe === shoes[shoes.length - 1]) {
      const earlier = proved.shoe > 0 ? " Those of earlier shoes are." : "";
      return { state: "unknown", text: `Shoe ${number} is not disclosed, so its cards are not yet proved.${earlier}` };
    }
    const isInChain = number > proved.shoe && number <= LAST_FAIR_SHOE;
    if (!secret || !isInChain || (await earlierSecret(secret, number - proved.shoe)) !== proved.secret) {
      return { state: "bad", text: `Shoe ${number} does not disclose the secret that the house committed to.` };
    }
    proved = { shoe: number, secret };
    const wrong = await firstWrongCard(record[0], shoe, `${secret}:${shoe[0].client_seed}`);
    if (wrong) return wrongCard(wrong, "its shoe's secret");
  }
  return { state: "good", text: "The secrets lead to the commitment, and with the client seed give every card." };
}

/**
 * @param {Line[]} record
 * @returns {Promise<Finding>}
 */
async function checkCards(record) {
  const start = record[0];
  if (start.house && start.format !== 2) {
    const unchecked = start.player ? "The secrets, the cards and the player's signatures" : "The secrets and the cards";
    return { state: "unknown", text: `${unchecked} are not checked by this page. Run blackjack verify on the log.` };
  }
  if (start.house) return checkFairCards(record);
  if (!start.seed) return { state: "unknown", text: "The shuffle cannot be checked here, because the seed is secret." };
  for (const shoe of shoesOf(record)) {
    const wrong = await firstWrongCard(start, shoe, start.seed);
    if (wrong) return wrongCard(wrong, "the seed");
  }
  return { state: "good", text: `Every card is ${start.stacked ? "as stacked, then " : ""}as the seed gives it.` };
}

/**
 * What a round and its excerpt have in common.
 * @param {Line[]} lines
 */
function playOf(lines) {
  const aboutTheGame = ["game_start", "shuffle", "reshuffle", "disclose"];
  const place = { seq: undefined, round: undefined, seal: undefined, signature: undefined };
  const drawing = { secret: undefined, client_seed: undefined };
  return lines
    .filter((line) => !aboutTheGame.includes(String(line.kind)))
    .map((line) => canonical({ ...line, ...place, ...drawing, card: line.face_down ? undefined : line.card }))
    .join();
}

/**
 * @param {Line[]} excerpt
 * @param {Line[]} round
 * @returns {Promise<Finding>}
 */
async function checkExcerpt(excerpt, round) {
  const settled = round.filter((line) => line.kind === "settle" && line.seal).map(receiptOf);
  const origin = excerpt[0].origin;
  const holds = playOf(excerpt) === playOf(round) && (origin ? origin.receipt : undefined) === settled[0] &&
    (await checkSeals(excerpt)).state === "good" && (await checkCards(excerpt)).state === "good";
  return holds
    ? { state: "good", text: "The excerpt on offer is this round." }
    : { state: "bad", text: "The excerpt on offer is not this round." };
}
