import assert from "node:assert/strict";
import { makeOperator, seesInPlace, settle, SPAWN } from "./harness/moves.js";
import { scenario } from "./harness/scenario.js";
import { at, distance } from "./strict/geometry.js";

const FOR_EVERYONE = ["help", "list", "me", "msg", "teammsg", "tell", "tm", "trigger", "w"];
const FOR_OPERATORS = [
  "apiary", "forceload", "gamemode", "kill", "op", "say", "setblock", "stop", "summon", "tick",
  "tp",
];
const UNKNOWN_COMMAND = /^Unknown or incomplete command/;

/** Declares a scenario twice: with `run` typing into the console, and into an operator's chat. */
function fromConsoleAndChat(name, body) {
  for (const source of ["the console", "chat"]) {
    scenario(`${name}, from ${source}`, {
      settings: { "apiary.tick-rate": 100 },
    }, async (server) => {
      const [alice, bob] = await server.gather("Alice", "Bob");
      await makeOperator(server, alice);
      const speaker = source === "chat" ? alice : server;
      const run = (line, reply) => speaker.run(line, reply);
      const shows = (reply) => (speaker === alice ? alice.hears(reply) : server.logs(reply));
      await body({ run, shows, server, alice, bob });
    });
  }
}

fromConsoleAndChat("say, list and help answer", async ({ run, bob }) => {
  await run("say Mind the bees", /\[(Server|Alice)\] Mind the bees$/);
  assert.equal((await bob.hears(/Mind the bees/)).keys[0], "chat.type.announcement");
  await run("list", /^There are 2 of a max of 20 players online: (Alice, Bob|Bob, Alice)$/);
  await run("help", /^\/gamemode <gamemode>/);
});

fromConsoleAndChat("op and gamemode change a player", async ({ run, bob }) => {
  await run("op Bob", "Made Bob a server operator");
  await bob.until(() => bob.game.opLevel === 4);
  await run("op Bob", "Nothing changed. The player already is an operator");
  await run("gamemode adventure Bob", "Set Bob's game mode to Adventure Mode");
  await bob.hears("Your game mode has been updated to Adventure Mode");
  await bob.until(() => bob.game.gameMode === "adventure");
});

fromConsoleAndChat("tp, summon and kill act on entities", async ({ run, alice, bob }) => {
  await run("tp Bob -7 -58 9", /^Teleported Bob to -6\.50*, -58\.0+, 9\.50*$/);
  await bob.until(() => distance(bob.position, at(-6.5, -58, 9.5)) === 0);
  await seesInPlace(alice, bob);
  await run("tp Bob Alice", "Teleported Bob to Alice");
  await bob.until(() => distance(bob.position, SPAWN) === 0);
  await run("tp Nobody 0 0 0", "No entity was found");

  await run("summon pig 5 -60 5", "Summoned new Pig");
  const pig = await bob.until(() => bob.entities.ofType("pig")[0]);
  await run("tp @e[type=pig] -20 -60 -20", /^Teleported Pig to /);
  await bob.until(() => bob.entities.byUuid(pig.uuid)?.position.x < -10);
  await run("kill @e[type=pig]", "Killed Pig");
  await bob.until(() => bob.entities.ofType("pig").length === 0);
  await run("kill @e[type=pig]", "No entity was found");
});

fromConsoleAndChat("a player who is killed respawns at the spawn", async ({ run, alice, bob }) => {
  await run("tp Bob 20 -60 20", /^Teleported Bob to /);
  await bob.until(() => bob.position.x > 20);
  await run("kill Bob", "Killed Bob");
  await bob.until(() => bob.deaths.length === 1 && distance(bob.position, SPAWN) === 0);
  await seesInPlace(alice, bob);
});

scenario("what only the server knows is suggested by it", async (server) => {
  const alice = await server.join("Alice");
  await makeOperator(server, alice);
  await server.run("apiary dimension create arena flat", /^Created the dimension/);
  assert.deepEqual(await alice.suggest("execute in minecraft:a"), ["minecraft:arena"]);
});

scenario("a player visits a dimension that is then removed", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  await server.run("apiary dimension create arena flat", /^Created the dimension/);
  await server.run("execute in arena run tp Bob 3 -60 3", /^Teleported Bob to /);
  await bob.arrivesIn("arena");
  await alice.until(() => alice.entities.ofType("player").length === 0);
  await bob.dig(at(4, -61, 4));
  await server.run("apiary dimension remove arena", /^Removed the dimension/);
  await bob.arrivesIn("overworld");
  await bob.seesBlock(at(4, -61, 4), "grass_block");
  await seesInPlace(alice, bob);
});

fromConsoleAndChat("setblock and forceload change the world", async ({ run, bob }) => {
  await run("setblock -3 -59 4 oak_log[axis=x]", "Changed the block at -3, -59, 4");
  await bob.seesBlock(at(-3, -59, 4), "oak_log");
  assert.deepEqual(bob.terrain.blockAt(at(-3, -59, 4)).properties, { axis: "x" });
  await run("setblock -3 -59 4 oak_log[axis=x]", "Could not set the block");
  await run("setblock 0 320 0 stone", "That position is out of this world!");

  await run("forceload add 1600 -1600", /^Marked chunk \[100, -100\] in minecraft:overworld/);
  await run("forceload query 1600 -1600", /^Chunk at \[100, -100\] .* is marked/);
  await run("setblock 1600 -60 -1600 stone", "Changed the block at 1600, -60, -1600");
  await run("forceload remove 1600 -1600", /^Unmarked chunk \[100, -100\]/);
  await run("forceload query 1600 -1600", /^Chunk at \[100, -100\] .* is not marked/);
  await run("forceload add 0 0 1600 1600", /^Too many chunks/);
});

fromConsoleAndChat("tick controls the pace of the game", async ({ run, server, bob }) => {
  await run("tick step 1", /^Unable to step the game/);
  await run("tick freeze", "The game is frozen");
  await bob.until(() => bob.game.ticking.isFrozen);
  await run("tick query", "The game is frozen");
  const { tick } = await server.hash();

  const beforeStep = bob.history.length;
  await run("tick step 5", "Stepping 5 tick(s)");
  await server.reach(tick + 5);
  assert.equal((await bob.untilReceived("ticking_step", beforeStep)).steps, 5);
  await run("tick sprint 1s", "The game is sprinting");
  await server.reach(tick + 25);

  await run("tick rate 50", "Set the target tick rate to 50.0 per second");
  await run("tick unfreeze", "The game is running normally");
  await bob.until(() => bob.game.ticking.rate === 50 && !bob.game.ticking.isFrozen);
  await server.passTicks(2);
});

fromConsoleAndChat("apiary hash and apiary stats report the state", async ({ run }) => {
  await run("apiary hash", /^tick \d+ hash [0-9a-f]{16,}$/);
  await run("apiary stats", /^\{.*"players": ?2\b.*\}$/);
});

fromConsoleAndChat("stop sends everyone away", async ({ run, server, alice, bob }) => {
  const [, ...reasons] = await Promise.all([
    run("stop", "Stopping the server"), alice.dropped(), bob.dropped(),
  ]);
  assert.deepEqual(reasons.map(({ text }) => text), ["Server closed", "Server closed"]);
  assert.equal((await server.ended()).code, 0);
});

fromConsoleAndChat("a mistake is explained, and its place shown", async ({ run, shows }) => {
  // Vanilla shows the ten characters before the mistake, and the rest of the line.
  for (const [line, explanation, context] of [
    ["dance", UNKNOWN_COMMAND, "dance"],
    ["setblock 0 -60 0 cheese", /^Unknown block type 'minecraft:cheese'/, "...k 0 -60 0 cheese"],
    ["tick rate 0", /^Float must not be less than 1\.0/, "tick rate 0"],
    ["setblock 0 -60 0", UNKNOWN_COMMAND, "...ck 0 -60 0"],
  ]) {
    await run(line, explanation);
    await shows(`${context}<--[HERE]`);
  }
});

scenario("commands are relative to their player, and the console has none", async (server) => {
  const alice = await server.join("Alice");
  await makeOperator(server, alice);
  await alice.run("tp @s ~-3 ~1 ~", /^Teleported Alice/);
  await alice.until(() => distance(alice.position, at(-2.5, -59, 0.5)) === 0);
  await alice.run("setblock ~ ~-1 ~ glass", "Changed the block at -3, -60, 0");
  await alice.run("gamemode survival", "Set own game mode to Survival Mode");
  await server.run("gamemode survival", "A player is required to run this command here");
});

scenario("only operators see and run the commands for operators", async (server) => {
  const alice = await server.join("Alice");
  const known = () => [...alice.game.commands.children.keys()];
  assert.deepEqual(known().sort(), FOR_EVERYONE);
  await alice.run("list", /^There are 1 of/);
  for (const line of ["op Alice", "gamemode survival", "setblock 1 -60 1 tnt", "stop"]) {
    await alice.run(line, UNKNOWN_COMMAND);
  }
  await settle(server, alice);
  const { opLevel, gameMode } = alice.game;
  assert.deepEqual([opLevel, gameMode, alice.blockAt(at(1, -60, 1))], [0, "creative", "air"]);

  await makeOperator(server, alice);
  assert.deepEqual(FOR_OPERATORS.filter((name) => !known().includes(name)), []);
  assert.ok(alice.game.commands.children.get("tick").children.has("freeze"));
});

scenario("feedback goes to its player by translation key, and to no other", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  await makeOperator(server, alice);
  const { keys } = await alice.run("setblock 1 -60 1 stone", /^Changed the block/);
  assert.deepEqual(keys, ["commands.setblock.success"]);
  await settle(server, bob);
  assert.deepEqual(bob.messages.filter(({ text }) => text.includes("Changed")), []);
});
