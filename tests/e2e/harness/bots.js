import assert from "node:assert/strict";
import { format } from "node:util";
import mineflayer from "mineflayer";
import { LOOPBACK } from "../strict/connection.js";
import { VERSION } from "../strict/game-data.js";
import { Watch } from "../strict/watch.js";

/** mineflayer bots on one server, and everything that they complain of. */
export class Bots {
  #port;
  #bots = [];
  #complaints = [];
  #watch = new Watch("mineflayer");

  /** A packet that does not parse is only printed, so printing counts as a complaint during `t`. */
  constructor(t, port) {
    this.#port = port;
    for (const method of ["log", "warn", "error"]) {
      t.mock.method(console, method, (...parts) => this.#complain(format(...parts)));
    }
  }

  /** Returns a bot that stands on the ground. Its `heard` holds the chat lines that it has seen. */
  async join(username) {
    const bot = mineflayer.createBot({
      host: LOOPBACK, port: this.#port, username, version: VERSION, auth: "offline",
    });
    this.#bots.push(bot);
    bot.heard = [];
    bot.on("messagestr", (text) => bot.heard.push(text));
    bot.on("error", (error) => this.#complain(error.stack));
    bot.on("kicked", (reason) => this.#complain(`${username} was kicked: ${format(reason)}`));
    bot.on("physicsTick", () => this.#watch.changed());
    await this.until(() => bot.entity?.onGround && bot.blockAt(bot.entity.position));
    await bot.waitForChunksToLoad();
    return bot;
  }

  /** Resolves with the first truthy result of `predicate`, which is tried on every bot's tick. */
  until(predicate) {
    return this.#watch.until(predicate);
  }

  quit() {
    for (const bot of this.#bots) bot.quit();
    assert.deepEqual(this.#complaints, []);
  }

  #complain(complaint) {
    this.#complaints.push(complaint);
    this.#watch.end(`complained: ${complaint}`);
  }
}
