// All that both pages say in English. japanese.mjs has the same shape.
import { cutOf } from "../../checker/dealing.mjs";
import { chipsText, countText } from "./amounts.mjs";

/** @type {Record<string, string>} */
const CARD_WORDS = {
  A: "ace",
  T: "10",
  J: "jack",
  Q: "queen",
  K: "king",
  S: "spades",
  H: "hearts",
  D: "diamonds",
  C: "clubs",
};

/** @type {(count: number, noun: string) => string} */
export const countOf = (count, noun) => `${countText(count)} ${noun}${count === 1 ? "" : noun === "box" ? "es" : "s"}`;

/** @param {string[]} parts */
const joined = (parts) => new Intl.ListFormat("en-GB").format(parts);

/** @param {number} net */
const gained = (net) => (net > 0 ? `won ${chipsText(net)}` : net < 0 ? `lost ${chipsText(net)}` : "broke even");

/** @type {(isWatched: boolean) => string} */
const player = (isWatched) => (isWatched ? "The player" : "You");

/** @type {(what: string) => (card: string, total: string) => string} */
const withTotal = (what) => (card, total) => `${what}${card}${total && `, making ${total.toLowerCase()}`}`;

/** @param {Rules} rules */
function dealerRules(rules) {
  const [lowest, highest] = rules.double.split("-");
  const totals =
    rules.double === "any" ? "any two cards" : `a hard ${lowest}${lowest === highest ? "" : ` to ${highest}`}`;
  const takes = rules.original_bets_only ? "only your first stake" : "doubles and splits too";
  const looks = rules.peek === "ace" ? "checks for blackjack only under an ace" : "does not check for blackjack";
  const early = "You may surrender for half your stake, even if the dealer then gets blackjack";
  return [
    `Blackjack pays ${rules.natural_pays.replace(":", " to ")}, and other wins even money.`,
    `The dealer draws to ${rules.stand_on - 1} and stands on ${rules.stand_on}${rules.hit_soft_17 ? ", but hits soft 17" : ""}.`,
    !rules.hole_card
      ? `The dealer's second card comes after you have played, and a blackjack takes ${takes}.`
      : rules.peek === "all"
        ? "The dealer checks the hole card for blackjack before you play."
        : `The dealer ${looks}. One that turns up later takes ${takes}.`,
    rules.double === "none"
      ? "No doubling."
      : `Double on ${totals}${rules.max_hands === 1 ? "" : rules.double_after_split ? ", after a split too" : ", but not after a split"}.`,
    rules.max_hands === 1
      ? "No splitting."
      : `Split ${rules.split_by === "rank" ? "two cards of one rank" : "pairs"}, up to ${rules.max_hands} hands. Split aces ` +
        `${rules.hit_split_aces ? "play on" : "get one card each"}, and may ${rules.resplit_aces && rules.max_hands > 2 ? "" : "not "}be split again.`,
    {
      all: `${early}.`,
      ten: `${early}; but against an ace ${rules.surrender ? "a blackjack takes it all" : "you may not"}.`,
      none: rules.surrender
        ? "You may surrender for half your stake, unless the dealer has blackjack."
        : "No surrender.",
    }[rules.early_surrender],
    rules.insurance ? "Against an ace, insurance costs half your stake and pays 2 to 1." : "No insurance.",
    rules.stand_on_21 && "Your hand ends by itself at 21.",
    rules.charlie > 0 && `${rules.charlie} cards without busting win, unless the dealer has blackjack.`,
  ];
}

/** @typedef {(result: {ours: number, theirs: number, net: number, rules: Rules}) => string} ReasonText */

export const ENGLISH = {
  close: "Close",
  checking: "Checking…",
  comma: ", ",
  capitalised: (/** @type {string} */ text) => text[0].toUpperCase() + text.slice(1),
  settings: {
    title: "Settings",
    language: "Language",
    theme: "Theme",
    auto: "Auto",
    light: "Light",
    dark: "Dark",
    motion: "Motion",
    on: "On",
    off: "Off",
  },

  table: "The table",
  player,
  blackjack: "Blackjack",
  push: "Push",
  insurance: "Insurance",
  holeCard: "hole card, face down",
  opponent: (/** @type {Rules} */ rules) => String(rules.opponent === "rival" ? "Rival" : "Dealer"),
  card: (/** @type {Card} */ [rank, suit]) => `${CARD_WORDS[rank] ?? rank} of ${CARD_WORDS[suit]}`,
  /** @type {(value: number, isSoft: boolean) => string} */
  total: (value, isSoft) => `${isSoft ? "Soft " : ""}${value}`,
  bustWith: (/** @type {number} */ value) => `${value}, bust`,
  /** @type {(number: number, isMarkedOwn: boolean) => string} */
  box: (number, isMarkedOwn) => `Box ${number}${isMarkedOwn ? " (yours)" : ""}`,
  hand: (/** @type {number} */ number) => `Hand ${number}`,
  insuredFor: (/** @type {number} */ amount) => `Insured for ${chipsText(amount)}`,
  printing: (/** @type {Rules} */ rules) =>
    rules.opponent === "rival"
      ? ["One card a turn", `Rival stands on ${rules.stand_on}`]
      : [
          `Blackjack pays ${rules.natural_pays.replace(":", " to ")}`,
          rules.hit_soft_17 ? "Dealer hits soft 17" : `Dealer stands on ${rules.stand_on}`,
        ],

  game: (/** @type {number} */ number) => `Blackjack, game ${number}`,
  round: (/** @type {number} */ number) => `Round ${number}`,
  roundLabel: "Round",
  roundsTitle: "Rounds",
  /** @type {(typed: string, first: number, last: number) => string} */
  noSuchRound: (typed, first, last) =>
    `No round ${typed} here: this has ${first === last ? `only ${first}` : `${first} to ${last}`}.`,
  printRound: "Print this round",
  printAll: "Print all rounds",
  steps: {
    first: "To the bet",
    back: "Step back",
    next: "Step on",
    last: "To the result",
    previousRound: "Previous round",
    nextRound: "Next round",
  },
  facts: {
    balance: "Balance",
    dealt: "Dealt",
    receipt: "Receipt",
    started: "Game started",
    label: "Label",
    house: "House's key",
    player: "Player's key",
    origin: "Claims the receipt",
  },

  statementColumns: ["Staked", "Added", "Won", "Returned"],
  /** @type {(before: number, after: number, coversMore: boolean) => string} */
  balances: (before, after, coversMore) =>
    `${chipsText(before)} before, ${chipsText(after)} after${coversMore ? " (all boxes)" : ""}`,
  /** @type {(statement: Statement, isWatched: boolean) => string} */
  statement({ boxes, staked, played, insured, hasDoubled, hasSplit, net, isOpen }, isWatched) {
    if (boxes === 0) return `${player(isWatched)} had no stake in this round.`;
    const raised = hasSplit ? (hasDoubled ? "split and doubled" : "split") : "doubled";
    const parts = [
      `staked ${chipsText(staked)}${boxes > 1 ? ` on ${boxes} boxes` : ""}`,
      insured > 0 && `insured for ${chipsText(insured)}`,
      played > staked && `${raised} to ${chipsText(played)}`,
      !isOpen && gained(net),
    ];
    const did = joined(parts.filter((part) => part !== false));
    return `${player(isWatched)} ${did}.${isOpen ? " The round is not finished." : ""}`;
  },
  /** @type {(rounds: number, net: number, isPart: boolean, isWatched: boolean) => string} */
  tally(rounds, net, isPart, isWatched) {
    const who = player(isWatched).toLowerCase();
    if (rounds === 0) return `No round that ${who} played is finished here.`;
    return `In ${isPart ? `the ${countOf(rounds, "round")} on this page` : countOf(rounds, "round")} ${who} ${gained(net)}.`;
  },

  events: {
    /** @type {(who: string, what: string) => string} */
    line: (who, what) => `${who}: ${what}.`,
    /** @type {(stakes: number[], isAllOwn: boolean, isWatched: boolean) => string} */
    bet: (stakes, isAllOwn, isWatched) =>
      `${isAllOwn ? (isWatched ? "The player stakes" : "You stake") : "The boxes stake"} ${joined(stakes.map(chipsText))}.`,
    shuffle: "A new shoe is shuffled.",
    refill: "The shoe is empty, and is refilled with the discards.",
    disclose: "The house discloses this shoe's secret.",
    unreadable: "This line cannot be read.",
    faceDown: "hole card, face down",
    did: {
      deal: withTotal(""),
      up: withTotal("up card, "),
      hit: withTotal("hit, "),
      double: withTotal("double, "),
      reveal: withTotal("the hole card is the "),
      /** @type {(card: string, total: string) => string} */
      stand: (_, total) => `stand on ${total.toLowerCase()}`,
      split: () => "split",
      surrender: () => "surrender",
      insure: () => "insurance taken",
      decline: () => "no insurance",
    },
    /** @type {(net: number, why: string) => string} */
    settle: (net, why) => `${net === 0 ? "push" : gained(net)}, ${why}`,
    /** @type {Record<Reason, ReasonText>} */
    reasons: {
      totals: ({ ours, theirs }) => `${ours} against ${theirs}`,
      natural: ({ net }) => (net > 0 ? "with blackjack" : "as the dealer has blackjack"),
      player_bust: ({ ours }) => `bust with ${ours}`,
      dealer_bust: ({ theirs, rules }) => `as the ${rules.opponent} busts with ${theirs}`,
      both_bust: () => "as both bust",
      surrender: () => "by surrender",
      insurance: () => "on insurance",
      charlie: ({ rules }) => `with ${rules.charlie} cards`,
    },
  },

  rulesTitle: "The rules",
  /** @param {Limits & {rules: Rules}} table */
  rules({ rules, bankroll, min_bet, max_bet }) {
    const cut = cutOf(rules);
    return [
      `${countOf(rules.decks, "deck")}, shuffled ${cut === 0 ? "after every round" : `once ${cut} cards have been dealt`}.`,
      ...(rules.opponent === "dealer"
        ? dealerRules(rules)
        : [
            "You and a rival take turns, one card a turn, until one busts or both stand. Standing is not final.",
            `The rival draws below ${rules.stand_on}. All cards lie face up, a win pays even money, and two busts push.`,
          ]),
      rules.boxes > 1 && `The table has ${rules.boxes} boxes.`,
      !rules.betting && "Every stake is one chip.",
      min_bet && `The least bet is ${chipsText(min_bet)}.`,
      max_bet && `The largest bet is ${chipsText(max_bet)}.`,
      bankroll && `You start with ${chipsText(bankroll)} chips.`,
    ].filter((sentence) => typeof sentence === "string");
  },

  verdict: {
    good: "Every card and payout is right",
    partial: "The play and the payouts are right, but not all is proved",
    bad: "This record does not hold",
    unchecked: "Nothing has been checked",
    noRounds: "There is no round to check",
    goodIn: (/** @type {string} */ range) => `Every card and payout of ${range} is right`,
    /** @type {(first: number, last: number) => string} */
    range: (first, last) => (first === last ? `round ${first}` : `rounds ${first} to ${last}`),
    /** @type {(parts: string[], range: string, isPart: boolean) => string} */
    scope: (parts, range, isPart) =>
      `This page has checked the ${joined(parts)} of ${range}${isPart ? ", and has not seen the rest of the game" : ""}.`,
    lacksRound: (/** @type {number} */ round) => `This report is for round ${round}, but does not hold it.`,
    parts: { seals: "seals", signatures: "signatures", cards: "cards", play: "play", payouts: "payouts" },
    seeded: "Whoever ran this game chose its seed, and could know every card.",
    seedWithheld:
      "It takes the cards, the rules and whose box is whose as given: proving them needs the seed, which would give away cards to come.",
    undisclosed: (/** @type {number} */ round) =>
      `From round ${round} on, the cards are not proved until the house discloses their shoe.`,
    stacked: "The first cards were stacked by hand, and not shuffled.",
    excerpt: (/** @type {number} */ round) =>
      `It is an excerpt with stacked cards, which claims to be round ${round} of another game.`,
    unsealed: "The log has no seals, so nothing shows that it is unchanged.",
    openRound: (/** @type {number} */ round) => `Round ${round} is open, and has no seal yet.`,
    leftOut: (/** @type {number} */ round) => `Round ${round} is open, and is left out to keep its hole card secret.`,
    stopped: "The game could not be followed past that, so nothing later is checked.",
    roundUnchecked: "This round is shown as it was recorded. Not all of it could be checked.",
    makerFound: "The program that made this report found:",
    noCryptography:
      "This browser has no cryptography to offer here. Save the page and open the file, in a browser that is up to date.",
    more: (/** @type {number} */ count) => `And ${count} more.`,
  },
  /** @type {(round: number, text: string) => string} */
  inRound: (round, text) => `${round > 0 ? `Round ${round}` : "The game's start"}: ${text}`,
  dueSteps: {
    shuffle: "a new shoe",
    reshuffle: "a shuffle",
    deal: "a card to be dealt",
    hit: "a hit",
    stand: "a stand",
    reveal: "the hole card",
    settle: "a payout",
    disclose: "the shoe's secret",
  },
  faults: {
    /** @type {(found: string, due: string) => string} */
    wrong_card: (found, due) => `dealt the ${found}, should be the ${due}.`,
    /** @type {(found: number, due: number) => string} */
    wrong_payout(found, due) {
      if (found === due) return "the amount is right, but the result is wrongly named.";
      const paid = found > 0 ? `paid ${chipsText(found)}` : found < 0 ? `took ${chipsText(found)}` : "paid nothing";
      if (found * due > 0) return `${paid}, should be ${chipsText(due)}.`;
      return `${paid}, should be ${due === 0 ? "a push" : `a ${due > 0 ? "win" : "loss"} of ${chipsText(due)}`}.`;
    },
    wrong_event: (/** @type {string} */ due) => `this is not what the rules call for${due && `, which is ${due}`}.`,
    unreadable: (/** @type {string} */ line) => `line ${line} cannot be read.`,
    bad_start: (/** @type {string} */ field) => `its '${field}' is missing, unknown or impossible.`,
    bad_input: (/** @type {string} */ field) => `its '${field}' is missing or impossible.`,
    newer_format: () => "It was made by a newer version than this page knows.",
    no_start: () => "it is missing, so the rules are unknown.",
    out_of_order: () => "events are missing or out of order.",
    cut_short: () => "the record stops in the middle of a move.",
    too_many_copies: () => "a card is dealt more often than the shoe holds it.",
    illegal_choice: () => "a choice is not allowed by the rules or the balance.",
    illegal_bet: () => "the bet is not allowed by the limits or the balance.",
    seal_differs: () => "what is recorded does not match its seal, so it has been changed.",
    seal_missing: () => "a seal is missing.",
    seal_misplaced: () => "a seal or a signature stands where none belongs.",
    signature_false: () => "the house's signature is missing or false.",
    move_not_signed: () => "a move is not the one that the player signed.",
    weak_key: () => "it names a key under which anybody can sign.",
    secret_false: () => "the house's secret is not the one that it had committed to.",
  },

  why: {
    title: "Why this card?",
    /** @type {(card: string, move: string, proof: {place: number, among: number}, isSigned: boolean) => string[]} */
    byMove: (card, move, { place, among }, isSigned) => [
      `Before the game, the house locked in a secret for every move. It has now shown that of move ${move}, and it fits.`,
      isSigned
        ? "The player signed the move. The house could not know that signature beforehand, nor change it."
        : "The player's client seed went with the move.",
      `Together they pick number ${place} of the ${among} cards that could come: the ${card}.`,
    ],
    /** @type {(card: string, proof: {shoe: number, place: number}, isFair: boolean) => string} */
    byShuffle: (card, { shoe, place }, isFair) =>
      `Shoe ${shoe} has been shuffled again, from ` +
      `${isFair ? "the secret that the house had committed to and the player's client seed" : "the game's seed"}. Its card ${place} is the ${card}.`,
    stacking: "This card was put on top of the shoe by hand.",
    nothing: "This card is taken as the record shows it. What would prove it is not here.",
    unchecked: "This card has not been proved.",
    holeIsNotDrawn:
      "Nobody knows the hole card yet, not even the house. It is drawn anew at each move, and proved when it is turned over.",
    holeIsHidden: "The hole card is explained once it is turned over.",
    numbers: "The numbers",
    commitment: "Commitment",
    secret: (/** @type {number} */ move) => `Secret ${move}`,
    signature: "Player's signature",
    clientSeed: "Client seed",
    seed: "Seed",
    sum: "The pick",
  },

  receipt: {
    title: "Check your receipt",
    prompt: "Paste a receipt that you kept from the game. It stays on this page.",
    none: "There is no receipt in that. One is a number, a colon and 64 letters and digits.",
    covers: (/** @type {number} */ round) =>
      `Your receipt is of this game and covers round ${round}, which has not changed since.`,
    tooEarly: (/** @type {number} */ round) =>
      `Your receipt is of this game, but does not cover round ${round}: it was given before that ended.`,
    earlier: (/** @type {number} */ round) =>
      `That receipt does not cover round ${round}. It is for an earlier point than this page holds.`,
    later: (/** @type {number} */ round) =>
      `This page cannot tell whether that receipt covers round ${round}, because it ends before ` +
      "the receipt's point. Ask for a report made with --receipt, or for the whole log.",
    vouched: (/** @type {number} */ round) =>
      `The program that made this report found that your receipt covers round ${round}. ` +
      "This page cannot check that: too many rounds lie between. The whole log would show it.",
    foreign: (/** @type {number} */ round) =>
      `That receipt does not cover round ${round}. It is another game's, or this record has been changed.`,
    pastFault: (/** @type {number} */ round) =>
      `That receipt is in the record, but past a fault, so it cannot vouch for round ${round}.`,
    eventsOnly:
      "That is its bets, cards and payouts. Without the seed, it cannot vouch for the rules or for whose box is whose.",
    signedLater: "The house did sign it. So it is another game's, or this record lacks the game's end.",
    signedElsewhere: "The house did sign it.",
    notSigned: "The signature after its second colon is not the house's: see that it was copied whole.",
  },

  elsewhere: {
    title: "Check it elsewhere",
    why:
      "No page can vouch for itself: whoever sent it could have changed its script. Drop the file on a table's page " +
      "that you trust, or give the log to your own copy of the program.",
    log: "Download the log",
    excerpt: "Download this round as a log",
    askForLog: "To prove the cards and all the rest, ask for the whole game's log.",
    knownKey: "THE-KEY-YOU-KNEW",
  },
  unproved: {
    title: "What no check can show",
    seed: "That the seed was chosen fairly.",
    maker: "Who made the record. Nothing in it is signed.",
    houseKey: "That the house's key is the real one. Compare it with one that you knew beforehand.",
    whoseKey: "Whose key the player's is.",
    seeds: "That the client seeds and the choices were the player's own. If not, the house could choose the cards.",
    refusal: "That the house answered every move. One that it refused leaves no trace.",
    knewShoe: "That the house made no use of knowing each shoe, which in this older kind of game it did.",
    before: "On this page: the balance and the state of the shoe before its first round, which are taken as given.",
  },
};
