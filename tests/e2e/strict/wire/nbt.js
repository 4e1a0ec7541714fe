import { demand, lookUp, Violation } from "../violation.js";

const MAX_DEPTH = 512;
const MAX_BYTES = 2 * 1024 * 1024;
const TYPES = [
  "end", "byte", "short", "int", "long", "float", "double", "byteArray", "string", "list",
  "compound", "intArray", "longArray",
];

const PAYLOADS = {
  byte: (r) => r.i8(),
  short: (r) => r.i16(),
  int: (r) => r.i32(),
  long: (r) => r.i64(),
  float: (r) => r.f32(),
  double: (r) => r.f64(),
  byteArray: (r) => r.repeat(r.i32(), PAYLOADS.byte),
  intArray: (r) => r.repeat(r.i32(), PAYLOADS.int),
  longArray: (r) => r.repeat(r.i32(), PAYLOADS.long),
  string: readModifiedUtf8,
  list(r, depth) {
    const type = readType(r);
    return r.repeat(r.i32(), () => readTag(r, type, depth + 1));
  },
  compound(r, depth) {
    const members = new Map();
    for (let type = readType(r); type !== "end"; type = readType(r)) {
      const name = readModifiedUtf8(r);
      demand(!members.has(name), `an NBT compound has "${name}" twice`);
      members.set(name, readTag(r, type, depth + 1));
    }
    return Object.fromEntries(members);
  },
};

const readType = (reader) => lookUp(TYPES, reader.u8(), "NBT type");

function readTag(reader, type, depth) {
  demand(type !== "end", "an NBT list has elements but no element type");
  demand(depth <= MAX_DEPTH, `NBT is nested deeper than ${MAX_DEPTH}`);
  return { type, value: PAYLOADS[type](reader, depth) };
}

/** Java's encoding of UTF-16 units: NUL takes two bytes, and nothing takes four. */
function readModifiedUtf8(reader) {
  const bytes = reader.bytes(reader.u16());
  const refuse = () => {
    throw new Violation(`an NBT string is not modified UTF-8: ${bytes.toString("hex")}`);
  };
  let next = 0;
  const tail = () => ((bytes[next] & 0xc0) === 0x80 ? bytes[next++] & 0x3f : refuse());
  let text = "";
  while (next < bytes.length) {
    const lead = bytes[next++];
    let unit;
    if (lead > 0 && lead < 0x80) unit = lead;
    else if (lead >> 5 === 0b110) unit = ((lead & 0x1f) << 6) | tail();
    else if (lead >> 4 === 0b1110) unit = ((lead & 0x0f) << 12) | (tail() << 6) | tail();
    else refuse();
    text += String.fromCharCode(unit);
  }
  return text;
}

/** Reads nameless network NBT as a tree of `{ type, value }`, or undefined for a lone end tag. */
export function readNbt(reader) {
  const start = reader.offset;
  const type = readType(reader);
  const tag = type === "end" ? undefined : readTag(reader, type, 1);
  demand(reader.offset - start <= MAX_BYTES, "NBT exceeds 2 MiB");
  return tag;
}

/** Drops the types, and the `{"": value}` wrappers that let a list hold mixed types. */
export function plain({ type, value }) {
  if (type === "list") return value.map((tag) => plain(isWrapper(tag) ? tag.value[""] : tag));
  if (type !== "compound") return value;
  return Object.fromEntries(Object.entries(value).map(([name, tag]) => [name, plain(tag)]));
}

function isWrapper({ type, value }) {
  return type === "compound" && "" in value && Object.keys(value).length === 1;
}
