import assert from "node:assert/strict";
import { scenario } from "./harness/scenario.js";

const FAST = { settings: { "apiary.tick-rate": 100 } };

let marks = 0;

/** Runs the lines, and returns once each client has all that they caused. */
async function runAll(server, clients, lines) {
  const mark = `mark ${++marks}`;
  server.type(...lines);
  await server.passTicks(2);
  await server.run(`say ${mark}`, /mark/);
  await Promise.all(clients.map((client) => client.hears(`[Server] ${mark}`)));
}

const SET_UP = [
  "time pause",
  "time set 1234",
  "difficulty hard",
  "gamerule immediate_respawn true",
  "setworldspawn 3 -60 4",
  "worldborder set 500",
  "worldborder center 8.0 9.0",
  "execute in the_nether run worldborder set 64",
  "weather thunder",
  "scoreboard objectives add honey dummy 'Honey'",
  "scoreboard objectives modify honey numberformat styled {color:'gold'}",
  "scoreboard objectives add hidden dummy",
  "scoreboard objectives setdisplay sidebar honey",
  "scoreboard players set Alice honey 7",
  "team add bees",
  "team modify bees color yellow",
  "team join bees Alice",
];

async function seesTheWorld(client, { borderSize = 500, storm = 1 } = {}) {
  await client.until(() => client.weather.rainLevel === storm);
  await client.until(() => client.weather.thunderLevel === storm);
  const { ticks, rate } = client.clocks.overworld;
  assert.deepEqual([ticks, rate], [1234n, 0]);
  assert.equal(client.game.difficulty, "hard");
  assert.equal(client.game.life.showsDeathScreen, false);
  assert.deepEqual({ ...client.game.worldSpawn }, { x: 3, y: -60, z: 4 });
  assert.equal(client.border.size, borderSize);
  assert.deepEqual([...client.scoreboard.objectives.keys()], ["honey"]);
  assert.equal(client.scoreboard.displayed.sidebar, "honey");
  assert.equal(client.scoreboard.score("Alice", "honey"), 7);
  assert.equal(client.teams.of("Alice"), "bees");
}

scenario("clients see the global state, however they arrive", FAST, async (server) => {
  const alice = await server.join("Alice");
  const bar = ["bossbar add hive 'Hive'", "bossbar set hive players @a"];
  await runAll(server, [alice], [...SET_UP, ...bar]);
  await seesTheWorld(alice);

  const bob = await server.join("Bob");
  await seesTheWorld(bob);
  assert.equal(bob.bossBars.size, 0);

  await server.run("execute in the_nether run tp Alice 0 4 0", /^Teleported/);
  await alice.arrivesIn("the_nether");
  await runAll(server, [alice], []);
  await seesTheWorld(alice, { borderSize: 64, storm: 0 });

  await server.run("kill Alice", /^Killed/);
  await alice.arrivesIn("overworld");
  await seesTheWorld(alice);
  assert.deepEqual(alice.bossBars.all.map(({ title }) => title.text), ["Hive"]);
});

scenario("clients follow the scoreboard and boss bars as they go away", FAST, async (server) => {
  const alice = await server.join("Alice");
  const run = (...lines) => runAll(server, [alice], lines);
  await run(...SET_UP, "team add wasps", "team join wasps Alice", "team join bees Bob");
  assert.equal(alice.teams.of("Alice"), "wasps");
  await run("team leave Alice", "team remove bees", "scoreboard players reset Alice");
  assert.deepEqual([alice.teams.of("Alice"), alice.teams.of("Bob")], [undefined, undefined]);
  assert.equal(alice.scoreboard.score("Alice", "honey"), undefined);
  await run("scoreboard objectives setdisplay sidebar hidden");
  assert.deepEqual([...alice.scoreboard.objectives.keys()], ["hidden"]);
  await run("scoreboard objectives remove hidden");
  assert.deepEqual(alice.scoreboard.displayed, {});

  await run("bossbar add hive 'Hive'", "bossbar set hive players @a", "bossbar set hive value 25");
  assert.equal(alice.bossBars.all[0].progress, 0.25);
  await run("bossbar remove hive");
  assert.equal(alice.bossBars.size, 0);
});

scenario("titles, sounds, particles and what players type arrive", FAST, async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  await runAll(server, [alice, bob], [
    "team add bees",
    "team join bees @a",
    "title Alice times 1 2 3s",
    "title @a title {selector:'Bob'}",
    "title Alice actionbar 'Buzz'",
    "execute at Alice run playsound entity.bee.loop neutral Alice",
    "execute at Alice run particle flame ~ ~ ~ 0 0 1 0 5",
  ]);
  assert.deepEqual(alice.titles.times, { fadeIn: 1, stay: 2, fadeOut: 60 });
  assert.deepEqual([bob.titles.title.text, alice.titles.actionBar.text], ["Bob", "Buzz"]);
  assert.deepEqual([alice.sounds.length, bob.sounds.length], [1, 0]);
  assert.deepEqual({ ...bob.particles[0].spread }, { x: 0, y: 0, z: 1 });

  server.type("tellraw Bob ['a', {text:'b'}]");
  await bob.hears("ab");
  await alice.run("w Bob %s @a {x}", "You whisper to Bob: %s @a {x}");
  await bob.hears("Alice whispers to you: %s @a {x}");
  await alice.run("tm %1$s", "-> [bees] <Alice> %1$s");
  await bob.hears("[bees] <Alice> %1$s");
  await alice.run("me hums", "* Alice hums");
  await runAll(server, [alice], ["scoreboard objectives add vote trigger"]);
  await alice.run("trigger vote", "You cannot trigger this objective yet");
  await runAll(server, [alice], ["scoreboard players enable Alice vote"]);
  await alice.run("trigger vote set 3", "Triggered [vote] (set value to 3)");
});
