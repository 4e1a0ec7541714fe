import { BLOCKS, ENTITY_TYPES, FLUIDS, ITEMS, shortName } from "../game-data.js";
import { demand, lookUp } from "../violation.js";
import { plain } from "../wire/nbt.js";

const NEVER_EMPTY = [
  ...["wolf", "pig", "cat", "cow", "chicken"].flatMap((animal) => [
    `${animal}_variant`, `${animal}_sound_variant`,
  ]),
  "frog_variant", "zombie_nautilus_variant", "painting_variant",
];

export const SYNCHRONISED = [
  "worldgen/biome", "chat_type", "trim_pattern", "trim_material", "dimension_type", "damage_type",
  "banner_pattern", "enchantment", "jukebox_song", "instrument", "test_environment",
  "test_instance", "dialog", "world_clock", "timeline", ...NEVER_EMPTY,
];

/** The sizes of the built-in registries that have tags. */
export const BUILT_IN = {
  block: BLOCKS.length,
  item: ITEMS.length,
  fluid: FLUIDS.length,
  entity_type: ENTITY_TYPES.length,
  game_event: 60,
  point_of_interest_type: 21,
  potion: 46,
};

/** The client looks these up by name, mostly while it builds the items' default components. */
const REQUIRED_ENTRIES = {
  "worldgen/biome": ["plains"],
  damage_type: [
    "cactus", "campfire", "cramming", "dragon_breath", "drown", "dry_out", "ender_pearl", "fall",
    "fly_into_wall", "freeze", "generic", "generic_kill", "hot_floor", "in_fire", "in_wall", "lava",
    "lightning_bolt", "magic", "on_fire", "out_of_world", "outside_border", "spear", "stalagmite",
    "starve", "sweet_berry_bush", "wither",
  ],
  trim_material: [
    "amethyst", "copper", "diamond", "emerald", "gold", "iron", "lapis", "netherite", "quartz",
    "redstone", "resin",
  ],
  jukebox_song: [
    "11", "13", "5", "blocks", "cat", "chirp", "creator", "creator_music_box", "far",
    "lava_chicken", "mall", "mellohi", "otherside", "pigstep", "precipice", "relic", "stal",
    "strad", "tears", "wait", "ward",
  ],
  instrument: ["ponder_goat_horn"],
  chicken_variant: ["temperate", "warm", "cold"],
};

const REQUIRED_TAGS = {
  damage_type: ["is_fire", "is_explosion", "bypasses_shield"],
  banner_pattern: [
    "bordure_indented", "creeper", "field_masoned", "flow", "flower", "globe", "guster", "mojang",
    "piglin", "skull",
  ].map((pattern) => `pattern_item/${pattern}`),
  fluid: ["water", "lava"],
};

/** An entry names a tag as `#namespace:path`; the field that holds it decides the registry. */
const REGISTRY_OF_FIELD = {
  timelines: "timeline",
  dialogs: "dialog",
  exclusive_set: "enchantment",
  supported_items: "item",
  primary_items: "item",
  items: "item",
  type: "entity_type",
  blocks: "block",
  immune_blocks: "block",
  infiniburn: "block",
};

function* tagsNamedIn(value, field) {
  if (typeof value === "string" && /^#.+:/.test(value)) {
    demand(REGISTRY_OF_FIELD[field], `the registry of the tag in "${field}" is not known`);
    yield [REGISTRY_OF_FIELD[field], shortName(value.slice(1))];
  } else if (value instanceof Object) {
    for (const [name, member] of Object.entries(value)) yield* tagsNamedIn(member, name);
  }
}

/** The registries and tags that the server sends during configuration. */
export class Registries {
  /** Registry name to its `{ name, data }` entries, in id order. */
  entries = new Map();
  /** Registry name to tag name to ids. */
  tags = new Map();

  names(registry) {
    return this.entries.get(registry).map(({ name }) => name);
  }

  entry(registry, id) {
    const { name, data } = lookUp(this.entries.get(registry), id, registry);
    return { name, ...plain(data) };
  }

  addEntries({ registry, entries }) {
    demand(SYNCHRONISED.includes(registry), `${registry} is not a synchronised registry`);
    const known = this.entries.get(registry) ?? [];
    for (const entry of entries) {
      demand(entry.data, `${registry} ${entry.name} has no data, and no pack was agreed on`);
      demand(!known.some(({ name }) => name === entry.name), `${registry} has ${entry.name} twice`);
      known.push(entry);
    }
    this.entries.set(registry, known);
  }

  /** A registry's second list of tags replaces its first. */
  setTags({ tags }) {
    for (const [registry, lists] of tags) this.tags.set(registry, lists);
  }

  /** What the client checks at `finish_configuration`. */
  validate() {
    this.#checkEntries();
    this.#checkTagIds();
    this.#checkRequiredTags();
  }

  #checkEntries() {
    for (const registry of SYNCHRONISED) {
      demand(this.entries.has(registry), `the registry ${registry} is missing`);
    }
    for (const registry of NEVER_EMPTY) {
      demand(this.entries.get(registry).length > 0, `the registry ${registry} is empty`);
    }
    for (const [registry, required] of Object.entries(REQUIRED_ENTRIES)) {
      const names = this.names(registry);
      for (const name of required) demand(names.includes(name), `${registry} lacks ${name}`);
    }
  }

  #checkTagIds() {
    for (const [registry, lists] of this.tags) {
      const size = BUILT_IN[registry] ?? this.entries.get(registry)?.length;
      demand(size !== undefined, `there are tags for ${registry}, which the client lacks`);
      for (const [tag, ids] of lists) {
        demand(ids.every((id) => id >= 0 && id < size), `${registry} tag ${tag} has an unknown id`);
      }
    }
  }

  #checkRequiredTags() {
    const need = (registry, tag, who) => {
      demand(this.tags.get(registry)?.has(tag), `${who} needs the ${registry} tag ${tag}`);
    };
    for (const [registry, tags] of Object.entries(REQUIRED_TAGS)) {
      for (const tag of tags) need(registry, tag, "the client");
    }
    for (const [owner, entries] of this.entries) {
      for (const { name, data } of entries) {
        for (const named of tagsNamedIn(plain(data))) need(...named, `${owner} ${name}`);
      }
    }
    for (const fluid of REQUIRED_TAGS.fluid) {
      const members = this.tags.get("fluid").get(fluid).map((id) => FLUIDS[id]);
      const isComplete = members.includes(fluid) && members.includes(`flowing_${fluid}`);
      demand(isComplete, `the fluid tag ${fluid} must hold its source and its flow`);
    }
  }
}
