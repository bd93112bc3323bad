// What the pages say. The type checker sees that Japanese has all that English has.
import assert from "node:assert/strict";
import test from "node:test";
import { CLASSIC } from "../../store/checker/setup.mjs";
import { ENGLISH } from "../../store/report/assets/english.mjs";
import { JAPANESE } from "../../store/report/assets/japanese.mjs";

test("every rule key and limit changes the rules in words", () => {
  const table = { ...CLASSIC, betting: true, double: "9-11", max_hands: 4, peek: "none" };
  const changes = {
    opponent: "rival",
    decks: 2,
    penetration: 50,
    stand_on: 16,
    hit_soft_17: true,
    betting: false,
    natural_pays: "7:5",
    double: "any",
    double_after_split: true,
    max_hands: 3,
    resplit_aces: true,
    hit_split_aces: true,
    surrender: true,
    insurance: true,
    stand_on_21: true,
    boxes: 2,
    hole_card: false,
    original_bets_only: true,
    early_surrender: "ten",
    charlie: 5,
    peek: "ace",
    split_by: "rank",
  };
  assert.deepEqual(Object.keys(changes), Object.keys(CLASSIC));
  const tables = [
    { rules: table },
    ...Object.entries(changes).map(([key, value]) => ({ rules: { ...table, [key]: value } })),
    { rules: { ...table, peek: "all" } },
    { rules: { ...table, early_surrender: "all" } },
    ...["bankroll", "min_bet", "max_bet"].map((limit) => ({ rules: table, [limit]: 500 })),
  ];
  for (const words of [ENGLISH, JAPANESE])
    assert.equal(new Set(tables.map((each) => words.rules(each).join())).size, tables.length);
});

test("a statement says what was staked, added and won", () => {
  const plain = {
    boxes: 1,
    staked: 5000,
    played: 5000,
    insured: 0,
    hasDoubled: false,
    hasSplit: false,
    net: 0,
    isOpen: false,
  };
  const said = (more) => ENGLISH.statement({ ...plain, ...more });
  assert.equal(said({}), "You staked 50 and broke even.");
  assert.equal(said({ played: 10000, hasDoubled: true, net: 10000 }), "You staked 50, doubled to 100 and won 100.");
  assert.equal(
    said({ boxes: 2, played: 7500, hasSplit: true, insured: 1250, net: -3750 }),
    "You staked 50 on 2 boxes, insured for 12.50, split to 75 and lost 37.50.",
  );
  assert.equal(said({ isOpen: true }), "You staked 50. The round is not finished.");
});

test("a wrong payout is said with its direction", () => {
  const said = ENGLISH.faults.wrong_payout;
  assert.equal(said(100, 3750), "paid 1, should be 37.50.");
  assert.equal(said(-2500, -1250), "took 25, should be 12.50.");
  assert.equal(said(-2500, 2500), "took 25, should be a win of 25.");
  assert.equal(said(0, -2500), "paid nothing, should be a loss of 25.");
  assert.equal(said(-2500, 0), "took 25, should be a push.");
});
