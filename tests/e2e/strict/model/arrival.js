import { demand } from "../violation.js";

const SURROUNDINGS = [
  "change_difficulty", "player_abilities", "op level", "player_position", "initialize_border",
  "every clock", "set_default_spawn_position", "game event 13", "set_held_slot",
];
const BELONGINGS = ["container_set_content", "set_health"];
const ONCE_PER_LOGIN = ["commands", "own player info"];

/** What the server owes a client that `login` or `respawn` has put on the loading screen. */
export class Arrival {
  /** Whether the loading screen has closed. */
  isLoaded = false;
  #owed;
  #dueBeforeColumns;

  static afterLogin() {
    return new Arrival([...SURROUNDINGS, ...ONCE_PER_LOGIN], BELONGINGS);
  }

  /** Columns may be streaming already, so nothing is due before them. */
  static afterRespawn() {
    return new Arrival([], [...SURROUNDINGS, ...BELONGINGS]);
  }

  constructor(dueBeforeColumns, dueLater) {
    this.#dueBeforeColumns = dueBeforeColumns;
    this.#owed = new Set([...dueBeforeColumns, ...dueLater]);
  }

  get missing() {
    return [...this.#owed, ...(this.isLoaded ? [] : ["the columns around the player"])];
  }

  /** The screen has no time-out until event 13, and only then looks for the player's column. */
  get isWaitingForColumns() {
    return !this.isLoaded && !this.#owed.has("game event 13");
  }

  receive(what) {
    this.#owed.delete(what);
  }

  startWaitingForColumns() {
    demand(!this.#owed.has("player_position"), "event 13 came before player_position");
    this.receive("game event 13");
  }

  checkColumn() {
    const late = this.#dueBeforeColumns.filter((what) => this.#owed.has(what));
    demand(late.length === 0, `a column came before ${late.join(", ")}`);
  }
}
