import { formatNumber } from "./figures.js";
import { element, margin, picture, rowHeight, text, widthOf } from "./svg.js";

/** @typedef {import("./figures.js").Figure & {side: string, time: string}} Bar */

const timeLabel = /^(Apiary|Minestom|flying-squid|bevy_ecs): ((?:ms|ns)\b.*)$/;
const barsLeft = 112;
const plotWidth = 420;
const width = barsLeft + plotWidth + 96;

/**
 * Each of Apiary's times that a peer has too in the same scene, followed by the peers'.
 * @param {import("./figures.js").Figure[]} figures
 * @returns {Bar[][]}
 */
function findContests(figures) {
  const bars = figures.flatMap((figure) => {
    const [, side, time] = timeLabel.exec(figure.label) ?? [];
    const drawable = [figure.median, figure.least, figure.most].every(Number.isFinite);
    return side && drawable ? [{ ...figure, side, time }] : [];
  });
  const peers = bars.filter(({ side }) => side !== "Apiary");
  return bars
    .filter(({ side }) => side === "Apiary")
    .map((own) => [own, ...peers.filter((bar) => bar.scene === own.scene && bar.time === own.time)])
    .filter((contest) => contest.length > 1);
}

/**
 * Bars for each contest, if there is one. Each has its own scale, since their units differ.
 * @param {import("./figures.js").Figure[]} figures
 */
export function peersChart(figures) {
  const contests = findContests(figures);
  if (contests.length === 0) return undefined;
  const headings = contests.map(([{ scene, time }]) => `${scene}: ${time}`);
  const parts = [];
  let y = margin + 4;
  for (const [index, bars] of contests.entries()) {
    y += 1.5 * rowHeight;
    parts.push(text(margin, y, headings[index], "strong"));
    const longest = Math.max(Number.MIN_VALUE, ...bars.map(({ most }) => most));
    const xOf = (/** @type {number} */ time) =>
      barsLeft + (Math.max(time, 0) / longest) * plotWidth;
    for (const { side, median, least, most } of bars) {
      y += rowHeight;
      const length = Math.max(xOf(median) - barsLeft, 1);
      const tone = side === "Apiary" ? "good" : "peer";
      parts.push(
        text(barsLeft - 8, y, side, "end"),
        element("rect", { x: barsLeft, y: y - 7, width: length, height: 14, class: tone }),
        element("line", { x1: xOf(least), x2: xOf(most), y1: y, y2: y }),
        text(xOf(most) + 8, y, formatNumber(median)),
      );
    }
  }
  const title = "Median and spread beside the peers. Shorter is faster";
  return picture(title, Math.max(width, margin + widthOf(headings)), y + 1.5 * margin, parts);
}
