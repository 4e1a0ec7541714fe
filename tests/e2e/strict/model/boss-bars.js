import { demand } from "../violation.js";

/** By UUID: `{ title, progress, color, style, darkensScreen, playsMusic, createsFog }`. */
export class BossBars extends Map {
  get all() {
    return [...this.values()];
  }

  update({ uuid, action, changes }) {
    if (action === "add") {
      demand(!this.has(uuid), `the boss bar ${uuid} is added twice`);
      this.set(uuid, {});
    }
    demand(this.has(uuid), `the boss bar ${uuid} is not known`);
    const { progress } = Object.assign(this.get(uuid), changes);
    demand(progress >= 0 && progress <= 1, `a boss bar's progress is ${progress}`);
    if (action === "remove") this.delete(uuid);
  }
}
