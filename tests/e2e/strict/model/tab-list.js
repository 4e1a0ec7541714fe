import { demand } from "../violation.js";

/** The players that the client has been told about, listed or not. */
export class TabList {
  #entries = new Map();

  /** The names that the tab key shows, sorted. */
  get names() {
    return [...this.#entries.values()].filter(({ listed }) => listed)
      .map(({ profile }) => profile.name).sort();
  }

  byUuid(uuid) {
    return this.#entries.get(uuid);
  }

  update({ entries }) {
    for (const entry of entries) {
      const known = this.#entries.get(entry.uuid);
      demand(known || entry.profile, `player ${entry.uuid} is updated but was never added`);
      this.#entries.set(entry.uuid, { gameMode: "survival", listed: false, ...known, ...entry });
    }
  }

  remove({ uuids }) {
    for (const uuid of uuids) this.#entries.delete(uuid);
  }
}
