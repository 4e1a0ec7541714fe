// A cluster on a slow network. Needs root, iproute2, and a kernel with bridges and TAP devices.
import assert from "node:assert/strict";
import test from "node:test";
import { withCluster } from "../harness/cluster.js";
import { withServer } from "../harness/scenario.js";
import { FROZEN, performScript } from "../harness/script.js";
import { Namespaces } from "./namespaces.js";

const SPRINT_TICKS = 100;
const workers = ["w1", "w2"];

/** Returns the hashes of the script and of a sprint after it, and prints the sprint's pace. */
async function performAndSprint(t, server) {
  const hashes = await performScript(server);
  const report = /^Sprint completed with (\d+) ticks per second/;
  const [, pace] = report.exec(await server.run(`tick sprint ${SPRINT_TICKS}`, report));
  const { nodes } = await server.stats();
  t.diagnostic(`${pace} ticks per second on ${nodes.length} node(s)`);
  return [...hashes, (await server.hash()).hash];
}

test("a slow network changes the pace and not the hash", async (t) => {
  const expected = await withServer(t, { settings: FROZEN }, (one) => performAndSprint(t, one));

  for (const delay of [0, 1, 5]) {
    await t.test(`two workers, ${delay} ms each way`, async (run) => {
      const network = new Namespaces(workers);
      run.after(() => network.remove());
      await network.create(delay);
      await withCluster(run, { settings: FROZEN, workers, network }, async ({ host }) => {
        assert.deepEqual(await performAndSprint(run, host), expected);
      });
    });
  }
});
