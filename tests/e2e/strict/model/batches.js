import { demand } from "../violation.js";

const BEFORE_FIRST_REPLY = { inFlight: 1, columns: 9 };
const MAX_IN_FLIGHT = 10;
const MAX_COLUMNS = 64;

/** The flow control of columns: the client answers each batch with the rate that it wants. */
export class Batches {
  /** How many batches have been received and not answered. */
  unanswered = 0;
  #send;
  #columnsPerTick;
  #isHeld;
  #limits = BEFORE_FIRST_REPLY;
  #open;

  constructor(send, { columnsPerTick, holdBatches }) {
    this.#send = send;
    this.#columnsPerTick = columnsPerTick;
    this.#isHeld = holdBatches;
  }

  start() {
    demand(!this.#open, "a batch starts inside another");
    const { inFlight, columns } = this.#limits;
    demand(this.unanswered < inFlight, `more than ${inFlight} batches are in flight`);
    this.#open = { count: 0, limit: columns };
  }

  addColumn() {
    demand(this.#open, "a column is outside any batch");
    const { limit } = this.#open;
    demand(++this.#open.count <= limit, `a batch exceeds the rate of ${limit} columns`);
  }

  finish({ count }) {
    demand(this.#open, "no batch has started");
    demand(count === this.#open.count, `a batch of ${this.#open.count} columns declares ${count}`);
    this.#open = undefined;
    this.unanswered++;
    if (!this.#isHeld) this.answer();
  }

  /** Answers the batches received so far. */
  answer() {
    const columnsPerTick = this.#columnsPerTick;
    for (; this.unanswered > 0; this.unanswered--) {
      this.#send("chunk_batch_received", { columnsPerTick });
      const columns = Math.min(Math.ceil(columnsPerTick), MAX_COLUMNS);
      this.#limits = { inFlight: MAX_IN_FLIGHT, columns };
    }
  }

  /** Answers the batches received so far, and from now on each as it arrives. */
  release() {
    this.#isHeld = false;
    this.answer();
  }
}
