import { teleport } from "../../harness/moves.js";
import { at, offset } from "../../strict/geometry.js";

/** One in the pen, and three around it. None meets the fence or a clock. */
export const RADII = [30, 74, 100, 130];
const LEG_BLOCKS = 6;
/** Some 45 seconds. */
const LEGS_IN_A_VISIT = 36;

/**
 * A player who walks round a circle of its own, builds along it, and leaves now and then. The wider
 * circles load and unload land. No circle grows, so the world does not either.
 */
export class Rambler {
  joins = 0;
  edits = 0;
  #host;
  #number;
  #client;
  #legs = 0;

  /**
   * @param {import("../../harness/server.js").Server} host
   * @param {number} number
   */
  constructor(host, number) {
    this.#host = host;
    this.#number = number;
  }

  /** Walks one leg, and places a block there, or breaks the one of the last lap. */
  async goOn() {
    if (this.#legs % (LEGS_IN_A_VISIT + this.#number) === 0) await this.#join();
    const stop = this.#stop(++this.#legs);
    await this.#client.walkTo(offset(stop, 0.5, 0, 0.5));
    await this.#build(this.#stop(this.#legs, 3));
  }

  /** The block at the end of a leg, or so far outside of the circle. */
  #stop(leg, outwards = 0) {
    const radius = RADII[this.#number];
    const legsInALap = Math.round(2 * Math.PI * radius / LEG_BLOCKS);
    const angle = 2 * Math.PI * (leg % legsInALap) / legsInALap;
    const along = (share) => Math.round((radius + outwards) * share);
    return at(along(Math.cos(angle)), -60, along(Math.sin(angle)));
  }

  async #join() {
    const name = `Rambler${this.#number}`;
    if (this.#client) {
      const since = this.#host.log.length;
      await this.#client.quit();
      // The harness keeps its clients to the end, and each keeps all that it was sent.
      this.#client.history.length = 0;
      await this.#host.logs(`${name} left the game`, since);
    }
    this.#client = await this.#host.join(name);
    if (this.joins++ === 0) await teleport(this.#host, this.#client, offset(this.#stop(0), 0.5, 0, 0.5));
    this.#client.hold("stone");
  }

  async #build(place) {
    const client = this.#client;
    const before = await client.until(() => client.blockAt(place), { what: "the land beside it" });
    // A mob may stand there.
    if (before === "air") await client.place(place, "either");
    else if (before === "stone") await client.dig(place);
    if (client.blockAt(place) !== before) this.edits++;
  }
}
