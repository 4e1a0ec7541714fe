// Players must not notice which node runs their cell or holds their connection.
import assert from "node:assert/strict";
import { cellsByNode, clusterScenario } from "./harness/cluster.js";
import { hasView, seesInPlace, settle, SPAWN } from "./harness/moves.js";
import { queryStatus } from "./strict/connection.js";
import { at, offset } from "./strict/geometry.js";

const VIEW_DISTANCE = 3;
const DISTURBANCES = ["respawn", "player_position", "add_entity", "remove_entities"];

/** Through each of the four cells that meet at 0,0, and back into the first. */
const ROUND_THE_CORNER = [[-1.5, 1.5], [-1.5, -1.5], [1.5, -1.5], [1.5, 1.5]]
  .map(([x, z]) => at(x, SPAWN.y, z));

/** The columns that are in view from all of that route. */
const isNearCorner = ({ x, z }) => x >= -2 && x < 2 && z >= -2 && z < 2;

/** Runs `body`, and asserts that it resets nothing for the clients, nor touches `steady` columns. */
async function withoutDisturbing(host, clients, steady, body) {
  for (const client of clients) await hasView(client, VIEW_DISTANCE);
  await settle(host, ...clients);
  const marks = clients.map(({ history }) => history.length);
  const held = clients.map(({ terrain }) => terrain.columns.filter(steady));
  await body();
  await settle(host, ...clients);
  for (const [n, client] of clients.entries()) {
    for (const name of DISTURBANCES) assert.deepEqual(client.received(name, marks[n]), []);
    // A column that is sent again is a new object.
    const touched = held[n].filter((column) => client.terrain.column(column) !== column);
    assert.deepEqual(touched.map(({ x, z }) => [x, z]), [], "columns were lost or sent again");
    await hasView(client, VIEW_DISTANCE);
  }
}

async function buildsInSight(builder, observer, position) {
  builder.hold("bricks");
  await builder.place(position);
  await observer.seesBlock(position, "bricks");
  await builder.dig(position);
  await observer.seesBlock(position, "air");
}

clusterScenario("a player crosses from one node's cell to another's", {
  workers: ["w1", "w2"],
}, async ({ host }) => {
  const [mover, observer] = await host.gather("Mover", "Observer");
  await withoutDisturbing(host, [mover, observer], isNearCorner, async () => {
    for (const stop of ROUND_THE_CORNER) {
      const stats = await host.stats();
      assert.equal(stats.cells, 4);
      assert.ok(stats.nodes.every(({ cells }) => cells < 4), "one node has the whole route");
      await mover.walkTo(stop, 0.9);
      await seesInPlace(observer, mover);
      await buildsInSight(mover, observer, at(-3, SPAWN.y, -3));
    }
  });
});

clusterScenario("players stand in a cell as it moves from node to node", {
  workers: ["w1", "w2"], gateways: ["gate"],
}, async (cluster) => {
  const { host } = cluster;
  const clients = [await host.join("Alice"), await cluster.nodes.get("gate").join("Bob")];
  const [alice, bob] = clients;
  const pedestal = at(2, SPAWN.y, 2);
  await Promise.all([alice.sees(bob), bob.sees(alice)]);
  alice.hold("glass");
  await alice.place(pedestal);

  await withoutDisturbing(host, clients, () => true, async () => {
    for (const [n, name] of ["w1", "w2", "host", "w2", "w1"].entries()) {
      // Their packets are under way while the cell is.
      await Promise.all([
        alice.walkTo(offset(SPAWN, n % 2, 0, 1), 0.3),
        buildsInSight(bob, alice, at(3, SPAWN.y, 0)),
        cluster.move(SPAWN, name),
      ]);
      await seesInPlace(bob, alice);
    }
    await cluster.drain("w1");
    await cluster.drain("host");
    assert.equal(cellsByNode(await host.stats()).w2, 4);
    await buildsInSight(alice, bob, at(3, SPAWN.y, 0));
  });
  assert.equal((await host.join("Carol")).blockAt(pedestal), "glass");
});

clusterScenario("clients on two gateways see each other, chat and build", {
  workers: ["w1"], gateways: ["east", "west"],
}, async ({ host, nodes }) => {
  const alice = await nodes.get("east").join("Alice");
  const bob = await nodes.get("west").join("Bob");
  await alice.hears("Bob joined the game");
  for (const [one, other] of [[alice, bob], [bob, alice]]) {
    assert.equal((await one.sees(other)).id, other.game.self.id);
    assert.deepEqual(one.tabList.names, ["Alice", "Bob"]);
    await one.walkTo(at(-1.5, SPAWN.y, -1.5), 0.9);
    await seesInPlace(other, one);
    await one.chat("Over here");
    await other.hears(`<${one.name}> Over here`);
    await buildsInSight(one, other, at(1, SPAWN.y, 1));
  }
  await host.run("list", /^There are 2 of .*: Alice, Bob$/);

  await bob.quit();
  await alice.hears("Bob left the game");
  await alice.until(() => alice.entities.all.length === 0);
});

clusterScenario("a gateway answers the server list as the host does", {
  settings: { motd: "Many bees", "max-players": 7 }, gateways: ["gate"],
}, async ({ host, nodes }) => {
  const statusOf = ({ port }) => queryStatus({ port });
  assert.deepEqual(await statusOf(nodes.get("gate")), await statusOf(host));
});

clusterScenario("a second login on another gateway replaces the first", {
  gateways: ["east", "west"],
}, async ({ host, nodes }) => {
  const first = await nodes.get("east").join("Alice");
  const [reason] = await Promise.all([first.dropped(), nodes.get("west").join("Alice")]);
  assert.deepEqual(reason.keys, ["multiplayer.disconnect.duplicate_login"]);
  assert.equal((await host.stats()).players, 1);
});
