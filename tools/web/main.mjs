// The table's page. Its address says which view is on show: nothing for the lobby, or `game=ID`, `review=ID`,
// `watch=ID`, `watch=ID&rounds` or `file`. A review may add `round=N`.
import { isHex } from "../../store/checker/bytes.mjs";
import { h, printable } from "../../store/report/assets/dom.mjs";
import { reviewView } from "../../store/report/assets/review.mjs";
import { words } from "../../store/report/assets/settings.mjs";
import { address, progressView, showView, startPage, topBar } from "../../store/report/assets/shell.mjs";
import { checkSource, logSource, sourceIn } from "../../store/report/assets/source.mjs";
import { nobleCrypto } from "./crypto.mjs";
import { askForTables, currentServer } from "./house.mjs";
import { lobbyView } from "./lobby.mjs";
import { backLink, openSharing, playView, tableTitle } from "./play_view.mjs";
import { Seat, startGame, termsOf } from "./seat.mjs";
import { Trouble, factsOf, troubleBox } from "./trouble.mjs";
import { fetchGame, watchView } from "./watch_view.mjs";
import { tableWords } from "./words.mjs";

const LARGEST_FILE = 64_000_000;

/** Ends whatever the view before was waiting for. */
let leaving = new AbortController();
/** The game whose first hand has been asked for with its start. */
let justStarted = "";
/** @type {{name: string, checked: Checked} | undefined} */
let dropped;

/**
 * Shows progress, and then the view or the trouble.
 * @param {(signal: AbortSignal, onProgress: (share: number) => unknown) => Promise<View | string>} make It may give an
 * address to go to instead.
 */
async function visit(make) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const progress = progressView();
  showView(progress);
  try {
    const view = await make(signal, (share) => (signal.throwIfAborted(), progress.onProgress(share)));
    if (signal.aborted) return;
    if (typeof view !== "string") showView(view);
    else if (location.hash === view) route();
    else location.hash = view;
  } catch (error) {
    if (signal.aborted) return;
    const facts = factsOf(error);
    const isHopeless = ["not_a_log", "too_large", "not_here", "bad_link"].includes(facts.code);
    const box = troubleBox(facts, { retry: isHopeless ? undefined : () => visit(make) });
    box.querySelector("a")?.addEventListener("click", () => location.hash || route());
    const element = h(
      "div",
      { class: "live" },
      topBar(h("h1", {}, words().blackjack)),
      h("main", { class: "table" }, box),
    );
    showView({ title: words().blackjack, element, onShow: () => box.focus() });
  }
}

/** @type {(server: string, house: string, offer: Offer) => Promise<string>} */
async function start(server, house, offer) {
  justStarted = await startGame(server, house, offer);
  return `#game=${justStarted}`;
}

/** At the same table of the same house, if that is still there. @param {Seat} seat */
async function startAgain({ kept, setup }) {
  const { house, tables } = await askForTables(kept.server);
  const offer = { ...setup, name: kept.table };
  const isThere =
    house === kept.house && tables.some((each) => each.name === offer.name && termsOf(each) === termsOf(offer));
  return isThere ? `#game=${await startGame(kept.server, house, offer)}` : "#";
}

/** @param {File} file */
const checkFile = (file) =>
  visit(async (_, onProgress) => {
    if (file.size > LARGEST_FILE) throw new Trouble({ code: "too_large" });
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoding =
      bytes[0] === 0xff || bytes[1] === 0 ? "utf-16le" : bytes[0] === 0xfe || bytes[0] === 0 ? "utf-16be" : "utf-8";
    const source = sourceIn(new TextDecoder(encoding).decode(bytes));
    if (source.lines.length === 0) throw new Trouble({ code: "not_a_log", detail: file.name });
    dropped = { name: file.name, checked: await checkSource(source, nobleCrypto, onProgress) };
    return "#file";
  });

/** @type {(game: Omit<Checked, "about" | "isReport">, title: string, back: string, actions?: Child) => View} */
function reviewOfGame({ lines, rounds, setup, audit }, title, back, actions) {
  const about = { round: rounds.at(-1)?.number };
  const fileName = `game-${setup.salt?.slice(0, 8)}`;
  return reviewView(
    { lines, rounds, setup, audit, about, isReport: false },
    { title, fileName, back: backLink(back, tableWords().toTable), actions },
  );
}

function route() {
  const say = tableWords();
  const place = address();
  const [game, review, watched] = ["game", "review", "watch"].map((key) => place.get(key));
  visit(async (signal, onProgress) => {
    if (game) {
      const seat = await Seat.open(game, onProgress);
      const dealsAtOnce = justStarted === game;
      justStarted = "";
      return playView(seat, { signal, dealsAtOnce, reopen: route, newGame: () => visit(() => startAgain(seat)) });
    }
    if (review) {
      const seat = await Seat.open(review, onProgress);
      const share = h("button", { onclick: () => openSharing(seat.kept) }, say.share);
      const { falsehood, table } = seat.kept;
      const evidence = falsehood?.code === "false_answer" && logSource(falsehood.evidence ?? "");
      const checked = evidence ? await checkSource(evidence, nobleCrypto, onProgress) : seat;
      return reviewOfGame(checked, tableTitle(table), `#game=${review}`, share);
    }
    if (isHex(watched, 16)) {
      const url = `${currentServer()}/api/games/${watched}/log`;
      const live = await fetchGame(url, watched, onProgress);
      return place.has("rounds")
        ? reviewOfGame(live, say.watching, `#watch=${watched}`)
        : watchView(live, { url, signal, reopen: route });
    }
    if (watched) throw new Trouble({ code: "bad_link" });
    if (place.has("file") && dropped) {
      return reviewView(dropped.checked, {
        title: printable(dropped.name),
        fileName: "game",
        back: backLink("#", say.allTables),
      });
    }
    return lobbyView({
      start: (house, offer) => visit(() => start(currentServer(), house, offer)),
      check: checkFile,
      redraw: route,
    });
  });
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file) return;
  event.preventDefault();
  checkFile(file);
});
// A page that comes back from the browser's memory has missed what other windows did.
addEventListener("pageshow", ({ persisted }) => persisted && route());
startPage(route);
