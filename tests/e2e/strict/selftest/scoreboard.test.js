import assert from "node:assert/strict";
import test from "node:test";
import { compound, Script, text, uuidOf } from "./good-stream.js";
import { refuses } from "./refusals.js";

const { playing } = Script;
const [ADD, REMOVE, CHANGE] = [0, 1, 2];

const objective = (action, changes) => ["scoreboard_objective", {
  name: "kills", action, displayText: text("Kills"), type: 0, ...changes,
}];
const score = (itemName, value, changes) => ["scoreboard_score", {
  itemName, scoreName: "kills", value, ...changes,
}];
const reset = (holder, from) => ["reset_score", { entity_name: holder, objective_name: from }];
const sidebar = (name) => ["scoreboard_display_objective", { position: 1, name }];
const styled = (style) => ({ number_format: 1, styling: compound(style) });

test("the scoreboard follows its packets", () => {
  const script = playing().feed(
    objective(ADD), objective(CHANGE, { type: 1, number_format: 0 }), sidebar("kills"),
    score("Ann", -3, styled({ color: text("red") })), score("Bob", 1), score("Cy", 2),
    reset("Bob"), reset("Cy", "kills"),
  );
  const { scoreboard } = script.game;
  const { renderType, format, scores } = scoreboard.objectives.get("kills");
  assert.deepEqual([renderType, format.type, [...scores.keys()]], ["hearts", "blank", ["Ann"]]);
  assert.equal(scoreboard.score("Ann", "kills"), -3);
  assert.deepEqual(scoreboard.displayed, { sidebar: "kills" });
  script.feed(objective(REMOVE));
  assert.deepEqual([scoreboard.displayed, scoreboard.score("Ann", "kills")], [{}, undefined]);
});

refuses("an objective that is added twice", /added twice/, [objective(ADD), objective(ADD)]);
refuses("a change of an unknown objective", /not known/, [objective(CHANGE)]);
refuses("a score for an unknown objective", /not known/, [score("Ann", 1)]);
refuses("a reset in an unknown objective", /not known/, [reset("Ann", "kills")]);
refuses("the display of an unknown objective", /not known/, [sidebar("kills")]);
refuses("a number in a bad style", /not a colour/,
  [objective(ADD, styled({ color: text("pink") }))]);

const team = (name, mode, ...players) => ["teams", {
  team: name, mode, players, name: text(name), flags: { friendly_fire: true },
  nameTagVisibility: "never", collisionRule: "always", formatting: 12, prefix: text("["),
  suffix: text("]"),
}];

test("a member who joins a team leaves its old one", () => {
  const { teams } = playing().feed(
    team("a", "add", "Ann", "Bob"), team("b", "add"), team("b", "join", "Ann"),
    team("a", "leave", "Bob"), team("b", "change"), team("a", "remove"),
  ).game;
  assert.deepEqual([[...teams.keys()], teams.of("Ann"), teams.of("Bob")], [["b"], "b", undefined]);
  const { color, friendlyFire, nameTags, prefix } = teams.get("b");
  assert.deepEqual([color, friendlyFire, nameTags, prefix.text], ["red", true, "never", "["]);
});

refuses("a team that is added twice", /added twice/, [team("a", "add"), team("a", "add")]);
refuses("a member for an unknown team", /not known/, [team("a", "join", "Ann")]);
refuses("a member who leaves its old team after joining another", /is not in it/,
  [team("a", "add", "Ann"), team("b", "add", "Ann"), team("a", "leave", "Ann")]);

const bar = (action, changes) => ["boss_bar", {
  entityUUID: uuidOf(9), action, title: text("Boss"), health: 1, color: 2, dividers: 1, flags: 4,
  ...changes,
}];

test("a boss bar follows its packets", () => {
  const script = playing().feed(bar(ADD), bar(2, { health: 0.5 }), bar(3), bar(4), bar(5));
  const [{ title, ...looks }] = script.game.bossBars.all;
  assert.equal(title.text, "Boss");
  assert.deepEqual(looks, {
    progress: 0.5, color: "red", style: "notched_6", darkensScreen: false, playsMusic: false,
    createsFog: true,
  });
  assert.equal(script.feed(bar(REMOVE)).game.bossBars.size, 0);
});

refuses("a boss bar that is added twice", /added twice/, [bar(ADD), bar(ADD)]);
refuses("an update of an unknown boss bar", /not known/, [bar(2)]);
refuses("a boss bar that is more than full", /progress is 2/, [bar(ADD, { health: 2 })]);
refuses("a boss bar with unknown flags", /not a set of/, [bar(ADD, { flags: 8 })]);
