// Steps that many scenarios share.
import {
  at, columnOf, columnsAround, coordinates, distance, ringsBetween, straightDistance,
} from "../strict/geometry.js";

export const SPAWN = at(0.5, -60, 0.5);

/** A 4096th of a block on each axis is all that the delta encoding may lose. */
const DELTA_ERROR = Math.sqrt(3) / 4096;

export async function makeOperator(server, client) {
  await server.run(`op ${client.name}`, `Made ${client.name} a server operator`);
  await client.until(() => client.game.opLevel === 4 && client.game.commands.children.has("tick"));
}

export async function setGameMode(server, client, mode) {
  await server.run(`gamemode ${mode} ${client.name}`, /game mode to/);
  await client.until(() => client.game.gameMode === mode);
}

/** Teleports a player, and waits until it stands there on loaded ground. Avoid whole x and z. */
export async function teleport(server, client, position) {
  await server.run(`tp ${client.name} ${coordinates(position)}`, /^Teleported /);
  const hasArrived = () => distance(client.position, position) === 0;
  await client.until(() => hasArrived() && client.terrain.column(columnOf(position)));
}

/** Waits until `observer` has `mover` where the mover itself is. */
export function seesInPlace(observer, mover) {
  const seen = () => observer.entities.byUuid(mover.uuid)?.position;
  const what = () => `${mover.name} to go from ${JSON.stringify(seen())} to where it is`;
  return observer.until(() => seen() && distance(seen(), mover.position) <= DELTA_ERROR, { what });
}

/** Waits for a view that has the whole disc, and nothing beyond the ring that vanilla adds. */
export function hasView(client, radius) {
  const centre = columnOf(client.position);
  const disc = columnsAround(centre, radius)
    .filter((one) => straightDistance(one, centre) <= radius);
  const isComplete = () => ringsBetween(client.terrain.centre, centre) === 0
    && disc.every((place) => client.terrain.column(place))
    && client.terrain.columns.every((place) => ringsBetween(place, centre) <= radius + 1);
  return client.until(isComplete, { what: `${radius} columns around ${centre.x},${centre.z}` });
}

/** Quits and joins again, which makes the server say what it believes about the player. */
export async function rejoin(server, client) {
  const since = server.log.length;
  await client.quit();
  await server.logs(`${client.name} left the game`, since);
  return server.join(client.name);
}

/** Shows that a player at the spawn is still served, by placing a block and digging it. */
export async function playsOn(client) {
  const place = at(3, -60, 0);
  client.hold("stone");
  await client.place(place);
  await client.dig(place);
}

/**
 * Waits until these clients have all that the server has had to tell them so far, so that a test
 * can assert that something was not sent. Chat may overtake the rest of its own frame, but not that
 * of the frame before, hence two rounds.
 */
export async function settle(server, ...clients) {
  for (const round of ["first call", "last call"]) {
    const heard = clients.map((one) => one.hears(`[Server] ${round}`, one.messages.length));
    await Promise.all([server.run(`say ${round}`, new RegExp(`${round}$`)), ...heard]);
  }
}
