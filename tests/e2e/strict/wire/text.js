// Text components. One that has been read is `{ text, keys, component }`: the English that a
// player would see, the translation keys in it, and the component as it was sent.
import { ENGLISH, ENTITY_TYPES, ITEMS, shortName } from "../game-data.js";
import { demand, Violation } from "../violation.js";
import { plain, readNbt } from "./nbt.js";

/** In the order of their ids. */
export const COLOURS = [
  "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
  "dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white",
];
const SWITCHES = ["bold", "italic", "underlined", "strikethrough", "obfuscated"];
const MEMBERS = new Set([
  "type", "text", "translate", "fallback", "with", "extra", "color", "shadow_color", "font",
  "keybind", "insertion", "click_event", "hover_event", ...SWITCHES,
]);

const isString = (value) => typeof value === "string";
const isWebAddress = (value) => /^https?:\/\/\S+$/i.test(value);
const isTypable = (unit) => unit >= " " && unit !== "\x7f" && unit !== "§";
const isCommand = (value) => isString(value) && [...value].every(isTypable);
const isUuid = (value) => (isString(value) ? /^(\w+-){4}\w+$/.test(value) : value.length === 4);
const isIn = (table) => (id) => isString(id) && table.some(({ name }) => name === shortName(id));

/** The members that each action needs, with what the client accepts in them. */
const CLICK_PAYLOADS = {
  open_url: { url: isWebAddress },
  run_command: { command: isCommand },
  suggest_command: { command: isCommand },
  change_page: { page: (page) => Number.isInteger(page) && page > 0 },
  copy_to_clipboard: { value: isString },
  custom: { id: isString },
};
const HOVER_PAYLOADS = {
  show_text: { value: textOf },
  show_item: { id: isIn(ITEMS) },
  show_entity: { id: isIn(ENTITY_TYPES), uuid: isUuid },
};

export function readText(reader) {
  const tag = readNbt(reader);
  demand(tag, "a text component is an end tag");
  return textOf(plain(tag));
}

export function parseJson(json) {
  try {
    return JSON.parse(json);
  } catch {
    throw new Violation(`this is not JSON: ${json}`);
  }
}

export function textOf(component) {
  const keys = [];
  return { text: render(component, keys), keys, component };
}

function render(component, keys) {
  if (typeof component === "string") return component;
  if (Array.isArray(component)) {
    demand(component.length > 0, "a list of text components is empty");
    return component.map((part) => render(part, keys)).join("");
  }
  demand(component instanceof Object, `${component} is not a text component`);
  checkStyle(component);
  // The name of a key binding stands in for its key.
  const { keybind, text = keybind, translate, extra } = component;
  demand(typeof (text ?? translate) === "string", "a text component has no text or translate");
  demand(extra === undefined || Array.isArray(extra), "a text component's extra is not a list");
  return (text ?? translated(component, keys)) + (extra ? render(extra, keys) : "");
}

function translated({ translate, fallback, with: values = [] }, keys) {
  keys.push(translate);
  const pattern = ENGLISH[translate] ?? fallback;
  demand(pattern !== undefined, `the client cannot translate ${translate}`);
  demand(Array.isArray(values), `the arguments of ${translate} are not a list`);
  const shown = values.map((value) => (value instanceof Object ? render(value, keys) : `${value}`));
  let next = 0;
  return pattern.replace(/%%|%(?:(\d+)\$)?s/g, (match, place) => {
    if (match === "%%") return "%";
    const value = shown[place ? place - 1 : next++];
    demand(value !== undefined, `${translate} has too few arguments`);
    return value;
  });
}

export function checkStyle(component) {
  // The game skips members that it does not know, so a misspelt one would fail silently.
  for (const member of Object.keys(component)) {
    demand(MEMBERS.has(member), `a text component has the unknown member "${member}"`);
  }
  for (const name of SWITCHES) {
    demand([undefined, 0, 1, false, true].includes(component[name]), `${name} is not a boolean`);
  }
  const { color = "white", click_event: click, hover_event: hover } = component;
  demand(COLOURS.includes(color) || /^#[0-9a-f]{6}$/i.test(color), `${color} is not a colour`);
  if (click) checkEvent(click, CLICK_PAYLOADS);
  if (hover) checkEvent(hover, HOVER_PAYLOADS);
  if (hover?.name !== undefined) textOf(hover.name);
}

function checkEvent(event, payloads) {
  demand(payloads[event.action], `${event.action} is not an action of this text event`);
  for (const [member, isValid] of Object.entries(payloads[event.action])) {
    demand(member in event, `${event.action} lacks its ${member}`);
    demand(isValid(event[member]), `${event.action} has the bad ${member} ${event[member]}`);
  }
}
