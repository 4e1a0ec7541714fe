import { connect } from "node:net";
import { Conversation } from "./model/conversation.js";
import { Violation } from "./violation.js";
import { Watch } from "./watch.js";
import { Frames } from "./wire/frames.js";

export const LOOPBACK = "127.0.0.1";
const SILENCE_LIMIT_MS = 30_000;

/** A conversation over a socket to a local port, with the waits that tests need. */
export class Connection {
  isClosed = false;
  /** The first rule that the server broke. It ends the connection and fails every wait. */
  violation;
  #socket;
  #frames = new Frames();
  #watch;
  #silence;
  #isEndExpected = false;

  /** Takes the options of `Conversation` too. */
  constructor({ port, name = "Stranger", silenceLimitMs = SILENCE_LIMIT_MS, ...options }) {
    this.name = name;
    this.#watch = new Watch(name);
    const link = {
      send: (packet) => this.sendPacket(packet),
      compressFrom: (threshold) => { this.#frames.threshold = threshold; },
    };
    this.conversation = new Conversation(link, { host: LOOPBACK, port, name, ...options });
    const silent = new Violation(`the server was silent for ${silenceLimitMs} ms`);
    this.#silence = setTimeout(() => this.#fail(silent), silenceLimitMs);
    this.#socket = connect({ host: LOOPBACK, port, noDelay: true })
      .on("data", (bytes) => this.#receive(bytes))
      .on("error", (error) => { this.socketError = error; })
      .on("close", () => this.#closed());
  }

  get history() {
    return this.conversation.history;
  }

  /** The packets of one name. For only later ones, pass an earlier `history.length`. */
  received(name, since = 0) {
    return this.history.slice(since).filter((packet) => packet.name === name);
  }

  /** Resolves with the first truthy result of `predicate`, which is tried after every packet. */
  until(predicate, { what = String(predicate), ...options } = {}) {
    return this.#watch.until(() => !this.violation && predicate(), { what, ...options });
  }

  untilReceived(name, since = 0) {
    return this.until(() => this.received(name, since)[0], { what: name });
  }

  /** Waits for the server to close the connection, and returns its reason if it gave one. */
  async dropped() {
    this.#isEndExpected = true;
    await this.until(() => this.isClosed, { what: "the server to close the connection" });
    return this.conversation.kickReason;
  }

  send(name, fields) {
    this.conversation.send(name, fields);
  }

  /** Frames and sends a packet's bytes, whatever they are. */
  sendPacket(packet) {
    this.sendBytes(this.#frames.wrap(packet));
  }

  sendBytes(bytes) {
    if (this.#socket.writable && !this.conversation.kickReason) this.#socket.write(bytes);
  }

  /** Leaves whatever the server sends in the socket from now on, as a frozen client would. */
  stopReading() {
    this.#isEndExpected = true;
    clearTimeout(this.#silence);
    this.#socket.pause();
  }

  /** Hangs up after what has been sent. Throws if the server broke a rule or hung up unasked. */
  async quit() {
    const wasDropped = this.isClosed || this.conversation.kickReason;
    const isSurprise = wasDropped && !this.#isEndExpected;
    this.#isEndExpected = true;
    if (this.#socket.isPaused()) this.#socket.destroy();
    else this.#socket.destroySoon();
    await this.#watch.until(() => this.isClosed, { what: "its socket to close" });
    if (this.violation) throw this.violation;
    if (isSurprise) throw new Error(`${this.name} meant to stay, but ${this.#ending()}`);
  }

  #receive(bytes) {
    this.#silence.refresh();
    try {
      for (const packet of this.#frames.unwrap(bytes)) {
        this.conversation.receive(packet);
        this.#watch.changed();
      }
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error) {
    this.violation ??= error;
    this.#socket.destroy();
  }

  #closed() {
    clearTimeout(this.#silence);
    this.isClosed = true;
    this.#watch.end(this.#ending());
  }

  #ending() {
    const { kickReason } = this.conversation;
    if (this.violation) return `the server broke a rule: ${this.violation.message}`;
    if (kickReason) return `was kicked: ${kickReason.text}`;
    return `the connection closed${this.socketError ? ` (${this.socketError.code})` : ""}`;
  }
}

/** Asks for the server list entry and sends a ping, as the multiplayer screen does. */
export async function queryStatus(options) {
  const connection = new Connection(options);
  connection.conversation.greet("status");
  const { status } = await connection.untilReceived("status_response");
  const id = BigInt(Date.now());
  connection.send("ping_request", { id });
  const pong = await connection.untilReceived("pong_response");
  await connection.dropped();
  if (pong.id !== id) throw new Violation(`ping ${id} is answered with ${pong.id}`);
  return status;
}
