import { BLOCK_STATES } from "../game-data.js";
import { demand, lookUp } from "../violation.js";
import { Reader } from "./reader.js";

const BLOCKS = { name: "block state", size: 4096, minBits: 4, maxBits: 8, table: BLOCK_STATES };
const BIOMES = { name: "biome", size: 64, minBits: 1, maxBits: 3 };

/** How many bits tell `count` values apart. */
export const bitsFor = (count) => 32 - Math.clz32(count - 1);

export const longsFor = (count, bits) => Math.ceil(count / Math.floor(64 / bits));

/** Entries fill each big-endian long from its low bits and never straddle two. */
export function unpack(longs, count, bits) {
  const entries = new Uint16Array(count);
  const mask = (1 << bits) - 1;
  for (let start = 0, next = 0; next < count; start += 8) {
    // Two 32-bit halves, because BigInt is too slow for thousands of columns.
    let high = longs.readUInt32BE(start);
    let low = longs.readUInt32BE(start + 4);
    for (let left = 64; left >= bits && next < count; left -= bits) {
      entries[next++] = low & mask;
      low = (low >>> bits) | (high << (32 - bits));
      high >>>= bits;
    }
  }
  return entries;
}

/** Returns the container's ids, or only one if they are all the same. */
function readContainer(reader, { name, size, minBits, maxBits, table }) {
  const known = (id) => {
    lookUp(table, id, name);
    return id;
  };
  const readEntries = (bits) => unpack(reader.bytes(longsFor(size, bits) * 8), size, bits);

  const declaredBits = reader.u8();
  if (declaredBits === 0) return Uint16Array.of(known(reader.varint()));
  if (declaredBits > maxBits) {
    const bits = bitsFor(table.length);
    demand(declaredBits === bits, `direct ${name} ids take ${bits} bits, not ${declaredBits}`);
    return readEntries(bits).map(known);
  }
  const bits = Math.max(declaredBits, minBits);
  const palette = reader.list(() => known(reader.varint()));
  demand(palette.length <= 2 ** bits, `a palette of ${palette.length} does not fit ${bits} bits`);
  return readEntries(bits).map((index) => lookUp(palette, index, "palette entry"));
}

function checkCounts(states, declaredBlocks, declaredFluids) {
  const weight = BLOCKS.size / states.length;
  let blocks = 0;
  let fluids = 0;
  for (const id of states) {
    if (!BLOCK_STATES[id].isAir) blocks += weight;
    if (BLOCK_STATES[id].holdsFluid) fluids += weight;
  }
  demand(declaredBlocks === blocks, `a section's block count is ${declaredBlocks}, not ${blocks}`);
  demand(declaredFluids === fluids, `a section's fluid count is ${declaredFluids}, not ${fluids}`);
}

/** Decodes a column's section data, which takes the dimension's height and the biome registry. */
export function readSections(bytes, count, biomeNames) {
  demand(bytes.length <= 2 * 1024 * 1024, "section data exceeds 2 MiB");
  const reader = new Reader(bytes);
  const sections = Array.from({ length: count }, () => {
    const [blockCount, fluidCount] = [reader.i16(), reader.i16()];
    const states = readContainer(reader, BLOCKS);
    checkCounts(states, blockCount, fluidCount);
    return { states, biomes: readContainer(reader, { ...BIOMES, table: biomeNames }) };
  });
  reader.finish("the last section");
  return sections;
}
