import assert from "node:assert/strict";
import test from "node:test";
import { Script } from "./good-stream.js";

/** Asserts that `work` breaks the rule whose complaint matches, and not some other. */
export function assertViolates(work, complaint) {
  assert.throws(work, { name: "Violation", message: complaint });
}

/** Declares a test that feeds `packets` to the script that `start` makes, and expects a refusal. */
export function refuses(what, complaint, packets, start = Script.playing) {
  test(`the client refuses ${what}`, () => {
    const script = start();
    assertViolates(() => script.feed(...packets), complaint);
  });
}
