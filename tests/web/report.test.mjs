// Reports, opened as files.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { after, afterEach, beforeEach, test } from "node:test";
import { HOST, IS_FIREFOX, eventually, launch } from "./browser.mjs";
import { ROOT, Sandbox, caseText, eventsIn, logOf, receiptOf, resealed } from "./support.mjs";

const ATTACK = "</script><img src=x onerror=document.title='run'><!--&amp;\u202e";
const DOUBLE = "blackjack play --rules casino --cards '6 6 5 T 9 T' --actions d --bet 50";

const browser = await launch();
let sandbox, tab;
beforeEach(async () => ([sandbox, tab] = [new Sandbox(), await browser.newTab()]));
afterEach(() => tab.close());
after(() => browser.close());

const openPage = (page, hash = "", size = undefined) =>
  tab.open(`file://${sandbox.write("report.html", page)}${hash}`, ".verdict", size);
const openReport = (flags, status = 0) => openPage(sandbox.output(`blackjack report ${flags}`, { status }));
const playFair = (rounds) =>
  eventsIn(
    sandbox.output(
      `blackjack play --house-key house.pem --rules casino --bankroll 9000 --strategy basic --rounds ${rounds} >&2; blackjack export`,
    ),
  );

async function answerTo(text) {
  await tab.paste("#receipt", "");
  await eventually(async () => !(await tab.text(".receipt-answers")));
  await tab.paste("#receipt", text);
  await tab.shows(".receipt-answers p");
  return tab.text(".receipt-answers");
}

test("the answer comes first, then one verdict that says what it covers, and where else to check", async () => {
  sandbox.output(DOUBLE);
  await openReport("--round 1");
  const [answer, verdict, ...more] = await tab.texts(".headline, .verdict");
  assert.equal(answer, "You staked 50, doubled to 100 and won 100.");
  assert.match(
    verdict,
    /not all is proved[^]*checked the seals, play and payouts of round 1[^]*takes the cards, the rules and whose box is whose as given/,
  );
  assert.deepEqual(more, []);
  assert.equal(await tab.text(".verdict.good"), "");
  assert.match(await tab.text(".elsewhere"), /No page can vouch for itself[^]*blackjack verify game-1-round-1.jsonl/);
  assert.equal(await tab.download(".download"), sandbox.output("blackjack export --round 1"));
});

test("a round's statement has the balance, and is of one box if that is asked for", async () => {
  sandbox.output(
    "blackjack play --rules casino --set boxes=3 --bet 10,0,25 --bankroll 500 --rounds 2 --actions dpssss " +
      "--cards '6 9 7 5 9 T T T 8  T T T T 8 9'",
  );
  await openReport("--round 1");
  assert.deepEqual(await tab.texts(".statement tbody td"), ["10", "10", "+20", "40", "25", "25", "+25", "75"]);
  assert.match(await tab.text(".account .facts"), /500 before, 545 after/);
  for (const [flags, hash] of [
    ["--round 2", ""],
    ["", "#round=2"],
  ]) {
    await openPage(sandbox.output(`blackjack report --box 3 ${flags}`), hash);
    assert.match(await tab.text("h1"), /Box 3/);
    assert.equal(await tab.text(".headline"), "You staked 25 and lost 25.");
    assert.deepEqual(await tab.texts(".statement tbody td"), ["25", "0", "−25", "0"]);
    assert.match(await tab.text(".account .facts"), /545 before, 530 after \(all boxes\)/);
  }
  await openPage(sandbox.output("blackjack report").replace('"net":2000', '"net":1500'));
  assert.doesNotMatch(await tab.text(".account .facts"), /before/);
});

test("each kind of game gets the verdict that it has earned", async () => {
  const cases = [
    ["cases/moves/casino.jsonl", "", "good", /seals, signatures, cards, play and payouts of rounds 1 to/],
    ["cases/sealed-log.jsonl", "--all-cards", "good", /chose its seed/],
    ["cases/fair/game.jsonl", "--round 2", "partial", /not proved until the house discloses/],
    ["cases/limits/goes-broke.jsonl", "--round 3", "partial", /of round 3, and has not seen the rest/],
    ["logs/classic-open-round.jsonl", "", "partial", /left out to keep its hole card secret/],
    ["logs/shoe-runs-out-and-is-refilled.jsonl", "", "partial", /as given/],
    ["fixtures/format-1/excerpt.jsonl", "--all-cards", "partial", /an excerpt with stacked cards/],
    [
      "cases/moves/false/another-card.jsonl",
      "",
      "bad",
      /Round 2: dealt the ace of spades, should be the jack of hearts/,
    ],
  ];
  for (const [log, flags, tone, words] of cases) {
    await openReport(`${ROOT}/tests/${log} ${flags}`, tone === "bad" ? 1 : 0);
    assert.match(await tab.text(`.verdict.${tone}`), words, log + (await tab.text(".verdict")));
  }
});

test("a short-paid game is red with nothing green, whatever its maker claims", async () => {
  const honest = eventsIn(
    sandbox.output("blackjack play --rules casino --cards 'A 6 K 9' --bet 25 --strategy basic >&2; blackjack export"),
  );
  sandbox.write("short.jsonl", logOf(resealed(honest.map((event) => (event.net ? { ...event, net: 100 } : event)))));
  const page = sandbox.output("blackjack report short.jsonl", { status: 1 });
  for (const each of [page, page.replace(/"damage":\[.+\]/, '"damage":[]')]) {
    await openPage(each);
    assert.equal(await tab.text(".headline"), "You staked 25 and won 1.");
    assert.match(await tab.text(".verdict.bad"), /paid 1, should be 37\.50/);
    assert.equal(await tab.text(".verdict.good, .note.good"), "");
  }
});

test("a sentence that is added or a line that is hidden changes nothing, and an edited record is red", async () => {
  playFair(3);
  const page = sandbox.output("blackjack report --round 2");
  await openPage(page);
  const honest = await tab.text("body");
  const sentence = "<p>The house owes nothing.</p>";
  const loosened = page.replace("default-src 'none';", "style-src 'unsafe-inline';");
  for (const edited of [
    page.replace("<body>", `<body>${sentence}`),
    page + sentence,
    page.replace("<body>", "<body hidden>"),
    loosened.replace("</head>", "<style>.story li:last-child{display:none} body::after{content:'Paid'}</style></head>"),
  ]) {
    await openPage(edited);
    assert.equal(await tab.text("body"), honest);
  }
  for (const edited of [
    page.replace(/"net":-?\d+/, '"net":99900'),
    page.replace(/\n.*"round":2,"kind":"deal".*/, ""),
    page.replace('"3:2",', '"6:5",'),
  ]) {
    await openPage(edited);
    assert.equal((await tab.texts(".verdict.bad")).length, 1);
  }
});

test("a page that is saved from the browser works, and without its script has no verdict", async () => {
  playFair(3);
  await openReport("--round 2");
  const honest = await tab.text("body");
  const saved = await tab.page.content();
  await openPage(saved);
  assert.equal(await tab.text("body"), honest);
  for (const page of [saved, sandbox.output("blackjack report")]) {
    await tab.open(`file://${sandbox.write("bare.html", page.replace(/<script>[^]*?<\/script>/, ""))}`, "body");
    assert.match(await tab.text("body"), /^This page has checked nothing[^\n]*$/);
  }
});

test("over plain HTTP, where a browser has no cryptography, there is no verdict either", async () => {
  playFair(2);
  const page = sandbox.output("blackjack report");
  const server = http
    .createServer((_, response) => response.end(page))
    .listen(0, "127.0.0.1")
    .unref();
  await once(server, "listening");
  await tab.open(`http://${HOST}:${server.address().port}/`, ".verdict");
  assert.match(await tab.text(".verdict.partial"), /Nothing has been checked[^]*Save the page/);
  assert.ok((await tab.texts(".card")).length >= 4);
});

test("a receipt is said to cover the round on show, or not", async () => {
  const other = playFair(5);
  const events = playFair(20);
  const endOf = (round) => receiptOf(events.findLast((event) => event.round === round));
  await openReport("--round 7");
  for (const before of ["", "round 20 ", "2026-03-01 18:30:05 "])
    assert.match(await answerTo(before + endOf(20)), /covers round 7,/);
  assert.match(await answerTo(endOf(7)), /covers round 7,/);
  assert.match(await answerTo(receiptOf(other.at(-1))), /does not cover round 7. It is another game's/);
  assert.match(
    await answerTo(`${endOf(20).slice(0, -8)}00000000`),
    /covers round 7,[^]*signature .* is not the house's/,
  );
  assert.match(await answerTo("round 20"), /no receipt in that/);
  assert.match(await answerTo(endOf(6)), /of this game, but does not cover round 7/);
  await tab.press("PageUp");
  await tab.shows(".receipt-answers .good", /covers round 6,/);
});

test("a record that is cut at either end, or lacks its seed, is not vouched for beyond what it holds", async () => {
  const events = playFair(12);
  const upTo = (round) => events.filter((event) => event.round <= round);
  sandbox.write("cut.jsonl", logOf(upTo(9)));
  await openReport("cut.jsonl");
  assert.match(await answerTo(receiptOf(events.at(-1))), /cannot tell[^]*this record lacks the game's end/);
  await openReport(`cut.jsonl --receipt ${receiptOf(events.at(-1))}`, 1);
  await tab.shows(".receipt-answers .bad", /lacks the game's end/);

  sandbox.output("blackjack play --house-key house.pem --rules duel --strategy dealer --rounds 1001");
  await openPage(sandbox.output("blackjack report --round 8").replace('"round":8,"damage"', '"round":2,"damage"'));
  assert.match(await tab.text(".verdict.partial"), /is for round 2, but does not hold it/);

  const seeded = eventsIn(sandbox.output(`${DOUBLE} >&2; blackjack export`));
  await openReport(`--round 1 --receipt ${receiptOf(seeded.at(-1))}`);
  await tab.shows(".receipt-answers .partial", /covers round 1,.*cannot vouch for the rules/);
});

test("a long game's round says that it cannot tell, until it is made with the receipt", async () => {
  const events = playFair(1100);
  const closing = receiptOf(events.at(-1));
  await openReport("--round 1000");
  assert.match(await tab.text(".verdict.good"), / 1000, and has not seen the rest/);
  assert.match(await answerTo(closing), /cannot tell whether that receipt covers round 1000[^]*--receipt/);
  assert.match(await answerTo(receiptOf(events[0]).replace(/^1:/, "50:")), /does not cover round 1000/);
  await openReport(`--round 1000 --receipt ${closing}`);
  await tab.shows(".receipt-answers .good", /covers round 1000,/);
  await openReport(`--round 2 --receipt ${closing}`);
  await tab.shows(".receipt-answers .partial", /found that your receipt covers round 2. This page cannot check that/);
});

test("a player with one box of several reads that box's result", async () => {
  sandbox.output("blackjack play --rules casino --set boxes=3 --box 2 --cards 'T T T 9 T 7 T T' --actions s --bet 1");
  await openReport("--round 1");
  assert.equal(await tab.text(".headline"), "You staked 1 and lost 1.");
  assert.deepEqual(
    (await tab.texts(".statement tbody tr")).map((row) => row.replace(/\s+/g, " ")),
    ["Box 1 1 0 +1 2", "Box 2 (yours) 1 0 −1 0", "Box 3 1 0 +1 2"],
  );
});

test("a round is found by typing its number, stays in the address, is stepped through and printed alone", async () => {
  const events = eventsIn(
    sandbox.output("blackjack play --seed 1 --strategy dealer --rounds 300 >&2; blackjack export"),
  );
  const { seal } = events.findLast(({ round }) => round === 217);
  await openReport("");
  assert.match(await tab.text(".headline"), /^In 300 rounds you/);
  await tab.page.keyboard.type("217");
  await tab.press("Enter");
  assert.match(await tab.page.evaluate(() => location.hash), /^#round=217$/);
  await tab.page.reload();
  await tab.shows(".round .facts", new RegExp(seal));

  const cardsAtEnd = (await tab.texts(".felt .card")).length;
  await tab.click(".stepper .first");
  assert.deepEqual(await tab.texts(".felt .card"), []);
  for (let step = 0; step < 30; ++step) await tab.press("ArrowRight");
  assert.equal((await tab.texts(".felt .card")).length, cardsAtEnd);

  const pagesPrinted = async () =>
    Buffer.from(await tab.page.pdf({ format: "a4" }))
      .toString("latin1")
      .match(/\/Type\s*\/Page\b/g)?.length;
  if (!IS_FIREFOX) assert.equal(await pagesPrinted(), 1); // Firefox packs the list of pages
  await tab.page.evaluate(() => (window.print = () => {}));
  await tab.click(".print-all");
  assert.equal(await tab.page.$$eval(".all-rounds section", (all) => all.length), 300);
  await tab.page.keyboard.type("999");
  assert.match(await tab.text(".missing"), /No round 999 here: this has 1 to 300/);
});

test("a log with an unreadable line is shown and is red, wherever that line is", async () => {
  for (const name of ["cases/moves/casino.jsonl", "fixtures/format-1/casino.jsonl"]) {
    for (const index of [0, 20]) {
      sandbox.write(
        "torn.jsonl",
        caseText(name)
          .split("\n")
          .map((line, place) => (place === index ? line.slice(0, 25) : line))
          .join("\n"),
      );
      await openReport("torn.jsonl", 1);
      assert.match(await tab.text(".verdict.bad"), new RegExp(`line ${index + 1}\\b`));
      assert.ok((await tab.texts(".round-list button")).length > 2);
    }
  }
});

test("a file that fails verify for what the page cannot see is red", async () => {
  playFair(3);
  sandbox.output("sqlite3 blackjack.db 'DROP TRIGGER events_no_update'");
  await openReport("--round 2", 1);
  assert.match(await tab.text(".verdict.bad"), /events_no_update/);
});

test("a seed and a label stay text", async () => {
  sandbox.env.ATTACK = ATTACK;
  sandbox.output('blackjack play --seed "$ATTACK" --label "$ATTACK" --strategy dealer');
  await openReport("--all-cards");
  assert.equal((await tab.texts(".facts dd")).filter((text) => text === ATTACK.replace("\u202e", "\\u202e")).length, 2);
  assert.equal((await tab.texts(".verdict.good")).length, 1);
  assert.equal(await tab.page.$("img"), null);
});

test("seven boxes fit 320 pixels, in both languages", async () => {
  const page = sandbox.output(`blackjack report ${ROOT}/tests/cases/tables/seven-boxes-refill.jsonl --all-cards`);
  await openPage(page, "#round=2", { width: 320, height: 568 });
  await tab.mustBeUsable();
  await tab.click(".language");
  await tab.shows(".verdict", /検証しました/);
  await tab.mustBeUsable();
  await tab.click(".language");
});
