// The first page: the house's tables, one's own games, and a place for a file to check.
import { leastBet } from "../../store/checker/limits.mjs";
import { signedText } from "../../store/report/assets/amounts.mjs";
import { cardArt } from "../../store/report/assets/card_art.mjs";
import { bullets, factList, fill, h, icon } from "../../store/report/assets/dom.mjs";
import { toneOf } from "../../store/report/assets/felt.mjs";
import { choose, settingOf, timeText, words } from "../../store/report/assets/settings.mjs";
import { languageButton, topBar } from "../../store/report/assets/shell.mjs";
import { codeOf } from "../../store/report/assets/why.mjs";
import { askForEdges, askForTables, currentServer, ownServer } from "./house.mjs";
import { tableTitle } from "./play_view.mjs";
import { factsOf, troubleText } from "./trouble.mjs";
import { vault } from "./vault.mjs";
import { tableWords } from "./words.mjs";

const GAMES_AT_FIRST = 5;
const EMBLEMS = [
  ["KS", "QH"],
  ["9D", "7C"],
  ["AS", "KH"],
  ["AD", "JC"],
  ["8S", "8H"],
  ["5C", "6D"],
];

/**
 * @typedef {object} LobbyActions
 * @property {(house: string, offer: Offer) => void} start
 * @property {(file: File) => void} check
 * @property {() => void} redraw
 */

/** @param {unknown} error */
const troubleNote = (error) => h("p", { class: "note bad", role: "alert" }, troubleText(factsOf(error)));

/**
 * @param {Offer} offer
 * @param {number} index
 * @param {Promise<Map<unknown, unknown>>} edges
 * @param {(() => void) | undefined} onPlay
 */
function tableCard(offer, index, edges, onPlay) {
  const say = tableWords();
  const edge = h("p", { class: "edge" });
  edges.then((all) => fill(edge, Number.isFinite(all.get(offer.name)) && say.edge(Number(all.get(offer.name)))));
  const title = tableTitle(offer.name);
  return h(
    "li",
    { class: "offer", "data-table": offer.name },
    h(
      "header",
      {},
      h("div", {}, h("h3", { id: `table-${index}` }, h("bdi", {}, title)), h("p", {}, say.stakes(offer))),
      h("span", { class: "emblem", "aria-hidden": "true" }, EMBLEMS[index % EMBLEMS.length].map(cardArt)),
    ),
    h("p", {}, say.summary(offer.rules)),
    edge,
    h(
      "button",
      { class: "primary play", "aria-describedby": `table-${index}`, disabled: !onPlay, onclick: () => onPlay?.() },
      offer.rules.betting ? say.playFor(leastBet(offer)) : say.play,
    ),
    h("details", {}, h("summary", {}, say.allRules), bullets(words().rules(offer))),
  );
}

/** @type {(actions: LobbyActions) => HTMLElement} */
function serverForm({ redraw }) {
  const say = tableWords();
  const field = h("input", {
    id: "server",
    inputmode: "url",
    placeholder: "192.168.1.20:8021",
    value: settingOf("server"),
    autocapitalize: "off",
  });
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const typed = field.value
      .trim()
      .replace(/[#?].*/, "")
      .replace(/\/+$/, "");
    choose("server", typed && !/^https?:\/\//i.test(typed) ? `http://${typed}` : typed);
    redraw();
  };
  return h(
    "form",
    { class: "server", onsubmit },
    h("label", { for: "server" }, say.serverLabel),
    field,
    h("button", {}, say.connect),
  );
}

/** @type {(section: HTMLElement, keys: HTMLElement, actions: LobbyActions) => Promise<void>} */
async function showTables(section, keys, actions) {
  const say = tableWords();
  const server = currentServer();
  const form = server !== ownServer() && serverForm(actions);
  if (!server) return fill(section, serverForm(actions));
  fill(section, form);
  try {
    const { house, tables } = await askForTables(server);
    const known = await vault.knownHouse(server).then(
      (key) => key ?? house,
      () => undefined,
    );
    const trust = () => vault.rememberHouse(server, house).then(actions.redraw);
    const edges = askForEdges(server);
    fill(
      section,
      form,
      known &&
        known !== house &&
        h(
          "div",
          { class: "note bad new-key", role: "alert" },
          h("p", {}, say.newKey),
          factList([
            [say.keyBefore, codeOf(known)],
            [say.keyNow, codeOf(house)],
          ]),
          h("button", { onclick: trust }, say.trustKey),
        ),
      h("h2", { class: "unseen" }, say.tables),
      h(
        "ul",
        { class: "offers" },
        tables.map((offer, index) =>
          tableCard(offer, index, edges, known === house ? () => actions.start(house, offer) : undefined),
        ),
      ),
    );
    fill(keys, factList([[words().facts.house, codeOf(house)]]));
  } catch (error) {
    // A page that a house serves may call no other server. A copy that is kept on some other site may.
    const isCopy = factsOf(error).code === "not_a_house";
    const retry = h("p", {}, h("button", { onclick: actions.redraw }, say.tryAgain));
    fill(section, troubleNote(error), form || (isCopy ? serverForm(actions) : retry));
  }
}

/** @param {KeptGame} game */
function gameRow({ id, table, falsehood, standing: { rounds, net, state, playedAt } }) {
  const say = tableWords();
  const status = falsehood ? "stopped" : state;
  return h(
    "li",
    {},
    h(
      "div",
      {},
      h("b", {}, h("bdi", {}, tableTitle(table))),
      " ",
      h("b", { class: toneOf(net) }, rounds > 0 && signedText(net)),
      h(
        "small",
        {},
        [say.roundCount(rounds), say.states[status], timeText(new Date(playedAt).toISOString())]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
    h("a", { class: "button quiet", href: `#review=${id}` }, say.rounds),
    status !== "over" && h("a", { class: "button", href: `#game=${id}` }, falsehood ? say.evidenceShort : say.goOn),
  );
}

/** @type {(section: HTMLElement, problem: HTMLElement, count: number) => Promise<void>} */
async function showGames(section, problem, count) {
  const say = tableWords();
  try {
    const games = (await vault.games()).sort((one, other) => other.standing.playedAt - one.standing.playedAt);
    section.hidden = games.length === 0;
    fill(
      section,
      h("h2", {}, say.yourGames),
      h("ul", {}, games.slice(0, count).map(gameRow)),
      games.length > count &&
        h(
          "button",
          { class: "quiet", onclick: () => showGames(section, problem, Infinity) },
          say.allGames(games.length),
        ),
    );
  } catch (error) {
    fill(problem, troubleNote(error));
  }
}

/** @type {(actions: LobbyActions) => View} */
export function lobbyView(actions) {
  const say = tableWords();
  const [tables, games, problem, keys] = [
    h("section", { class: "tables" }),
    h("section", { class: "panel games", hidden: true }),
    h("div"),
    h("div"),
  ];
  /** @type {HTMLInputElement} */
  const chooser = h("input", {
    type: "file",
    hidden: true,
    onchange: () => chooser.files?.[0] && actions.check(chooser.files[0]),
  });
  showTables(tables, keys, actions);
  showGames(games, problem, GAMES_AT_FIRST);
  const element = h(
    "div",
    { class: "lobby" },
    topBar(h("h1", {}, words().blackjack), languageButton()),
    h(
      "main",
      {},
      h(
        "div",
        { class: "welcome" },
        h("p", { class: "headline" }, say.welcome),
        h("p", {}, icon("shield"), say.promise),
      ),
      problem,
      tables,
      games,
      h(
        "div",
        { class: "columns" },
        h(
          "section",
          { class: "panel" },
          h("h2", {}, say.checkTitle),
          h("p", {}, say.checkText),
          chooser,
          h("p", {}, h("button", { class: "choose-file", onclick: () => chooser.click() }, say.chooseFile)),
        ),
        h(
          "section",
          { class: "panel" },
          h("h2", {}, say.ownCopyTitle),
          h("p", {}, ownServer() ? say.ownCopyText : say.isOwnCopy),
          ownServer() &&
            h(
              "p",
              {},
              h("a", { class: "button save", href: location.pathname, download: "blackjack.html" }, say.savePage),
            ),
          keys,
        ),
      ),
    ),
  );
  return { title: words().blackjack, element };
}
