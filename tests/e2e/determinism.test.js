import assert from "node:assert/strict";
import test from "node:test";
import { scenario, withServer } from "./harness/scenario.js";
import { crowd, FROZEN, oneAtATime, performScript, times } from "./harness/script.js";

function perform(t, settings, type) {
  const options = { settings: { ...FROZEN, ...settings } };
  return withServer(t, options, (server) => performScript(server, { type }));
}

test("one console script gives one result", async (t) => {
  const reference = { "apiary.threads": 1, "apiary.cell-size": 16 };
  // Typing one line at a time also shows that every line succeeds.
  const expected = await perform(t, reference, oneAtATime);
  assert.equal(new Set(expected).size, expected.length);

  for (const [variant, settings] of Object.entries({
    "with its lines piped at once": {},
    "on 2 threads": { "apiary.threads": 2 },
    "on 8 threads": { "apiary.threads": 8 },
    "with cells of 4 columns": { "apiary.threads": 8, "apiary.cell-size": 4 },
    "with cells of 64 columns": { "apiary.threads": 2, "apiary.cell-size": 64 },
    "when no entity sleeps": { "apiary.entity-sleep": false },
  })) {
    await t.test(variant, async (run) => {
      assert.deepEqual(await perform(run, { ...reference, ...settings }), expected);
    });
  }
});

scenario("commands that change the world change the hash", { settings: FROZEN }, async (server) => {
  const hashes = [await server.step(1)];
  for (const line of ["setblock 1 -60 1 stone", "summon pig 5 -60 5", "tp @e[type=pig] 5 -60 6"]) {
    await oneAtATime(server, [line]);
    hashes.push((await server.hash()).hash);
  }
  assert.equal(new Set(hashes).size, hashes.length);
});

test("commands that only read or speak change no hash, then or later", async (t) => {
  const history = (interlude) => withServer(t, { settings: FROZEN }, async (server) => {
    await oneAtATime(server, crowd(-1, -1, 3));
    const before = await server.step(10);
    for (const [line, reply] of interlude) await server.run(line, reply);
    const { hash: after } = await server.hash();
    assert.equal(after, before);
    await oneAtATime(server, crowd(4, 4, 3));
    return server.step(100);
  });

  assert.equal(await history([
    ["list", /^There are 0/],
    ["say Anyone?", /Anyone\?$/],
    ["help", /^\/list/],
    ["tick query", "The game is frozen"],
    ["tick rate 1000", /^Set the target tick rate/],
    ["forceload query 900 900", /is not marked/],
    ["apiary stats", /^\{/],
    ["dance", /^Unknown or incomplete/],
  ]), await history([]));
});

scenario("apiary stats is one line of JSON that counts the world", {
  settings: { ...FROZEN, "apiary.cell-size": 4 },
}, async (server) => {
  const { tick } = await server.hash();
  await oneAtATime(server, times(5, (n) => (
    `summon item ${n * 4} -58 0 {Item:{id:"minecraft:stone",count:1}}`
  )));
  await server.step(2);
  const stats = await server.stats();
  assert.deepEqual(
    [stats.tick, stats.players, stats.entities, stats.awake_entities],
    [tick + 2, 0, 5, 5],
  );
  assert.ok(stats.columns >= 81 && stats.cells >= 4 && Number.isInteger(stats.shards));
  assert.ok(stats.mspt.p50 >= 0 && stats.mspt.p99 >= stats.mspt.p50);
  const nodes = stats.nodes.map(({ name, cells }) => [typeof name, cells]);
  assert.deepEqual(nodes, [["string", stats.cells]]);

  await server.step(100);
  assert.equal((await server.stats()).awake_entities, 0, "items at rest are awake");
});
