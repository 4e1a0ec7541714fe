// Usage: node bench/report.js RUN KEPT CHARTS
// Prints the targets of the figures in the file RUN. Then puts its scenes into the file KEPT, in
// place of their earlier figures, and draws all that is kept into the folder CHARTS.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseFigures, replaceScenes } from "./report/figures.js";
import { peersChart } from "./report/peers_chart.js";
import { targetTable } from "./report/table.js";
import { targetsChart } from "./report/targets_chart.js";

/**
 * @param {string} runFile
 * @param {string} keptFile
 * @param {string} folder
 */
function report(runFile, keptFile, folder) {
  const read = (/** @type {string} */ file) => parseFigures(readFileSync(file, "utf8"), file);
  const run = read(runFile);
  process.stdout.write(targetTable(run));

  const kept = replaceScenes(existsSync(keptFile) ? read(keptFile) : [], run);
  writeFileSync(keptFile, kept.map(({ line }) => `${line}\n`).join(""));

  mkdirSync(folder, { recursive: true });
  const charts = { "targets.svg": targetsChart(kept), "peers.svg": peersChart(kept) };
  for (const [name, chart] of Object.entries(charts)) {
    if (chart) writeFileSync(join(folder, name), chart);
  }
}

const words = process.argv.slice(2);
if (words.length !== 3) {
  console.error("usage: node bench/report.js RUN KEPT CHARTS");
  process.exit(2);
}
try {
  report(words[0], words[1], words[2]);
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
