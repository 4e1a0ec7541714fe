import assert from "node:assert/strict";
import test from "node:test";
import { scenario, withServer } from "./harness/scenario.js";

/** The rate only paces the frames, so it can be high. */
const FROZEN = { "apiary.start-frozen": true, "apiary.tick-rate": 2000 };
const FEEDBACK = {
  forceload: /^Marked /,
  kill: /^Killed /,
  setblock: /^Changed the block /,
  summon: /^Summoned /,
  tick: /^Stepping |^The game is sprinting/,
  tp: /^Teleported /,
};

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** Mobs and falling items on a grid close enough for the mobs to push each other. */
function crowd(x, z, side) {
  return times(side * side, (n) => {
    const [east, south] = [x + (n % side) * 0.55, z + Math.floor(n / side) * 0.55];
    const place = (y) => `${east.toFixed(2)} ${y} ${south.toFixed(2)}`;
    if (n % 4 === 3) return `summon item ${place(-57)} {Item:{id:"minecraft:stone",count:1}}`;
    return `summon ${n % 4 ? "pig" : "zombie"} ${place(-60)} {PersistenceRequired:1b}`;
  });
}

/** Each act's lines run while the game stands still, and then `advance` moves it on by `ticks`. */
const SCRIPT = [
  {
    lines: [
      "forceload add -96 -96 95 95",
      "forceload add 240 -16 271 15",
      // Over a corner that every cell size has, one of size 4 only, and one of sizes 4 and 16.
      ...crowd(-2.2, -2.2, 8),
      ...crowd(-66.2, -66.2, 8),
      ...crowd(253.8, -2.2, 8),
      // More entities in one cell than a stage runs inline.
      ...crowd(20, 20, 33),
      ...times(8, (n) => `setblock ${n - 4} -60 3 ${n % 2 ? "stone" : "oak_slab"}`),
    ],
    advance: "step",
    ticks: 60,
  },
  {
    // Takes the ground from under items that have come to rest, on both sides of the borders.
    lines: times(36, (n) => `setblock ${(n % 6) - 3} -61 ${Math.floor(n / 6) - 3} air`),
    advance: "step",
    ticks: 20,
  },
  {
    lines: ["tp @e[type=zombie] -64.0 -58 63.9", "summon pig -64.0 -60 64.0"],
    advance: "sprint",
    ticks: 100,
  },
  { lines: ["kill @e[type=item]"], advance: "step", ticks: 1 },
];

const allAtOnce = (server, lines) => server.type(...lines);

async function oneAtATime(server, lines) {
  for (const line of lines) await server.run(line, FEEDBACK[line.split(" ")[0]]);
}

/** Returns the hash after each act. */
function perform(t, settings, type = allAtOnce) {
  return withServer(t, { settings: { ...FROZEN, ...settings } }, async (server) => {
    const hashes = [];
    let { tick } = await server.hash();
    for (const { lines, advance, ticks } of SCRIPT) {
      await type(server, [...lines, `tick ${advance} ${ticks}`]);
      tick += ticks;
      hashes.push(await server.reach(tick));
    }
    return hashes;
  });
}

test("one console script gives one result", async (t) => {
  const reference = { "apiary.threads": 1, "apiary.cell-size": 16 };
  // Typing one line at a time also shows that every line succeeds.
  const expected = await perform(t, reference, oneAtATime);
  assert.equal(new Set(expected).size, SCRIPT.length);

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
