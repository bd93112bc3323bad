// The table's page, as a player meets it: from a real server, over plain HTTP.
import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";
import { eventually, launch } from "./browser.mjs";
import { ROOT, caseText, eventsIn, logOf, randomSource } from "./support.mjs";
import { House, READY, makeMove, offered, playUntil, sitAt } from "./table_support.mjs";

const PHONE = { width: 320, height: 568 };
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const nameOf = ([rank, suit]) =>
  `${{ A: "ace", T: "10", J: "jack", Q: "queen", K: "king" }[rank] ?? rank} of ${SUITS[suit]}`;
const hundredthsIn = (text) => Math.round(100 * Number(text.replace(/[^\d.]/g, "")));

const browser = await launch();
let house, tab;
beforeEach(async () => ([house, tab] = [await House.open(), await browser.newTab()]));
afterEach(() => tab.close().finally(() => house.close()));
after(() => browser.close());

/** The page does the counting: a card can come to rest between two looks from here. */
async function countCardsMoved() {
  await tab.page.evaluate(() => {
    const { animate } = Element.prototype;
    window.cardsMoved = 0;
    Element.prototype.animate = function (...given) {
      if (this.matches(".card")) window.cardsMoved += 1;
      return animate.apply(this, given);
    };
  });
  return () => tab.page.evaluate(() => window.cardsMoved);
}

test("the tables have their rules and their edge in words, and one click deals the first hand", async () => {
  await tab.open(house.directUrl, ".offer");
  assert.deepEqual(await tab.page.evaluate(() => [isSecureContext, typeof crypto.subtle]), [false, "undefined"]);
  await tab.shows('[data-table="casino"]', /Bets of 5 to 500[^]*Blackjack pays 3 to 2[^]*House edge 0\.40%/);
  await tab.shows('[data-table="duel"]', /rival who stands on 15[^]*Your edge 15\.04%/);
  assert.ok((await tab.texts(".offer h3")).includes("Last <b>chance"));
  await tab.click('[data-table="casino"] summary');
  await tab.shows(".offer .bullets", /Double on any two cards/);

  const cardsMoved = await countCardsMoved();
  await tab.click('[data-table="casino"] .play');
  await tab.shows(".felt .card");
  await tab.shows(READY);
  assert.ok((await cardsMoved()) >= 4);
  assert.equal((await tab.texts(".felt .card")).length, 4);
  assert.equal(house.events().find(({ stake }) => stake).stake, 500);
  const loaded = await tab.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    loaded.filter((url) => !url.startsWith(`${house.directUrl}api/`)),
    [],
  );
});

for (const table of ["boxes", "classic", "duel"]) {
  test(`at ${table}, what is shown and told is what the house recorded, and no control moves`, async () => {
    const { pick } = randomSource(table);
    await sitAt(tab, house.url, table, { size: table === "boxes" ? PHONE : undefined });
    const cardsMoved = await countCardsMoved();
    const places = new Map();
    for (
      let count = 0, moves = await offered(tab);
      count < 25 || !moves.includes("deal");
      ++count, moves = await offered(tab)
    ) {
      for (const move of moves) {
        const place = await tab.page.$eval(`.dock .${move}`, (button) => button.getBoundingClientRect().toJSON());
        assert.deepEqual(place, places.get(move) ?? place, move);
        places.set(move, place);
      }
      if (moves.includes("deal") && table === "boxes") await tab.paste(".bets label:nth-child(4) input", "25");
      const before = house.events().length;
      await makeMove(tab, pick(moves));
      const told = await tab.page.$eval("[role=log]", (log) => log.textContent);
      for (const { card } of house.events().slice(before)) assert.ok(!card || told.includes(nameOf(card)), card);
    }
    assert.equal(await cardsMoved(), 0);
    const overlap = (one, other) =>
      one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;
    for (const [move, place] of places)
      assert.deepEqual(
        [...places.keys()].filter((other) => overlap(place, places.get(other))),
        [move],
      );

    const events = house.events();
    const last = events.filter(({ round }) => round === events.at(-1).round);
    const shown = await tab.page.$$eval(".felt .card", (all) => all.map((card) => card.ariaLabel));
    assert.deepEqual(shown.sort(), last.flatMap(({ card }) => (card ? [nameOf(card)] : [])).sort());
    const netOf = (some) => some.reduce((sum, { net = 0 }) => sum + net, 0);
    const [staked, won, returned] = (await tab.text(".banner span")).split("·").map(hundredthsIn);
    assert.deepEqual([won, returned - staked], [Math.abs(netOf(last)), netOf(last)]);
    assert.equal(hundredthsIn(await tab.text(".purse b")), Math.abs((events[0].bankroll ?? 0) + netOf(events)));
    assert.equal(await tab.download(".links .log"), house.sandbox.output("blackjack verify >&2; blackjack export"));
  });
}

test("a bet is typed, built from chips or repeated, and one that cannot be staked is explained and not signed", async () => {
  await sitAt(tab, house.url, "boxes");
  await playUntil(tab, "deal");
  const sent = house.moves.length;
  for (const [typed, words] of [
    ["2.5", /whole number/],
    ["1,0", /whole number/],
    ["9", /least bet is 10/],
    ["1001", /largest bet is 1,000/],
    ["", /Place a bet/],
  ]) {
    await tab.paste(".bets input", typed);
    await tab.click(".deal");
    await tab.shows(".notice", words);
  }
  for (let box = 1; box <= 7; ++box)
    await tab.paste(`.bets label:nth-child(${box}) input`, box === 1 ? "1,000" : "1000");
  await tab.shows(".notice", /You have only/);
  assert.equal(house.moves.length, sent);

  for (let box = 1; box <= 7; ++box) await tab.paste(`.bets label:nth-child(${box}) input`, box === 1 ? "１２" : "");
  await tab.click(".bets label:nth-child(3) input");
  for (const chip of [25, 25, 5]) await tab.click(`[aria-label="Add ${chip}"]`);
  for (const round of [2, 3]) {
    await makeMove(tab, "deal", () => tab.press("Enter"));
    assert.deepEqual(
      house.events().find((event) => event.round === round && event.stakes).stakes,
      [1200, 0, 5500, 0, 0, 0, 0],
    );
    await playUntil(tab, "deal");
  }
});

test("what cannot be afforded is not offered, and running out of chips offers a new game", async () => {
  await sitAt(tab, house.url, "last");
  assert.deepEqual(
    (await offered(tab)).filter((move) => ["double", "split", "insure"].includes(move)),
    [],
  );
  for (let moves = await offered(tab); !moves.includes("new-game"); moves = await offered(tab)) {
    await makeMove(
      tab,
      ["deal", "decline", "hit"].find((move) => moves.includes(move)),
    );
  }
  assert.equal(await tab.text(".position"), "You are out of chips.");
  await tab.click(".new-game");
  await tab.shows(".deal");
  assert.deepEqual([await tab.text(".purse b"), house.events().length], ["5", 1]);
});

test("the keyboard alone starts a game, bets, plays and asks why", async () => {
  const tabTo = (selector) =>
    eventually(
      async () => (
        await tab.press("Tab"),
        tab.page.evaluate((wanted) => document.activeElement.matches(wanted), selector)
      ),
    );
  await tab.open(house.url, ".offer");
  await tabTo(".play");
  await tab.press("Enter");
  await tab.shows(READY);
  async function finishRound() {
    for (let moves = await offered(tab); !moves.includes("deal"); moves = await offered(tab)) {
      await makeMove(tab, moves.includes("stand") ? "stand" : "decline", () =>
        tab.press(moves.includes("stand") ? "s" : "n"),
      );
    }
  }
  await finishRound();
  await tab.page.keyboard.type("35");
  await makeMove(tab, "deal", () => tab.press("Enter"));
  await finishRound();
  const events = house.events().filter(({ round }) => round === 2);
  assert.equal(events[0].stake, 3500);

  await tab.page.keyboard.down("Shift");
  await tabTo(".mark");
  await tab.page.keyboard.up("Shift");
  await tab.press("Enter");
  await tab.shows(".explanation", new RegExp(`cards that could come: the ${nameOf(events[1].card)}`));
  await tabTo(".explanation summary");
  await tab.press("Enter");
  await tab.shows(".explanation", new RegExp(`${events[0].secret}[^]*${events[0].client_seed}`));
  await tab.press("Escape");
  await eventually(async () => (await tab.text("dialog")) === "");
});

test("one's games are listed, and their rounds stepped through", async () => {
  await sitAt(tab, house.url, "classic");
  await playUntil(tab, "deal");
  await makeMove(tab, "deal");
  await playUntil(tab, "deal");
  await tab.click(".bar a");
  await tab.shows(".games li", /Classic[^]*2 rounds/);
  await tab.click(".games li .quiet");
  await tab.shows(".verdict.good", /rounds 1 to 2/);
  await tab.press("PageUp");
  await tab.click(".stepper .first");
  await tab.shows('[aria-current="step"]', /new shoe/);
  await tab.page.reload();
  await tab.shows(".round .facts", new RegExp(house.events().findLast(({ round }) => round === 1).seal));
});

test("a link lets another watch live, through a restart", async () => {
  await sitAt(tab, house.url, "casino");
  await tab.click(".share");
  const link = await tab.page.$eval("dialog input", (field) => field.value);
  await tab.press("Escape");
  const watcher = await (await browser.newTab()).open(link.replace(house.url, house.directUrl), ".felt .card");
  const cardsIn = (some) => some.page.$$eval(".felt .card", (all) => all.map((card) => card.ariaLabel).join());
  for (const restarts of [false, true]) {
    if (restarts) await house.restart();
    await tab.page.bringToFront();
    await playUntil(tab, "deal");
    await makeMove(tab, "deal");
    await watcher.page.bringToFront();
    await eventually(async () => (await cardsIn(watcher)) === (await cardsIn(tab)));
  }
  assert.deepEqual(await offered(watcher), []);
  const mustNotBeThePlayer = async (selector) => {
    await watcher.shows(selector, /The player stake/);
    assert.doesNotMatch(await watcher.text(selector), /\byou\b/i);
  };
  await mustNotBeThePlayer("[role=log]");
  await watcher.click(".history");
  await watcher.shows(".verdict.good", /rounds 1 to 3/);
  await mustNotBeThePlayer(".answer, .round");
  await watcher.open(`${house.url}#watch=${"0".repeat(32)}`, ".trouble");
  assert.match(await watcher.text(".trouble"), /no such game/);
  await watcher.close();
});

test("any log or report that is dropped on it is checked", async () => {
  const log = caseText("cases/moves/casino.jsonl");
  const report = house.sandbox.output(`blackjack report ${ROOT}/tests/fixtures/format-2/fair-long.jsonl --round 3`);
  const block = (id, lines) => `<script type="application/jsonl" id="${id}">\n${lines}</script>`;
  const drops = [
    [log, ".verdict.good", /signatures, cards/],
    [Buffer.from(`\uFEFF${log.replaceAll("\n", "\r\n")}`, "utf16le"), ".verdict.good", /signatures, cards/],
    [caseText("fixtures/format-1/duel.jsonl"), ".verdict", /are right|is right/],
    [report, ".verdict", /are right|is right/],
    [report.replace(/"net":-?\d+/, '"net":100000'), ".verdict.bad", /should be/],
    [
      block("record", '{"seq":9,"seal":"00"}\n') + block("excerpt", caseText("fixtures/format-2/excerpt.jsonl")),
      ".verdict.partial",
      /an excerpt/,
    ],
    [caseText("cases/moves/false/second-signature.jsonl"), ".verdict.bad", /not the one that the player signed/],
    [log.replace('"kind":"deal"', '"kind":"dea'), ".verdict.bad", /line 4 cannot be read/],
    [
      logOf(
        eventsIn(log).map((event) => ({ ...event, card: event.card && { toString: 1 }, stakes: event.stake && "x" })),
      ),
      ".verdict.bad",
      /Round 1/,
    ],
    [log.replace('"format":3', '"format":4'), ".verdict.partial", /Nothing has been checked[^]*newer version/],
    [
      report.replace(/"net":-?\d+/, '"net":100000').replace("<body>", `<body><!--${block("record", log)}-->`),
      ".verdict.bad",
      /should be/,
    ],
    [report.replace("<body>", `<body>${block("record", log)}`), ".trouble", /neither a log nor a report/],
    ["SQLite format 3\0", ".trouble", /neither a log nor a report/],
  ];
  await tab.open(house.url, ".offer");
  for (const [index, [content, selector, words]] of drops.entries()) {
    await tab.drop(`file-${index}`, content);
    await tab.shows("h1, .trouble", new RegExp(`file-${index}`));
    assert.match(await tab.text(selector), words, `${index} ${await tab.text("body")}`);
  }
  await tab.click(".trouble a");
  await tab.shows(".offer");
  await (await tab.page.$("input[type=file]")).uploadFile(`${ROOT}/tests/cases/moves/false/short-payout.jsonl`);
  await tab.shows(".verdict.bad", /Round 2: paid 0.50, should be 1\./);
});

test("a saved copy is pointed at a server, which the served page cannot be", async () => {
  await tab.open(house.directUrl, ".offer");
  const page = await tab.download(".save");
  assert.equal(
    await tab.page.evaluate(
      (url) =>
        fetch(`${url}api/house`).then(
          () => "reached",
          () => "blocked",
        ),
      house.url,
    ),
    "blocked",
  );
  await tab.page.goto("about:blank"); // by when its complaint of that has come
  tab.complaints.length = 0;

  await tab.open(`file://${house.sandbox.write("blackjack.html", page)}`, "#server");
  await tab.page.type("#server", `${new URL(house.directUrl).host}\n`);
  await tab.click('[data-table="duel"] .play');
  await tab.shows(READY);
  await makeMove(tab, "stand");
  assert.equal(house.events().filter(({ secret }) => secret).length, 2);
});

test("a browser that asks for Japanese gets it, until it is switched", async () => {
  const japanese = await launch({ language: "ja" });
  try {
    const reader = await japanese.newTab();
    await sitAt(reader, house.url, "casino");
    await playUntil(reader, "stand");
    assert.match(await reader.text(".dock"), /アップカード[^]*ヒット[^]*スタンド/);
    await reader.click(".rules");
    assert.match(await reader.text("dialog"), /ホールカード[^]*ソフトハンド/);
    await reader.press("Escape");
    await reader.click(".menu");
    await reader.click("#language-en");
    await reader.page.reload();
    await reader.shows(".dock", /Hit[^]*Stand/);
    await reader.close();
  } finally {
    await japanese.close();
  }
});

for (const [language, theme] of [
  ["en", "light"],
  ["ja", "dark"],
]) {
  test(`every view fits 320 pixels and passes axe, in ${language} and ${theme}`, async () => {
    await sitAt(tab, house.url, "boxes", { settings: { motion: "off", language, theme }, size: PHONE });
    for (const move of ["surrender", "deal"]) {
      await playUntil(tab, move);
      await tab.mustBeUsable();
    }
    for (const button of [".mark", ".menu", ".rules", ".share"]) {
      await tab.click(button);
      await tab.mustBeUsable();
      await tab.press("Escape");
    }
    await tab.click(".history");
    await tab.shows(".verdict");
    await tab.mustBeUsable();
    await tab.open(house.url, ".games li", PHONE);
    await tab.shows(".edge", /%/);
    await tab.mustBeUsable();
    assert.equal(await tab.page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), theme);
  });
}
