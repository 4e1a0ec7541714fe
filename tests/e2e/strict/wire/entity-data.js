import { lookUp } from "../violation.js";
import { readParticle } from "./effects.js";
import { readItemStack } from "./item-stack.js";
import { readText } from "./text.js";

const END = 0xff;
const POSES = [
  "standing", "fall_flying", "sleeping", "swimming", "spin_attack", "crouching", "long_jumping",
  "dying", "croaking", "using_tongue", "sitting", "roaring", "sniffing", "emerging", "digging",
  "sliding", "shooting", "inhaling",
];

const readVarint = (r) => r.varint();

/** A serializer with a `registry` carries an id in that synchronised registry. */
const SERIALIZERS = {
  0: { name: "byte", read: (r) => r.u8() },
  1: { name: "int", read: readVarint },
  3: { name: "float", read: (r) => r.f32() },
  6: { name: "optional_component", read: (r) => r.optional(readText) },
  7: { name: "item_stack", read: readItemStack },
  8: { name: "boolean", read: (r) => r.bool() },
  11: { name: "optional_block_pos", read: (r) => r.optional(() => r.blockPosition()) },
  17: { name: "particles", read: (r) => r.list(readParticle) },
  19: { name: "optional_unsigned_int", read: readVarint },
  20: { name: "pose", read: (r) => lookUp(POSES, r.varint(), "pose") },
  28: { name: "pig_variant", read: readVarint, registry: "pig_variant" },
  29: { name: "pig_sound_variant", read: readVarint, registry: "pig_sound_variant" },
  42: { name: "humanoid_arm", read: (r) => lookUp(["left", "right"], r.varint(), "arm") },
};

/** Reads the entries of `set_entity_data` as `{ index, serializer, value }`. */
export function readEntityData(reader) {
  const entries = [];
  for (let index = reader.u8(); index !== END; index = reader.u8()) {
    const serializer = lookUp(SERIALIZERS, reader.varint(), "known metadata serializer");
    entries.push({ index, serializer, value: serializer.read(reader) });
  }
  return entries;
}
