// The client checks at each acknowledgement that the world shows the outcome that is asked for.
import assert from "node:assert/strict";
import { setGameMode, settle, teleport } from "./harness/moves.js";
import { scenario } from "./harness/scenario.js";
import { at } from "./strict/geometry.js";

const BLOCK_BROKEN = 2001;

scenario("others see digging and placing in all four cells of a corner", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  alice.hold("stone", 3);
  for (const place of [at(2, -61, 2), at(-2, -61, 2), at(-2, -61, -2), at(2, -61, -2)]) {
    await alice.dig(place);
    await bob.seesBlock(place, "air");
    await alice.place(place);
    await bob.seesBlock(place, "stone");
  }
  await settle(server, alice, bob);
  assert.deepEqual(alice.inventory.held, { item: "stone", count: 3 });
  assert.deepEqual(bob.entities.ofType("item"), []);
});

scenario("others see a block break, and the digger is not shown it twice", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  const place = at(1, -61, 1);
  const grass = alice.terrain.blockAt(place);
  await alice.dig(place);
  const { event, position, data } = await bob.untilReceived("level_event");
  assert.deepEqual([event, position, data], [BLOCK_BROKEN, place, grass.id]);
  await settle(server, alice);
  assert.deepEqual(alice.received("level_event"), []);
});

scenario("actions in one tick run in order, each with its own item", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  const tower = ["stone", "glass", "bricks"];
  const actions = tower.map((block, level) => {
    alice.selectSlot(level);
    alice.hold(block);
    return alice.place(at(-2, -60 + level, 0));
  });
  actions.push(alice.dig(at(-2, -60, 0)), alice.dig(at(2, -61, 0)), alice.place(at(2, -61, 0)));
  await Promise.all(actions);
  await settle(server, bob);
  const seen = [at(-2, -60, 0), at(-2, -59, 0), at(-2, -58, 0), at(2, -61, 0)];
  assert.deepEqual(seen.map((place) => bob.blockAt(place)), ["air", "glass", "bricks", "bricks"]);
});

scenario("of two players who build on one spot at once, one wins for both", async (server) => {
  const clients = await server.gather("Alice", "Bob");
  const place = at(-2, -60, -2);
  clients[0].hold("stone");
  clients[1].hold("glass");
  await Promise.all(clients.map((client) => client.place(place, "either")));
  await settle(server, ...clients);
  assert.match(clients[0].blockAt(place), /^(stone|glass)$/);
  assert.equal(clients[1].blockAt(place), clients[0].blockAt(place));
});

scenario("actions out of reach are refused and acknowledged", async (server) => {
  const alice = await server.join("Alice");
  alice.hold("stone");
  await alice.dig(at(4, -61, 0));
  await alice.dig(at(8, -61, 0), "refused");
  await alice.place(at(-8, -60, 0), "refused");
  await alice.dig(at(1_000_000, -61, 0), "refused");
});

scenario("a block is not placed inside a player or a mob, but is on an item", async (server) => {
  const [alice, bob] = await server.gather("Alice", "Bob");
  await teleport(server, bob, at(-1.5, -60, 0.5));
  await server.run("tick freeze", "The game is frozen");
  await server.run("summon pig 0.5 -60 -1.5", /^Summoned/);
  await server.run('summon item 3.5 -60 0.5 {Item:{id:"minecraft:stone",count:1}}', /^Summoned/);
  await server.step(1);

  alice.hold("stone");
  for (const place of [at(0, -60, 0), at(-2, -60, 0), at(0, -60, -2)]) {
    await alice.place(place, "refused");
  }
  await alice.place(at(3, -60, 0));
});

scenario("clicks that build nothing are acknowledged too", async (server) => {
  const alice = await server.join("Alice");
  await alice.place(at(2, -60, 0), "refused");
  alice.hold("stick");
  await alice.place(at(2, -60, 0), "refused");
  await alice.useItem();
  alice.hold("stone");
  await alice.place(at(2, -62, 0), "refused");
});

scenario("nothing is built above the top of the world", async (server) => {
  const alice = await server.join("Alice");
  await server.run("setblock 2 318 0 stone", /^Changed the block/);
  await teleport(server, alice, at(0.5, 318, 0.5));
  alice.hold("stone");
  await alice.place(at(2, 319, 0));
  await alice.place(at(2, 320, 0), "refused");
});

for (const mode of ["adventure", "spectator"]) {
  scenario(`a player in ${mode} mode can neither dig nor place`, async (server) => {
    const alice = await server.join("Alice");
    alice.hold("stone");
    await alice.chat("Ready");
    await setGameMode(server, alice, mode);
    await alice.dig(at(2, -61, 0), "refused");
    await alice.place(at(2, -60, 0), "refused");
  });
}
