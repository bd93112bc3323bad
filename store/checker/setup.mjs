// What a game may start from: the rule keys, the limits, and the fields of `game_start` in each format.
import { isHex, utf8 } from "./bytes.mjs";
import { isCard } from "./cards.mjs";
import { CHIP, LARGEST_BET } from "./limits.mjs";

export const NEWEST_FORMAT = 3;

/** @typedef {(value: unknown) => boolean} Test */

/** @type {(lowest: number, highest: number) => Test} */
export const wholeFrom = (lowest, highest) => (value) =>
  typeof value === "number" && Number.isSafeInteger(value) && value >= lowest && value <= highest;

/** @type {(...values: unknown[]) => Test} */
const oneOf =
  (...values) =>
  (value) =>
    values.includes(value);

/** @type {(most: number) => Test} */
export const textUpTo = (most) => (value) => typeof value === "string" && wholeFrom(1, most)(utf8(value).length);

/** A label, or a client seed of format 3. @type {Test} */
export const isPlainText = (value) =>
  textUpTo(128)(value) && !/[\p{Cc}\p{Noncharacter_Code_Point}]/u.test(String(value));

/** @type {Test} */
export const isTime = (value) =>
  typeof value === "string" && /^\d{4}-/.test(value) && new Date(value).toJSON()?.replace(".000", "") === value;

const isFlag = oneOf(true, false);

/** @type {Test} */
function isPayout(value) {
  const [, won, staked] = (/^([1-9]\d{0,2}):([1-9]\d{0,2})$/.exec(typeof value === "string" ? value : "") ?? []).map(
    Number,
  );
  const isReduced = [2, 5].every((factor) => won % factor !== 0 || staked % factor !== 0);
  return won >= staked && won <= 3 * staked && CHIP % staked === 0 && isReduced;
}

/** @type {Test} */
function isDoubling(value) {
  const [, lowest, highest] = (/^([1-9]\d?)-([1-9]\d?)$/.exec(typeof value === "string" ? value : "") ?? []).map(
    Number,
  );
  return value === "none" || value === "any" || (lowest >= 4 && lowest <= highest && highest <= 20);
}

/**
 * Each key's first format, its value in `classic`, and its test.
 * @type {Record<keyof Rules, [number, unknown, Test]>}
 */
const RULE_KEYS = {
  opponent: [1, "dealer", oneOf("dealer", "rival")],
  decks: [1, 3, wholeFrom(1, 8)],
  penetration: [1, 80, wholeFrom(0, 95)],
  stand_on: [1, 17, wholeFrom(12, 21)],
  hit_soft_17: [1, false, isFlag],
  betting: [1, false, isFlag],
  natural_pays: [1, "1:1", isPayout],
  double: [1, "none", isDoubling],
  double_after_split: [1, false, isFlag],
  max_hands: [1, 1, wholeFrom(1, 4)],
  resplit_aces: [1, false, isFlag],
  hit_split_aces: [1, false, isFlag],
  surrender: [1, false, isFlag],
  insurance: [1, false, isFlag],
  stand_on_21: [1, false, isFlag],
  boxes: [2, 1, wholeFrom(1, 7)],
  hole_card: [2, true, isFlag],
  original_bets_only: [2, false, isFlag],
  early_surrender: [2, "none", oneOf("none", "ten", "all")],
  charlie: [2, 0, oneOf(0, 5, 6, 7)],
  peek: [3, "all", oneOf("all", "ace", "none")],
  split_by: [3, "value", oneOf("value", "rank")],
};

export const CLASSIC = /** @type {Rules} */ (
  /** @type {unknown} */ (Object.fromEntries(Object.entries(RULE_KEYS).map(([key, [, usual]]) => [key, usual])))
);

/** @type {(rules: Record<string, any>) => number} */
function formatOfRules(rules) {
  const hasOldValues =
    oneOf("1:1", "3:2", "6:5", "2:1")(rules.natural_pays) && oneOf("none", "any", "9-11", "10-11")(rules.double);
  const needed = Object.entries(RULE_KEYS).map(([key, [since, usual]]) => (rules[key] === usual ? 1 : since));
  return hasOldValues ? Math.max(...needed) : 3;
}

/** @type {(rules: Rules) => boolean} */
function goTogether(rules) {
  const alwaysLooks = rules.hole_card && rules.peek === "all";
  const suitsRival =
    formatOfRules(rules) === 1 &&
    rules.natural_pays === "1:1" &&
    rules.double === "none" &&
    rules.max_hands === 1 &&
    !(rules.hit_soft_17 || rules.surrender || rules.insurance || rules.stand_on_21);
  const mostHands = [10, 21][rules.decks - 1] ?? Infinity; // with more, a round could run out of cards
  return (
    (rules.opponent === "dealer" || suitsRival) &&
    (!rules.hit_soft_17 || rules.stand_on === 17) &&
    (rules.hole_card ? rules.early_surrender === "none" : rules.peek === "all") &&
    !(alwaysLooks && rules.original_bets_only) &&
    rules.boxes * rules.max_hands <= mostHands
  );
}

/** @type {(rules: any, format: number) => boolean} */
export function areRules(rules, format) {
  const keys = Object.entries(RULE_KEYS).filter(([, [since]]) => since <= format);
  return (
    Object.keys(rules ?? {}).length === keys.length &&
    keys.every(([key, [, , test]]) => test(rules[key])) &&
    goTogether({ ...CLASSIC, ...rules })
  );
}

/** @type {(start: Record<string, any>) => number} */
function formatNeeded(start) {
  const isNew =
    start.started_by === "remote" ||
    start.shuffle === "chacha20-draw16" ||
    ["bankroll", "min_bet", "max_bet", "own_box", "label", "player"].some((field) => field in start);
  return Math.max(isNew ? 3 : 1, start.house ? 2 : 1, formatOfRules({ ...CLASSIC, ...start.rules }));
}

/** @type {(stacked: any, decks: number) => boolean} */
const areStackable = (stacked, decks) =>
  Array.isArray(stacked) &&
  stacked.length > 0 &&
  stacked.length <= 52 * decks &&
  stacked.every((card) => isCard(card) && stacked.filter((each) => each === card).length <= decks);

/** @type {(test: Test) => Test} */
const optional = (test) => (value) => value === undefined || test(value);

/** @type {(most: number) => Test} */
const chipsUpTo = (most) => (value) => wholeFrom(CHIP, most)(value) && Number(value) % CHIP === 0;

/** @type {(start: Record<string, any>) => Record<string, Test>} */
function testsOfTable(start) {
  const { betting, boxes = 1 } = start.rules;
  /** @type {Test} */
  const isLimit = (limit) => betting && chipsUpTo(LARGEST_BET)(limit) && !(start.min_bet > start.max_bet);
  return {
    // An excerpt, which is always stacked, has a balance for its bankroll, and that may be any amount.
    bankroll: optional(start.stacked ? wholeFrom(CHIP, Number.MAX_SAFE_INTEGER / 2) : chipsUpTo(1e12 * CHIP)),
    min_bet: optional(isLimit),
    max_bet: optional(isLimit),
    own_box: optional((box) => !start.player && wholeFrom(1, boxes)(box)),
    label: optional(isPlainText),
  };
}

/** @type {(start: Record<string, any>, withholdsSeed: boolean) => Record<string, Test>} */
function testsOfDealing(start, withholdsSeed) {
  const isByMove = "house" in start && start.format === 3;
  /** @type {(bytes: number) => Test} */
  const hex = (bytes) => (value) => isHex(value, bytes);
  const shuffle = oneOf(isByMove ? "chacha20-draw16" : "chacha20-fy16");
  if ("house" in start) {
    return { shuffle, house: hex(32), salt: hex(16), commitment: hex(32), player: optional(hex(32)) };
  }
  const { round, receipt, ...rest } = start.origin ?? {};
  const isOrigin =
    wholeFrom(1, Infinity)(round) && /^[1-9]\d*:[0-9a-f]{64}$/.test(receipt) && !Object.keys(rest).length;
  return {
    shuffle,
    seed: withholdsSeed ? oneOf(undefined) : textUpTo(256),
    stacked: optional((stacked) => (withholdsSeed ? stacked === true : areStackable(stacked, start.rules.decks))),
    origin: optional(() => isOrigin),
  };
}

/**
 * The first field of a `game_start` that is missing, unknown or impossible.
 * @param {Record<string, any>} start
 * @param {boolean} mayWithholdSeed
 */
export function badFieldOf(start, mayWithholdSeed) {
  if (!wholeFrom(1, NEWEST_FORMAT)(start.format)) return "format";
  if (!areRules(start.rules, start.format)) return "rules";
  /** @type {Record<string, Test>} */
  const tests = {
    seq: oneOf(1),
    round: oneOf(0),
    kind: oneOf("game_start"),
    at: isTime,
    rules: () => true,
    started_by: oneOf("person", "script", "bot", "dealer", "basic", "perfect", "chart", "remote"),
    ...testsOfTable(start),
    ...testsOfDealing(start, mayWithholdSeed && !("seed" in start)),
    format: oneOf(formatNeeded(start)),
  };
  return Object.keys({ ...tests, ...start }).find(
    (field) => !(Object.hasOwn(tests, field) && tests[field](start[field])),
  );
}

/** @param {Setup} setup */
export const isDealtByMove = (setup) => Boolean(setup.house) && setup.format >= 3;

/** Of a start that has no bad field. @type {(start: Record<string, any>) => Setup} */
export const setupOf = (start) => /** @type {Setup} */ ({ ...start, rules: { ...CLASSIC, ...start.rules } });
