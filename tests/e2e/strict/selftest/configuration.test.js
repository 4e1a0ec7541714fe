import assert from "node:assert/strict";
import test from "node:test";
import { offlineUuid } from "../model/conversation.js";
import {
  configuration, leastTags, loginFinished, registries, Script, tagsPacket, text,
} from "./good-stream.js";
import { assertViolates, refuses } from "./refusals.js";

const { inConfiguration, inLogin } = Script;

function withEntries(id, change) {
  const all = registries();
  const registry = all.find((one) => one.id === `minecraft:${id}`);
  registry.entries = change(registry.entries);
  return configuration(all);
}

const withTags = (changes) => configuration(registries(), { ...leastTags(), ...changes });

test("the client answers login and configuration as the real one does", () => {
  const { replies, state } = Script.beforePlay();
  assert.equal(state, "play");
  assert.deepEqual(replies.map(({ name }) => name), [
    "set_protocol", "login_start", "login_acknowledged", "custom_payload", "settings",
    "select_known_packs", "finish_configuration",
  ]);
  assert.ok(replies.every(({ leftOver }) => leftOver === 0));
});

test("offline UUIDs are the ones that vanilla derives", () => {
  assert.equal(offlineUuid("Notch"), "b50ad385-829d-3141-a216-7e7d7539ba7f");
});

test("keep-alives are answered during configuration", () => {
  const script = inConfiguration().feed(["keep_alive", { keepAliveId: 7n }]);
  assert.deepEqual(script.repliesNamed("keep_alive").map((reply) => `${reply.keepAliveId}`), ["7"]);
});

test("every one of the 28 registries is needed", () => {
  const all = registries();
  assert.equal(all.length, 28);
  for (const missing of all) {
    const packets = configuration(all.filter((registry) => registry !== missing));
    assertViolates(() => inConfiguration().feed(...packets), /the registry .* is missing/);
  }
});

test("every tag that the client or a registry entry names is needed", () => {
  const { registries: known } = Script.beforePlay();
  for (const [registry, lists] of known.tags) {
    for (const [tag, ids] of [...lists]) {
      lists.delete(tag);
      assertViolates(() => known.validate(), new RegExp(`needs the ${registry} tag ${tag}$`));
      lists.set(tag, ids);
    }
  }
});

refuses("another UUID", /offline UUID/, [loginFinished({ uuid: offlineUuid("B") })], inLogin);
refuses("another name", /called Bob/, [loginFinished({ username: "Bob" })], inLogin);
refuses("configuration that goes on unasked", /before the client has left configuration/,
  [...configuration(), tagsPacket({})], () => inConfiguration({ stallIn: "configuration" }));
refuses("a disconnect of configuration after its end", /before the client has left configuration/,
  [...configuration(), ["disconnect", { reason: text("Bye") }]],
  () => inConfiguration({ stallIn: "configuration" }));

for (const [what, complaint, packets] of [
  ["features without vanilla", /vanilla features/, [["feature_flags", { features: [] }]]],
  ["a registry that is not synchronised", /not a synchronised/,
    [["registry_data", { id: "minecraft:recipe", entries: [] }]]],
  ["an empty variant registry", /frog_variant is empty/, withEntries("frog_variant", () => [])],
  ["biomes without plains", /lacks plains/,
    withEntries("worldgen/biome", (all) => all.slice(0, 9))],
  ["a missing jukebox song", /lacks 11/, withEntries("jukebox_song", (all) => all.slice(1))],
  ["an entry sent twice", /twice/, withEntries("dialog", (all) => [...all, all[0]])],
  ["an entry without data", /no data/, withEntries("dialog", ([{ key }]) => [{ key }])],
  ["an empty tag map", /needs the/, configuration(registries(), {})],
  ["tags of a registry that it lacks", /villager_trade/, withTags({ villager_trade: {} })],
  ["a tag with an id out of range", /unknown id/, withTags({ potion: { tradeable: [46] } })],
  ["water that does not flow", /its flow/, withTags({ fluid: { water: [2], lava: [3, 4] } })],
  ["a second tag list that drops the first", /needs the fluid tag/,
    [...configuration().slice(0, -1), tagsPacket({ fluid: {} }), ["finish_configuration", {}]]],
  ["a packet after the disconnect", /follows the disconnect/,
    [["disconnect", { reason: text("Bye") }], tagsPacket({})]],
]) {
  refuses(what, complaint, packets, inConfiguration);
}
