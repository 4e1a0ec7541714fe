// What `bench --figures` writes: scene, label, median, least, most and target, between tabs.

/**
 * @typedef {object} Target
 * @property {string} text
 * @property {"at most" | "under" | "at least"} bound
 * @property {number} value
 *
 * @typedef {object} Figure
 * @property {string} line As it was read.
 * @property {string} scene
 * @property {string} label
 * @property {number} median
 * @property {number} least
 * @property {number} most
 * @property {Target} [target]
 *
 * @typedef {Figure & {target: Target}} Judged
 */

/**
 * @param {string} text
 * @param {string} file For errors.
 * @returns {Figure[]}
 */
export function parseFigures(text, file) {
  return text.split(/\r?\n/).flatMap((line, index) => {
    if (line === "") return [];
    const where = `${file}:${index + 1}`;
    const fields = line.split("\t");
    if (fields.length !== 6) throw new Error(`${where}: ${fields.length} fields instead of 6`);
    const [scene, label, median, least, most, target] = fields;
    return {
      line,
      scene,
      label,
      median: parseNumber(median, where),
      least: parseNumber(least || median, where),
      most: parseNumber(most || median, where),
      target: parseTarget(target, where),
    };
  });
}

/**
 * A ratio to a time of zero is written as `inf` or `nan`.
 * @param {string} text
 * @param {string} where
 */
function parseNumber(text, where) {
  if (/^-?nan$/.test(text)) return NaN;
  const value = Number(text.replace("inf", "Infinity"));
  if (text === "" || Number.isNaN(value)) throw new Error(`${where}: "${text}" is no number`);
  return value;
}

/**
 * @param {string} text
 * @param {string} where
 * @returns {Target | undefined}
 */
function parseTarget(text, where) {
  if (text === "") return undefined;
  if (text === "none") return { text, bound: "at most", value: 0 };
  const [, bound, value] = /^(at most|under|at least) (\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (!bound) throw new Error(`${where}: "${text}" is not at most N, under N, at least N or none`);
  return { text, bound: /** @type {Target["bound"]} */ (bound), value: Number(value) };
}

/**
 * In the order of the scenes' names, so that a chart does not depend on which ran last.
 * @param {Figure[]} kept
 * @param {Figure[]} run
 */
export function replaceScenes(kept, run) {
  const replaced = new Set(run.map(({ scene }) => scene));
  return [...kept.filter(({ scene }) => !replaced.has(scene)), ...run].sort((one, other) =>
    one.scene.localeCompare(other.scene, "en"),
  );
}

/**
 * @param {Figure} figure
 * @returns {figure is Judged}
 */
export function hasTarget(figure) {
  return figure.target !== undefined;
}

/** @param {Judged} figure */
export function isMet({ median, target: { bound, value } }) {
  if (bound === "at least") return median >= value;
  return bound === "under" ? median < value : median <= value;
}

/**
 * @param {number} value
 * @param {number} digits How many are significant. Those before the point always are.
 */
export function formatNumber(value, digits = 3) {
  const whole = Math.abs(value) >= 10 ** digits;
  return value.toLocaleString(
    "en-US",
    whole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits },
  );
}

/**
 * With enough digits to tell it from its target.
 * @param {Judged} figure
 */
export function formatMedian({ median, target: { value } }) {
  const digits = [3, 4, 5, 6].find((n) => formatNumber(median, n) !== formatNumber(value, n));
  return formatNumber(median, digits);
}
