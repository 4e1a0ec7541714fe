import { demand } from "../violation.js";

const MAX_SIZE = 6e7;

/** The world border as last told. It does not move: `size` is where it is going. */
export class Border {
  x = 0;
  z = 0;
  oldSize = MAX_SIZE;
  size = MAX_SIZE;
  lerpTime = 0n;
  limit = 29_999_984;
  warningBlocks = 5;
  warningTime = 300;

  update(packet) {
    for (const field of Object.keys(this)) this[field] = packet[field] ?? this[field];
    for (const size of [this.oldSize, this.size]) {
      demand(size > 0 && size <= MAX_SIZE, `the border is ${size} wide`);
    }
    for (const field of ["lerpTime", "warningBlocks", "warningTime"]) {
      demand(this[field] >= 0, `the border's ${field} is ${this[field]}`);
    }
  }

  setSize({ size }) {
    this.update({ oldSize: size, size, lerpTime: 0n });
  }
}
