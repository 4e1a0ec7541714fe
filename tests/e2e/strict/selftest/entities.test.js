import assert from "node:assert/strict";
import test from "node:test";
import { at } from "../geometry.js";
import { offlineUuid } from "../model/conversation.js";
import { addEntity, ORIGIN, playerInfo, Script, SELF_ID, stack, uuidOf } from "./good-stream.js";
import { refuses } from "./refusals.js";

const [PIG, ITEM, BOB, STRANGER] = [2, 3, 4, 99];

const data = (entityId, key, type, value) => ["entity_metadata", {
  entityId, metadata: [{ key, type, value }],
}];
const move = (entityId, dX, dY, dZ) => ["rel_entity_move", {
  entityId, dX, dY, dZ, onGround: true,
}];
const remove = (...entityIds) => ["entity_destroy", { entityIds }];
const collect = (collectedEntityId, collectorEntityId, pickupItemCount) => ["collect", {
  collectedEntityId, collectorEntityId, pickupItemCount,
}];
const equip = (entityId, ...slots) => ["entity_equipment", {
  entityId, equipments: slots.map((slot) => ({ slot, item: stack("stone", slot + 1) })),
}];

const inCompany = () => Script.playing().feed(
  addEntity(PIG, "pig"),
  addEntity(ITEM, "item"),
  data(ITEM, 8, "item_stack", stack("stone", 3)),
  playerInfo("Bob"),
  addEntity(BOB, "player", { objectUUID: offlineUuid("Bob") }),
);

test("a delta rounds the axes that move and leaves the others exact", () => {
  const { entities } = inCompany().feed(move(PIG, -4096, 0, 0)).game;
  assert.deepEqual(entities.get(PIG).position, at((1229 - 4096) / 4096, -60, 0.3));
});

test("an absolute position is the base of the next delta", () => {
  const { entities } = inCompany().feed(
    ["sync_entity_position", {
      entityId: PIG, x: 10, y: 20, z: 30, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, onGround: false,
    }],
    ["entity_move_look", {
      entityId: PIG, dX: 0, dY: 2048, dZ: 0, yaw: 64, pitch: -32, onGround: false,
    }],
  ).game;
  const { position, yaw, pitch } = entities.get(PIG);
  assert.deepEqual([position, yaw, pitch], [at(10, 20.5, 30), 90, -45]);
});

test("metadata, equipment and animations are tracked by name", () => {
  const { entities } = inCompany().feed(
    data(PIG, 19, "pig_variant", 1),
    data(BOB, 6, "pose", 5),
    data(BOB, 15, "humanoid_arm", "left"),
    equip(BOB, 0, 5),
    ["animation", { entityId: BOB, animation: 0 }],
  ).game;
  const bob = entities.get(BOB);
  assert.deepEqual(entities.get(PIG).data, { variant: "temperate" });
  assert.deepEqual(bob.data, { pose: "crouching", player_main_hand: "left" });
  assert.deepEqual([bob.equipment.main_hand.count, bob.equipment.head.count], [1, 6]);
  assert.deepEqual(bob.animations, ["swing"]);
});

test("a pickup shrinks the item, and the last one removes it ahead of the server", () => {
  const script = inCompany().feed(collect(ITEM, BOB, 1));
  const { entities } = script.game;
  assert.equal(entities.get(ITEM).data.item.count, 2);
  script.feed(collect(ITEM, SELF_ID, 2));
  assert.deepEqual(entities.ofType("item"), []);
  assert.doesNotThrow(() => script.feed(remove(ITEM)));
});

for (const packet of [
  move(STRANGER, 1, 0, 0),
  remove(STRANGER),
  data(STRANGER, 0, "byte", 0),
  equip(STRANGER, 0),
  collect(STRANGER, BOB, 1),
  ["entity_head_rotation", { entityId: STRANGER, headYaw: 0 }],
  ["entity_velocity", { entityId: STRANGER, velocity: ORIGIN }],
  ["entity_status", { entityId: STRANGER, entityStatus: 3 }],
  ["animation", { entityId: STRANGER, animation: 0 }],
]) {
  refuses(`${packet[0]} for an unknown entity`, /99 is not in view/, [packet], inCompany);
}

for (const [what, complaint, ...packets] of [
  ["an id added twice", /entity 2 is added twice/, addEntity(PIG, "zombie")],
  ["its own id on another entity", /added twice/, addEntity(SELF_ID, "pig")],
  ["a UUID added twice", /UUID/, addEntity(STRANGER, "pig", { objectUUID: uuidOf(PIG) })],
  ["a player without player info", /no player info/, addEntity(STRANGER, "player")],
  ["an unknown entity type", /no entity type/, addEntity(STRANGER, "pig", { type: 157 })],
  ["a move after the removal", /not in view/, remove(PIG), move(PIG, 1, 0, 0)],
  ["its own removal", /own player/, remove(SELF_ID)],
  ["a delta for itself", /own player/, move(SELF_ID, 1, 0, 0)],
  ["a metadata index out of range", /no metadata index 9/, data(ITEM, 9, "float", 1)],
  ["a pose sent as an int", /takes pose, not int/, data(BOB, 6, "int", 5)],
  ["a pig variant at its old index", /takes int/, data(PIG, 18, "pig_variant", 0)],
  ["skin parts at their old index", /takes float/, data(BOB, 17, "byte", 127)],
  ["a pig variant that was not sent", /no pig_variant/, data(PIG, 19, "pig_variant", 3)],
  ["a pose that does not exist", /no pose/, data(BOB, 6, "pose", 18)],
  ["a collector that is not living", /not living/, collect(ITEM, ITEM, 1)],
  ["equipment on an item", /not living/, equip(ITEM, 0)],
  ["an equipment slot that does not exist", /no equipment slot/, equip(BOB, 8)],
  ["an item that swings", /cannot swing/, ["animation", { entityId: ITEM, animation: 0 }]],
  ["a guardian's event on a pig", /not meant/,
    ["entity_status", { entityId: PIG, entityStatus: 21 }]],
]) {
  refuses(what, complaint, packets, inCompany);
}
