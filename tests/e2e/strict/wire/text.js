// Text components. One that has been read is `{ text, keys, component }`: the English that a
// player would see, the translation keys in it, and the component as it was sent.
import { ENGLISH } from "../game-data.js";
import { demand, Violation } from "../violation.js";
import { plain, readNbt } from "./nbt.js";

const COLOURS = new Set([
  "black", "dark_blue", "dark_green", "dark_aqua", "dark_red", "dark_purple", "gold", "gray",
  "dark_gray", "blue", "green", "aqua", "red", "light_purple", "yellow", "white",
]);
const SWITCHES = ["bold", "italic", "underlined", "strikethrough", "obfuscated"];
const MEMBERS = new Set([
  "type", "text", "translate", "fallback", "with", "extra", "color", "shadow_color", "font",
  "insertion", "click_event", "hover_event", ...SWITCHES,
]);
const CLICK_PAYLOADS = {
  open_url: ["url"],
  run_command: ["command"],
  suggest_command: ["command"],
  change_page: ["page"],
  copy_to_clipboard: ["value"],
};
const HOVER_PAYLOADS = { show_text: ["value"], show_item: ["id"], show_entity: ["id", "uuid"] };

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
  const { text, translate, extra } = component;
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

function checkStyle(component) {
  // The game skips members that it does not know, so a misspelt one would fail silently.
  for (const member of Object.keys(component)) {
    demand(MEMBERS.has(member), `a text component has the unknown member "${member}"`);
  }
  for (const name of SWITCHES) {
    demand([undefined, 0, 1, false, true].includes(component[name]), `${name} is not a boolean`);
  }
  const { color = "white", click_event: click, hover_event: hover } = component;
  demand(COLOURS.has(color) || /^#[0-9a-f]{6}$/i.test(color), `${color} is not a colour`);
  if (click) checkEvent(click, CLICK_PAYLOADS);
  if (hover) checkEvent(hover, HOVER_PAYLOADS);
  if (hover?.action === "show_text") textOf(hover.value);
}

function checkEvent(event, payloads) {
  demand(payloads[event.action], `${event.action} is not an action of this text event`);
  for (const member of payloads[event.action]) {
    demand(member in event, `${event.action} lacks its ${member}`);
  }
}
