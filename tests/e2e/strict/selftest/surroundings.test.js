// Titles, sounds, particles, the border, the weather, death and other dimensions.
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import test from "node:test";
import { at } from "../geometry.js";
import { textOf } from "../wire/text.js";
import {
  addEntity, batch, column, heightmaps, ORIGIN, Script, SELF_ID, spawnInfo, stack, stateId, text,
} from "./good-stream.js";
import { assertViolates, refuses } from "./refusals.js";

const { playing } = Script;

const event = (reason, value = 0) => ["game_state_change", { reason, gameMode: value }];
const respawn = (changes) => ["respawn", { worldState: spawnInfo(changes), copyMetadata: 0 }];
const nether = () => respawn({ name: "minecraft:the_nether", dimension: 3 });

test("titles follow their packets", () => {
  const script = playing().feed(
    ["set_title_text", { text: text("a") }],
    ["set_title_subtitle", { text: text("b") }],
    ["action_bar", { text: text("c") }],
    ["set_title_time", { fadeIn: 1, stay: 2, fadeOut: -1 }],
  );
  const { title, subtitle, actionBar, times } = script.game.titles;
  assert.equal(title.text + subtitle.text + actionBar.text, "abc");
  assert.deepEqual(times, { fadeIn: 1, stay: 2, fadeOut: 20 });
  const { titles } = script.feed(["clear_titles", { reset: true }]).game;
  assert.deepEqual([titles.title, titles.times.stay], [undefined, 70]);
});

const sound = (soundName) => ["sound_effect", {
  sound: { data: { soundName } }, soundCategory: "ui", x: 12, y: -8, z: 0, volume: 1, pitch: 2,
  seed: 0n,
}];
const particles = (type, data) => ["world_particles", {
  longDistance: true, alwaysShow: false, ...ORIGIN, offsetX: 0, offsetY: 1, offsetZ: 0,
  velocityOffset: 0, amount: 5, particle: { type, data },
}];

test("sounds and particles are kept", () => {
  const { game } = playing().feed(
    sound("minecraft:ui.toast.in"), ["stop_sound", { flags: 3, source: 1, sound: "a:b" }],
    particles("flame"), particles("block", stateId("stone")),
    particles("dust", { color: 7, scale: 1 }),
    particles("item", stack("apple", 2)),
  );
  const [{ sound: name, source, position }] = game.sounds;
  assert.deepEqual([name, source, position], ["ui.toast.in", "ui", at(1.5, -1, 0)]);
  const [flame, block, dust, item] = game.particles;
  assert.deepEqual([flame.particle, flame.count, block.options.state.name], ["flame", 5, "stone"]);
  assert.deepEqual(dust.options, { color: 7, scale: 1 });
  assert.deepEqual(item.options, { item: "apple", count: 2 });
});

refuses("a sound whose name is no identifier", /not an identifier/, [sound("Big Bang")]);

test("the border and the weather follow their packets, and stay with their dimension", () => {
  const script = playing().feed(
    ["world_border_center", { x: 1, z: 2 }],
    ["world_border_size", { diameter: 50 }],
    ["world_border_lerp_size", { oldDiameter: 50, newDiameter: 10, speed: 40 }],
    ["world_border_warning_delay", { warningTime: 3 }],
    ["world_border_warning_reach", { warningBlocks: 4 }],
    event("start_raining"), event("rain_level_change", 0.5), event("thunder_level_change", 1),
  );
  const { game } = script;
  assert.deepEqual({ ...game.border }, {
    x: 1, z: 2, oldSize: 50, size: 10, lerpTime: 40n, limit: 29999984, warningBlocks: 4,
    warningTime: 3,
  });
  assert.deepEqual({ ...game.weather }, { isRaining: true, rainLevel: 0.5, thunderLevel: 1 });
  script.feed(nether());
  assert.deepEqual([game.border.x, game.weather.isRaining], [0, false]);
});

refuses("a border without width", /0 wide/, [["world_border_size", { diameter: 0 }]]);
refuses("rain above its full level", /level is 2/, [event("rain_level_change", 2)]);

test("a rotation is resolved and echoed", () => {
  const turn = ["player_rotation", { yaw: 10, relativeYaw: true, pitch: 5, relativePitch: false }];
  const { yaw, pitch } = playing().feed(turn, turn).repliesNamed("look").at(-1);
  assert.deepEqual([yaw, pitch], [20, 5]);
});

test("game rules are read", () => {
  const rules = ["game_rule_values", { values: [{ name: "minecraft:pvp", value: "true" }] }];
  assert.equal(playing().feed(rules).game.gameRules.get("pvp"), "true");
});

const kill = (playerId) => ["death_combat_event", { playerId, message: text("oops") }];
const damage = (entityId, sourceTypeId) => ["damage_event", {
  entityId, sourceTypeId, sourceCauseId: SELF_ID + 1, sourceDirectId: 0,
}];

test("a hit is kept with its type and cause", () => {
  const { entities } = playing().feed(addEntity(2, "pig"), damage(2, 0)).game;
  const [{ type, causeId, directId }] = entities.get(2).hits;
  assert.deepEqual([type, causeId, directId], ["arrow", SELF_ID, undefined]);
});

test("the death screen waits for its button", () => {
  const script = playing({ respawns: false }).feed(kill(SELF_ID));
  const { life } = script.game;
  assert.deepEqual([life.isOnDeathScreen, life.deaths[0].text], [true, "oops"]);
  assert.equal(script.repliesNamed("client_command").length, 0);
  life.requestRespawn();
  assert.equal(script.repliesNamed("client_command").length, 1);
});

test("an immediate respawn skips the death screen", () => {
  const script = playing({ respawns: false }).feed(event("immediate_respawn", 1), kill(SELF_ID));
  assert.equal(script.repliesNamed("client_command").length, 1);
});

refuses("another entity's death screen", /another entity/, [kill(2)]);
refuses("an unknown damage type", /no damage_type/, [damage(SELF_ID, 500)]);
refuses("damage to an item", /not living/, [addEntity(2, "item"), damage(2, 0)]);

const EMPTY_SECTION_BYTES = 8;
const centre = ["update_view_position", { chunkX: 0, chunkZ: 0 }];
const netherColumn = (changes) => column({
  chunkData: Buffer.alloc(16 * EMPTY_SECTION_BYTES), heightmaps: heightmaps(0), ...changes,
});

test("the nether is 16 sections high and has no sky light", () => {
  const { terrain } = playing().feed(nether(), centre, ...batch(netherColumn())).game;
  assert.equal(terrain.column(ORIGIN).skyLightAt(at(0, 200, 0)), 0);
});

refuses("an overworld column in the nether", /left over/, [nether(), centre, ...batch(column())]);
refuses("sky light in the nether", /dimension without/, [nether(), centre, ...batch(
  netherColumn({ skyLightMask: [1n], skyLight: [Array(2048).fill(0)] }),
)]);
refuses("a column before the new dimension's centre", /before set_chunk_cache_center/,
  [nether(), ...batch(netherColumn())]);

test("the payloads of click and hover events are checked", () => {
  const click = (payload) => () => textOf({ text: "", click_event: payload });
  const hover = (payload) => () => textOf({ text: "", hover_event: payload });
  const pig = { action: "show_entity", id: "minecraft:pig", uuid: [1, 2, 3, 4], name: "Babe" };
  hover(pig)();
  click({ action: "suggest_command", command: "/tell Bob " })();
  assertViolates(hover({ ...pig, uuid: [1] }), /bad uuid/);
  assertViolates(hover({ action: "show_item", id: "cheese" }), /bad id/);
  assertViolates(click({ action: "open_url", url: "file:///a" }), /bad url/);
  assertViolates(click({ action: "run_command", command: "a\nb" }), /bad command/);
  assertViolates(click({ action: "change_page", page: 0 }), /bad page/);
});
