import { formatMedian, formatNumber, hasTarget, isMet } from "./figures.js";

const heads = ["Scene", "Figure", "Median", "Spread", "Target", ""];

/**
 * Those that have a target, as aligned text.
 * @param {import("./figures.js").Figure[]} figures
 */
export function targetTable(figures) {
  const judged = figures.filter(hasTarget);
  if (judged.length === 0) return "";
  const rows = [
    heads,
    ...judged.map((figure) => [
      figure.scene,
      figure.label,
      formatMedian(figure),
      figure.least === figure.most
        ? ""
        : `${formatNumber(figure.least)} to ${formatNumber(figure.most)}`,
      figure.target.text,
      isMet(figure) ? "met" : "MISSED",
    ]),
  ];
  const widths = heads.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const align = (/** @type {string} */ cell, /** @type {number} */ column) =>
    heads[column] === "Median" ? cell.padStart(widths[column]) : cell.padEnd(widths[column]);
  const lines = rows.map((row) => row.map(align).join("  ").trimEnd());
  return `\n${lines.join("\n")}\n${judged.filter(isMet).length} of ${judged.length} targets met\n`;
}
