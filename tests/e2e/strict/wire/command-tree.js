import { demand, lookUp } from "../violation.js";

/** Indexed by network id. */
export const PARSERS = [
  "bool", "float", "double", "integer", "long", "string", "entity", "game_profile", "block_pos",
  "column_pos", "vec3", "vec2", "block_state", "block_predicate", "item_stack", "item_predicate",
  "color", "hex_color", "component", "style", "message", "nbt_compound_tag", "nbt_tag", "nbt_path",
  "objective", "objective_criteria", "operation", "particle", "angle", "rotation",
  "scoreboard_slot", "score_holder", "swizzle", "team", "item_slot", "item_slots",
  "resource_location", "function", "entity_anchor", "int_range", "float_range", "dimension",
  "gamemode", "time", "resource_or_tag", "resource_or_tag_key", "resource", "resource_key",
  "resource_selector", "template_mirror", "template_rotation", "heightmap", "loot_table",
  "loot_predicate", "loot_modifier", "dialog", "uuid",
];

const KINDS = ["root", "literal", "argument"];
const EXECUTABLE = 0x04;
const REDIRECTS = 0x08;
const SUGGESTS = 0x10;
const RESTRICTED = 0x20;
/** The client takes any other name for `ask_server`, which hides a misspelling. */
const SUGGESTION_TYPES = ["ask_server", "available_sounds", "summonable_entities"];

const bounds = (type) => (r) => {
  const flags = r.u8();
  return { min: flags & 1 ? r[type]() : undefined, max: flags & 2 ? r[type]() : undefined };
};
const inRegistry = (r) => ({ registry: r.identifier() });

const PROPERTIES = {
  float: bounds("f32"),
  double: bounds("f64"),
  integer: bounds("i32"),
  long: bounds("i64"),
  string: (r) => ({ type: lookUp(["word", "phrase", "greedy"], r.varint(), "string type") }),
  entity: (r) => ({ flags: r.u8() }),
  score_holder: (r) => ({ flags: r.u8() }),
  time: (r) => ({ min: r.i32() }),
  resource_or_tag: inRegistry,
  resource_or_tag_key: inRegistry,
  resource: inRegistry,
  resource_key: inRegistry,
  resource_selector: inRegistry,
};

function readNode(reader) {
  const flags = reader.u8();
  const node = {
    kind: lookUp(KINDS, flags & 3, "kind of command node"),
    executable: Boolean(flags & EXECUTABLE),
    isRestricted: Boolean(flags & RESTRICTED),
    children: reader.list(() => reader.varint()),
    redirect: flags & REDIRECTS ? reader.varint() : undefined,
  };
  if (node.kind !== "root") node.name = reader.string();
  if (node.kind === "argument") {
    node.parser = lookUp(PARSERS, reader.varint(), "argument parser");
    node.properties = PROPERTIES[node.parser]?.(reader);
  }
  if (flags & SUGGESTS) {
    demand(node.kind === "argument", `a ${node.kind} node has suggestions`);
    node.suggestions = reader.identifier();
    const isKnown = SUGGESTION_TYPES.includes(node.suggestions);
    demand(isKnown, `${node.suggestions} is no suggestion type`);
  }
  // The parser follows a redirect and never looks at the children.
  const isSplit = node.redirect !== undefined && node.children.length > 0;
  demand(!isSplit, `the command node ${node.name} has both a redirect and children`);
  return node;
}

/** Reads the tree and returns its root. A node's `children` is a Map by name. */
export function readCommandTree(reader) {
  const nodes = reader.list(readNode);
  const nodeAt = (index) => lookUp(nodes, index, "command node");
  const root = nodeAt(reader.varint());
  demand(root.kind === "root", "the command tree does not start at a root node");
  for (const node of nodes) {
    const children = node.children.map(nodeAt);
    node.children = new Map(children.map((child) => [child.name, child]));
    demand(node.children.size === children.length, "a command node has two children of one name");
    demand(!children.some(({ kind }) => kind === "root"), "a root node is a child");
    if (node.redirect !== undefined) node.redirect = nodeAt(node.redirect);
  }
  // A redirect may lead back up the tree, as `execute run` does, so each kind of edge is separate.
  refuseCycles(nodes, "children", (node) => node.children.values());
  refuseCycles(nodes, "redirects", (node) => (node.redirect ? [node.redirect] : []));
  return root;
}

function refuseCycles(nodes, edges, targetsOf) {
  const entered = new Set();
  const cleared = new Set();
  const visit = (node) => {
    if (cleared.has(node)) return;
    demand(!entered.has(node), `the command tree has a cycle of ${edges}`);
    entered.add(node);
    for (const target of targetsOf(node)) visit(target);
    cleared.add(node);
  };
  nodes.forEach(visit);
}
