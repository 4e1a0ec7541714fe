import assert from "node:assert/strict";
import {
  hasView, makeOperator, playsOn, rejoin, seesInPlace, settle, SPAWN, teleport,
} from "./harness/moves.js";
import { startRelay } from "./harness/relay.js";
import { scenario } from "./harness/scenario.js";
import { queryStatus } from "./strict/connection.js";
import { PROTOCOL } from "./strict/game-data.js";
import { at, columnOf, distance } from "./strict/geometry.js";
import { textOf } from "./strict/wire/text.js";

const FAR_AWAY = at(-1000.5, -60, 2000.5);

scenario("a player arrives at the spawn in creative, with no welcome text", async (server) => {
  const alice = await server.join("Alice");
  const { game } = alice;
  assert.deepEqual(alice.position, SPAWN);
  assert.deepEqual([game.dimension, game.gameMode, game.opLevel], ["overworld", "creative", 0]);
  assert.ok(game.abilities.mayFly && game.abilities.instantBuild);
  assert.equal(game.health, 20);
  assert.deepEqual(alice.tabList.names, ["Alice"]);
  assert.ok(alice.inventory.slots.every((stack) => stack === null));

  await alice.chat("Hello");
  const lines = alice.messages.filter(({ keys }) => keys[0] !== "multiplayer.player.joined");
  assert.deepEqual(lines.map(({ text }) => text), ["<Alice> Hello"]);
});

scenario("the game time keeps counting, and pings are answered", {
  settings: { "apiary.tick-rate": 200 },
}, async (server) => {
  const alice = await server.join("Alice");
  const start = alice.game.gameTime;
  await alice.until(() => alice.game.gameTime >= start + 40n);
  alice.send("ping_request", { id: -5n });
  assert.equal((await alice.untilReceived("pong_response")).id, -5n);
});

scenario("the server list shows the version, the players and the message", {
  settings: { motd: "Bees at work", "max-players": 7 },
}, async (server) => {
  await server.join("Alice");
  const { version, players, description } = await server.poll(
    () => queryStatus({ port: server.port }),
    (status) => status.players.online === 1,
  );
  assert.equal(version.protocol, PROTOCOL);
  assert.match(version.name, /26\.1/);
  assert.equal(players.max, 7);
  assert.equal(textOf(description).text, "Bees at work");
});

scenario("another version is told to use 26.1, and can still ping", async (server) => {
  for (const protocol of [PROTOCOL - 1, PROTOCOL + 1]) {
    const reason = await server.connect("Alice", { protocol }).dropped();
    assert.match(reason.text, /26\.1/);
    const { version } = await queryStatus({ port: server.port, protocol });
    assert.equal(version.protocol, PROTOCOL);
  }
});

for (const threshold of [-1, 0, 256]) {
  scenario(`compression threshold ${threshold} survives a proxy that splits and joins writes`, {
    settings: { "network-compression-threshold": threshold },
  }, async (server) => {
    const alice = await server.join("Alice", await startRelay(server.port));
    const announced = alice.received("login_compression").map((packet) => packet.threshold);
    assert.deepEqual(announced, threshold < 0 ? [] : [threshold]);
    await playsOn(alice);
    await alice.chat("long enough to be compressed ".repeat(8).padEnd(256, "."));
  });
}

scenario("a player who is teleported in the tick of the join gets there", async (server) => {
  const alice = server.connect("Alice");
  await alice.until(() => alice.conversation.state === "play");
  // The first attempts may find nobody; the one that does is as early as a command can be.
  await server.poll(
    () => server.run("tp Alice -1000.5 -60 2000.5", /^Teleported |^No (player|entity) was found/),
    (reply) => reply.startsWith("Teleported"),
  );
  await alice.ready();
  await alice.until(() => alice.terrain.column(columnOf(FAR_AWAY)));
  assert.deepEqual(alice.position, FAR_AWAY);
  await alice.dig(at(-1000, -61, 2000));
});

scenario("a player who rejoins has the same position and inventory", async (server) => {
  const before = await server.join("Alice");
  await teleport(server, before, FAR_AWAY);
  await before.walkTo(at(-1001.25, -60, 2000.75));
  before.setSlot(9, { item: "diamond", count: 17 });
  before.selectSlot(4);
  before.hold("oak_log", 64);
  await before.chat("Back soon");

  const after = await rejoin(server, before);
  assert.deepEqual(after.position, before.position);
  assert.deepEqual(after.inventory, before.inventory);
});

scenario("a killed player starts again at the spawn, and others see it there", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  await teleport(server, alice, FAR_AWAY);
  await server.run("kill Alice", "Killed Alice");
  await alice.until(() => distance(alice.position, SPAWN) === 0);
  await alice.ready();
  await hasView(alice, 3);
  assert.equal(alice.game.health, 20);
  await seesInPlace(bob, alice);
  await playsOn(alice);
});

scenario("a player who quits on dying can play after rejoining", async (server) => {
  const dying = await server.join("Alice", { respawns: false });
  await server.run("kill Alice", "Killed Alice");
  const alice = await rejoin(server, dying);
  await alice.until(() => alice.game.health > 0 && distance(alice.position, SPAWN) === 0);
  await playsOn(await alice.ready());
});

scenario("a second login under one name kicks the first", async (server) => {
  const [first, bob] = await server.gather("Alice", "Bob");
  const [second, reason] = await Promise.all([server.join("Alice"), first.dropped()]);
  assert.deepEqual(reason.keys, ["multiplayer.disconnect.duplicate_login"]);
  await second.walkTo(at(1.5, -60, 1.5));
  await seesInPlace(bob, second);
  await settle(server, bob);
  assert.deepEqual(bob.tabList.names, ["Alice", "Bob"]);
  assert.equal((await server.stats()).players, 2);
});

scenario("a full server refuses a player until a place is free", {
  settings: { "max-players": 1 },
}, async (server) => {
  const alice = await server.join("Alice");
  const reason = await server.connect("Bob").dropped();
  assert.deepEqual(reason.keys, ["multiplayer.disconnect.server_full"]);
  await alice.quit();
  await server.logs("Alice left the game");
  await playsOn(await server.join("Bob"));
});

scenario("an operator is still one after rejoining", async (server) => {
  const alice = await server.join("Alice");
  await makeOperator(server, alice);
  assert.equal((await rejoin(server, alice)).game.opLevel, 4);
});

scenario("clients that stall while joining hold up none of fifty players", {
  settings: { "max-players": 60, "view-distance": 2 },
}, async (server) => {
  await server.connect("Slow", { stallIn: "login" }).untilReceived("login_finished");
  await server.connect("Slower", { stallIn: "configuration" })
    .untilReceived("finish_configuration");

  const players = await server.gather(...Array.from({ length: 50 }, (_, n) => `Player${n}`));
  await Promise.all(players.map((one) => one.untilReceived("set_time", one.history.length)));
  await playsOn(players[0]);
  assert.equal((await server.stats()).players, 50);
});
