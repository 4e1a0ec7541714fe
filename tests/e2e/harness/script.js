// A console script whose result must not depend on threads, cells or nodes.

/** The rate only paces the frames, so it can be high. */
export const FROZEN = { "apiary.start-frozen": true, "apiary.tick-rate": 2000 };
const FEEDBACK = {
  forceload: /^Marked /,
  kill: /^Killed /,
  setblock: /^Changed the block /,
  summon: /^Summoned /,
  tick: /^Stepping |^The game is sprinting/,
  tp: /^Teleported /,
};

export const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));

/** Mobs and falling items on a grid close enough for the mobs to push each other. */
export function crowd(x, z, side) {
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

export async function oneAtATime(server, lines) {
  for (const line of lines) await server.run(line, FEEDBACK[line.split(" ")[0]]);
}

/** Runs the script in a frozen game, and returns the hash after each act. */
export async function performScript(server, { type = allAtOnce, beforeAct } = {}) {
  const hashes = [];
  let { tick } = await server.hash();
  for (const [act, { lines, advance, ticks }] of SCRIPT.entries()) {
    await beforeAct?.(act);
    await type(server, [...lines, `tick ${advance} ${ticks}`]);
    tick += ticks;
    hashes.push(await server.reach(tick));
  }
  return hashes;
}
