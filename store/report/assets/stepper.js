// Steps through the rounds with buttons and keys.
/* global drawTable, isRed */
/* exported byId, startStepper */

/** @param {string} id */
function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {ToldRound} told
 * @param {number} step
 */
function drawRound({ section, lines }, step) {
  const felt = /** @type {Element} */ (section.querySelector(".felt"));
  drawTable(felt, lines.slice(0, step + 1), String(byId("rounds").dataset.opponent));
}

/**
 * Without moving the page.
 * @param {HTMLElement} item
 */
function scrollToItem(item) {
  const list = /** @type {HTMLElement} */ (item.parentElement);
  list.scrollTop = item.offsetTop - (list.clientHeight - item.offsetHeight) / 2;
}

/** @param {ToldRound[]} rounds */
function startStepper(rounds) {
  const chooser = /** @type {HTMLSelectElement} */ (byId("chosen-round"));
  const endOf = (/** @type {number} */ index) => rounds[index].lines.length - 1;
  let round = 0;
  let step = 0;

  /**
   * Where each button leads, if anywhere.
   * @type {Record<string, () => number[] | false>}
   */
  const moves = {
    "previous-round": () => round > 0 && [round - 1, endOf(round - 1)],
    first: () => step > 0 && [round, 0],
    back: () => (step > 0 ? [round, step - 1] : moves["previous-round"]()),
    forward: () => (step < endOf(round) ? [round, step + 1] : round + 1 < rounds.length && [round + 1, 0]),
    last: () => step < endOf(round) && [round, endOf(round)],
    "next-round": () => round + 1 < rounds.length && [round + 1, endOf(round + 1)],
  };

  /** @param {number[] | false} place */
  const goTo = (place) => {
    if (!place) return;
    drawRound(rounds[round], endOf(round)); // as it is to be printed
    for (const marked of document.querySelectorAll(".current")) marked.classList.remove("current");
    [round, step] = place;
    rounds[round].section.classList.add("current");
    rounds[round].items[step].classList.add("current");
    drawRound(rounds[round], step);
    scrollToItem(rounds[round].items[step]);
    chooser.selectedIndex = round;
    for (const [id, move] of Object.entries(moves)) byId(id).setAttribute("aria-disabled", String(!move()));
  };

  rounds.forEach((told, index) => {
    drawRound(told, endOf(index));
    chooser.add(new Option(`Round ${told.section.dataset.round}`));
    told.items.forEach((item, place) => item.addEventListener("click", () => goTo([index, place])));
  });
  for (const name of document.querySelectorAll('[data-fact="card"]')) {
    name.classList.toggle("red", isRed(name.textContent || ""));
  }
  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => goTo(move()));
  chooser.addEventListener("change", () => goTo([chooser.selectedIndex, endOf(chooser.selectedIndex)]));

  /** @type {Record<string, string>} */
  const keys = { ArrowLeft: "back", ArrowRight: "forward" };
  if (rounds.length > 1) Object.assign(keys, { PageUp: "previous-round", PageDown: "next-round" });
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof HTMLTextAreaElement;
    if (!keys[event.key] || isTyping || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(moves[keys[event.key]]());
  });
  window.addEventListener("beforeprint", () => goTo([round, endOf(round)]));

  for (const id of ["previous-round", "next-round", "chosen-round"]) byId(id).hidden = rounds.length === 1;
  /** @type {HTMLElement} */ (chooser.parentElement).hidden = false;
  document.body.classList.add("steps");
  const faulty = Math.max(rounds.findIndex((told) => told.section.querySelector(".faulty")), 0);
  goTo([faulty, endOf(faulty)]);
}
