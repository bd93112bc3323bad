// Playing: the stage, the controls, and what stops them.
import { bullets, download, fill, h, icon, printable } from "../../store/report/assets/dom.mjs";
import { words } from "../../store/report/assets/settings.mjs";
import { openDialog, topBar } from "../../store/report/assets/shell.mjs";
import { logText } from "../../store/report/assets/source.mjs";
import { openingBet } from "./bets.mjs";
import { ACTION_KEYS, Dock, actionsUnder } from "./dock.mjs";
import { Stage } from "./stage.mjs";
import { factsOf, troubleBox } from "./trouble.mjs";
import { tableWords } from "./words.mjs";

/** @type {(href: string, label: string) => HTMLElement} */
export const backLink = (href, label) =>
  h("a", { class: "button square", href, "aria-label": label, title: label }, icon("previous"));

/** @param {string} name */
export const tableTitle = (name) => printable(name).replace(/^./, (first) => first.toUpperCase());

/** @param {Pick<KeptGame, "id" | "server">} game */
export function openSharing({ id, server }) {
  const say = tableWords();
  const field = h("input", { readonly: true, value: `${server}/#watch=${id}`, "aria-label": say.watchLink });
  const said = h("span", { role: "status" });
  const copy = () => {
    field.select();
    // The newer clipboard is not there over plain HTTP.
    if (document.execCommand("copy")) fill(said, say.copied);
  };
  const isLocal = /^(localhost|127\.|\[::1\])/.test(new URL(server).hostname);
  openDialog(
    say.share,
    h("p", {}, say.shareText),
    field,
    isLocal && h("p", { class: "note partial" }, say.linkIsLocal),
    h("div", { class: "actions" }, h("button", { class: "primary", onclick: copy }, say.copy), said),
  );
}

/** @param {import("./seat.mjs").Seat} seat */
function gameLinks(seat) {
  const say = tableWords();
  const { id } = seat.kept;
  const { rules } = seat.setup;
  const keys = actionsUnder(rules).map((action) => `${ACTION_KEYS[action].toUpperCase()} ${say.actions[action]}`);
  const openRules = () =>
    openDialog(
      words().rulesTitle,
      bullets(words().rules(seat.setup)),
      h("p", { class: "small keys" }, say.keys([...keys, `Enter ${say.deal}`])),
    );
  return h(
    "nav",
    { class: "links" },
    h("button", { class: "quiet rules", onclick: openRules }, say.rules),
    h("a", { class: "button quiet history", href: `#review=${id}` }, say.rounds),
    h("button", { class: "quiet share", onclick: () => openSharing(seat.kept) }, say.shareShort),
    h(
      "button",
      { class: "quiet log", onclick: () => download(`game-${id.slice(0, 8)}.jsonl`, logText(seat.lines)) },
      say.log,
    ),
  );
}

/**
 * @param {import("./seat.mjs").Seat} seat
 * @param {{signal: AbortSignal, dealsAtOnce: boolean, reopen: () => void, newGame: () => Promise<void>}} options
 * @returns {View}
 */
export function playView(seat, { signal, dealsAtOnce, reopen, newGame }) {
  const say = tableWords();
  const stage = new Stage(seat);
  const dock = new Dock(
    seat.game,
    (move) => carryOut(() => seat.play(stage.seq, move, waiting), true),
    () => carryOut(newGame),
  );
  const main = h("main", { class: "table" }, stage.felt.element, dock.element, gameLinks(seat), stage.told);
  const waiting = {
    signal,
    onSilence: (/** @type {boolean} */ isSilent) => fill(dock.notice, isSilent && say.silence),
  };
  const otherWindows = new BroadcastChannel(`blackjack ${seat.kept.id}`);
  let jobs = 0;
  let isStopped = false;

  /** @param {TroubleFacts} facts */
  function stop(facts) {
    isStopped = true;
    const more = h("a", { class: "button", href: `#review=${seat.kept.id}` }, say.rounds);
    const box = troubleBox(facts, { house: seat.kept.house, retry: reopen, more });
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    stage.mark.remove();
    stage.purse.remove();
    fill(main, box);
    box.focus();
  }

  /** @param {() => Promise<void>} job */
  async function carryOut(job, isNews = false) {
    if (isStopped) return;
    jobs += 1;
    dock.wait();
    try {
      await job().finally(() => isNews && !signal.aborted && otherWindows.postMessage("moved"));
      await stage.catchUp();
      if (--jobs === 0) dock.offer(stage.position());
    } catch (error) {
      if (!signal.aborted) stop(factsOf(error));
    }
  }

  otherWindows.onmessage = () => carryOut(() => seat.resume(waiting));
  signal.addEventListener("abort", () => otherWindows.close());
  fill(dock.position, stage.position());
  carryOut(async () => {
    await seat.resume(waiting);
    if (dealsAtOnce) await seat.play(1, openingBet(seat.setup), waiting);
  }, true);

  const title = tableTitle(seat.kept.table);
  const bar = topBar([backLink("#", say.allTables), h("h1", {}, h("bdi", {}, title))], stage.purse, stage.mark);
  const element = h("div", { class: "live" }, bar, main);
  // A button that the pointer has pressed must not keep the focus, or Enter would press it again and not deal.
  const leaveButton = (/** @type {MouseEvent} */ { detail, target }) =>
    detail > 0 && target instanceof Element && target.closest("button") && dock.element.focus();
  element.addEventListener("click", leaveButton, { capture: true });
  return { title, element, onShow: () => dock.element.focus(), onKey: (event) => !isStopped && dock.onKey(event) };
}
