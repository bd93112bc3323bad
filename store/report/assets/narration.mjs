// Each event as a sentence: for the list beside the table, and for a screen reader.
import { facesOf, totalOf } from "../../checker/cards.mjs";
import { hasNatural, isNatural } from "../../checker/hands.mjs";
import { applyEvent, emptyTable, placeOf, stakesOf } from "../../checker/table.mjs";
import { boxName, totalText } from "./felt.mjs";
import { words } from "./settings.mjs";
import { isWatching } from "./shell.mjs";

/**
 * @param {Setup} setup
 * @param {Table} table Once the event has happened.
 * @param {GameEvent | null} event
 */
export function sentenceOf(setup, table, event) {
  const say = words();
  const tell = say.events;
  if (!event) return tell.unreadable;
  const { kind, seat, card, reason, net } = event;
  if (kind === "round_start") return tell.bet(stakesOf(event), setup.own_box === undefined, isWatching());
  if (!seat) return kind === "disclose" ? tell.disclose : event.refill ? tell.refill : tell.shuffle;

  const dealer = facesOf(table.dealer);
  const place = seat === "player" ? placeOf(table, event) : undefined;
  const cards = place ? facesOf(place.hand.cards) : dealer;
  const total = totalText(cards, place ? hasNatural(setup.rules, place.box) : isNatural(setup.rules, dealer));
  const names = place
    ? [
        table.boxCount > 1 && boxName(setup, table, place.box),
        event.hand && say.hand(place.box.hands.indexOf(place.hand) + 1),
      ]
    : [say.opponent(setup.rules)];
  const who = names.filter(Boolean).join(say.comma) || say.player(isWatching());

  if (kind === "settle" && reason && net !== undefined) {
    const why = tell.reasons[reason]({
      ours: totalOf(cards).value,
      theirs: totalOf(dealer).value,
      net,
      rules: setup.rules,
    });
    return tell.line(who, tell.settle(net, why));
  }
  if (event.face_down) return tell.line(who, tell.faceDown);
  const did = kind === "deal" && !place && cards.length === 1 && setup.rules.opponent === "dealer" ? "up" : kind;
  return tell.line(
    who,
    tell.did[/** @type {keyof typeof tell.did} */ (did)](card ? say.card(card) : "", cards.length > 1 ? total : ""),
  );
}

/** One for each of its lines. @type {(setup: Setup, round: Round) => string[]} */
export function storyOf(setup, round) {
  const table = emptyTable();
  return round.lines.map(({ event }) => {
    if (event) applyEvent(table, event);
    return sentenceOf(setup, table, event);
  });
}
