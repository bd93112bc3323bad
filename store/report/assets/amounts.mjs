// Amounts and counts as both languages write them.

/** @param {number} count */
export const countText = (count) => count.toLocaleString("en-US");

/** "37.50", without a sign. @param {number} hundredths */
export const chipsText = (hundredths) =>
  (Math.abs(hundredths) / 100).toLocaleString("en-US", { minimumFractionDigits: hundredths % 100 ? 2 : 0 });

/** @param {number} hundredths */
export const signedText = (hundredths) => (hundredths > 0 ? "+" : hundredths < 0 ? "−" : "") + chipsText(hundredths);
