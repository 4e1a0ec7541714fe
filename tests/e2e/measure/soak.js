// Usage: node measure/soak.js [MINUTES]
// Plays on three nodes for long. Their memory must stay flat, and a replay must end as the game did.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import process from "node:process";
import { setTimeout as pause } from "node:timers/promises";
import { Cluster } from "../harness/cluster.js";
import { temporaryFolder } from "../harness/server.js";
import { buildClocks, checkClocksRun, checkItemsRemain } from "./soak/clocks.js";
import { Herd } from "./soak/herd.js";
import { MemoryWatch, PARTS } from "./soak/memory.js";
import { RADII, Rambler } from "./soak/rambler.js";
import { checkReplay, endRecording } from "./soak/recording.js";

const WORKERS = ["east", "west"];
const SETTINGS = {
  "apiary.cell-size": 4,
  "apiary.autosave-seconds": 15,
  "simulation-distance": 4,
};

/**
 * Repeats each chore until `end`, or until one of them fails.
 * @param {number} end
 * @param {[restMs: number, chore: (round: number) => unknown][]} chores
 */
async function repeatUntil(end, chores) {
  const failures = [];
  await Promise.all(chores.map(async ([restMs, chore]) => {
    for (let round = 0; Date.now() < end && failures.length === 0; round++) {
      try {
        await chore(round);
      } catch (error) {
        failures.push(error);
      }
      await pause(Math.min(restMs, Math.max(0, end - Date.now())));
    }
  }));
  if (failures.length > 0) throw failures[0];
}

/** So light a load gives the balancer no reason to, so the four middle cells are moved in turn. */
function moveCell(cluster, round) {
  const names = ["host", ...WORKERS];
  const [x, z] = [round & 1, round & 2].map((bit) => (bit ? -1 : 0));
  const reply = /^Moving cell |already/;
  return cluster.host.run(`apiary move ${x} ${z} ${names[round % names.length]}`, reply);
}

/** Returns the memory that the nodes had. */
async function play(cluster, minutes) {
  const { host } = cluster;
  const herd = new Herd(host);
  await buildClocks(host);
  await herd.gather();
  const ramblers = RADII.map((_, number) => new Rambler(host, number));
  const memory = new MemoryWatch([host, ...cluster.nodes.values()]);
  const start = Date.now();
  for (let part = 1; part <= PARTS; part++) {
    await repeatUntil(start + minutes * 60_000 * part / PARTS, [
      ...ramblers.map((one) => [0, () => one.goOn()]),
      [2000, () => herd.renew()],
      [5000, (round) => moveCell(cluster, round + part)],
      [1000, () => memory.sample()],
    ]);
    await checkClocksRun(host);
    const { tick, entities, columns, mspt } = await host.stats();
    console.log(`${part}/${PARTS}: ${memory.endPart()}; tick ${tick}, ${entities} entities, `
      + `${columns} columns, a median tick of ${mspt.p50} ms`);
  }
  const total = (field) => ramblers.reduce((sum, one) => sum + one[field], 0);
  console.log(`players joined ${total("joins")} times, and changed ${total("edits")} blocks`);
  return memory;
}

const minutes = Number(process.argv[2] ?? 20);
assert.ok(minutes > 0 && Number.isFinite(minutes), "usage: npm run measure:soak [MINUTES]");

const folder = temporaryFolder();
const cluster = new Cluster();
try {
  await cluster.makeKeys();
  await cluster.start({ settings: SETTINGS, workers: WORKERS, folder });
  await cluster.host.run("apiary record start", /^Recording to /);
  const memory = await play(cluster, minutes);
  const live = await endRecording(cluster.host);
  await checkItemsRemain(cluster.host);
  await cluster.stop();
  await checkReplay(folder, live, minutes);
  memory.checkFlat();
  rmSync(folder, { recursive: true });
} catch (error) {
  cluster.showLogs({ diagnostic: console.error });
  console.error(`The world and its recording are kept in ${folder}`);
  throw error;
} finally {
  await cluster.dispose();
}
