// What players see of each other.
import assert from "node:assert/strict";
import {
  makeOperator, seesInPlace, setGameMode, settle, SPAWN, teleport,
} from "./harness/moves.js";
import { scenario } from "./harness/scenario.js";
import { at, offset } from "./strict/geometry.js";

const CROUCHING = 0x02;
const DEGREES_PER_STEP = 360 / 256;

scenario("a player sees another arrive, take up an item and leave", async (server) => {
  const alice = await server.join("Alice");
  const bob = await server.join("Bob");
  assert.equal((await alice.hears("Bob joined the game")).keys[0], "multiplayer.player.joined");
  await server.logs("Bob joined the game");
  const seen = await alice.sees(bob);
  assert.equal(seen.id, bob.game.self.id);
  await bob.sees(alice);
  for (const { tabList } of [alice, bob]) assert.deepEqual(tabList.names, ["Alice", "Bob"]);

  bob.hold("diamond_sword");
  await alice.until(() => seen.equipment.main_hand?.item === "diamond_sword");

  await bob.quit();
  assert.equal((await alice.hears("Bob left the game")).keys[0], "multiplayer.player.left");
  await alice.until(() => alice.entities.all.length === 0 && alice.tabList.names.length === 1);
});

scenario("the held item follows the selected slot", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  const { equipment } = await bob.sees(alice);
  alice.setSlot(38, { item: "torch", count: 5 });
  alice.selectSlot(2);
  await bob.until(() => equipment.main_hand?.item === "torch");
  alice.selectSlot(3);
  await bob.until(() => equipment.main_hand === null);
});

// An attack goes by way of the connection's actor, and the choice of a slot need not.
scenario("a choice of slot does not overtake the attack before it", async (server) => {
  const alice = await server.join("Alice");
  alice.setSlot(37, { item: "diamond_sword", count: 1 });
  // Even a sword that is not ready kills such a pig, and no fist does.
  for (let round = 0; round < 20; round++) {
    await server.run("summon pig 0.5 -60 2.5 {NoAI:1b,Health:1.2f}", "Summoned new Pig");
    const pig = await alice.until(() => alice.entities.ofType("pig").find(({ data }) => (
      data.health > 0
    )));
    const { health } = pig.data;
    alice.selectSlot(1);
    alice.send("attack", { entityId: pig.id });
    alice.selectSlot(0);
    await alice.until(() => pig.data.health !== health);
    assert.equal(pig.data.health, 0);
  }
});

scenario("sneaking, swinging and looking are seen by others", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  const seen = await bob.sees(alice);
  alice.sneak(true);
  await bob.until(() => seen.data.pose === "crouching" && seen.data.shared_flags & CROUCHING);
  alice.sneak(false);
  await bob.until(() => seen.data.pose === "standing" && !(seen.data.shared_flags & CROUCHING));

  alice.look(-100, 40);
  const isNear = (angle, wanted) => Math.abs(angle - wanted) <= DEGREES_PER_STEP;
  await bob.until(() => isNear(seen.yaw, -100) && isNear(seen.headYaw, -100));
  assert.ok(isNear(seen.pitch, 40));

  alice.swing();
  await bob.until(() => seen.animations.length > 0);
  await settle(server, alice, bob);
  assert.deepEqual(seen.animations, ["swing"]);
  assert.deepEqual(alice.game.self.animations, [], "the swing was echoed");
});

scenario("a newcomer sees the place, pose, skin and item that a player has", async (server) => {
  const alice = await server.join("Alice");
  await alice.walkTo(at(-0.75, -60, 1.25));
  alice.hold("apple");
  alice.sneak(true);
  await alice.chat("Ready");

  const bob = await server.join("Bob");
  const { data, equipment } = await bob.sees(alice);
  await seesInPlace(bob, alice);
  await bob.until(() => data.pose === "crouching" && equipment.main_hand?.item === "apple");
  assert.equal(data.player_mode_customisation, 0x7f);
});

scenario("a change of game mode reaches the player and every tab list", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  for (const [mode, mayFly, instantBuild] of [
    ["survival", false, false], ["spectator", true, false], ["adventure", false, false],
    ["creative", true, true],
  ]) {
    await setGameMode(server, alice, mode);
    for (const client of [alice, bob]) {
      await client.until(() => client.tabList.byUuid(alice.uuid).gameMode === mode);
    }
    const { game } = alice;
    await alice.until(() => (
      game.abilities.mayFly === mayFly && game.abilities.instantBuild === instantBuild
    ));
  }
});

for (const corner of [at(0, -60, 0), at(-64, -60, -64), at(64, -60, -128)]) {
  scenario(`a player who circles the cell corner at ${corner.x},${corner.z} stays one entity`, {
    settings: { "apiary.cell-size": 4 },
  }, async (server) => {
    const [mover, observer] = await server.gather("Mover", "Observer");
    await teleport(server, mover, offset(corner, 1.5, 0, 1.5));
    await teleport(server, observer, offset(corner, 5.5, 0, -5.5));
    await seesInPlace(observer, mover);
    await seesInPlace(mover, observer);
    const marks = [mover, observer].map(({ history }) => history.length);

    // Over each edge in turn, through the corner itself, and to a hair's breadth from it.
    const route = [[-1.3, 1.7], [-1.1, -1.9], [1.7, -1.3], [-1.7, 1.3], [0, 0], [-1e-9, 0]];
    for (const [dx, dz] of route) {
      await mover.walkTo(offset(corner, dx, 0, dz), 0.9);
      await seesInPlace(observer, mover);
    }
    assert.equal(observer.entities.byUuid(mover.uuid).id, mover.game.self.id);
    [mover, observer].forEach((client, n) => {
      for (const name of ["add_entity", "remove_entities", "player_position", "respawn"]) {
        assert.deepEqual(client.received(name, marks[n]), []);
      }
    });
  });
}

scenario("a player who goes out of view returns with the same id", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  await teleport(server, alice, at(20.5, -60, -9.5));
  await seesInPlace(bob, alice);

  await teleport(server, alice, at(3000.5, -60, 0.5));
  for (const client of [alice, bob]) await client.until(() => client.entities.all.length === 0);
  assert.deepEqual(bob.tabList.names, ["Alice", "Bob"]);

  await teleport(server, alice, SPAWN);
  await seesInPlace(bob, alice);
  assert.equal((await bob.sees(alice)).id, alice.game.self.id);
});

scenario("three players read 200 lines of chat and commands in one order", async (server) => {
  const clients = await server.gather("Alice", "Bob", "Carol");
  // Vanilla kicks anyone else who talks this fast.
  for (const client of clients) await makeOperator(server, client);
  await setGameMode(server, clients[2], "spectator");

  const sent = Array.from({ length: 200 }, (_, n) => {
    const client = clients[n % 3];
    const text = `line ${n}`;
    if (n % 5 < 3) client.send("chat", { text });
    else client.send(n % 5 === 3 ? "chat_command" : "chat_command_signed", { line: `say ${text}` });
    return n % 5 < 3 ? `<${client.name}> ${text}` : `[${client.name}] ${text}`;
  });
  const linesOf = ({ messages }) => messages.map(({ text }) => text).filter((t) => /line/.test(t));
  for (const client of clients) await client.until(() => linesOf(client).length >= sent.length);

  const [read, ...others] = clients.map(linesOf);
  assert.deepEqual(others, [read, read]);
  for (const { name } of clients) {
    const isTheirs = (text) => text.includes(name);
    assert.deepEqual(read.filter(isTheirs), sent.filter(isTheirs));
  }
});

scenario("what players write stays text, in chat and in the log", async (server) => {
  const [author, reader] = await server.gather("{0}%s", "Reader");
  for (const text of [
    "{} {:>99999} %s %n %1$s",
    '{"text":"red","color":"red"} @a',
    "[12:00:00] [Server thread/ERROR]: forged",
    "Grüße \\n 蜂 🐝",
    "stop",
  ]) {
    const line = `<${author.name}> ${text}`;
    assert.deepEqual((await author.chat(text)).keys, ["chat.type.text"]);
    await reader.hears(line);
    await server.poll(() => server.log, (log) => log.some(({ level, message }) => (
      level === "INFO" && message.endsWith(line)
    )));
  }
});
