// The checker is held to the engine: both pass the same logs, and find the first fault of the rest at one line.
import assert from "node:assert/strict";
import crypto from "node:crypto";
import fs from "node:fs";
import test from "node:test";
import { Audit } from "../../store/checker/audit.mjs";
import { DECK } from "../../store/checker/cards.mjs";
import { readLog } from "../../store/checker/lines.mjs";
import { receiptsIn } from "../../store/checker/receipts.mjs";
import { ACTIONS } from "../../store/checker/table.mjs";
import { webCrypto } from "../../store/checker/webcrypto.mjs";
import {
  BUILD,
  EFFORT,
  ROOT,
  Sandbox,
  caseText,
  eventsIn,
  logOf,
  packageOf,
  randomSource,
  resealed,
} from "./support.mjs";

globalThis.crypto ??= crypto.webcrypto; // Node.js 18
const sandbox = new Sandbox();
const noblePackages = `${BUILD}/tools/web/node_modules`;
packageOf("tools/web", "esbuild").buildSync({
  entryPoints: [`${ROOT}/tools/web/crypto.mjs`],
  outfile: `${sandbox.folder}/crypto.mjs`,
  bundle: true,
  format: "esm",
  nodePaths: [noblePackages],
});
const { nobleCrypto } = await import(`${sandbox.folder}/crypto.mjs`);

async function faultsIn(log, primitives = webCrypto) {
  const [audit, lines] = [new Audit(primitives), readLog(log)];
  await audit.take(lines);
  if (audit.faults.length === 0) assert.equal(audit.line, lines.at(-1).number);
  return audit.faults;
}

const RULE_CHOICES = {
  decks: [1, 1, 1, 2, 6, 8],
  penetration: [0, 50, 75, 95, 95],
  stand_on: [17, 17, 17, 12, 16, 21],
  hit_soft_17: [true, false],
  betting: [true, true, false],
  natural_pays: ["3:2", "6:5", "1:1", "7:5", "3:1"],
  double: ["any", "any", "none", "9-11", "4-20", "10-10"],
  double_after_split: [true, false],
  max_hands: [1, 2, 3, 4],
  resplit_aces: [true, false],
  hit_split_aces: [true, false],
  surrender: [true, false],
  insurance: [true, false],
  stand_on_21: [true, false],
  boxes: [1, 1, 2, 3, 7],
  hole_card: [true, true, false],
  original_bets_only: [false, true],
  early_surrender: ["none", "none", "ten", "all"],
  charlie: [0, 0, 5, 7],
  peek: ["all", "all", "ace", "none"],
  split_by: ["value", "value", "rank"],
};

/** As flags. */
function randomRules({ pick, below }, keys = Object.keys(RULE_CHOICES)) {
  for (;;) {
    const base = pick(["casino", "casino", "casino", "european", "duel"]);
    const changed = keys.filter(
      (key) => below(3) > 0 && (base !== "duel" || /decks|penetration|stand_on$|betting/.test(key)),
    );
    const sets = changed.map((key) => `--set ${key}=${pick(RULE_CHOICES[key])}`).join(" ");
    if (sandbox.run(`blackjack rules ${base} ${sets}`).status === 0) return `--rules ${base} ${sets}`;
  }
}

/** A bot that answers at random, and is simply asked again if that is not allowed. */
function randomGame(random) {
  const { pick, below } = random;
  const flags = [
    randomRules(random),
    pick(["--house-key house.pem", `--seed ${below(1e6)}`, `--seed 運${below(1e6)} --cards '8 A 8 T A A'`]),
    pick(["", "", "--bankroll 40", "--bankroll 400", "--label ラベル"]),
    pick(["", "", "", "--box 1"]),
  ];
  const answers = Array.from({ length: 400 }, () =>
    pick([...ACTIONS, "hit", "split", "split", "1", "3", "10", "[5,0]", "[1,0,7]", `{"client_seed":"${below(99)}"}`]),
  );
  const play = (more) =>
    sandbox.run(
      `rm -f blackjack.db*; blackjack play --json --rounds 25 ${flags.join(" ")} ${more}`,
      `{"client_seed":"é"}\n${answers.join("\n")}\n`,
    );
  if (play("--bet ask").status !== 0) play("");
  return sandbox.output("blackjack export");
}

function logsIn(folder) {
  return fs
    .readdirSync(`${ROOT}/tests/${folder}`)
    .filter((name) => name.endsWith(".jsonl"))
    .map((name) => caseText(`${folder}/${name}`))
    .filter((text) => readLog(text).length > 0);
}
const storedLogs = [
  "cases/moves",
  "cases/fair",
  "cases/limits",
  "cases/tables",
  "fixtures/format-1",
  "fixtures/format-2",
  "fixtures/format-3",
  "logs",
].flatMap(logsIn);
const random = randomSource("games");
const randomLogs = Array.from({ length: 120 * EFFORT }, () => randomGame(random));

test("every stored log of formats 1 to 3 is sound, under both libraries", async () => {
  assert.deepEqual(new Set(storedLogs.map((log) => readLog(log)[0].event.format)), new Set([1, 2, 3]));
  for (const log of storedLogs) {
    for (const primitives of [webCrypto, nobleCrypto]) assert.deepEqual(await faultsIn(log, primitives), []);
  }
});

test("random games under random rules are sound", async () => {
  for (const log of randomLogs) assert.deepEqual(await faultsIn(log), [], log.slice(0, 900));
  const seeded = randomLogs.filter((log) => !log.includes('"house"')).join("");
  for (const word of [...ACTIONS, "both_bust"]) assert.ok(seeded.includes(`:"${word}"`), word);
  for (const field of ["refill", "stakes", "bankroll", "own_box"]) assert.ok(seeded.includes(`"${field}":`), field);
  assert.ok(randomLogs.some((log) => log.includes('"secret"')));
});

test("conform finds no difference in what is allowed, dealt or paid", () => {
  const rules = randomSource("conform");
  const keys = Object.keys(RULE_CHOICES).filter((key) => key !== "boxes");
  const presets = ["classic", "duel", "casino", "european"].map((name) => `--rules ${name}`);
  for (const flags of [...presets, ...Array.from({ length: 6 * EFFORT }, () => randomRules(rules, keys))]) {
    const { cases, failed } = JSON.parse(
      sandbox.output(`blackjack conform --json ${flags} -- node "$ROOT/tests/web/adapter.mjs"`),
    );
    assert.ok(cases > 100 && failed === 0, flags);
  }
});

/** Changes one thing, and ends the log at the next seal so that nothing later gives it away. */
function cheat(events, { pick, below }) {
  const index = below(6) === 0 ? 0 : below(events.length);
  const event = structuredClone(events[index]);
  const holder = event.rules && below(2) ? event.rules : event;
  const field = pick([
    ...Object.keys(holder).filter((key) => key !== "rules"),
    pick(["box", "hand", "card", "face_down", "stakes", "label", "bankroll", "x"]),
  ]);
  const old = holder[field];
  const others = events.flatMap((each) => (field in each ? [each[field]] : []));
  const likely = [
    ...others,
    ...(RULE_CHOICES[field] ?? []),
    ...(field === "card" ? DECK : []),
    ...(typeof old === "number" ? [old + 1, old + 100, old * 2, -old] : []),
  ];
  holder[field] =
    below(4) && likely.length
      ? pick(likely)
      : pick([undefined, undefined, null, true, false, 0, 1, 2, 500, "", "AS", "1", [], [100, 100], {}]);
  const after = events.slice(index + 1);
  const tail = pick([
    [event, ...after],
    [event, ...after],
    [event, ...after],
    after,
    [events[index], events[index], ...after],
    [...after.slice(0, 1), events[index], ...after.slice(2)],
  ]);
  const end = tail.findIndex(
    (each, place) => place > 0 && each.seal && (events[0].format !== 2 || !events[0].house || each.kind === "disclose"),
  );
  const cheated = [...events.slice(0, index), ...(end < 0 ? tail : tail.slice(0, end + 1))];
  const renumbered = tail[0] === event ? cheated : cheated.map((each, place) => ({ ...each, seq: place + 1 }));
  return below(5) === 0 || /seal|signature/.test(field) ? renumbered : resealed(renumbered);
}

test("a house that changes anything, and seals and signs that, is found just where the engine finds it", async () => {
  const cheats = randomSource("cheats");
  const games = [...storedLogs, ...storedLogs.filter((log) => log.includes('"house"')), ...randomLogs].filter((log) =>
    log.startsWith("{"),
  );
  const codes = new Set();
  const rare = ["newer_format", "weak_key", "too_many_copies"];
  const hasMetMost = () => codes.size >= 20 - rare.length;
  // Which faults come up is chance, so it goes on a while for any that have not.
  for (let count = 0; count < 1500 * EFFORT + (hasMetMost() ? 0 : 3000); ++count) {
    const honest = readLog(cheats.pick(games))
      .slice(0, 150)
      .map(({ text }) => JSON.parse(text));
    const log = logOf(cheat(honest, cheats));
    const engine = sandbox.run("blackjack verify --json -", log);
    if (engine.status === 2) continue; // no log at all, or a newer format
    const [[theirs], [ours]] = [JSON.parse(engine.stdout).faults, await faultsIn(log)];
    const story = () => `${JSON.stringify({ ours, theirs })}\n${log.split("\n")[(theirs ?? ours).line - 1]}`;
    if (Boolean(ours) !== Boolean(theirs)) assert.fail(story());
    // The checker reads a move's bet or choice before the shuffle that comes first in the record.
    if (
      ours &&
      ours.line !== theirs.line &&
      !/shuffle|reveal/.test(log.split("\n")[Math.min(ours.line, theirs.line) - 1])
    )
      assert.fail(story());
    codes.add(ours?.code);
  }
  assert.ok(hasMetMost(), [...codes].join());
});

test("the cheats of another implementation are each found for what they are, under both libraries", async () => {
  const cheats = {
    "another-card": "wrong_card",
    "choice-not-signed": "move_not_signed",
    "natural-after-the-look": "wrong_card",
    "second-signature": "move_not_signed",
    "short-payout": "wrong_payout",
  };
  for (const [name, code] of Object.entries(cheats)) {
    for (const primitives of [webCrypto, nobleCrypto]) {
      assert.deepEqual(
        (await faultsIn(caseText(`cases/moves/false/${name}.jsonl`), primitives)).map((fault) => fault.code),
        [code],
      );
    }
  }
});

test("a signature that holds only when multiplied by the cofactor is refused, as OpenSSL refuses it", async () => {
  const { ed25519 } = await import(`${noblePackages}/@noble/curves/ed25519.js`);
  const { bytesToNumberLE, numberToBytesLE } = await import(`${noblePackages}/@noble/curves/utils.js`);
  const { BASE, Fn } = ed25519.Point;
  const [key, message] = [BASE.multiply(7n).toBytes(), Buffer.from("blackjack")];
  const signatureWith = (point) => {
    const challenge = bytesToNumberLE(
      crypto
        .createHash("sha512")
        .update(Buffer.concat([point.toBytes(), key, message]))
        .digest(),
    );
    return Buffer.concat([point.toBytes(), numberToBytesLE(Fn.create(5n + 7n * challenge), 32)]);
  };
  const bent = signatureWith(BASE.multiply(5n).add(ed25519.Point.fromHex(`ec${"f".repeat(60)}7f`)));
  assert.ok(ed25519.verify(bent, message, key, { zip215: false }));
  for (const primitives of [webCrypto, nobleCrypto]) {
    const verify = await primitives.verifier(key);
    assert.deepEqual(
      [await verify(message, signatureWith(BASE.multiply(5n))), await verify(message, bent)],
      [true, false],
    );
  }
});

test("a log as people save it reads like a clean one", async () => {
  const log = caseText("fixtures/format-1/casino.jsonl");
  const shouted = log
    .replace(/"(?!seed)\w+":"?[\w-]*/g, (member) => member.toUpperCase())
    .replace(/TRUE|FALSE/g, (flag) => flag.toLowerCase());
  const saved = [
    `\uFEFF${log}`,
    log.replaceAll("\n", "\r\n"),
    log.replaceAll("\n", "\r"),
    `My game\n\n\`\`\`json\n${log}# the end\n\`\`\`\n`,
    shouted,
    log
      .replaceAll('"lose"', '"loss"')
      .replace(/"card":"T/g, '"card":"10')
      .replace(/("card":"\w+)H"/g, '$1♥"'),
  ];
  for (const text of saved) {
    sandbox.output("blackjack verify -", { input: text });
    assert.deepEqual(await faultsIn(text), []);
  }
  const bot = sandbox.output("blackjack play --json --coach --house-key house.pem --rounds 2", {
    input: `{"client_seed":"a"}\n${"stand\n".repeat(3)}`,
  });
  assert.deepEqual(await faultsIn(bot), []);
});

test("what only looks like a sound line is refused, as the engine refuses it", async () => {
  const log = caseText("cases/moves/casino.jsonl");
  const aside = '{"seq":4,"round":1,"kind":"error","card":"AS"}';
  for (const [sound, alike] of [
    ['"kind"', '"\u212aind"'],
    ['"JS"', '"J\u017f"'],
    ["}\n", "}\u00a0\n"],
    [',"card"', ',\r"card"'],
    [',"card"', `,${" ".repeat(1 << 20)}"card"`],
    ['{"seq":4,', `${aside}\n{"seq":4,`],
  ]) {
    assert.notEqual(sandbox.run("blackjack verify -", log.replace(sound, alike)).status, 0);
    assert.notDeepEqual(await faultsIn(log.replace(sound, alike)), [], alike.slice(0, 50));
  }
});

test("a key that stands twice, a gap and a missing seed are faults in a log", async () => {
  const log = caseText("cases/sealed-log.jsonl");
  const [start, ...rest] = eventsIn(log);
  const sealed = rest.findIndex(({ seal }) => seal);
  const gap = { seq: rest[sealed].seq, seal: rest[sealed].seal };
  assert.equal((await faultsIn(log.replace('"net":', '"net":999,"NET":')))[0].code, "unreadable");
  assert.equal((await faultsIn(logOf([start, gap, ...rest.slice(sealed + 1)])))[0].code, "unreadable");
  assert.equal((await faultsIn(logOf([{ ...start, seed: undefined }, ...rest])))[0].field, "seed");
});

test("a receipt is found among other words, and across lines", () => {
  const [seal, signature] = ["ab".repeat(32), "cd".repeat(64)];
  for (const before of ["", "round 20 ", "Round 20: ", "2026-03-01 18:30:05 ", "18:30\n", "receipt#", "レシート："]) {
    assert.deepEqual(receiptsIn(`${before}85:${seal}:${signature} 2026 abc`), [{ seq: 85, seal, signature }]);
    assert.deepEqual(receiptsIn(`${before}85:${seal.toUpperCase().replace(/.{30}/g, "$&\r\n> ")}. Thanks`), [
      { seq: 85, seal, signature: undefined },
    ]);
  }
  assert.deepEqual(receiptsIn(`85:${seal.slice(1)} 85:${seal}0`.replace(" ", ", ")), []);
});
