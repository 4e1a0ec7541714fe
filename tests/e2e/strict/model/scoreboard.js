import { demand } from "../violation.js";

export class Scoreboard {
  /** By name: `{ displayName, renderType, format, scores }`. `scores` is a Map by holder. */
  objectives = new Map();
  /** The name of the objective in each slot that shows one, such as `sidebar`. */
  displayed = {};

  /** The value, or undefined if the client knows none. */
  score(holder, objective) {
    return this.objectives.get(objective)?.scores.get(holder)?.value;
  }

  setObjective({ objective: name, action, options }) {
    if (action === "add") {
      demand(!this.objectives.has(name), `the objective ${name} is added twice`);
      this.objectives.set(name, { scores: new Map() });
    }
    Object.assign(this.#objective(name), options);
    if (action !== "remove") return;
    this.objectives.delete(name);
    for (const [slot, shown] of Object.entries(this.displayed)) {
      if (shown === name) delete this.displayed[slot];
    }
  }

  display({ slot, objective }) {
    delete this.displayed[slot];
    if (objective === "") return;
    this.#objective(objective);
    this.displayed[slot] = objective;
  }

  setScore({ holder, objective, value, displayName, format }) {
    this.#objective(objective).scores.set(holder, { value, displayName, format });
  }

  resetScore({ holder, objective }) {
    const from = objective === undefined ? this.objectives.values() : [this.#objective(objective)];
    for (const { scores } of from) scores.delete(holder);
  }

  #objective(name) {
    demand(this.objectives.has(name), `the objective ${name} is not known`);
    return this.objectives.get(name);
  }
}
