import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import test from "node:test";
import { at } from "../geometry.js";
import { i16, join, u8, varint } from "../wire/fields.js";
import {
  batch, column, DRY_STATES, entry, heightmaps, Script, sectionData, stateId,
} from "./good-stream.js";
import { assertViolates, refuses } from "./refusals.js";

const { beforePlay, playing } = Script;
const GRASS = at(0, -61, 0);

const single = (id) => join(u8(0), varint(id));
const container = (bits, palette, longs, fill = 0) => join(
  u8(bits), ...(palette ? [palette.length, ...palette].map(varint) : []),
  Buffer.alloc(longs * 8, fill),
);
const section = (blocks, fluids, states, biomes = single(0)) => (
  join(i16(blocks), i16(fluids), states, biomes)
);
const AIR = section(0, 0, single(0));

/** A batch of one column: this section at the bottom, and air above. */
const bottom = (first, height = 0) => batch(column({
  chunkData: join(first, ...Array(23).fill(AIR)), heightmaps: heightmaps(height),
}));
const spoilt = (changes) => batch(column(changes));
const blockChange = (location, name) => ["block_change", { location, type: stateId(name) }];
const ack = (sequenceId) => ["acknowledge_player_digging", { sequenceId }];
const light = (value, size = 2048) => Array(size).fill(value * 0x11);

for (const kinds of [1, 15, 17, 100, 255, 1000]) {
  test(`a section with ${kinds} kinds of block is read exactly`, () => {
    const stateAt = (x, y, z) => DRY_STATES[((x + z * 16 + (y + 64) * 256) % kinds) * 7].id;
    const { terrain } = playing().feed(...spoilt({
      x: -1, chunkData: sectionData(16, stateAt), heightmaps: heightmaps(16),
    })).game;
    for (let index = 0; index < 4096; index++) {
      const [x, y, z] = [index & 15, (index >> 8) - 64, (index >> 4) & 15];
      assert.equal(terrain.blockAt(at(x - 16, y, z)).id, stateAt(x, y, z));
    }
  });
}

test("block palettes of fewer than 4 bits are read as 4, and direct biomes take 7", () => {
  const states = container(1, [0, stateId("stone")], 256, 0x11);
  const { game } = playing().feed(...bottom(section(4096, 0, states, container(7, null, 8)), 16));
  assert.equal(game.terrain.blockAt(at(15, -49, 15)).name, "stone");
});

for (const [what, complaint, packets] of [
  ["stone counted as air", /block count is 0/, bottom(section(0, 0, single(stateId("stone"))))],
  ["water without a fluid count", /fluid count is 0/,
    bottom(section(4096, 0, single(stateId("water"))))],
  ["kelp without a fluid count", /fluid count/, bottom(section(4096, 0, single(stateId("kelp"))))],
  ["waterlogged coral without a fluid count", /fluid count/,
    bottom(section(4096, 0, single(stateId("tube_coral"))))],
  ["direct blocks of 16 bits", /15 bits/, bottom(section(0, 0, container(16, null, 1024)))],
  ["direct biomes of 6 bits", /7 bits/, bottom(section(0, 0, single(0), container(6, null, 7)))],
  ["an index beyond the palette", /palette entry/,
    bottom(section(0, 0, container(4, [0], 256, 1)))],
  ["a palette that outgrows its bits", /does not fit/,
    bottom(section(0, 0, container(4, Array(17).fill(0), 256)))],
  ["an unknown block state", /no block state/, bottom(section(0, 0, single(29873)))],
  ["an unknown biome", /no biome/, bottom(section(0, 0, single(0), single(65)))],
  ["a section too many", /left over after the last section/, bottom(join(AIR, AIR))],
  ["a section too few", /cut short/, bottom(Buffer.alloc(0))],
  ["a missing heightmap", /missing/, spoilt({ heightmaps: heightmaps(4).slice(1) })],
  ["a heightmap of 36 longs", /wrong length/, spoilt({ heightmaps: heightmaps(4, 36) })],
  ["a heightmap below the ground", /disagrees/, spoilt({ heightmaps: heightmaps(3) })],
  ["a heightmap in the air", /disagrees/, spoilt({ heightmaps: heightmaps(5) })],
  ["a block entity above the world", /outside the world/,
    spoilt({ blockEntities: [{ x: 0, z: 0, y: 320, type: 0 }] })],
  ["light beyond the 26th section", /too long/, spoilt({ emptySkyLightMask: [1n << 26n] })],
  ["a light mask without arrays", /do not match/, spoilt({ blockLightMask: [1n] })],
  ["a short light array", /2048/, spoilt({ skyLightMask: [1n], skyLight: [light(0, 2047)] })],
  ["light that is both given and empty", /both/,
    spoilt({ skyLightMask: [1n], emptySkyLightMask: [1n], skyLight: [light(0)] })],
  ["a column beyond the cache", /too far/, spoilt({ x: 6 })],
  ["to forget a column that it lacks", /not loaded/, [["unload_chunk", { chunkX: 2, chunkZ: 0 }]]],
  ["a column outside a batch", /outside any batch/, [column()]],
  ["a batch inside a batch", /inside another/, [["chunk_batch_start", {}], ...batch()]],
  ["a batch that miscounts", /declares 2/,
    [["chunk_batch_start", {}], column(), ["chunk_batch_finished", { batchSize: 2 }]]],
  ["an acknowledgement of nothing", /no action/, [ack(0)]],
]) {
  refuses(what, complaint, packets);
}

refuses("a first batch of ten", /rate of 9/,
  [...entry(), ...batch(...Array(10).fill(column()))], beforePlay);
refuses("a batch above the rate that it asked for", /rate of 2/,
  batch(column(), column(), column()), () => playing({ columnsPerTick: 2 }));
refuses("a second batch before its first answer", /more than 1 batches/,
  batch(column()), () => playing({ holdBatches: true }));

test("ten batches may be in flight after the first answer, and not eleven", () => {
  const script = playing({ holdBatches: true });
  script.game.batches.answer();
  for (let count = 0; count < 10; count++) script.feed(...batch(column()));
  assertViolates(() => script.feed(...batch(column())), /more than 10 batches/);
});

test("the cache follows its centre and radius", () => {
  const { terrain } = playing().feed(
    ["update_view_position", { chunkX: -20, chunkZ: 0 }],
    ["update_view_distance", { viewDistance: 4 }],
    ...spoilt({ x: -27, z: 1 }),
    ["unload_chunk", { chunkX: 1, chunkZ: 0 }],
  ).game;
  const isLoaded = (x, z) => Boolean(terrain.column({ x, z }));
  assert.deepEqual([isLoaded(-27, 1), isLoaded(1, 0), isLoaded(0, 1)], [true, false, true]);
});

test("a section without sky light inherits it from above", () => {
  const { terrain } = playing().feed(...spoilt({
    emptySkyLightMask: [0b10n], skyLightMask: [0b1000n], skyLight: [light(7)],
  })).game;
  const levels = [-60, -40, -20, 0].map((y) => terrain.column(GRASS).skyLightAt(at(0, y, 0)));
  assert.deepEqual(levels, [0, 7, 7, 15]);
});

test("block updates land in the right place at negative coordinates", () => {
  const { terrain } = playing().feed(
    blockChange(at(-1, 100, -16), "glass"),
    ["multi_block_change", {
      chunkCoordinates: at(-1, -4, 0), records: [(stateId("stone") << 12) | 0x123],
    }],
  ).game;
  const places = [at(-1, 100, -16), at(-2, 100, -16), at(-15, -61, 2)];
  assert.deepEqual(places.map((place) => terrain.blockAt(place).name), ["glass", "air", "stone"]);
});

const digging = (outcome) => () => {
  const script = playing();
  script.game.predictions.predict(GRASS, "air", outcome);
  return script;
};

test("an acknowledgement after the update, or of a refusal, settles the prediction", () => {
  const accepted = digging("accepted")().feed(blockChange(GRASS, "air"), ack(1));
  const refused = digging("refused")().feed(ack(1));
  assert.deepEqual([accepted, refused].map(({ game }) => game.predictions.acknowledged), [1, 1]);
});

refuses("an acknowledgement ahead of the update", /is grass_block by now, not air/,
  [ack(1), blockChange(GRASS, "air")], digging("accepted"));
refuses("a change that should have been refused", /is air by now/,
  [blockChange(GRASS, "air"), ack(1)], digging("refused"));
refuses("an acknowledgement of the future", /not been used/, [ack(2)], digging("either"));
