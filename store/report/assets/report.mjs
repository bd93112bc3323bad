// A report: it checks the record inside it, and shows that.
import { webCrypto } from "../../checker/webcrypto.mjs";
import { reviewView } from "./review.mjs";
import { words } from "./settings.mjs";
import { progressView, showView, startPage } from "./shell.mjs";
import { checkSource, reportSource } from "./source.mjs";

/** @type {Promise<Checked> | undefined} */
let checking;

function checkOwnRecord() {
  const progress = progressView();
  showView(progress);
  return checkSource(reportSource(document), webCrypto, progress.onProgress);
}

startPage(async () => {
  const checked = await (checking ??= checkOwnRecord());
  const game = checked.about.game ?? 1;
  const { box } = checked.about;
  const title = words().game(game) + (box ? ` · ${words().box(box, false)}` : "");
  showView(reviewView(checked, { title, fileName: `game-${game}` }));
});
