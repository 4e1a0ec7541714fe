import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { dirname, join } from "node:path";
import process from "node:process";
import { APIARY } from "../harness/program.js";

/** Set aside for benchmarks by RFC 2544. The namespaces have no route to anything else. */
const SUBNET = "198.18.0";

const run = (line) => {
  const [program, ...args] = line.split(" ");
  execFileSync(program, args, { stdio: "pipe" });
};

/** A network namespace for each node, joined by a bridge in one more. A `Cluster` can run on it. */
export class Namespaces {
  hostAddress = `${SUBNET}.1`;
  #nodes;
  #made = [];
  #cables = [];

  constructor(workers) {
    this.#nodes = ["host", ...workers];
  }

  /** Delays all that each node sends, so a round trip takes twice as long. */
  async create(milliseconds) {
    const hub = this.#add("hub");
    run(`ip -n ${hub} link add name hub type bridge`);
    run(`ip -n ${hub} link set dev hub up`);
    for (const [n, node] of this.#nodes.entries()) {
      const space = this.#add(node);
      await this.#layCable(hub, milliseconds, `port${n}`);
      run(`ip -n ${hub} link set dev eth0 netns ${space}`);
      run(`ip -n ${hub} link set dev port${n} master hub up`);
      run(`ip -n ${space} address add ${SUBNET}.${n + 1}/24 dev eth0`);
      for (const device of ["lo", "eth0"]) run(`ip -n ${space} link set dev ${device} up`);
    }
  }

  wrapperOf(node) {
    return ["ip", "netns", "exec", this.#spaceOf(node)];
  }

  remove() {
    for (const cable of this.#cables.splice(0)) cable.kill();
    for (const space of this.#made.splice(0)) run(`ip netns delete ${space}`);
  }

  async #layCable(space, milliseconds, port) {
    const program = join(dirname(APIARY), "delay_line");
    const cable = spawn("ip", ["netns", "exec", space, program, `${milliseconds}`, "eth0", port], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.#cables.push(cable);
    await once(cable.stdout, "data", { signal: AbortSignal.timeout(5000) });
  }

  #spaceOf(node) {
    return `apiary-${process.pid}-${node}`;
  }

  #add(node) {
    const space = this.#spaceOf(node);
    run(`ip netns add ${space}`);
    this.#made.push(space);
    return space;
  }
}
