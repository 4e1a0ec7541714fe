// What a client is told before it plays. Joining at all shows that the required parts are there.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { scenario } from "./harness/scenario.js";
import {
  readJson, reportedNames, REPORTS, unlessPresent, VANILLA_PACK,
} from "./harness/test-data.js";
import { BLOCKS, shortName } from "./strict/game-data.js";
import { readNbt } from "./strict/wire/nbt.js";
import { Reader } from "./strict/wire/reader.js";

const TAGGED_REGISTRIES = [
  "banner_pattern", "block", "damage_type", "dialog", "enchantment", "entity_type", "fluid",
  "game_event", "instrument", "item", "painting_variant", "point_of_interest_type", "potion",
  "timeline", "worldgen/biome",
];

const tagFolder = (registry) => join(VANILLA_PACK, "data/minecraft/tags", registry);

function tagsIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((file) => (file.isDirectory()
    ? tagsIn(join(folder, file.name)).map((tag) => `${file.name}/${tag}`)
    : [file.name.replace(/\.json$/, "")]));
}

function membersOf(registry, tag) {
  return readJson(tagFolder(registry), `${tag}.json`).values.flatMap((value) => (
    value.startsWith("#") ? membersOf(registry, shortName(value.slice(1))) : [shortName(value)]
  ));
}

scenario("the built-in pack has the tags that make the client play properly", async (server) => {
  const { registries } = (await server.join("Alice")).conversation;
  for (const [tag, block] of [
    ["climbable", "ladder"], ["climbable", "vine"], ["mineable/pickaxe", "stone"],
    ["mineable/shovel", "dirt"], ["mineable/axe", "oak_log"], ["leaves", "oak_leaves"],
    ["wool", "white_wool"], ["fences", "oak_fence"], ["wooden_fences", "oak_fence"],
    ["walls", "cobblestone_wall"],
  ]) {
    const members = registries.tags.get("block").get(tag)?.map((id) => BLOCKS[id].name);
    assert.ok(members?.includes(block), `${block} is not in ${tag}`);
  }
  const day = registries.names("timeline").indexOf("day");
  assert.ok(registries.tags.get("timeline").get("in_overworld").includes(day), "no day cycle");
});

scenario("the registries are those that a vanilla server sends", {
  skip: unlessPresent(REPORTS),
}, async (server) => {
  const { registries } = (await server.join("Alice")).conversation;
  const captured = readJson(REPORTS, "captured_registry_data.json");
  for (const [registry, entries] of Object.entries(captured)) {
    const sent = registries.entries.get(shortName(registry));
    assert.deepEqual(
      new Map(sent.map(({ name, data }) => [name, data])),
      new Map(entries.map(({ id, nbt_hex: hex }) => [
        shortName(id), readNbt(new Reader(Buffer.from(hex, "hex"))),
      ])),
    );
  }
});

scenario("with vanilla's data pack, every tag is sent as the pack defines it", {
  settings: { "apiary.vanilla-data": VANILLA_PACK },
  skip: unlessPresent(VANILLA_PACK) || unlessPresent(REPORTS),
}, async (server) => {
  const { registries } = (await server.join("Alice")).conversation;
  for (const registry of TAGGED_REGISTRIES) {
    const isSent = registries.entries.has(registry);
    const names = isSent ? registries.names(registry) : reportedNames(registry);
    for (const tag of tagsIn(tagFolder(registry))) {
      const sent = registries.tags.get(registry)?.get(tag)?.map((id) => names[id]);
      assert.deepEqual(
        { registry, tag, members: sent?.sort() },
        { registry, tag, members: [...new Set(membersOf(registry, tag))].sort() },
      );
    }
  }
});
