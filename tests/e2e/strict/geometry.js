export const at = (x, y, z) => ({ x, y, z });

export const offset = ({ x, y, z }, dx, dy, dz) => at(x + dx, y + dy, z + dz);

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

export const columnOf = ({ x, z }) => ({ x: Math.floor(x / 16), z: Math.floor(z / 16) });

/** The distance between two columns in square rings, which is how the client bounds its cache. */
export const ringsBetween = (a, b) => Math.max(Math.abs(a.x - b.x), Math.abs(a.z - b.z));

export const straightDistance = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);

/** A position as commands take it. Whole numbers mean a block, or the middle of its floor. */
export const coordinates = ({ x, y, z }) => `${x} ${y} ${z}`;

/** The columns within `radius` rings of `centre`. */
export function columnsAround(centre, radius) {
  const columns = [];
  for (let dx = -radius; dx <= radius; dx++) {
    for (let dz = -radius; dz <= radius; dz++) columns.push({ x: centre.x + dx, z: centre.z + dz });
  }
  return columns;
}
