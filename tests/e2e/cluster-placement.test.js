// Where cells run, and that it makes no difference to the world.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { cellsByNode, clusterScenario, withCluster } from "./harness/cluster.js";
import { withServer } from "./harness/scenario.js";
import { crowd, FROZEN, performScript } from "./harness/script.js";
import { at } from "./strict/geometry.js";

const workers = ["w1", "w2"];
const SMALL_CELLS = { "apiary.cell-size": 4 };
/** At the default size, the spawn area is the four cells that meet at 0,0. */
const IN_EACH_SPAWN_CELL = [at(0, 0, 0), at(-1, 0, 0), at(-1, 0, -1), at(0, 0, -1)];

test("one console script gives the same hashes alone and in a cluster", async (t) => {
  const alone = { settings: { ...FROZEN, "apiary.threads": 1 } };
  const expected = await withServer(t, alone, (server) => performScript(server));

  await t.test("with two workers", (run) => (
    withCluster(run, { settings: FROZEN, workers }, async ({ host }) => {
      assert.deepEqual(await performScript(host), expected);
      const cells = cellsByNode(await host.stats());
      assert.ok(workers.every((name) => cells[name] > 0), JSON.stringify(cells));
    })
  ));

  await t.test("while workers come and go", (run) => (
    withCluster(run, { settings: { ...FROZEN, ...SMALL_CELLS }, workers }, async (cluster) => {
      const changes = [
        () => cluster.drain("host"),
        () => cluster.addWorker("w3"),
        () => cluster.drain("w1"),
        () => cluster.drain("w2"),
      ];
      const beforeAct = (act) => changes[act]();
      assert.deepEqual(await performScript(cluster.host, { beforeAct }), expected);
    })
  ));
});

clusterScenario("new cells are spread over the nodes that take cells", {
  settings: { ...FROZEN, ...SMALL_CELLS }, workers, gateways: ["gate"],
}, async ({ host }) => {
  const { cells, nodes } = await host.untilStats((stats) => stats.nodes.length === 4);
  assert.deepEqual(
    nodes.map((node) => [node.name, node.takes_cells, node.cells > 0]).sort(),
    [["gate", false, false], ["host", true, true], ["w1", true, true], ["w2", true, true]],
  );
  assert.equal(nodes.reduce((sum, node) => sum + node.cells, 0), cells);
});

clusterScenario("apiary move moves a cell and leaves the hash alone", {
  settings: FROZEN, workers,
}, async (cluster) => {
  const { host } = cluster;
  host.type(...crowd(-2.2, -2.2, 8));
  const hash = await host.step(5);
  for (const name of ["w1", "w2", "host"]) {
    for (const position of IN_EACH_SPAWN_CELL) await cluster.move(position, name);
    const stats = await host.stats();
    assert.deepEqual(cellsByNode(stats), { host: 0, w1: 0, w2: 0, [name]: 4 });
    assert.equal(stats.entities, 64);
    assert.equal((await host.hash()).hash, hash);
  }
});

clusterScenario("a new worker takes load without a restart", {
  settings: SMALL_CELLS,
}, async (cluster) => {
  const { host } = cluster;
  for (const name of workers) {
    await cluster.addWorker(name);
    await host.untilStats((stats) => cellsByNode(stats)[name] > 0);
  }
  await host.passTicks(2);
});

clusterScenario("a drained node has no cells, and gets no new ones", {
  settings: SMALL_CELLS, workers,
}, async (cluster) => {
  const { host } = cluster;
  const before = await host.stats();
  await cluster.drain("w1");
  await cluster.drain("host");
  await host.run("forceload add 1000 1000 1100 1100", /^Marked /);
  const after = await host.untilStats(({ cells }) => cells > before.cells);
  assert.deepEqual(cellsByNode(after), { host: 0, w1: 0, w2: after.cells });
  assert.deepEqual(after.nodes.filter((node) => node.takes_cells).map(({ name }) => name), ["w2"]);
});

clusterScenario("orders that would leave a cell without a node are refused", {
  workers: ["w1"], gateways: ["gate"],
}, async (cluster) => {
  await cluster.drain("w1");
  for (const [line, reply] of [
    ["apiary drain nobody", /^No node is called nobody/],
    ["apiary drain host", "host is the only node that takes cells"],
    ["apiary move 0 0 w1", "w1 takes no cells: it is drained"],
    ["apiary move 0 0 gate", "gate takes no cells: it is a gateway"],
  ]) {
    await cluster.host.run(line, reply);
  }
});

clusterScenario("a live trace is written as text and as Chrome's JSON", {
  settings: FROZEN, workers,
}, async ({ host }) => {
  host.type(...crowd(-2.2, -2.2, 4));
  await host.run("apiary trace start", /^Tracing /);
  await host.step(5);
  const wrote = /^Wrote (\d+) events to (.+)\.txt and \2\.json$/;
  const [, count, stem] = wrote.exec(await host.run("apiary trace stop", wrote));
  assert.equal(dirname(stem), join(host.directory, "traces"));

  const lines = readFileSync(`${stem}.txt`, "utf8").trimEnd().split("\n");
  assert.equal(lines.length, Number(count));
  for (const line of lines) assert.match(line, /^frame \d+ \w+: \S+ -> \S+ \w+/);
  assert.ok(lines.some((line) => /cell\(\S+\)@[12] -> dimension/.test(line)), "no worker is in it");

  const events = JSON.parse(readFileSync(`${stem}.json`, "utf8")).filter(({ ph }) => ph === "X");
  assert.equal(events.length, Number(count));
  for (const { name, pid, tid, ts, dur } of events) {
    assert.ok(name && [pid, tid, ts, dur].every((number) => number >= 0));
  }
});
