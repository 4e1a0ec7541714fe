import assert from "node:assert/strict";
import loadItem from "prismarine-item";
import { Vec3 } from "vec3";
import { Bots } from "./harness/bots.js";
import { scenario } from "./harness/scenario.js";
import { itemId } from "./strict/game-data.js";

const UP = new Vec3(0, 1, 0);

scenario("a bot walks over a cell corner, digs, places and chats as another watches", {
  settings: { "apiary.cell-size": 4 },
}, async (server, t) => {
  const bots = new Bots(t, server.port);
  const watcher = await bots.join("Watcher");
  const builder = await bots.join("Builder");
  const seen = await bots.until(() => watcher.players.Builder?.entity);
  let corrections = 0;
  builder.on("forcedMove", () => corrections++);

  await builder.lookAt(new Vec3(-10, -58.4, -10), true);
  builder.setControlState("forward", true);
  await bots.until(() => builder.entity.position.x < -3 && builder.entity.position.z < -3);
  builder.clearControlStates();
  await bots.until(() => Math.hypot(builder.entity.velocity.x, builder.entity.velocity.z) < 0.001);
  await bots.until(() => seen.position.distanceTo(builder.entity.position) < 0.05);
  assert.equal(watcher.players.Builder.entity, seen, "the walker was respawned");
  assert.equal(corrections, 0);

  const hole = builder.entity.position.floored().offset(2, -1, 0);
  assert.equal(builder.blockAt(hole).name, "grass_block");
  await builder.dig(builder.blockAt(hole));
  await bots.until(() => watcher.blockAt(hole).name === "air");

  const Item = loadItem(builder.registry);
  await builder.creative.setInventorySlot(36, new Item(itemId("gold_block"), 1));
  await builder.placeBlock(builder.blockAt(hole.minus(UP)), UP);
  await bots.until(() => watcher.blockAt(hole).name === "gold_block");
  await bots.until(() => seen.heldItem?.name === "gold_block");

  builder.chat("All done");
  await bots.until(() => watcher.heard.includes("<Builder> All done"));
  bots.quit();
});
