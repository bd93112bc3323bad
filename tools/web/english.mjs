// All that the table says in English, beyond what a report does. japanese.mjs has the same shape.
import { chipsText } from "../../store/report/assets/amounts.mjs";
import { countOf } from "../../store/report/assets/english.mjs";

/** @typedef {(limits: {least: number, most: number, balance: number}) => string} Objection */

export const TABLE_ENGLISH = {
  welcome: "Pick a table and play.",
  promise: "Your browser checks every card and payout as it lands. No account, and no real money.",
  tables: "Tables",
  /** @param {Offer} offer */
  stakes({ rules, min_bet = 100, max_bet }) {
    if (!rules.betting) return "No bets";
    return max_bet ? `Bets of ${chipsText(min_bet)} to ${chipsText(max_bet)}` : `Bets from ${chipsText(min_bet)}`;
  },
  /** @param {Rules} rules */
  summary(rules) {
    if (rules.opponent === "rival")
      return `Turn by turn against a rival who stands on ${rules.stand_on}, with all cards face up.`;
    const extras = [
      rules.double !== "none" &&
        (rules.double === "any" ? "doubles" : `doubles on ${rules.double.replace("-", " to ")}`),
      rules.max_hands > 1 && "splits",
      (rules.surrender || rules.early_surrender !== "none") && "surrender",
      rules.insurance && "insurance",
    ].filter((extra) => extra !== false);
    return (
      `${countOf(rules.decks, "deck")}${rules.hole_card ? "" : ", no hole card"}. Blackjack pays ${rules.natural_pays.replace(":", " to ")}. ` +
      (extras.length ? `With ${new Intl.ListFormat("en-GB").format(extras)}.` : "Just hit or stand.")
    );
  },
  /** @param {number} edge */
  edge(edge) {
    const share = Math.abs(100 * edge).toFixed(2);
    return `${edge < 0 ? "Your" : "House"} edge ${share}%: the house reckons that with best play you ${edge < 0 ? "win" : "lose"} ${share} of every 100 staked.`;
  },
  play: "Play",
  playFor: (/** @type {number} */ stake) => `Bet ${chipsText(stake)} and play`,
  allRules: "All the rules",
  serverLabel: "The server's address",
  connect: "Connect",
  newKey:
    "This house has another key than it had before, so somebody may be posing as it. Ask its owner before you play.",
  keyBefore: "Before",
  keyNow: "Now",
  trustKey: "Trust the new key",
  yourGames: "Your games",
  allGames: (/** @type {number} */ count) => `Show all ${count}`,
  roundCount: (/** @type {number} */ count) => countOf(count, "round"),
  states: { open: "your move", between: "", over: "over", stopped: "stopped: the house was false" },
  goOn: "Play on",
  checkTitle: "Check a log or a report",
  checkText: "Drop it anywhere on this page. It is checked here, and sent nowhere.",
  chooseFile: "Choose a file",
  ownCopyTitle: "Keep your own copy",
  ownCopyText:
    "This page comes from the house, which could have changed it. It is one file that plays at any server: " +
    "if you distrust a house, save it from another that you trust.",
  isOwnCopy: "This is a saved copy of the page. It is as honest as the place that you saved it from.",
  savePage: "Save this page",

  allTables: "All tables",
  toTable: "To the table",
  controls: "Your move",
  /** @type {Record<Action, string>} */
  actions: {
    hit: "Hit",
    stand: "Stand",
    double: "Double",
    split: "Split",
    surrender: "Surrender",
    insure: "Insure",
    decline: "No insurance",
  },
  keys: (/** @type {string[]} */ keys) => `Keys: ${keys.join(", ")}.`,
  deal: "Deal",
  bet: "Bet",
  betOn: (/** @type {string} */ box) => `Bet on ${box.toLowerCase()}`,
  addChip: (/** @type {string} */ chip) => `Add ${chip}`,
  clear: "Clear",
  /** @type {Record<"not_whole" | "no_bet" | "below_min" | "above_max" | "above_balance", Objection>} */
  objections: {
    not_whole: () => "A bet is a whole number of chips.",
    no_bet: () => "Place a bet first.",
    below_min: ({ least }) => `The least bet is ${chipsText(least)}.`,
    above_max: ({ most }) => `The largest bet is ${chipsText(most)}.`,
    above_balance: ({ balance }) => `You have only ${chipsText(balance)}.`,
  },
  balance: "Balance",
  soFar: "So far",
  upCard: (/** @type {Card} */ [rank]) =>
    rank === "A" ? "an ace" : rank === "8" ? "an 8" : `a ${"TJQK".includes(rank) ? 10 : rank}`,
  /** @type {(ours: string, theirs: string) => string} */
  position: (ours, theirs) => `${ours} against ${theirs.toLowerCase()}`,
  /** @type {(where: string, what: string) => string} */
  at: (where, what) => `${where}: ${what}`,
  insuranceOffer: (/** @type {number} */ cost) => `Insurance for ${chipsText(cost)}?`,
  insurancePays: "It pays 2 to 1 if the dealer has blackjack",
  /** @type {(net: number, cause: string, isWatched: boolean) => string} */
  result(net, cause, isWatched) {
    const [wins, loses] = isWatched ? ["Player wins", "Player loses"] : ["You win", "You lose"];
    return `${cause && `${cause}. `}${net === 0 ? "Push" : `${net > 0 ? wins : loses} ${chipsText(net)}`}`;
  },
  causes: {
    blackjack: "Blackjack",
    dealerBlackjack: "Dealer blackjack",
    bust: "Bust",
    bothBust: "Both bust",
    busts: (/** @type {string} */ who) => `${who} busts`,
  },
  /** @type {(staked: number, net: number, returned: number) => string} */
  account: (staked, net, returned) =>
    `Staked ${chipsText(staked)} · ${net < 0 ? "Lost" : "Won"} ${chipsText(net)} · Returned ${chipsText(returned)}`,
  endings: { out_of_chips: "You are out of chips.", out_of_secrets: "This game has had all its 64,000 moves." },
  newGame: "New game",

  rules: "Rules",
  rounds: "Rounds",
  log: "Save log",
  shareShort: "Share",
  share: "Let others watch",
  shareText: "Whoever has this link can watch the game live, and see all its rounds. They cannot make a move.",
  linkIsLocal: "This link works on this machine alone. For others, open the page by an address that they can reach.",
  watchLink: "The link",
  copy: "Copy the link",
  copied: "Copied.",
  watching: "Watching",
  live: "Live",

  checked: "Checked",
  allChecked: "This browser has checked every card and payout of this game so far.",
  aboutProof: "Your receipt, and what is not proved",
  proofLimits:
    "The house can refuse a move, but cannot foresee or change its cards. A page that the house serves is the " +
    "house's program: a copy from somebody you trust, or the terminal, needs no such trust.",

  silence: "No answer from the house. Trying again…",
  houseIsFalse: "The house gave a false answer. Play has stopped.",
  cannotGoOn: "This cannot go on",
  evidence: "Download the evidence",
  evidenceShort: "Evidence",
  evidenceUse: "Anybody can check the evidence, by dropping it on this page or with:",
  tryAgain: "Try again",
  /** @type {Record<TroubleCode, string>} */
  troubles: {
    false_answer: "",
    other_game: "The game that it gave is not the one that was asked for: its keys, rules or limits differ.",
    rewrote: "Its log is not the one that it signed for you. The evidence is its log; yours is under Rounds.",
    garbled: "The house's answer came in pieces, so none of it is shown.",
    lost_moves: "The house's log lacks moves that it signed for you.",
    refused:
      "The house refuses your move, which is signed and allowed. That move stays the only one that you can make here.",
    unreachable: "The server cannot be reached.",
    not_a_house: "That address does not answer as a blackjack server.",
    declined: "The house says no.",
    cannot_store:
      "This browser cannot store the game, so the page will not play: it might sign two moves at one turn. " +
      "Allow this site to keep data, or make room.",
    not_here: "This browser does not have that game. A game is played only where it was started.",
    bad_link: "That link is not whole. Ask for it again.",
    failed: "The browser has run into an error.",
    copy_damaged: "This browser's copy of the game is damaged.",
    not_a_log: "That file is neither a log nor a report. For a database, write a log with blackjack export.",
    too_large: "That file is over 64 MB. Check it with blackjack verify.",
  },
};
