// Makes a server send the judge as many kinds of packets as it can.

import assert from "node:assert/strict";
import { at, offset } from "../../strict/geometry.js";
import { BLOCKS, ENTITIES, ITEMS, PARTICLES, TEXT } from "./samples.js";

const DISPLAYS = [
  `scoreboard objectives add points dummy ${TEXT}`, "scoreboard objectives setdisplay sidebar points",
  "scoreboard players set @a points 3", `scoreboard players display name @a points ${TEXT}`,
  'scoreboard objectives modify points numberformat styled {color:"red"}',
  'scoreboard players display numberformat @a points fixed "x"',
  "scoreboard objectives modify points numberformat blank", "scoreboard players reset @a points",
  "scoreboard objectives remove points", "team add bees", "team join bees @a",
  "team modify bees color gold", `team modify bees prefix ${TEXT}`, "team leave @a", "team remove bees",
  `bossbar add bar ${TEXT}`, "bossbar set bar players @a", "bossbar set bar value 5",
  "bossbar set bar style notched_6", 'bossbar set bar name "x"', "bossbar remove bar",
  "title @a times 1 2 3", ...["title", "subtitle", "actionbar"].map((part) => `title @a ${part} ${TEXT}`),
  "title @a clear", `tellraw @a ${TEXT}`, "say all", "me waves", "msg @a one",
  "playsound entity.pig.ambient master @a 0 -60 0", "playsound own:sound music @a 0 -60 0",
  "stopsound @a music own:sound", "stopsound @a",
  ...PARTICLES.map((particle) => `particle ${particle} 0 -59 0`),
];

/** It comes before the monsters, whose blows would make the damage fail. */
const SURVIVAL = ["gamemode survival @a", "damage Judge0 1 cactus at 1 -60 0", "gamemode creative @a"];

const WORLD = [
  "weather thunder", "time set night", "difficulty hard", "gamerule reduced_debug_info true",
  "setworldspawn 0 -60 1", "worldborder center 1 1", "worldborder set 9000", "worldborder set 8000 100",
  "worldborder warning distance 9", "worldborder warning time 9",
  ...BLOCKS.map((block, index) => `setblock ${2 * index} -60 -6 ${block}`),
  "fill -9 -60 -9 -6 -58 -6 stone", "setblock -4 -60 -4 piston", "setblock -4 -60 -3 redstone_block",
  "setblock -6 -58 -6 air destroy", "setblock 2 -60 0 furnace", "setblock 0 -60 2 crafting_table",
  "setblock -2 -60 0 oak_sign", "setblock 0 -60 -2 chest",
  ...ENTITIES.map(([type, data], index) => `summon ${type} ${2 * index - 16} -58 9 ${data}`),
  "summon tnt 0 -60 -20 {fuse:1}", "summon item 0 -60 0 {Item:{id:apple}}",
];

const PLAYER = [
  "op Judge0", "effect give @a speed", "effect give @e[type=pig] glowing",
  "effect clear @a", "xp add @a 30", "attribute Judge0 scale modifier add own:tall 0.5 add_value",
  "damage @e[type=pig,limit=1] 1 player_attack by Judge0",
  ...ITEMS.map((item) => `item replace entity Judge0 weapon.mainhand with ${item}`),
  "ride Judge0 mount @e[type=oak_boat,limit=1]", "ride Judge0 dismount", "tp Judge0 0 -60 0 90 0",
];

/** A line that fails only says so, and would leave a gap that nobody sees. */
async function perform(server, lines) {
  for (const line of lines) {
    const since = server.log.length;
    server.type("data modify storage own:last ok set value 0b");
    server.type(`execute store success storage own:last ok byte 1 run ${line}`);
    const reply = await server.run("data get storage own:last ok", /has the following contents: \db$/);
    assert.ok(reply.endsWith("1b"), `"${line}" failed: ${server.log[since + 1].message}`);
    // Of two changes within a tick, only the later might be sent.
    await server.passTicks(1);
  }
  await server.passTicks(5);
}

/** What only a player's own doings bring about. */
async function act(server, judge) {
  let sequence = 0;
  const send = (name, fields) => {
    judge.send(name, { ...fields, sequence: ++sequence });
    return server.passTicks(3);
  };
  const click = (position) => send("use_item_on", { position, face: 1, cursor: at(0.5, 1, 0.5) });
  await send("chat", { text: "hello" });
  await send("command_suggestion", { id: 1, text: "/gamemode " });
  await send("ping_request", { id: 1n });
  await send("client_command", { action: 2 });
  await perform(server, ["clear Judge0", "give Judge0 stone"]);
  for (const position of [at(-2, -60, 0), at(2, -60, 0), at(0, -60, -2), at(0, -60, 2)]) await click(position);
  await send("place_recipe", { window: 3, id: 0, all: false });
  await send("container_click", { window: 3, stateId: 0, slot: 37, button: 0, mode: 0 });
  await perform(server, ["setblock 0 -60 2 air"]);
  for (const item of ['written_book[written_book_content={title:"T",author:"A"}]', "ender_pearl"]) {
    await perform(server, [`item replace entity Judge0 weapon.mainhand with ${item}`]);
    await send("use_item", { yaw: 0, pitch: 0 });
  }
  await perform(server, ["kill Judge0"]);
  await send("client_command", { action: 0 });
}

/**
 * @param {import("../../harness/server.js").Server} server
 * @param {import("./java.js").Judge} judge
 */
export async function showEverything(server, judge) {
  const other = await server.join("Other");
  await perform(server, ["item replace entity Other armor.head with iron_helmet"]);
  other.swing();
  other.look(90, 0);
  await other.walkTo(offset(other.position, 2, 0, 0));
  await other.quit();
  await perform(server, [...DISPLAYS, ...SURVIVAL, ...WORLD, ...PLAYER]);
  await server.run("tick freeze", /frozen/);
  await server.step(1);
  await server.run("tick unfreeze", /running normally/);
  await act(server, judge);
  // Coming back has the columns sent with their block entities.
  for (const line of ["tp Judge0 500 -60 0", "execute in the_nether run tp Judge0 0 70 0", "tp Judge0 0 -60 0"]) {
    await perform(server, [line]);
  }
  await perform(server, [`transfer 127.0.0.1 ${server.port} Judge0`]);
}
