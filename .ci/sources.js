// Finds the project's C++ files and what they include. Paths are relative to the root.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

const sourceFolders = ["schemas", "protocol", "world", "actors", "tests", "bench", "examples"];

/**
 * The C++ files at or under `paths`, or in the whole project if there are none.
 * @param {string[]} paths
 * @returns {string[]}
 */
export function findSources(paths = []) {
  return (paths.length > 0 ? paths : sourceFolders).flatMap(sourcesUnder).sort();
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function sourcesUnder(path) {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
    return /\.[ch]pp$/.test(path) ? [path] : [];
  }
  return readdirSync(path)
    .filter((name) => name !== "node_modules" && !name.startsWith("."))
    .flatMap((name) => sourcesUnder(join(path, name)));
}

/**
 * The #include lines of a file, in quotes or in angle brackets.
 * @param {string} text
 * @returns {{name: string, line: number}[]}
 */
export function parseIncludes(text) {
  return text.split("\n").flatMap((content, index) => {
    const name = /^\s*#\s*include\s*["<]([^">]+)[">]/.exec(content)?.[1];
    return name ? [{ name, line: index + 1 }] : [];
  });
}
