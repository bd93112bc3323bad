// The pages' rows of `./run bench`. Nothing here passes or fails.
import { gzipSync } from "node:zlib";
import { launch } from "./browser.mjs";
import { House, READY, makeMove, offered, sitAt } from "./table_support.mjs";

const MOVES = 200;
const name = process.env.BLACKJACK_BROWSER ?? "chromium";
const row = (job, figure, target = "") => console.log(`| ${job}, ${name} | ${figure} | ${target} |`);

async function secondsFor(work) {
  const start = performance.now();
  await work();
  return ((performance.now() - start) / 1000).toFixed(1);
}

const [browser, house] = [await launch(), await House.open()];
const tab = await browser.newTab();

const page = Buffer.from(await (await fetch(`http://127.0.0.1:${house.server.port}/`)).arrayBuffer());
const kilobytes = (bytes) => `${Math.round(bytes.length / 1000)} KB`;
row("the table's page", `${kilobytes(gzipSync(page, { level: 9 }))} compressed, of ${kilobytes(page)}`, "150 KB");

await sitAt(tab, house.directUrl, "casino");
for (let count = 0; count < MOVES; ++count) {
  const moves = await offered(tab);
  await makeMove(
    tab,
    ["deal", "decline", "stand"].find((move) => moves.includes(move)),
  );
}
const times = await tab.page.evaluate(() => performance.getEntriesByName("check").map(({ duration }) => duration));
const sorted = times.slice(-MOVES - 1).sort((one, other) => one - other);
const share = (part) => sorted[Math.floor(part * MOVES)].toFixed(0);
row("checking a move", `${share(0.5)} ms; 99% in ${share(0.99)} ms`, "20 ms");
row(
  `opening that game of ${MOVES} moves again`,
  `${await secondsFor(() => tab.page.reload().then(() => tab.shows(READY)))} s`,
);

const { sandbox } = house;
sandbox.output("blackjack play --db long.db --house-key house.pem --rules casino --strategy basic --rounds 1000");
const report = sandbox.output("blackjack report --db long.db --round 217");
const opening = await secondsFor(() => tab.open(`file://${sandbox.write("report.html", report)}`, ".verdict.good"));
const verifying = await secondsFor(() => sandbox.output("blackjack verify --db long.db"));
row(
  "opening a report of 1,000 fair rounds",
  `${opening} s for ${kilobytes(Buffer.from(report))}; \`verify\` takes ${verifying} s`,
);

await browser.close();
await house.close();
