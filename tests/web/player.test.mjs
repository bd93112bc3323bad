// The page as a player's program: nothing is lost, nothing is signed twice, and nothing false is shown.
// `House.close` fails any test in which one turn got two signatures.
import assert from "node:assert/strict";
import { after, afterEach, beforeEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { eventually, launch } from "./browser.mjs";
import { HOUSE, eventsIn, logOf, resealed } from "./support.mjs";
import { House, READY, makeMove, offered, outwaitDoubleTap, playUntil, sitAt } from "./table_support.mjs";

const browser = await launch();
let house, tab;
beforeEach(async () => ([house, tab] = [await House.open(), await browser.newTab()]));
afterEach(() => tab.close().finally(() => house.close()));
after(() => browser.close());

/** A duel always begins with a choice. */
const sitAtDuel = () => sitAt(tab, house.url, "duel");
const choices = () =>
  house
    .events()
    .filter(({ secret, seat }) => secret && seat)
    .map(({ kind }) => kind);
const onMoves = (meddle) =>
  (house.meddle = (path, body, forward) => (path.endsWith("/moves") ? meddle(body, forward) : undefined));
const mustHaveHousesLog = async (some = tab) =>
  assert.equal(await some.download(".links .log"), house.sandbox.output("blackjack export"));

test("a lost answer and a busy house get the same bytes again", async () => {
  await sitAtDuel();
  const spoil = [
    async (forward) => (await forward(), null),
    () => [503, "{}"],
    () => [429, "{}"],
    () => [502, "<html>"],
  ];
  onMoves((_, forward) => spoil.shift()?.(forward));
  await tab.click(".hit");
  await tab.shows(".notice", /Trying again/);
  await tab.press("s");
  await tab.shows(READY);
  assert.deepEqual([spoil.length, choices()], [0, ["hit"]]);
  await mustHaveHousesLog();
});

const WAYS_BACK = {
  "a reload": () => tab.page.reload(),
  "Back and Forward": async () => {
    await tab.page.evaluate(() => history.back());
    await tab.shows(".games li");
    await tab.page.evaluate(() => history.forward());
  },
  "a new tab": async () => {
    const url = await tab.page.evaluate(() => location.href);
    await tab.close();
    tab = await (await browser.newTab()).open(url, ".dock");
  },
};
for (const [way, comeBack] of Object.entries(WAYS_BACK)) {
  for (const hasArrived of [false, true]) {
    test(`after ${way}, a move that ${hasArrived ? "was made but not answered" : "never arrived"} is the one that counts`, async () => {
      await sitAtDuel();
      onMoves(async (_, forward) => (hasArrived && (await forward()), null));
      await tab.click(".stand");
      await tab.shows(".notice", /Trying again/);
      await comeBack();
      await tab.shows(".dock");
      if (!hasArrived) await tab.press("h");
      house.meddle = undefined;
      await tab.shows(READY);
      assert.deepEqual(choices(), ["stand"]);
      await mustHaveHousesLog();
    });
  }
}

test("two tabs that choose differently at once make one move, and both show it", async () => {
  await sitAtDuel();
  const second = await (await browser.newTab()).open(await tab.page.evaluate(() => location.href), READY);
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  onMoves(() => held);
  const at = Date.now() + 1500;
  const pressAt = (some, move) =>
    some.page.evaluate(
      (selector, time) => {
        while (Date.now() < time);
        document.querySelector(selector).click();
      },
      move,
      at,
    );
  await Promise.all([pressAt(tab, ".hit"), pressAt(second, ".stand")]);
  answer();
  await eventually(() => choices().length > 0);
  for (const each of [second, tab]) {
    await each.page.bringToFront();
    await each.shows(READY);
    await mustHaveHousesLog(each);
  }
  assert.equal(choices().length, 1);

  await makeMove(tab, (await offered(tab))[0]);
  await eventually(async () => (await second.text(".felt")) === (await tab.text(".felt")));
  await second.close();
});

for (const isAnswered of [false, true]) {
  test(`a tab that has not heard of ${isAnswered ? "a move" : "a move on its way"} cannot sign another in its place`, async () => {
    await sitAtDuel();
    const deaf = await browser.newTab();
    await deaf.page.evaluateOnNewDocument(() =>
      Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
    );
    await deaf.open(await tab.page.evaluate(() => location.href), READY);
    if (!isAnswered) onMoves(() => null);
    await tab.page.bringToFront();
    await tab.click(`${READY} .stand`); // it is busy for a moment on hearing of the other tab
    await (isAnswered ? eventually(() => choices().length > 0) : tab.shows(".notice", /Trying again/));
    await deaf.page.bringToFront();
    await makeMove(deaf, "hit", async () => {
      await deaf.click(".hit");
      if (!isAnswered) await deaf.shows(".notice", /Trying again/);
      house.meddle = undefined;
    });
    assert.deepEqual(choices(), ["stand"]);
    await mustHaveHousesLog(deaf);
    await deaf.close();
  });
}

test("a double tap and a held key make one move", async () => {
  await sitAtDuel();
  await tab.page.evaluate(async () => {
    const stand = document.querySelector(".stand");
    const start = performance.now();
    while (performance.now() - start < 300) await new Promise((resolve) => setTimeout(resolve, 5, stand.click()));
  });
  await sleep(500);
  await tab.shows(READY);
  for (const key of ["s", "h", "Enter"])
    await tab.page.evaluate((held) => dispatchEvent(new KeyboardEvent("keydown", { key: held, repeat: true })), key);
  await sleep(200);
  assert.equal(house.moves.length, 2);
});

test("a double tap makes one move even if the page is slow to hear its second half", async () => {
  await sitAtDuel();
  do {
    await playUntil(tab, "hit");
    await makeMove(tab, "hit", () =>
      tab.page.evaluate(() => {
        window.secondTap = new MouseEvent("click");
        document.querySelector(".hit").click();
      }),
    );
  } while (!(await offered(tab)).includes("hit"));
  const moves = house.moves.length;
  await outwaitDoubleTap();
  await tab.page.evaluate(() => document.querySelector(".hit").dispatchEvent(window.secondTap));
  await sleep(500);
  assert.equal(house.moves.length, moves);
});

test("a move waits for a server that is killed and started again", async () => {
  await sitAtDuel();
  await house.server.stop();
  await tab.click(".hit");
  await tab.shows(".notice", /Trying again/);
  await house.restart();
  await tab.shows(READY);
  assert.deepEqual(choices(), ["hit"]);
  await mustHaveHousesLog();
});

test("no refusal or garbled answer frees it to sign another move", async () => {
  await sitAtDuel();
  const refusal = (status, error) => [
    [status, JSON.stringify({ error, message: "<b>no</b>" })],
    /refuses your move.*<b>no<\/b>/,
  ];
  const answers = [
    refusal(422, "illegal"),
    refusal(409, "stale"),
    refusal(403, "bad_signature"),
    [[200, ""], /refuses/],
    [[200, '{"seq":'], /in pieces/],
  ];
  for (const [index, [answer, words]] of answers.entries()) {
    onMoves(() => answer);
    await tab.click(index === 0 ? ".stand" : ".retry");
    await tab.shows(".trouble:not(.false)", words);
    await tab.press("h");
  }
  house.meddle = undefined;
  await tab.click(".retry");
  await tab.shows(READY);
  assert.deepEqual(choices(), ["stand"]);
});

/** What the house changes, what the page says, and what `verify` says of the evidence. */
const CHEATS = {
  card: [
    (event) => event.card && { card: event.card === "2C" ? "3C" : "2C" },
    /dealt the [23] of clubs, should be the/,
    /not the card that was dealt face down/,
  ],
  payout: [(event) => event.outcome && { net: event.net - 100 }, /should be/, /the result .* should be/],
  secret: [
    (event) => event.secret && { secret: "0".repeat(64) },
    /not the one that it had committed to/,
    /not the secret that the house committed to/,
  ],
  choice: [
    // Like a stand, a double ends the hand, so the move's seal stays in its place.
    (event) => event.seat === "player" && event.kind === "stand" && { kind: "double", card: "KS" },
    /not the one that the player signed/,
    /the player did not sign 'double'/,
  ],
};
for (const [what, [change, words, finding]] of Object.entries(CHEATS)) {
  test(`a false ${what} stops play for good, with evidence that anybody can check`, async () => {
    await sitAt(tab, house.url, "casino");
    await playUntil(tab, "stand");
    onMoves(async (body, forward) => {
      const events = eventsIn((await forward())[1]).map((event) => ({ ...event, ...change(event) }));
      return [200, logOf(resealed(events, JSON.parse(body).after.split(":")[1]))];
    });
    await tab.click(".stand");
    await tab.shows(".trouble.false", words);
    assert.deepEqual([await offered(tab), await tab.text(".mark, .card, .retry")], [[], ""]);
    await tab.mustBeUsable();
    const evidence = await tab.download(".evidence");
    const { faults } = JSON.parse(
      house.sandbox.output(`blackjack verify - --json --house ${HOUSE}`, { input: evidence, status: 1 }),
    );
    assert.doesNotMatch(faults[0].check, /chain|file/);
    assert.match(faults.map(({ message }) => message).join("\n"), finding);

    house.meddle = undefined;
    const sent = house.moves.length;
    await tab.page.reload();
    await tab.shows(".trouble.false", words);
    assert.equal(house.moves.length, sent);
    await tab.open(house.url, ".games li");
    assert.match(await tab.text(".games"), /stopped/);
  });
}

test("a false answer cannot pass off its evidence as sound, nor an odd one spoil the log", async () => {
  await sitAtDuel();
  onMoves(async (_, forward) => [200, (await forward())[1].replaceAll(',"', ',\r"')]);
  await makeMove(tab, "stand");
  await mustHaveHousesLog();

  onMoves(async (_, forward) => {
    const falsified = (await forward())[1].replace(/"secret":"\w+"/, `"secret":"${"0".repeat(64)}"`);
    return [200, `${falsified}# <script id="record">\n${logOf(house.events())}`];
  });
  await outwaitDoubleTap();
  await tab.click(".dock > .deal:not(.away), .stand:not(.away)");
  const evidence = await tab.download(".evidence");
  await tab.click(".trouble a[href*=review]");
  await tab.shows(".verdict.bad");
  await tab.drop("evidence.jsonl", evidence);
  await tab.shows("h1", /evidence/);
  await tab.shows(".verdict.bad");
});

test("a connection that hangs is spoken of, and given up for another", async () => {
  await sitAtDuel();
  house.meddle = () => ((house.meddle = undefined), new Promise(() => {}));
  await tab.click(".stand");
  await tab.shows(".notice", /Trying again/);
  await tab.shows(READY);
  assert.deepEqual(choices(), ["stand"]);
});

test("a game that starts with other terms than were offered gets no signature", async () => {
  const changes = [
    ({ rules }) => ({ rules: { ...rules, natural_pays: "6:5" } }),
    () => ({ bankroll: 50000 }),
    () => ({ player: HOUSE }),
  ];
  for (const change of changes) {
    house.meddle = async (path, _, forward) =>
      path === "/api/games"
        ? [201, logOf(resealed(eventsIn((await forward())[1]).map((start) => ({ ...start, ...change(start) }))))]
        : undefined;
    await tab.open(house.url, ".offer");
    await tab.click(".play");
    await tab.shows(".trouble.false", /not the one that was asked for/);
  }
  assert.deepEqual(house.moves, []);
});

test("a house that has lost moves may yet find them, but one that has changed the past is not played with again", async () => {
  await sitAtDuel();
  const honest = house.events();
  const reloadWith = (events) => {
    house.meddle = (path) => (events && path.endsWith("/log") ? [200, logOf(events)] : undefined);
    return tab.page.reload();
  };
  await reloadWith(honest.slice(0, 1));
  await tab.shows(".trouble:not(.false)", /lacks moves/);
  await reloadWith(undefined);
  await tab.shows(READY);
  for (const events of [
    resealed(honest.map((event) => (event.stake ? { ...event, at: "2020-01-01T00:00:00Z" } : event))),
    undefined,
  ]) {
    await reloadWith(events);
    await tab.shows(".trouble.false", /not the one that it signed for you/);
  }
});

test("a house with another key is not played at until that is trusted", async () => {
  await sitAtDuel();
  house.sandbox.output("blackjack keygen other.pem");
  await house.restart(["--house-key", "other.pem"]);
  await tab.open(house.url, ".new-key");
  assert.deepEqual(await tab.texts(".play:enabled"), []);
  await tab.click(".new-key button");
  await tab.click(".play:enabled");
  await tab.shows(READY);
});

test("a signature that cannot be stored is not sent", async () => {
  await sitAtDuel();
  // As a full disk does: the write is taken, and the transaction then fails.
  await tab.page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...given) {
      put.apply(this, given).addEventListener("success", () => this.transaction.abort());
    };
  });
  await tab.click(".hit");
  await tab.shows(".trouble", /cannot store/);
  assert.equal(house.moves.length, 1);
  await tab.page.reload();
  await tab.shows(READY);
  await makeMove(tab, "stand");
});

test("a browser that stores nothing does not play", async () => {
  await tab.page.evaluateOnNewDocument(() => {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get: refuse });
  });
  await tab.open(house.url, ".offer");
  await tab.shows(".note.bad", /cannot store/);
  assert.deepEqual(await tab.texts(".play:enabled"), []);
});
