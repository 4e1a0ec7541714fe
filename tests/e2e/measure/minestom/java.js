// The programs of bench/peers/minestom.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { connect } from "node:net";
import { devNull } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { Program } from "../../harness/program.js";
import { REPOSITORY } from "../../harness/test-data.js";
import { LOOPBACK } from "../../strict/connection.js";
import { PATIENCE_MS } from "../../strict/watch.js";
import { CLIENTBOUND } from "../../strict/wire/clientbound.js";
import { encode } from "../../strict/wire/serverbound.js";

/** @typedef {{ kind: string, fault?: string }} Packet A kind is such as `play/login`. */

const FOLDER = join(REPOSITORY, "build/bench/minestom");
const VERDICT = /^(ok|bad) ([A-Z]+) (\d+) (.*)$/;
/** What comes so soon after the first columns still counts as part of the join. */
const END_OF_JOIN_MS = 1500;

function java(main, ...args) {
  assert.ok(existsSync(join(FOLDER, "Judge.class")), "Minestom is not installed: run bench/run start");
  const options = ["-cp", `${FOLDER}/*:${FOLDER}`, "-Dslf4j.internal.verbosity=ERROR"];
  return [join(FOLDER, "java"), ...options, main, ...args.map(String)];
}

/** Starts the peer with room for one player, and waits until it listens. */
export async function startPeer(port) {
  const peer = new Program("Minestom", java("Peer", port, devNull, 1, 0, 0));
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await pause(100)) {
    const probe = connect({ host: LOOPBACK, port });
    const isOpen = await once(probe, "connect").then(() => true, () => false);
    probe.destroy();
    if (isOpen) return peer;
  }
  await peer.dispose();
  throw new Error(`Minestom does not listen: ${peer.log.map(({ line }) => line).join("\n")}`);
}

export class Judge extends Program {
  constructor(port, name, seconds) {
    super(name, java("Judge", port, name, seconds));
  }

  /**
   * All so far, under Mojang's names where the strict client has them, and else under Minestom's.
   * @returns {Packet[]}
   */
  get packets() {
    return this.log.map(({ line }) => VERDICT.exec(line)).filter(Boolean).map((parts) => {
      const [verdict, state, id, rest] = [parts[1], parts[2].toLowerCase(), Number(parts[3]), parts[4]];
      const known = Object.keys(CLIENTBOUND[state]).find((name) => CLIENTBOUND[state][name][0] === id);
      if (verdict === "ok") return { kind: `${state}/${known ?? rest}` };
      return { kind: `${state}/${known ?? id}`, fault: rest };
    });
  }

  /** Sends a packet of play, as the strict client would. */
  send(name, fields) {
    this.type(encode("play", name, fields).toString("hex"));
  }

  async arrives() {
    await this.logs(/ ChunkBatchFinishedPacket$/);
    await pause(END_OF_JOIN_MS);
  }

  /** Waits for its end. It may have nothing to say but verdicts. */
  async leaves() {
    await this.ended();
    assert.deepEqual(this.log.map(({ line }) => line).filter((line) => !VERDICT.test(line)), []);
  }
}
