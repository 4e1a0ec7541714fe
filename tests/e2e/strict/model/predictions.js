import { coordinates } from "../geometry.js";
import { demand } from "../violation.js";

/**
 * Block changes that the client shows before the server confirms them. At the acknowledgement the
 * real client falls back on what the server last said, so an update that comes later flickers, and
 * one that never comes undoes the action. A test says which outcome it expects, which lets both
 * mistakes be told from a refusal.
 */
export class Predictions {
  acknowledged = 0;
  #sequence = 0;
  #pending = new Map();
  #blockNameAt;

  constructor(blockNameAt) {
    this.#blockNameAt = blockNameAt;
  }

  /** Numbers an action that changes no block. */
  nextSequence() {
    return ++this.#sequence;
  }

  /** Numbers an action that puts `block` at `position`. `outcome`: accepted, refused or either. */
  predict(position, block, outcome) {
    const expected = { accepted: block, refused: this.#blockNameAt(position) }[outcome];
    const sequence = this.nextSequence();
    this.#pending.set(coordinates(position), { sequence, position, expected });
    return sequence;
  }

  acknowledge({ sequence }) {
    demand(this.#sequence > 0, "there is no action to acknowledge");
    demand(sequence >= 0 && sequence <= this.#sequence, `sequence ${sequence} has not been used`);
    this.acknowledged = Math.max(this.acknowledged, sequence);
    for (const [place, prediction] of this.#pending) {
      if (prediction.sequence > sequence) continue;
      this.#pending.delete(place);
      const actual = this.#blockNameAt(prediction.position);
      const { expected = actual } = prediction;
      demand(actual === expected, `the block at ${place} is ${actual} by now, not ${expected}`);
    }
  }
}
