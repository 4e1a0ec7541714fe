import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { StrictClient } from "../strict/client.js";
import { Connection, LOOPBACK } from "../strict/connection.js";
import { PATIENCE_MS, Watch } from "../strict/watch.js";
import { REPOSITORY } from "./test-data.js";

const PROGRAM = resolve(process.env.APIARY_BIN ?? join(REPOSITORY, "build/apiary"));
const LOG_LINE = /^\[\d\d:\d\d:\d\d\] \[[^\]]+\/([A-Z]+)\]: (.*)$/s;
const POLL_INTERVAL_MS = 10;

const DEFAULT_SETTINGS = {
  "server-ip": LOOPBACK,
  "online-mode": false,
  "level-seed": 1,
  "view-distance": 3,
};

/** Listens on a loopback port that the system picks. */
export async function listen(onConnection) {
  const listener = createServer({ noDelay: true }, onConnection).listen(0, LOOPBACK);
  await once(listener, "listening");
  return listener;
}

async function freePort() {
  const listener = await listen();
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** An `apiary` process in a folder of its own, its console, and the clients that it was given. */
export class Server {
  /** `{ line, level, message }` for each line of output. `level` is missing on a bare line. */
  log = [];
  /** `{ code, signal }`, once the process has ended. */
  exit;
  directory = mkdtempSync(join(tmpdir(), "apiary-e2e-"));
  #process;
  #watch = new Watch("the console");
  #connections = [];

  /** Starts the process and does not wait for it. `stdin` is `pipe`, or `ignore` for /dev/null. */
  static async launch(settings = {}, { stdin = "pipe", args = [] } = {}) {
    const all = { ...DEFAULT_SETTINGS, "server-port": await freePort(), ...settings };
    return new Server(all, stdin, args);
  }

  constructor(settings, stdin, args) {
    this.port = settings["server-port"];
    const overrides = Object.entries(settings).flatMap((pair) => ["--set", pair.join("=")]);
    this.#process = spawn(PROGRAM, ["--dir", this.directory, ...overrides, ...args], {
      stdio: [stdin, "pipe", "pipe"],
    });
    this.#process.stdin?.on("error", (error) => this.#record(`stdin: ${error.message}`));
    for (const input of [this.#process.stdout, this.#process.stderr]) {
      createInterface({ input }).on("line", (line) => this.#record(line));
    }
    this.#process.on("error", (error) => this.#record(error.message));
    this.#process.on("close", (code, signal) => {
      this.exit = { code, signal };
      this.#watch.end(`the server ended with ${signal ?? `status ${code}`}`);
    });
  }

  started() {
    return this.logs(/^Done \(/);
  }

  /** Waits for a message with this text, or one that matches this pattern, and returns it. */
  async logs(wanted, since = 0) {
    const matches = (text) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
    const find = () => this.log.slice(since).find(({ message }) => matches(message));
    return (await this.#watch.until(find, { what: `the message ${wanted}` })).message;
  }

  /** Types lines into the console, in one write. */
  type(...lines) {
    this.#process.stdin.write(lines.map((line) => `${line}\n`).join(""));
  }

  /** Types a line and waits for `reply` as `logs` does. */
  run(line, reply) {
    this.type(line);
    return this.logs(reply, this.log.length);
  }

  async hash() {
    const reply = await this.run("apiary hash", /^tick \d+ hash [0-9a-f]+$/);
    const [, tick, , hash] = reply.split(" ");
    return { tick: Number(tick), hash };
  }

  async stats() {
    return JSON.parse(await this.run("apiary stats", /^\{.*\}$/));
  }

  /** Repeats `ask` until `accept` likes its answer, for state that the server does not announce. */
  async poll(ask, accept) {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const answer = await ask();
      if (accept(answer)) return answer;
      assert.ok(Date.now() < deadline, `${JSON.stringify(answer)} never met ${accept}`);
      await pause(POLL_INTERVAL_MS);
    }
  }

  untilStats(accept) {
    return this.poll(() => this.stats(), accept);
  }

  /** Waits for a frozen game to come to exactly this tick, and returns the hash there. */
  async reach(tick) {
    const state = await this.poll(() => this.hash(), (now) => now.tick >= tick);
    assert.equal(state.tick, tick, "the game ran past its last step");
    return state.hash;
  }

  /** Advances a frozen game, and returns the hash that it ends with. */
  async step(ticks) {
    const { tick } = await this.hash();
    await this.run(`tick step ${ticks}`, /^Stepping /);
    return this.reach(tick + ticks);
  }

  /** Waits for a running game to go on by at least so many ticks. */
  async passTicks(ticks) {
    const start = await this.stats();
    await this.untilStats(({ tick }) => tick >= start.tick + ticks);
  }

  /** A socket on which nothing has been said yet. */
  open(options) {
    return this.#keep(new Connection({ port: this.port, ...options }));
  }

  /** A strict client that has begun to log in. */
  connect(name, options) {
    return this.#keep(new StrictClient({ port: this.port, name, ...options }));
  }

  /** A strict client that is ready to play. */
  join(name, options) {
    return this.connect(name, options).ready();
  }

  /** Joins these players, and waits until each sees all the others. */
  async gather(...names) {
    const clients = await Promise.all(names.map((name) => this.join(name)));
    const pairs = clients.flatMap((one) => clients.map((other) => [one, other]));
    await Promise.all(pairs.map(([one, other]) => one === other || one.sees(other)));
    return clients;
  }

  closeStdin() {
    this.#process.stdin.end();
  }

  signal(name) {
    // A program that could not be started has no id to signal.
    if (this.#process.pid !== undefined) this.#process.kill(name);
  }

  ended() {
    return this.#watch.until(() => this.exit, { what: "the process to end" });
  }

  /** Ends a test: no client may have a complaint, and the server must stop without one. */
  async stop() {
    await Promise.all(this.#connections.map((connection) => connection.quit()));
    this.signal("SIGTERM");
    assert.deepEqual(await this.ended(), { code: 0, signal: null });
    const errors = this.log.filter(({ level }) => level === "ERROR" || level === "FATAL");
    assert.deepEqual(errors.map(({ line }) => line), []);
  }

  /** Leaves nothing behind, whatever state the test ended in. */
  async dispose() {
    this.signal("SIGKILL");
    await this.ended();
    await Promise.allSettled(this.#connections.map((connection) => connection.quit()));
    rmSync(this.directory, { recursive: true, force: true });
  }

  #keep(connection) {
    this.#connections.push(connection);
    return connection;
  }

  #record(line) {
    const [, level, message = line] = LOG_LINE.exec(line) ?? [];
    this.log.push({ line, level, message });
    this.#watch.changed();
  }
}
