// A stream that breaks no rule, for the self-tests to spoil. It is encoded by minecraft-protocol
// and prismarine-chunk, under their names for packets, so the strict client is read against a
// second opinion and not against itself.
import minecraftData from "minecraft-data";
import protocol from "minecraft-protocol";
import loadChunk from "prismarine-chunk";
import { Vec3 } from "vec3";
import { BLOCK_STATES, ENTITY_TYPES, itemId, VERSION } from "../game-data.js";
import { columnsAround } from "../geometry.js";
import { Conversation, offlineUuid } from "../model/conversation.js";

const data = minecraftData(VERSION);
const Chunk = loadChunk(VERSION);

export const NAME = "Alice";
export const SELF_ID = 1;
export const NO_ITEM = { itemCount: 0 };
export const ORIGIN = { x: 0, y: 0, z: 0 };

export const stateId = (name) => data.blocksByName[name].defaultState;
export const text = (value) => ({ type: "string", value });
export const compound = (value) => ({ type: "compound", value });
export const uuidOf = (entityId) => offlineUuid(`entity ${entityId}`);

export const stack = (item, itemCount) => ({
  itemCount, itemId: itemId(item), addedComponentCount: 0, removedComponentCount: 0,
  components: [], removeComponents: [],
});

export function encodeClientbound(state, name, params) {
  const serializer = protocol.createSerializer({ state, isServer: true, version: VERSION });
  // The library skips the zero before an inline sound, so the buffer must start out zeroed.
  const packet = { name, params };
  const bytes = Buffer.alloc(serializer.proto.sizeOf(packet, "packet"));
  serializer.proto.write(packet, bytes, 0, "packet");
  return bytes;
}

export function decodeServerbound(state, bytes) {
  const parser = protocol.createDeserializer({ state, isServer: true, version: VERSION });
  const { data: packet, metadata } = parser.parsePacketBuffer(bytes);
  return { ...packet, leftOver: bytes.length - metadata.size };
}

export const loginFinished = (changes) => ["success", {
  uuid: offlineUuid(NAME), username: NAME, properties: [], ...changes,
}];

export const registries = () => structuredClone(Object.values(data.loginPacket.dimensionCodec));

const emptyTags = (prefix, names) => Object.fromEntries(
  names.split(/\s+/).map((name) => [prefix + name, []]),
);

/** The least that a real client accepts. */
export const leastTags = () => ({
  fluid: { water: [1, 2], lava: [3, 4] },
  damage_type: emptyTags("", "is_fire is_explosion bypasses_shield"),
  banner_pattern: emptyTags("pattern_item/", `bordure_indented creeper field_masoned flow flower
    globe guster mojang piglin skull`),
  timeline: emptyTags("in_", "overworld nether end"),
  dialog: emptyTags("", "pause_screen_additions quick_actions"),
  enchantment: emptyTags("exclusive_set/", "armor boots bow crossbow damage mining riptide"),
  item: emptyTags("enchantable/", `armor bow chest_armor crossbow durability equippable fire_aspect
    fishing foot_armor head_armor leg_armor lunge mace melee_weapon mining mining_loot sharp_weapon
    sweeping trident vanishing weapon`),
  entity_type: emptyTags("", `arrows sensitive_to_bane_of_arthropods sensitive_to_impaling
    sensitive_to_smite`),
  block: emptyTags("", `blocks_wind_charge_explosions lightning_rods soul_speed_blocks
    infiniburn_overworld infiniburn_nether infiniburn_end`),
});

export const tagsPacket = (tags) => ["tags", {
  tags: Object.entries(tags).map(([tagType, lists]) => ({
    tagType, tags: Object.entries(lists).map(([tagName, entries]) => ({ tagName, entries })),
  })),
}];

export const configuration = (entries = registries(), tags = leastTags()) => [
  ["feature_flags", { features: ["minecraft:vanilla"] }],
  ["select_known_packs", { packs: [{ namespace: "minecraft", id: "core", version: VERSION }] }],
  ...entries.map((registry) => ["registry_data", registry]),
  tagsPacket(tags),
  ["finish_configuration", {}],
];

/** Encoded once, because nearly every test starts with it. */
const GOOD_CONFIGURATION = configuration()
  .map((packet) => encodeClientbound("configuration", ...packet));

export const spawnInfo = (changes) => ({
  dimension: 0, name: "minecraft:overworld", hashedSeed: 0n, gamemode: "creative",
  previousGamemode: 255, isDebug: false, isFlat: true, portalCooldown: 0, seaLevel: 63, ...changes,
});

export const playerInfo = (name) => ["player_info", {
  action: { add_player: true, update_game_mode: true, update_listed: true },
  data: [{ uuid: offlineUuid(name), player: { name, properties: [] }, gamemode: 1, listed: 1 }],
}];

export const teleport = (changes) => ["position", {
  teleportId: 1, x: 0.5, y: -60, z: 0.5, dx: 0, dy: 0, dz: 0, yaw: 0, pitch: 0, flags: {},
  ...changes,
}];

export const clock = (id) => ({ id, totalTicks: 0, partialTick: 0, rate: 1 });

export const commandNode = (type, children, extraNodeData, redirectNode) => ({
  flags: { command_node_type: type, has_redirect_node: Number(redirectNode !== undefined) },
  children, redirectNode, extraNodeData,
});

/** From `login` to the centre of the column cache. */
export const entry = () => [
  ["login", {
    entityId: SELF_ID, isHardcore: false, worldNames: ["minecraft:overworld", "minecraft:the_end"],
    maxPlayers: 20, viewDistance: 2, simulationDistance: 2, reducedDebugInfo: false,
    enableRespawnScreen: true, doLimitedCrafting: false, worldState: spawnInfo(),
    enforcesSecureChat: false,
  }],
  ["difficulty", { difficulty: "easy", difficultyLocked: false }],
  ["abilities", { flags: 13, flyingSpeed: 0.05, walkingSpeed: 0.1 }],
  ["held_item_slot", { slot: 0 }],
  ["entity_status", { entityId: SELF_ID, entityStatus: 24 }],
  ["declare_commands", { nodes: [commandNode(0, [])], rootIndex: 0 }],
  teleport(),
  playerInfo(NAME),
  ["initialize_world_border", {
    x: 0, z: 0, oldDiameter: 6e7, newDiameter: 6e7, speed: 0, portalTeleportBoundary: 29999984,
    warningBlocks: 5, warningTime: 300,
  }],
  ["update_time", { age: 100n, clockUpdates: [clock(0), clock(1)] }],
  ["spawn_position", {
    globalPos: { dimensionName: "minecraft:overworld", location: ORIGIN }, yaw: 0, pitch: 0,
  }],
  ["game_state_change", { reason: "level_chunks_load_start", gameMode: 0 }],
  ["update_view_position", { chunkX: 0, chunkZ: 0 }],
];

export const inventory = (items) => ["window_items", {
  windowId: 0, stateId: 1, items, carriedItem: NO_ITEM,
}];

export const belongings = () => [
  inventory(Array(46).fill(NO_ITEM)),
  ["update_health", { health: 20, food: 20, foodSaturation: 5 }],
];

/** Heightmaps of 9 bits an entry that give every x and z the same height. */
export function heightmaps(height, longs = 37) {
  let long = 0n;
  for (let index = 0; index < 7; index++) long = (long << 9n) | BigInt(height);
  return ["world_surface", "motion_blocking", "motion_blocking_no_leaves"]
    .map((type) => ({ type, data: Array(longs).fill(long) }));
}

/** The section data of a column that is `depth` blocks deep in `stateAt(x, y, z)`. */
export function sectionData(depth, stateAt) {
  const chunk = new Chunk({ minY: -64, worldHeight: 384 });
  for (let index = 0; index < depth * 256; index++) {
    const [x, y, z] = [index & 15, (index >> 8) - 64, (index >> 4) & 15];
    chunk.setBlockStateId(new Vec3(x, y, z), stateAt(x, y, z));
  }
  return chunk.dump();
}

const FLAT = sectionData(4, (x, y) => stateId(y === -61 ? "grass_block" : "dirt"));

export const DRY_STATES = BLOCK_STATES.filter((state) => !state.isAir && !state.holdsFluid);

export const column = (changes) => ["map_chunk", {
  x: 0, z: 0, heightmaps: heightmaps(4), chunkData: FLAT, blockEntities: [], skyLightMask: [],
  blockLightMask: [], emptySkyLightMask: [], emptyBlockLightMask: [], skyLight: [], blockLight: [],
  ...changes,
}];

export const batch = (...columns) => [
  ["chunk_batch_start", {}], ...columns, ["chunk_batch_finished", { batchSize: columns.length }],
];

export const firstBatch = () => batch(...columnsAround(ORIGIN, 1).map(column));

export const addEntity = (entityId, type, changes) => ["spawn_entity", {
  entityId, objectUUID: uuidOf(entityId), type: ENTITY_TYPES.findIndex(({ name }) => name === type),
  x: 0.3, y: -60, z: 0.3, velocity: ORIGIN, pitch: 0, yaw: 0, headPitch: 0, objectData: 0,
  ...changes,
}];

/** A conversation that the test feeds by hand, and whose replies it can read. */
export class Script extends Conversation {
  /** What the client has sent, as minecraft-protocol reads it. */
  replies;

  static inLogin(options) {
    const script = new Script(options);
    script.greet("login");
    return script;
  }

  static inConfiguration(options) {
    return Script.inLogin(options).feed(loginFinished());
  }

  static beforePlay(options) {
    return Script.inConfiguration(options).feed(...GOOD_CONFIGURATION);
  }

  static playing(options) {
    return Script.beforePlay(options).feed(...entry(), ...firstBatch(), ...belongings());
  }

  constructor(options) {
    const send = (bytes) => {
      const state = this.state === "handshake" ? "handshaking" : this.state;
      this.replies.push(decodeServerbound(state, bytes));
    };
    super({ send, compressFrom: () => {} }, { name: NAME, host: "localhost", port: 1, ...options });
    this.replies = [];
  }

  /** Each packet is `[name, params]`, or its bytes. */
  feed(...packets) {
    for (const packet of packets) {
      this.receive(Array.isArray(packet) ? encodeClientbound(this.state, ...packet) : packet);
    }
    return this;
  }

  repliesNamed(wanted) {
    return this.replies.filter(({ name }) => name === wanted).map(({ params }) => params);
  }
}
