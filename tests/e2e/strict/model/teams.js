import { demand } from "../violation.js";

/** By name: a team's options, and the Set of its `members`. */
export class Teams extends Map {
  /** The name of the member's team, if it has one. */
  of(member) {
    return [...this].find(([, { members }]) => members.has(member))?.[0];
  }

  update({ team: name, action, options, members }) {
    if (action === "add") {
      demand(!this.has(name), `the team ${name} is added twice`);
      this.set(name, { members: new Set() });
    }
    const team = this.get(name);
    demand(team, `the team ${name} is not known`);
    Object.assign(team, options);
    if (action === "remove") this.delete(name);
    for (const member of members) {
      if (action === "leave") {
        demand(team.members.delete(member), `${member} leaves the team ${name} but is not in it`);
      } else {
        this.get(this.of(member))?.members.delete(member);
        team.members.add(member);
      }
    }
  }
}
