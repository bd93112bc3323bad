// A real server behind a proxy that sees, and may spoil, all that passes; and a player's routine at the page.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { HOST, eventually } from "./browser.mjs";
import { Sandbox, eventsIn } from "./support.mjs";

const TABLES = `
[tables.casino]
base = "casino"
bankroll = 1000
min_bet = 5
max_bet = 500
[tables.classic]
[tables.duel]
base = "duel"
[tables.boxes]
base = "casino"
boxes = 7
surrender = true
bankroll = 5000
min_bet = 10
max_bet = 1000
[tables."last <b>chance"]
base = "casino"
stand_on_21 = false
bankroll = 5
min_bet = 5
`;

/** Each has a port, and so a browser's storage, of its own. */
export class House {
  sandbox = new Sandbox();
  /** The body of each request for a move. */
  moves = [];
  /** Given a request's path, its body and `forward`, it may give a status and a text, or null to cut the line. */
  meddle;

  static async open() {
    const house = new House();
    house.sandbox.write("tables.toml", TABLES);
    house.server = await house.sandbox.serve(["--tables", "tables.toml"]);
    house.proxy = http.createServer((request, response) =>
      house.#pass(request, response).catch(() => response.destroy()),
    );
    await once(house.proxy.listen(0, "127.0.0.1"), "listening");
    house.url = `http://${HOST}:${house.proxy.address().port}/`;
    house.directUrl = `http://${HOST}:${house.server.port}/`;
    return house;
  }

  async #pass(request, response) {
    const { method, headers, url: path } = request;
    const body = Buffer.concat(await request.toArray()).toString();
    if (path.endsWith("/moves")) this.moves.push(body);
    const ask = async () => {
      const asking = http
        .request({ host: "127.0.0.1", port: this.server.port, path, method, headers, agent: false })
        .end(body);
      return (
        await once(
          asking.on("error", () => {}),
          "response",
        )
      )[0];
    };
    const forward = async () =>
      ask().then(async (answer) => [answer.statusCode, Buffer.concat(await answer.toArray()).toString()]);
    const meddled = await this.meddle?.(path, body, forward);
    if (meddled === null) return response.destroy();
    if (meddled) return response.writeHead(meddled[0]).end(meddled[1]);
    const answer = await ask();
    response.writeHead(answer.statusCode, answer.headers).flushHeaders();
    return answer.on("error", () => response.destroy()).pipe(response);
  }

  async restart(flags = []) {
    await this.server.stop();
    this.server = await this.sandbox.serve(["--tables", "tables.toml", ...flags], this.server.port);
  }

  /** Those of the newest game. */
  events() {
    return eventsIn(this.sandbox.output("blackjack export"));
  }

  /** Whatever a test has done, no turn has had two signatures. */
  async close() {
    this.proxy.close();
    this.proxy.closeAllConnections();
    await this.server.stop();
    assert.equal(
      new Set(this.moves).size,
      new Set(this.moves.map((body) => JSON.parse(body).after)).size,
      this.moves.join("\n"),
    );
  }
}

export const READY = '.dock[aria-busy="false"]';

export async function sitAt(tab, url, table, { settings = { motion: "off" }, size } = {}) {
  await tab.open(url, ".offer", size);
  await tab.page.evaluate((json) => localStorage.setItem("blackjack", json), JSON.stringify(settings));
  await tab.open(url, ".offer", size);
  await tab.click(`[data-table^="${table}"] .play`);
  await tab.shows(READY);
}

/** The moves that are on offer. */
export async function offered(tab) {
  const classes = await tab.page.$$eval(".dock > .deal, .choices button, .insurance button, .new-game", (all) =>
    all.filter((each) => each.checkVisibility({ visibilityProperty: true })).map((each) => [...each.classList].at(-1)),
  );
  return classes.sort();
}

/** The page takes the same move again within 400 ms for a double tap, and ignores it. */
export const outwaitDoubleTap = () => sleep(420);

/** Waits until the page will take the move, and then for the answer. */
export async function makeMove(tab, move, act = () => tab.page.click(`.dock .${move}`)) {
  // Before its first move through here, a tab may have had any other press.
  if ((tab.lastMove ?? move) === move) await outwaitDoubleTap();
  tab.lastMove = move;
  await tab.shows(READY);
  const told = () =>
    tab.page.evaluate(() => (window.lastTold === document.querySelector("[role=log]").lastChild ? "" : "more"));
  await tab.page.evaluate(() => void (window.lastTold = document.querySelector("[role=log]").lastChild));
  await act();
  await eventually(told, async () => `${move} in ${await tab.text("body")}`);
  await tab.shows(READY);
}

/** Bets and stands until that move is on offer. */
export async function playUntil(tab, wanted) {
  for (let moves = await offered(tab); !moves.includes(wanted); moves = await offered(tab)) {
    await makeMove(
      tab,
      ["deal", "decline", "stand"].find((move) => moves.includes(move)),
    );
  }
}
