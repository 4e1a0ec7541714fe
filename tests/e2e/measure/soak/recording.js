import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { APIARY, Program } from "../../harness/program.js";

/** @typedef {{ tick: number, hash: string }} State */

/**
 * Stops the game, and returns the state that its recording ends in.
 * @param {import("../../harness/server.js").Server} host
 * @returns {Promise<State>}
 */
export async function endRecording(host) {
  // A player's last steps would change the world between the hash and the recording's end.
  await host.quitClients();
  await host.untilStats(({ players }) => players === 0);
  await host.run("tick freeze", /frozen/);
  const live = await host.hash();
  await host.run("apiary record stop", "Stopped recording");
  return live;
}

/**
 * @param {string} folder The host's.
 * @param {State} live
 * @param {number} minutes How long the game took.
 */
export async function checkReplay(folder, { tick, hash }, minutes) {
  const recordings = join(folder, "recordings");
  const command = [APIARY, "replay", "--dir", join(recordings, readdirSync(recordings)[0])];
  const replay = new Program("replay", command, { stdin: "ignore" });
  const start = Date.now();
  try {
    // The harness's own patience is too short for a long recording.
    while (!replay.exit && Date.now() - start < minutes * 60_000) await pause(100);
    const { code } = await replay.ended();
    const said = replay.log.map(({ message }) => message).join("\n");
    assert.equal(code, 0, said);
    assert.match(said, new RegExp(`ended at tick ${tick} hash ${hash}$`));
  } finally {
    await replay.dispose();
  }
  const seconds = ((Date.now() - start) / 1000).toFixed(1);
  console.log(`the replay took ${seconds} s, and ends as the game did: tick ${tick} hash ${hash}`);
}
