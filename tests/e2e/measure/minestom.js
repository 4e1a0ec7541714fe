// Has Minestom's readers decode all that Apiary sends, and compares how the two let a player in.
// It needs the peer that bench/run installs.

import process from "node:process";
import { freePort, Server } from "../harness/server.js";
import { Judge, startPeer } from "./minestom/java.js";
import { compareJoins, excuseFor, kindsNotSeen, summarise } from "./minestom/report.js";
import { showEverything } from "./minestom/show.js";

/** Peer.java places a player by the number in its name. */
const NAME = "Judge0";
const PEER_SECONDS = 5;
const MOST_SECONDS = 120;

async function judgeApiary() {
  const server = await Server.launch({ "resource-pack": "http://127.0.0.1/never-fetched.zip" });
  let judge;
  try {
    await server.started();
    judge = new Judge(server.port, NAME, MOST_SECONDS);
    await judge.arrives();
    const join = judge.packets;
    await showEverything(server, judge);
    await server.run(`kick ${NAME} Thank you`, /^Kicked /);
    await judge.leaves();
    await server.stop();
    return { join, packets: judge.packets };
  } finally {
    await judge?.dispose();
    await server.dispose();
  }
}

async function judgeMinestom() {
  const port = await freePort();
  const peer = await startPeer(port);
  const judge = new Judge(port, NAME, PEER_SECONDS);
  try {
    await judge.arrives();
    const join = judge.packets;
    await judge.leaves();
    return { join, packets: judge.packets };
  } finally {
    await judge.dispose();
    await peer.dispose();
  }
}

const ours = await judgeApiary();
const theirs = await judgeMinestom();
console.log([
  ...summarise("Apiary", ours.packets),
  `  known to the strict client, but not sent: ${kindsNotSeen(ours.packets).join(", ")}`,
  ...summarise("Minestom", theirs.packets),
  ...compareJoins(ours.join, theirs.join),
].join("\n"));
const isUnexplained = (packet) => packet.fault && !excuseFor(packet);
if ([...ours.packets, ...theirs.packets].some(isUnexplained)) process.exitCode = 1;
