// The packets of the scoreboard and its teams, in the form of `clientbound.js`.
import { demand, lookUp } from "../violation.js";
import { plain, readNbt } from "./nbt.js";
import { checkStyle, COLOURS, readText } from "./text.js";

const SLOTS = ["list", "sidebar", "below_name", ...COLOURS.map((name) => `sidebar.team.${name}`)];
const TEAM_COLOURS = { ...COLOURS, 21: "reset" };
const VISIBILITIES = ["always", "never", "hideForOtherTeams", "hideForOwnTeam"];
const COLLISIONS = ["always", "never", "pushOtherTeams", "pushOwnTeam"];

function style(r) {
  const tag = readNbt(r);
  demand(tag?.type === "compound", "a number's style is not a compound");
  checkStyle(plain(tag));
  return plain(tag);
}

const NUMBER_FORMATS = [
  () => ({ type: "blank" }),
  (r) => ({ type: "styled", style: style(r) }),
  (r) => ({ type: "fixed", shown: readText(r) }),
];

const numberFormat = (r) => lookUp(NUMBER_FORMATS, r.varint(), "number format")(r);

function objective(r) {
  const objectiveName = r.string();
  const action = lookUp(["add", "remove", "change"], r.i8(), "action on an objective");
  if (action === "remove") return { objective: objectiveName, action };
  const options = {
    displayName: readText(r),
    renderType: lookUp(["integer", "hearts"], r.varint(), "render type"),
    format: r.optional(numberFormat),
  };
  return { objective: objectiveName, action, options };
}

function teamOptions(r) {
  return {
    displayName: readText(r),
    ...r.flags("friendlyFire", "seesFriendlyInvisibles"),
    nameTags: lookUp(VISIBILITIES, r.varint(), "name tag visibility"),
    collisions: lookUp(COLLISIONS, r.varint(), "collision rule"),
    color: lookUp(TEAM_COLOURS, r.varint(), "team colour"),
    prefix: readText(r),
    suffix: readText(r),
  };
}

function team(r) {
  const teamName = r.string();
  const action = lookUp(["add", "remove", "change", "join", "leave"], r.i8(), "action on a team");
  return {
    team: teamName,
    action,
    options: ["add", "change"].includes(action) ? teamOptions(r) : {},
    members: ["add", "join", "leave"].includes(action) ? r.list(() => r.string()) : [],
  };
}

export const SCOREBOARD_PACKETS = {
  reset_score: [79, (r) => ({ holder: r.string(), objective: r.optional(() => r.string()) })],
  set_display_objective: [98, (r) => ({
    slot: lookUp(SLOTS, r.varint(), "display slot"), objective: r.string(),
  })],
  set_objective: [106, objective],
  set_player_team: [109, team],
  set_score: [110, (r) => ({
    holder: r.string(), objective: r.string(), value: r.varint(),
    displayName: r.optional(readText), format: r.optional(numberFormat),
  })],
};
