import { shortName } from "../game-data.js";
import { at } from "../geometry.js";
import { demand, Violation } from "../violation.js";

const UTF8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const IDENTIFIER = /^([a-z0-9_.-]+:)?[a-z0-9_./-]+$/;

/** The signed field of `width` bits that starts at bit `shift` of a long. */
export const signedField = (long, shift, width) => Number(BigInt.asIntN(width, long >> shift));

/** Reads the protocol's primitive types, and refuses what is cut short or out of range. */
export class Reader {
  offset = 0;

  constructor(buffer) {
    this.buffer = buffer;
  }

  get remaining() {
    return this.buffer.length - this.offset;
  }

  finish(what) {
    demand(this.remaining === 0, `${this.remaining} bytes are left over after ${what}`);
  }

  bytes(count) {
    if (count < 0 || count > this.remaining) {
      throw new Violation(`cut short: ${count} bytes wanted, ${this.remaining} left`);
    }
    this.offset += count;
    return this.buffer.subarray(this.offset - count, this.offset);
  }

  u8() { return this.bytes(1)[0]; }
  i8() { return this.bytes(1).readInt8(); }
  u16() { return this.bytes(2).readUInt16BE(); }
  i16() { return this.bytes(2).readInt16BE(); }
  i32() { return this.bytes(4).readInt32BE(); }
  i64() { return this.bytes(8).readBigInt64BE(); }
  f32() { return finite(this.bytes(4).readFloatBE()); }
  f64() { return finite(this.bytes(8).readDoubleBE()); }
  angle() { return (this.i8() * 360) / 256; }
  vector() { return at(this.f64(), this.f64(), this.f64()); }

  /** The game takes any non-zero byte as true, but another value means the fields are askew. */
  bool() {
    const byte = this.u8();
    demand(byte <= 1, `a boolean is ${byte}`);
    return byte === 1;
  }

  /** One byte of named booleans, lowest bit first. */
  flags(...names) {
    const byte = this.u8();
    demand(byte < 1 << names.length, `${byte} is not a set of ${names.join(", ")}`);
    return Object.fromEntries(names.map((name, bit) => [name, Boolean(byte & (1 << bit))]));
  }

  varint() {
    let value = 0;
    for (let shift = 0; shift < 35; shift += 7) {
      const byte = this.u8();
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
    throw new Violation("a varint is longer than 5 bytes");
  }

  varlong() {
    let value = 0n;
    for (let shift = 0n; shift < 70n; shift += 7n) {
      const byte = this.u8();
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return BigInt.asIntN(64, value);
    }
    throw new Violation("a varlong is longer than 10 bytes");
  }

  /** `limit` counts UTF-16 units, as Java does. */
  string(limit = 32767) {
    const bytes = this.bytes(this.varint());
    let text;
    try {
      text = UTF8.decode(bytes);
    } catch {
      throw new Violation("a string is not UTF-8");
    }
    demand(text.length <= limit, `a string of ${text.length} characters exceeds ${limit}`);
    return text;
  }

  identifier() {
    const text = this.string();
    demand(IDENTIFIER.test(text), `"${text}" is not an identifier`);
    return shortName(text);
  }

  uuid() {
    return this.bytes(16).toString("hex").replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
  }

  blockPosition() {
    const long = this.i64();
    return at(signedField(long, 38n, 26), signedField(long, 0n, 12), signedField(long, 12n, 26));
  }

  /** Blocks per tick: three 15-bit fractions of a shared whole-number scale. */
  packedVelocity() {
    const first = this.u8();
    if (first === 0) return at(0, 0, 0);
    const bits = first + this.u8() * 2 ** 8 + this.bytes(4).readUInt32BE() * 2 ** 16;
    const scale = (first & 3) + (first & 4 ? this.varint() * 4 : 0);
    demand(scale > 0, "a packed velocity has no scale");
    const axis = (shift) => {
      const steps = Math.floor(bits / 2 ** shift) % 2 ** 15;
      demand(steps <= 32766, "a packed velocity exceeds its scale");
      return ((steps * 2) / 32766 - 1) * scale;
    };
    return at(axis(3), axis(18), axis(33));
  }

  optional(read) {
    return this.bool() ? read(this) : undefined;
  }

  repeat(count, read) {
    demand(count >= 0 && count <= this.remaining, `cut short: a list claims ${count} elements`);
    return Array.from({ length: count }, () => read(this));
  }

  list(read) {
    return this.repeat(this.varint(), read);
  }
}

function finite(number) {
  if (!Number.isFinite(number)) throw new Violation(`a number is ${number}`);
  return number;
}
