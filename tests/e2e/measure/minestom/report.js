import { CLIENTBOUND } from "../../strict/wire/clientbound.js";

/** @typedef {import("./java.js").Packet} Packet */

/** Where Minestom's reader is wrong, by the kind of packet and what the judge says of it. */
const EXCUSES = [
  ["play/set_player_team", /Index 21 out of bounds for length 16$/,
    "it knows only the 16 colors, and a new team has 21, reset"],
  ["play/set_objective", /^6a06706f696e747302.* Unable to determine component type$/,
    "it reads the style of a number format as a text"],
  ["play/container_set_slot", /^14[0-9a-f]+010040[0-9a-f]{2} .*IndexOutOfBounds/,
    "it still wants a flag before the song in jukebox_playable"],
];

/** @param {Packet} packet */
export const excuseFor = ({ kind, fault }) => (
  EXCUSES.find(([excused, pattern]) => excused === kind && pattern.test(fault))?.[2]
);

/**
 * In the order in which each first comes.
 * @param {Packet[]} packets
 */
const kindsOf = (packets) => [...new Set(packets.map(({ kind }) => kind))];

/**
 * @param {string} server
 * @param {Packet[]} packets
 */
export function summarise(server, packets) {
  const bad = packets.filter(({ fault }) => fault);
  return [
    `${server}: ${packets.length} packets of ${kindsOf(packets).length} kinds, ${bad.length} not decoded`,
    ...new Set(bad.map((one) => (
      `  ${one.kind}: ${excuseFor(one) ? `Minestom is wrong: ${excuseFor(one)}` : one.fault}`
    ))),
  ];
}

/** @param {Packet[]} packets */
export function kindsNotSeen(packets) {
  const seen = kindsOf(packets);
  return Object.keys(CLIENTBOUND.play).filter((name) => !seen.includes(`play/${name}`));
}

/** The longest run of kinds, with gaps, that two orders of the same kinds have in common. */
function commonOrder(one, other) {
  const longest = (runs) => runs.reduce((best, run) => (run.length > best.length ? run : best), []);
  const runs = [];
  for (const kind of one) {
    const before = runs.filter((run) => other.indexOf(run.at(-1)) < other.indexOf(kind));
    runs.push([...longest(before), kind]);
  }
  return longest(runs);
}

/**
 * @param {Packet[]} ourJoin
 * @param {Packet[]} theirJoin
 */
export function compareJoins(ourJoin, theirJoin) {
  const [ours, theirs] = [ourJoin, theirJoin].map(kindsOf);
  const only = (one, other) => one.filter((kind) => !other.includes(kind)).join(", ");
  const shared = (one, other) => one.filter((kind) => other.includes(kind));
  const [ourOrder, theirOrder] = [shared(ours, theirs), shared(theirs, ours)];
  const inStep = commonOrder(ourOrder, theirOrder);
  const after = (order, kind) => order[order.indexOf(kind) - 1];
  return [
    `A join has ${ours.length} kinds from Apiary, and ${theirs.length} from Minestom`,
    `  only Apiary: ${only(ours, theirs)}`,
    `  only Minestom: ${only(theirs, ours)}`,
    `  in the same order: ${inStep.join(", ")}`,
    ...ourOrder.filter((kind) => !inStep.includes(kind)).map((kind) => (
      `  ${kind}: Apiary after ${after(ourOrder, kind)}, Minestom after ${after(theirOrder, kind)}`
    )),
  ];
}
