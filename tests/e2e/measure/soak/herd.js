import { seeded } from "../../harness/random.js";

const KINDS = ["pig", "cow", "sheep", "chicken", "spider", "creeper"];
const [BATCHES, BATCH_SIZE] = [60, 5];
const HALF_PEN = 40;

/** 300 mobs in a pen that lies in four cells. They come and go, but their number stays. */
export class Herd {
  #host;
  #random = seeded(1);
  #batchesMade = 0;

  /** @param {import("../../harness/server.js").Server} host */
  constructor(host) {
    this.#host = host;
  }

  async gather() {
    const [low, high] = [-HALF_PEN - 1, HALF_PEN + 1];
    for (const edge of [low, high]) {
      await this.#host.run(`fill ${low} -60 ${edge} ${high} -60 ${edge} oak_fence`, /filled/);
      await this.#host.run(`fill ${edge} -60 ${low} ${edge} -60 ${high} oak_fence`, /filled/);
    }
    while (this.#batchesMade < BATCHES) await this.#addBatch();
  }

  /** Replaces the oldest batch. Loot would pile up for five minutes, and look like a leak. */
  async renew() {
    const oldest = `@e[tag=batch${this.#batchesMade % BATCHES}]`;
    this.#host.type("kill @e[type=item]", `kill ${oldest}`);
    await this.#addBatch();
  }

  async #addBatch() {
    const along = () => this.#random(2 * HALF_PEN) - HALF_PEN;
    const data = `{PersistenceRequired:1b,Tags:[batch${this.#batchesMade++ % BATCHES}]}`;
    const summon = () => `summon ${KINDS[this.#random(KINDS.length)]} ${along()} -59 ${along()} ${data}`;
    this.#host.type(...Array.from({ length: BATCH_SIZE }, summon));
    await this.#host.run("seed", /^Seed: /);
  }
}
