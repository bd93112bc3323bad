// The checker's rules as a program for `blackjack conform` to test.
import { createInterface } from "node:readline";
import { facesOf } from "../../store/checker/cards.mjs";
import { legalActions } from "../../store/checker/limits.mjs";
import { forcedEvent, playerEvent, whoseTurn } from "../../store/checker/play.mjs";
import { CLASSIC } from "../../store/checker/setup.mjs";
import { applyEvent, emptyTable, netOf, takesCard } from "../../store/checker/table.mjs";

function play({ stake, cards, actions, ...given }) {
  const rules = { ...CLASSIC, ...given.rules };
  const [table, legal] = [emptyTable(), []];
  applyEvent(table, { kind: "round_start", stake });
  while (table.open) {
    const turn = whoseTurn(rules, table);
    if (turn) legal.push(legalActions({ rules }, table));
    const event = turn ? playerEvent(actions.shift(), table, turn.box, turn.hand) : forcedEvent(rules, table);
    event.card = takesCard(event) ? cards.shift() : table.hole;
    if (event.face_down) table.hole = event.card;
    applyEvent(table, event);
  }
  const [box] = table.boxes;
  return {
    net: netOf(box),
    player: box.hands.map((hand) => facesOf(hand.cards)),
    dealer: facesOf(table.dealer),
    legal,
  };
}

createInterface({ input: process.stdin }).on("line", (line) => console.log(JSON.stringify(play(JSON.parse(line)))));
