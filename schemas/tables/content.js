// The tables of items, entity types, synchronised registries and translations.

import { Pool, float, nameIndex, quote, row, table, view } from "./cpp.js";
import { read } from "./minecraft_data.js";
import { networkNbt } from "./nbt.js";

export function itemTables() {
  const items = read("items");
  const blockIds = new Map(read("blocks").map(({ name, id }) => [name, id]));
  const rows = items.map(({ name, stackSize }) =>
    row(view(name), stackSize, blockIds.get(name) ?? -1),
  );
  return [table("By id.", "item", "items", rows), nameIndex("items_by_name", items)];
}

export function entityTables() {
  const types = read("entities");
  const rows = types.map(({ name, width, height, type }) =>
    row(view(name), float(width), float(height), view(type)),
  );
  return [
    table("By id.", "entity_type", "entity_types", rows),
    nameIndex("entity_types_by_name", types),
  ];
}

export function registryTables() {
  const bytes = new Pool("std::uint8_t", "registry_nbt");
  const entries = new Pool("registry_entry", "registry_entries");
  const rows = Object.values(read("loginPacket").dimensionCodec).map((registry) => {
    const run = registry.entries.map(({ key, value }) =>
      row(view(key), bytes.spanOf([...networkNbt(value)])),
    );
    return row(view(registry.id), entries.spanOf(run));
  });
  return [
    bytes.code(),
    entries.code(),
    table("What a client is sent during configuration.", "registry", "registries", rows),
  ];
}

export function languageTables() {
  const translations = Object.entries(read("language")).sort(([a], [b]) => (a < b ? -1 : 1));
  let size = 0;
  const rows = translations.map(([key, text]) => {
    const offset = size;
    size += Buffer.byteLength(key + text);
    return row(offset, Buffer.byteLength(key), Buffer.byteLength(text));
  });
  const literal = translations.map(([key, text]) => quote(key + text)).join("\n  ");
  return [
    {
      header: "extern const std::string_view translation_text;\n",
      source: `constinit const std::string_view translation_text{\n  ${literal}, ${size}};\n`,
    },
    table("English, sorted by key.", "translation", "translations", rows),
  ];
}
