import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const PARTS = 5;
const SHARE_ALLOWED = 0.05;
/** One arena of the allocator that grows once is no leak, but is much of a small worker. */
const MEBIBYTES_ALLOWED = 2;

/** @param {number} pid */
function residentMebibytes(pid) {
  return /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1] / 1024;
}

/** @param {number[]} values */
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

/** The resident memory of some programs, as a median for each part of a run: saves make peaks. */
export class MemoryWatch {
  #nodes;

  /** @param {import("../../harness/program.js").Program[]} programs */
  constructor(programs) {
    this.#nodes = programs.map(({ name, pid }) => ({ name, pid, samples: [], medians: [] }));
  }

  sample() {
    for (const { pid, samples } of this.#nodes) samples.push(residentMebibytes(pid));
  }

  /** Returns the figures of the part that ends, in words. */
  endPart() {
    this.sample();
    for (const { samples, medians } of this.#nodes) medians.push(median(samples.splice(0)));
    return this.#nodes.map(({ name, medians }) => `${name} ${medians.at(-1).toFixed(1)} MiB`).join(", ");
  }

  /** The first part is the warm-up, so the last is held against the second. */
  checkFlat() {
    const rule = `${100 * SHARE_ALLOWED}% and ${MEBIBYTES_ALLOWED} MiB from the second fifth to the last`;
    const grown = this.#nodes.filter(({ medians }) => (
      medians.at(-1) > medians[1] * (1 + SHARE_ALLOWED) + MEBIBYTES_ALLOWED
    ));
    assert.ok(grown.length === 0, `${grown.map(({ name }) => name).join(", ")} grew by more than ${rule}`);
    console.log(`memory is flat: no node grew by more than ${rule}`);
  }
}
