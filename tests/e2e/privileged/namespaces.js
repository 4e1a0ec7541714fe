import { execFileSync } from "node:child_process";
import process from "node:process";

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

  constructor(workers) {
    this.#nodes = ["host", ...workers];
  }

  create() {
    const hub = this.#add("hub");
    run(`ip -n ${hub} link add name hub type bridge`);
    run(`ip -n ${hub} link set dev hub up`);
    for (const [n, node] of this.#nodes.entries()) {
      const space = this.#add(node);
      run(`ip -n ${hub} link add name port${n} type veth peer name eth0 netns ${space}`);
      run(`ip -n ${hub} link set dev port${n} master hub up`);
      run(`ip -n ${space} address add ${SUBNET}.${n + 1}/24 dev eth0`);
      for (const device of ["lo", "eth0"]) run(`ip -n ${space} link set dev ${device} up`);
    }
  }

  /** Delays all that each node sends, so a round trip takes twice as long. */
  delay(milliseconds) {
    for (const node of this.#nodes) {
      run(`tc -n ${this.#spaceOf(node)} qdisc replace dev eth0 root netem delay ${milliseconds}ms`);
    }
  }

  wrapperOf(node) {
    return ["ip", "netns", "exec", this.#spaceOf(node)];
  }

  remove() {
    for (const space of this.#made.splice(0)) run(`ip netns delete ${space}`);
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
