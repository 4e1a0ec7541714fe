// Usage: node peer.js PORT TICKS_FILE PLAYERS SPACING PIGS
// flying-squid with a scene of bench/peer.hpp.

import { openSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { performance } from "node:perf_hooks";
import process from "node:process";

/** @typedef {any} Untyped What flying-squid gives. The checks run without it and its types. */

const load = createRequire(import.meta.url);
const { createMCServer } = load("flying-squid");
const { Vec3 } = load("vec3");

/** The newest that it speaks. */
const VERSION = "1.21.4";
/** The surface of its flat world. */
const GROUND = 5;
const VIEW_DISTANCE = 8;
const HALF_PEN = 125;

const [port, ticksFile, ...scene] = process.argv.slice(2);
const [players, spacing, pigs] = scene.map(Number);

/** @param {string} name */
function placeOf(name) {
  const number = Number(name.replace(/\D/g, ""));
  const side = Math.ceil(Math.sqrt(players));
  /** @param {number} index */
  const along = (index) => (index - Math.floor(side / 2)) * spacing + 0.5;
  return new Vec3(along(number % side), GROUND, along(Math.floor(number / side)));
}

/** @param {Untyped} player */
function welcome(player) {
  player.findSpawnPoint = () => { player.spawnPoint = placeOf(player.username); };
  // It misses the distance that a client asks for during configuration.
  player.view = VIEW_DISTANCE;
  // It would hold back most of the view until a packet without a position, which the swarm never sends.
  player.waitPlayerLogin = () => {};
}

/**
 * Its generator sets each block's light and biome anew for each column. Nobody builds, so one will do.
 * @param {Untyped} world
 */
function shareOneColumn(world) {
  const column = world.chunkGenerator(0, 0);
  world.chunkGenerator = () => column;
}

/**
 * It has no minds for mobs, so they stand, and need no fence.
 * @param {Untyped} server
 */
function addPigs(server) {
  const pig = server.registry.entitiesByName.pig;
  // It looks for the kind in a table that has long since lost the animals.
  server.registry.mobs[pig.id] = pig;
  const along = () => (2 * Math.random() - 1) * (HALF_PEN - 1);
  for (let made = 0; made < pigs; made++) {
    server.spawnMob(pig.id, server.overworld, new Vec3(along(), GROUND, along()));
  }
}

/**
 * Moves are handled as they come, and not in the tick. So a tick's time is all work since the last.
 * @param {Untyped} server
 */
function timeTicks(server) {
  const file = openSync(ticksFile, "a");
  let before = performance.eventLoopUtilization().active;
  server.on("tick", () => {
    const { active } = performance.eventLoopUtilization();
    writeSync(file, `${(active - before).toFixed(3)}\n`);
    before = active;
  });
}

const server = createMCServer({
  "host": "127.0.0.1",
  "port": Number(port),
  "online-mode": false,
  "version": VERSION,
  "generation": { name: "superflat", options: {} },
  "view-distance": VIEW_DISTANCE,
  "gameMode": 1,
  "difficulty": 1,
  "max-players": players,
  "max-entities": Infinity,
  "plugins": {},
  "player-list-text": { header: { text: "" }, footer: { text: "" } },
  "noConsoleOutput": true,
});
// Its ban and pardon would ask Mojang, even in offline mode.
server.getUUIDFromUsername = () => Promise.reject(new Error("names are not looked up"));
// Faults are to be seen, but not each join.
server.log = console.error;
server.info = () => {};
// Each player adds a handler of errors.
process.setMaxListeners(0);
server.on("newPlayer", welcome);
server.once("pluginsReady", () => {
  shareOneColumn(server.overworld);
  addPigs(server);
  timeTicks(server);
});
