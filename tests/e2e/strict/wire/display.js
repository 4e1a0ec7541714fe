// The packets of boss bars, titles and the border, in the form of `clientbound.js`.
import { lookUp } from "../violation.js";
import { readText } from "./text.js";

const BAR_COLOURS = ["pink", "blue", "red", "green", "yellow", "purple", "white"];
const BAR_STYLES = ["progress", "notched_6", "notched_10", "notched_12", "notched_20"];

const title = (r) => ({ title: readText(r) });
const progress = (r) => ({ progress: r.f32() });
const properties = (r) => r.flags("darkensScreen", "playsMusic", "createsFog");
const style = (r) => ({
  color: lookUp(BAR_COLOURS, r.varint(), "boss bar colour"),
  style: lookUp(BAR_STYLES, r.varint(), "boss bar style"),
});

/** Each action with the parts that it carries. */
const BAR_ACTIONS = [
  ["add", title, progress, style, properties],
  ["remove"],
  ["update", progress],
  ["update", title],
  ["update", style],
  ["update", properties],
];

function bossEvent(r) {
  const uuid = r.uuid();
  const [action, ...parts] = lookUp(BAR_ACTIONS, r.varint(), "action on a boss bar");
  return { uuid, action, changes: Object.assign({}, ...parts.map((read) => read(r))) };
}

const centre = (r) => ({ x: r.f64(), z: r.f64() });
const resizing = (r) => ({ oldSize: r.f64(), size: r.f64(), lerpTime: r.varlong() });

export const DISPLAY_PACKETS = {
  boss_event: [9, bossEvent],
  clear_titles: [14, (r) => ({ resetsTimes: r.bool() })],
  initialize_border: [43, (r) => ({
    ...centre(r), ...resizing(r), limit: r.varint(), warningBlocks: r.varint(),
    warningTime: r.varint(),
  })],
  set_action_bar_text: [87, title],
  set_border_center: [88, centre],
  set_border_lerp_size: [89, resizing],
  set_border_size: [90, (r) => ({ size: r.f64() })],
  set_border_warning_delay: [91, (r) => ({ warningTime: r.varint() })],
  set_border_warning_distance: [92, (r) => ({ warningBlocks: r.varint() })],
  set_subtitle_text: [112, title],
  set_title_text: [114, title],
  set_titles_animation: [115, (r) => ({ fadeIn: r.i32(), stay: r.i32(), fadeOut: r.i32() })],
};
