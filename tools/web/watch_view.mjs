// Watching somebody's game as it is played. A watcher checks all that a player does.
import { fill, h } from "../../store/report/assets/dom.mjs";
import { topBar } from "../../store/report/assets/shell.mjs";
import { askOnce, linesIn, reasonIn, sentLine } from "./house.mjs";
import { LiveGame } from "./live_game.mjs";
import { backLink } from "./play_view.mjs";
import { Stage } from "./stage.mjs";
import { Trouble, factsOf, troubleBox } from "./trouble.mjs";
import { tableWords } from "./words.mjs";

const PAUSE_AFTER_BREAK = 2000;

/**
 * @param {string} url Of the game's log.
 * @param {string} id
 * @param {(share: number) => unknown} onProgress
 */
export async function fetchGame(url, id, onProgress) {
  const answer = await askOnce(url);
  if (!answer) throw new Trouble({ code: "unreachable" });
  if (answer.status !== 200) throw new Trouble({ code: "declined", detail: reasonIn(answer) });
  const live = new LiveGame();
  await live.takeOrAccuse(linesIn(answer.text, 0), onProgress);
  if (live.setup.salt !== id || !live.setup.player) throw new Trouble({ code: "other_game", evidence: answer.text });
  return live;
}

/**
 * Gives each move's lines as they come. It connects anew by itself, since a browser gives up after any error status.
 * @param {string} url
 * @param {number} after
 * @param {{signal: AbortSignal, onMove: (lines: Line[]) => void, onSilence: (isSilent: boolean) => void}} listener
 */
function listen(url, after, listener) {
  if (listener.signal.aborted) return;
  const source = new EventSource(`${url}?after=${after}`);
  /** @type {Line[]} */
  let move = [];
  let seq = after;
  listener.signal.addEventListener("abort", () => source.close());
  source.onopen = () => listener.onSilence(false);
  source.onmessage = ({ data }) => {
    const line = sentLine(data, seq + move.length + 1);
    move.push(line);
    if (line.event && line.seal === undefined) return;
    listener.onMove(move);
    [seq, move] = [line.number, []];
  };
  source.onerror = () => {
    source.close();
    listener.onSilence(true);
    setTimeout(() => listen(url, seq, listener), PAUSE_AFTER_BREAK);
  };
}

/**
 * @param {LiveGame} live
 * @param {{url: string, signal: AbortSignal, reopen: () => void}} options
 * @returns {View}
 */
export function watchView(live, { url, signal, reopen }) {
  const say = tableWords();
  const stage = new Stage(live);
  const status = h("p", { class: "watching" });
  const rounds = h("a", { class: "button quiet history", href: `#watch=${live.setup.salt}&rounds` }, say.rounds);
  const main = h(
    "main",
    { class: "table" },
    stage.felt.element,
    status,
    h("nav", { class: "links" }, rounds),
    stage.told,
  );
  const stopped = new AbortController();
  const showStatus = (isSilent = false) =>
    fill(status, isSilent ? say.silence : [h("b", {}, say.live), stage.position()]);
  let queue = Promise.resolve();

  /** @param {Line[]} lines */
  async function follow(lines) {
    if (stopped.signal.aborted) return;
    try {
      await live.takeOrAccuse(lines);
      await stage.catchUp();
      showStatus();
    } catch (error) {
      stopped.abort();
      stage.mark.remove();
      stage.purse.remove();
      fill(main, troubleBox(factsOf(error), { house: live.setup.house, retry: reopen }));
    }
  }

  showStatus();
  const onMove = (/** @type {Line[]} */ lines) => void (queue = queue.then(() => follow(lines)));
  listen(url, live.lines.length, { signal: AbortSignal.any([signal, stopped.signal]), onMove, onSilence: showStatus });
  const bar = topBar([backLink("#", say.allTables), h("h1", {}, say.watching)], stage.purse, stage.mark);
  return { title: say.watching, element: h("div", { class: "live" }, bar, main) };
}
