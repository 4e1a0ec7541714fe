// Encodes minecraft-data's typed JSON as network NBT.

/** @typedef {{type: string, value: unknown}} Tag */

/** By type id. */
const types = [
  "end",
  "byte",
  "short",
  "int",
  "long",
  "float",
  "double",
  "byteArray",
  "string",
  "list",
  "compound",
  "intArray",
  "longArray",
];

/** @param {string} type */
const typeByte = (type) => Buffer.of(types.indexOf(type));

/**
 * @param {number} size
 * @param {"writeInt8" | "writeUInt16BE" | "writeInt32BE" | "writeFloatBE" | "writeDoubleBE"} write
 * @param {unknown} value
 */
function number(size, write, value) {
  const bytes = Buffer.alloc(size);
  bytes[write](Number(value));
  return bytes;
}

/** @param {string} text */
function string(text) {
  // NBT's modified UTF-8 differs from UTF-8 only for these characters.
  if (text.includes("\0") || /[\u{10000}-\u{10ffff}]/u.test(text)) {
    throw new Error(`"${text}" needs modified UTF-8`);
  }
  const bytes = Buffer.from(text);
  return Buffer.concat([number(2, "writeUInt16BE", bytes.length), bytes]);
}

/** @param {Tag} tag Its type is that of the elements. */
function sequence({ type, value }) {
  const elements = /** @type {unknown[]} */ (value).map((each) => payload({ type, value: each }));
  return Buffer.concat([number(4, "writeInt32BE", elements.length), ...elements]);
}

/** @param {Record<string, Tag>} fields */
function compound(fields) {
  const parts = Object.entries(fields).flatMap(([name, tag]) => [
    typeByte(tag.type),
    string(name),
    payload(tag),
  ]);
  return Buffer.concat([...parts, typeByte("end")]);
}

/**
 * @param {Tag} tag
 * @returns {Buffer}
 */
function payload({ type, value }) {
  switch (type) {
    case "byte":
      return number(1, "writeInt8", value);
    case "int":
      return number(4, "writeInt32BE", value);
    case "float":
      return number(4, "writeFloatBE", value);
    case "double":
      return number(8, "writeDoubleBE", value);
    case "string":
      return string(String(value));
    case "list": {
      const list = /** @type {Tag} */ (value);
      return Buffer.concat([typeByte(list.type), sequence(list)]);
    }
    case "compound":
      return compound(/** @type {Record<string, Tag>} */ (value));
    case "intArray":
      return sequence({ type: "int", value });
    default:
      throw new Error(`NBT of type ${type} cannot be encoded`);
  }
}

/** @param {Tag} root */
export const networkNbt = (root) => Buffer.concat([typeByte(root.type), payload(root)]);
