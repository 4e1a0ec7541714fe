// Encoders of the protocol's primitive types. Each returns a Buffer and checks nothing, so that
// tests can build bad packets from them as well as good ones.
import { Buffer } from "node:buffer";

const fixed = (size, write) => (value) => {
  const buffer = Buffer.alloc(size);
  buffer[write](value);
  return buffer;
};

export const u8 = fixed(1, "writeUInt8");
export const u16 = fixed(2, "writeUInt16BE");
export const i16 = fixed(2, "writeInt16BE");
export const i32 = fixed(4, "writeInt32BE");
export const i64 = fixed(8, "writeBigInt64BE");
export const f32 = fixed(4, "writeFloatBE");
export const f64 = fixed(8, "writeDoubleBE");

export const join = (...fields) => Buffer.concat(fields);
export const bool = (value) => u8(value ? 1 : 0);
export const sized = (bytes) => join(varint(bytes.length), bytes);
export const string = (text) => sized(Buffer.from(text));
export const uuid = (text) => Buffer.from(text.replaceAll("-", ""), "hex");
export const vector = ({ x, y, z }) => join(f64(x), f64(y), f64(z));

export function varint(value) {
  const bytes = [];
  let rest = value >>> 0;
  for (; rest >= 0x80; rest >>>= 7) bytes.push((rest & 0x7f) | 0x80);
  return Buffer.from([...bytes, rest]);
}

export function blockPosition({ x, y, z }) {
  const field = (value, width) => BigInt.asUintN(width, BigInt(value));
  return i64(BigInt.asIntN(64, (field(x, 26) << 38n) | (field(z, 26) << 12n) | field(y, 12)));
}
