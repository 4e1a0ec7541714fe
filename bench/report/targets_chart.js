import { formatMedian, hasTarget, isMet } from "./figures.js";
import { element, margin, picture, rowHeight, text, widthOf } from "./svg.js";

/** The axis reaches from 1/8 to 8. */
const doublings = 3;
const plotWidth = 264;
const top = 56;

/**
 * A value over its target, or the other way round for "at least", so that less is better.
 * @param {number} value
 * @param {import("./figures.js").Target} target
 */
function share(value, target) {
  if (Number.isNaN(value)) return Infinity;
  const positive = Math.max(value, 0);
  return target.bound === "at least" ? target.value / positive : positive / target.value;
}

/**
 * A row for each figure whose target is not zero, if there is one.
 * @param {import("./figures.js").Figure[]} figures
 */
export function targetsChart(figures) {
  const rows = figures.filter(hasTarget).filter(({ target }) => target.value !== 0);
  if (rows.length === 0) return undefined;
  const verdicts = rows.map(
    (row) => `${formatMedian(row)} (${row.target.text})${isMet(row) ? "" : " missed"}`,
  );
  const labelLeft = 1.5 * margin + widthOf(rows.map(({ scene }) => scene));
  const middle = labelLeft + widthOf(rows.map(({ label }) => label)) + plotWidth / 2;
  const verdictLeft = middle + plotWidth / 2 + margin;
  const width = verdictLeft + widthOf(verdicts);
  const bottom = top + rows.length * rowHeight;
  const xOf = (/** @type {number} */ ratio) =>
    middle + (Math.max(-1, Math.min(1, Math.log2(ratio) / doublings)) * plotWidth) / 2;

  const parts = [
    text(middle - 8, top - 12, "← met", "good end"),
    text(middle + 8, top - 12, "missed →", "bad"),
  ];
  for (let power = -doublings; power <= doublings; power++) {
    const x = xOf(2 ** power);
    const end = power === -doublings ? "≤" : power === doublings ? "≥" : "";
    const tick = power < 0 ? `1/${2 ** -power}` : `${2 ** power}`;
    parts.push(
      element("line", { x1: x, x2: x, y1: top, y2: bottom, class: power === 0 ? "" : "grid" }),
      text(x, bottom + 12, end + tick, "faint middle"),
    );
  }
  rows.forEach((row, index) => {
    const y = top + (index + 0.5) * rowHeight;
    if (row.scene !== rows[index - 1]?.scene) {
      const rule = y - rowHeight / 2;
      parts.push(
        element("line", { x1: margin, x2: width - margin, y1: rule, y2: rule, class: "grid" }),
        text(margin, y, row.scene, "strong"),
      );
    }
    const [cx, x1, x2] = [row.median, row.least, row.most].map((v) => xOf(share(v, row.target)));
    const tone = isMet(row) ? "good" : "bad";
    parts.push(
      text(labelLeft, y, row.label),
      element("line", { x1, x2, y1: y, y2: y, "stroke-width": 2, class: tone }),
      element("circle", { cx, cy: y, r: 4, class: tone }),
      text(verdictLeft, y, verdicts[index], isMet(row) ? "faint" : "bad"),
    );
  });
  const title = "Median and spread over the target, inverted for “at least”";
  return picture(title, width, bottom + 2 * margin, parts);
}
