// Packet ids and the protocol's other enumerations.

import { nameList, quote } from "./cpp.js";
import { enumeration, read } from "./minecraft_data.js";
import { mojangNames } from "./packet_names.js";

const protocol = read("protocol");

/** @param {string} scope Such as "play::clientbound". */
function packetNamespace(scope) {
  const [state, direction] = scope.split("::");
  const directions = protocol[state === "handshake" ? "handshaking" : state];
  const { types } = directions[direction === "clientbound" ? "toClient" : "toServer"];
  const names = enumeration(types.packet)
    // The ping of clients before 1.7 is not framed, so it is no packet.
    .filter((name) => name !== "legacy_server_list_ping")
    .map((name) => mojangNames[scope][name] ?? name);
  const ids = names.map((name, id) => `inline constexpr std::int32_t ${name} = ${id};\n`);
  return `namespace packet_id::${scope} {\n${ids.join("")}${nameList("names", names)}}\n`;
}

export function packetIds() {
  const { version, minecraftVersion } = read("version");
  return [
    `inline constexpr std::int32_t protocol_version = ${version};\n`,
    `inline constexpr std::string_view game_version = ${quote(minecraftVersion)};\n`,
    ...Object.keys(mojangNames).map(packetNamespace),
  ];
}

/** @returns {import("./cpp.js").Code[]} */
export function protocolTables() {
  const components = enumeration(protocol.types.SlotComponentType);
  // One parser goes by another name in minecraft-data.
  const parsers = enumeration(protocol.types.command_node).map((name) =>
    name === "minecraft:nbt" ? "minecraft:nbt_compound_tag" : name,
  );
  return [
    { header: `/// By id, without namespace.\n${nameList("data_component_types", components)}` },
    { header: `/// By id, with namespace.\n${nameList("argument_parsers", parsers)}` },
  ];
}
