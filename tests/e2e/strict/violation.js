/** The server did something that a real client would reject, ignore or show wrongly. */
export class Violation extends Error {
  name = "Violation";
}

export function demand(condition, complaint) {
  if (!condition) throw new Violation(complaint);
}

/** Looks an id up in a table that the client has, and complains if it is not there. */
export function lookUp(table, id, what) {
  const found = table[id];
  if (found === undefined) throw new Violation(`there is no ${what} with id ${id}`);
  return found;
}
