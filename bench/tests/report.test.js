import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { parseFigures } from "../report/figures.js";
import { peersChart } from "../report/peers_chart.js";
import { targetTable } from "../report/table.js";
import { targetsChart } from "../report/targets_chart.js";

/** @param {string[]} lines With bars for tabs. */
const tsv = (...lines) => lines.map((line) => `${line.replaceAll("|", "\t")}\n`).join("");
/** @param {string[]} lines */
const figures = (...lines) => parseFigures(tsv(...lines), "run.tsv");

/**
 * The first group of each match.
 * @param {string | undefined} chart
 * @param {RegExp} pattern
 */
const numbersIn = (chart = "", pattern) => [...chart.matchAll(pattern)].map(([, n]) => Number(n));

test("the table aligns and judges the figures that have a target", () => {
  const run = figures(
    "pen|awake|50000|50000|50000|",
    "pen|over the floor|3|2.5|4.444|at most 3",
    "pen|speed|1.599|1.5|2|at least 1.6",
    "idle|MiB|40|||under 40",
    "rest|visits|0|0|0|none",
    "joins|late|1111|1111|1111|none",
  );
  assert.deepEqual(targetTable(run).trim().split("\n"), [
    "Scene  Figure          Median  Spread       Target",
    "pen    over the floor       3  2.5 to 4.44  at most 3     met",
    "pen    speed            1.599  1.5 to 2     at least 1.6  MISSED",
    "idle   MiB                 40               under 40      MISSED",
    "rest   visits               0               none          met",
    "joins  late             1,111               none          MISSED",
    "2 of 5 targets met",
  ]);
});

test("a malformed line is an error that says where", () => {
  assert.throws(() => figures("a|b|1|1|1|", "a|b|1|1|1|about 1"), /run\.tsv:2: "about 1"/);
  assert.throws(() => figures("a|b|fast|1|1|"), /run\.tsv:1: "fast" is no number/);
  assert.throws(() => figures("a|b|1"), /run\.tsv:1: 3 fields/);
});

test("what is missed lies right of the line, whichever way its target points", () => {
  const chart = targetsChart(
    figures(
      "a|on it|3|3|3|at most 3",
      "a|twice|6|6|6|at most 3",
      "a|half|5|5|5|at least 10",
      "a|less|1.5|1.5|1.5|under 3",
      "a|left out|1|1|1|none",
    ),
  );
  const [line, ...others] = numbersIn(chart, /cx="(.*?)"/g);
  const step = others[0] - line;
  assert.ok(step > 0);
  assert.deepEqual(others, [line + step, line + step, line - step]);
});

test("values that have no logarithm stay on the axis", () => {
  const chart = targetsChart(
    figures("a|b|16|-20|inf|at most 10", "a|c|0|-1|2|at least 1", "a|d|-nan|||under 1"),
  );
  assert.doesNotMatch(chart ?? "", /="-?(NaN|Infinity)/);
  assert.equal(numbersIn(chart, /cx="(.*?)"/g).length, 3);
});

test("bars pair equal times of one scene, and nothing else", () => {
  const chart = peersChart(
    figures(
      "a|Apiary: ms a tick|1|1|1|",
      "a|Minestom: ms a tick|4|4|4|",
      "a|Apiary: MiB|1|1|1|",
      "a|Minestom: MiB|2|2|2|",
      "a|Apiary: ns alone|1|1|1|",
      "b|bevy_ecs: ns alone|1|1|1|",
    ),
  );
  const [own, ...peers] = numbersIn(chart, /width="([\d.]+)" height="14"/g);
  assert.deepEqual(peers, [4 * own]);
});

test("labels are escaped", () => {
  const run = figures("<b>|Apiary: ms <b>&|1|1|1|under 2", "<b>|Minestom: ms <b>&|1|1|1|");
  for (const chart of [targetsChart(run), peersChart(run)]) {
    assert.match(chart ?? "", /ms &#60;b&#62;&#38;</);
    assert.doesNotMatch(chart ?? "", /<b>/);
  }
});

test("a run replaces only its own scenes, and prints only those", (t) => {
  const folder = mkdtempSync(join(tmpdir(), "report-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const [run, kept, charts] = ["run.tsv", "kept.tsv", "charts"].map((name) => join(folder, name));
  const script = fileURLToPath(new URL("../report.js", import.meta.url));
  const report = (/** @type {string[]} */ ...lines) => {
    writeFileSync(run, tsv(...lines));
    return spawnSync(process.execPath, [script, run, kept, charts], { encoding: "utf8" });
  };

  assert.equal(report("a|stale|1|1|1|under 2", "b|other|1|1|1|under 2").status, 0);
  const { stdout } = report("a|fresh|1|1|1|under 2");
  assert.deepEqual(stdout.match(/stale|fresh|other/g), ["fresh"]);
  const chart = readFileSync(join(charts, "targets.svg"), "utf8");
  assert.deepEqual(chart.match(/stale|fresh|other/g), ["fresh", "other"]);

  assert.equal(report("a|broken").status, 1);
  assert.equal(readFileSync(kept, "utf8"), tsv("a|fresh|1|1|1|under 2", "b|other|1|1|1|under 2"));
});
