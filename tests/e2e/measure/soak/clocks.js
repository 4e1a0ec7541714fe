// In each clock an item goes round four hoppers, and a comparator on one of them drives a piston.
// The replies to `execute if` look alike, so nothing else may ask such a thing during the checks.

import assert from "node:assert/strict";
import { holds } from "../../harness/folders.js";

/** @typedef {import("../../harness/server.js").Server} Server */

/** Corners of cells, so that each hopper of a clock is in another. */
const CORNERS = [-64, 0, 64].flatMap((x) => [-64, 0, 64].map((z) => ({ x, z })));
const HOPPERS = [[-1, -1, "east"], [0, -1, "south"], [0, 0, "west"], [-1, 0, "north"]];
const PISTON = [4, 0];
const PARTS = [
  ...HOPPERS.map(([dx, dz, facing]) => [dx, dz, `hopper[facing=${facing}]`]),
  [1, 0, "comparator[facing=west]"],
  [2, 0, "repeater[facing=west]"],
  [3, 0, "redstone_wire"],
  [...PISTON, "sticky_piston[facing=east]"],
  [5, 0, "stone"],
];

const placeOf = ({ x, z }, [dx, dz], y = -60) => `${x + dx} ${y} ${z + dz}`;

/** @param {Server} host */
export async function buildClocks(host) {
  await host.run("forceload add -80 -80 79 79", /force loaded/);
  for (const corner of CORNERS) {
    for (const part of PARTS) await host.run(`setblock ${placeOf(corner, part)} ${part[2]}`, /^Changed /);
    // Without lids, the herd's loot gets in and keeps the comparator on.
    for (const hopper of HOPPERS) await host.run(`setblock ${placeOf(corner, hopper, -59)} glass`, /^Changed /);
    await host.run(`item replace block ${placeOf(corner, HOPPERS[0])} container.0 with diamond`, /^Replaced /);
  }
}

/** @param {Server} host */
export async function checkClocksRun(host) {
  const unseen = new Set(CORNERS.flatMap((corner) => [true, false].map((isOut) => (
    `block ${placeOf(corner, PISTON)} sticky_piston[extended=${isOut}]`
  ))));
  await host.poll(async () => {
    for (const state of unseen) if (await holds(host, state)) unseen.delete(state);
    return [...unseen];
  }, (states) => states.length === 0);
}

/** @param {Server} host It must be frozen. */
export async function checkItemsRemain(host) {
  for (const corner of CORNERS) {
    let items = 0;
    for (const hopper of HOPPERS) {
      const reply = await host.run(`execute if items block ${placeOf(corner, hopper)} container.* diamond`, /^Test /);
      items += Number(/\d+$/.exec(reply) ?? 0);
    }
    assert.equal(items, 1, `the clock at ${corner.x},${corner.z} has ${items} items`);
  }
}
