// A live game on the felt, for its player or a watcher: it deals out each checked line, and tells a screen reader.
import { facesOf } from "../../store/checker/cards.mjs";
import { isNatural } from "../../store/checker/hands.mjs";
import { playersStake } from "../../store/checker/limits.mjs";
import { receiptOf } from "../../store/checker/receipts.mjs";
import { applyEvent, emptyTable, isShuffle } from "../../store/checker/table.mjs";
import { chipsText, signedText } from "../../store/report/assets/amounts.mjs";
import { factList, fill, h, icon, pause } from "../../store/report/assets/dom.mjs";
import { Felt, toneOf, totalText } from "../../store/report/assets/felt.mjs";
import { sentenceOf } from "../../store/report/assets/narration.mjs";
import { ownStatement, returnedBy, tableAfter, tallyOf } from "../../store/report/assets/rounds.mjs";
import { hasMotion, words } from "../../store/report/assets/settings.mjs";
import { isWatching } from "../../store/report/assets/shell.mjs";
import { codeOf, openWhy } from "../../store/report/assets/why.mjs";
import { tableWords } from "./words.mjs";

const SENTENCES_KEPT = 60;
const LONGEST_SHOW = 80; // lines; whoever is further behind is shown the end at once

/** How long an event has the table to itself, in milliseconds. @type {(table: Table, event: GameEvent) => number} */
function beatOf(table, { kind, seat }) {
  if (kind === "deal") return table.boxes.length > 2 ? 130 : 220;
  if (["hit", "double", "reveal", "split"].includes(kind)) return seat === "dealer" ? 520 : 300;
  return 0;
}

/**
 * What decided a finished round, if one thing did and it was not the totals.
 * @type {(rules: Rules, table: Table) => string}
 */
function causeOf(rules, { boxes, dealer }) {
  const { causes } = tableWords();
  const reasons = new Set(boxes.flatMap(({ hands }) => hands.map(({ result }) => result?.reason)));
  if (isNatural(rules, facesOf(dealer))) return causes.dealerBlackjack;
  /** @type {Partial<Record<Reason, string>>} */
  const named = {
    natural: causes.blackjack,
    player_bust: causes.bust,
    both_bust: causes.bothBust,
    dealer_bust: causes.busts(words().opponent(rules)),
  };
  return (reasons.size === 1 && named[[...reasons][0] ?? "totals"]) || "";
}

export class Stage {
  /** The last event that has been shown. */
  seq = 0;
  told = h("div", { class: "unseen", role: "log" });
  purse = h("p", { class: "purse" });
  mark = h(
    "button",
    { class: "quiet mark", onclick: () => this.#explain(), title: words().why.title },
    icon("shield"),
    h("span", {}, tableWords().checked),
  );
  #table = emptyTable();
  /** Of the finished rounds that have been shown. */
  #net = 0;
  #shows = Promise.resolve();
  #live;

  /** @param {import("./live_game.mjs").LiveGame} live */
  constructor(live) {
    this.#live = live;
    this.felt = new Felt(live.setup, (laid) => this.#explain(laid));
    this.#skipToEnd();
    this.#rest();
  }

  /** Shows what has come since. */
  catchUp() {
    this.#shows = this.#shows.then(async () => {
      const { lines, setup } = this.#live;
      if (this.seq === lines.length) return;
      if (lines.length - this.seq > LONGEST_SHOW) this.#skipToEnd();
      for (const event of lines.slice(this.seq).flatMap((line) => line.event ?? [])) {
        applyEvent(this.#table, event);
        this.seq = event.seq;
        if (event.kind === "settle" && !this.#table.open) this.#net += ownStatement(setup, this.#table).net;
        this.#tell(sentenceOf(setup, this.#table, event));
        if (isShuffle(event) || event.kind === "settle") continue;
        this.felt.draw(this.#table, { isMoving: true });
        if (this.#table.open) this.#showPurse();
        if (hasMotion() && !document.hidden && this.felt.element.isConnected) await pause(beatOf(this.#table, event));
      }
      this.#rest();
      const statement = ownStatement(setup, this.#table);
      this.#tell(
        statement.isOpen ? this.position() : `${words().statement(statement, isWatching())} ${this.purse.innerText}`,
      );
    });
    return this.#shows;
  }

  /** "16 against a 10" */
  position() {
    const { turn, table } = this.#live.game;
    if (!turn) return "";
    const say = tableWords();
    const { rules } = this.#live.setup;
    const dealer = facesOf(table.dealer);
    const where = [
      table.boxCount > 1 && words().box(turn.box.number, false),
      turn.box.hands.length > 1 && words().hand(turn.box.hands.indexOf(turn.hand) + 1),
    ]
      .filter(Boolean)
      .join(words().comma);
    const what = turn.isAboutInsurance
      ? say.insuranceOffer(turn.box.stake / 2)
      : say.position(
          totalText(facesOf(turn.hand.cards), false),
          rules.opponent === "rival" ? totalText(dealer, false) : say.upCard(dealer[0]),
        );
    return where ? say.at(where, what) : what;
  }

  #skipToEnd() {
    const last = this.#live.rounds.at(-1);
    this.#table = last ? tableAfter(last) : emptyTable();
    this.#net = tallyOf(this.#live).net;
    this.seq = this.#live.lines.length;
  }

  /** @param {string} sentence */
  #tell(sentence) {
    this.told.append(h("p", {}, sentence));
    if (this.told.childElementCount > SENTENCES_KEPT) this.told.firstElementChild?.remove();
  }

  /** The table as it waits for the next move. */
  #rest() {
    const turn =
      this.seq === this.#live.lines.length && this.#live.audit.faults.length === 0 ? this.#live.game.turn : undefined;
    const offer =
      turn?.isAboutInsurance &&
      h("p", { class: "banner even" }, h("b", {}, this.position()), h("span", {}, tableWords().insurancePays));
    this.felt.draw(this.#table, { turn, middle: offer || this.#result() });
    this.#showPurse();
  }

  #result() {
    const { setup } = this.#live;
    const statement = ownStatement(setup, this.#table);
    if (statement.isOpen || statement.boxes === 0) return undefined;
    const { played, insured, net } = statement;
    return h(
      "p",
      { class: `banner ${toneOf(net)}` },
      h("b", {}, tableWords().result(net, causeOf(setup.rules, this.#table), isWatching())),
      h("span", {}, tableWords().account(played + insured, net, returnedBy(statement))),
    );
  }

  /** Of what has been shown, so that it never gives a result away. */
  #showPurse() {
    const { setup } = this.#live;
    const say = tableWords();
    const net = this.#net;
    const staked = this.#table.open ? playersStake(setup, this.#table) : 0;
    const [name, amount] =
      setup.bankroll === undefined
        ? [say.soFar, signedText(net)]
        : [say.balance, chipsText(setup.bankroll + net - staked)];
    fill(this.purse, h("small", {}, name), " ", h("b", {}, amount));
  }

  /** @param {Laid} [picked] */
  #explain(picked) {
    const say = tableWords();
    const { setup, game, lines } = this.#live;
    openWhy(setup, this.#table, ({ shownAt }) => game.proofs.get(Number(shownAt)), {
      picked,
      before: h("p", { class: "note good" }, say.allChecked),
      after: h(
        "details",
        {},
        h("summary", {}, say.aboutProof),
        h("p", { class: "small" }, say.proofLimits),
        factList([
          [words().facts.receipt, codeOf(receiptOf(lines[lines.length - 1]))],
          [words().facts.house, codeOf(setup.house)],
        ]),
      ),
    });
  }
}
