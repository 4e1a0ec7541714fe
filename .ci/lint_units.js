// Turns CMake's compile commands into what clang-tidy needs, and names each by its content.

import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { parseIncludes } from "./sources.js";

/**
 * One run of clang-tidy. `inputs` are the file and all that it includes from the project and the
 * build tree, as absolute paths.
 * @typedef {{file: string, flags: string[], inputs: Set<string>}} Unit
 */

/**
 * Keeps the flags that decide what the code means. GCC's precompiled header and its warning
 * options are of no use to clang.
 * @param {string} command
 */
export function clangFlags(command) {
  const words = command.match(/(?:\\.|"(?:\\.|[^"\\])*"|[^\s"\\])+/g) ?? [];
  return words
    .map((word) => word.replace(/\\(.)|"/g, "$1"))
    .map((word, index) => (words[index - 1] === "-isystem" ? `-isystem${word}` : word))
    .filter((word) => /^-([DUI]|std=|isystem.)/.test(word));
}

/**
 * Follows every #include, also those that an #if leaves out: too many only cost a cache miss.
 * @param {string} file
 * @param {string[]} flags
 */
function inputsOf(file, flags) {
  const searchPath = flags.flatMap((flag) => /^-(?:I|isystem)(.+)/.exec(flag)?.[1] ?? []);
  const inputs = new Set([file]);
  for (const input of inputs) {
    for (const { name } of parseIncludes(readFileSync(input, "utf8"))) {
      const found = [dirname(input), ...searchPath]
        .map((folder) => resolve(folder, name))
        .find((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
      if (found) inputs.add(found);
    }
  }
  return inputs;
}

/**
 * The runs that cover `files`. A header needs one of its own only if no source among them includes
 * it, and a file that is not compiled borrows the flags of the nearest that is.
 * @param {string[]} files
 * @param {string} buildTree
 * @returns {Unit[]}
 */
export function planUnits(files, buildTree) {
  /** @type {{file: string, command: string}[]} */
  const commands = JSON.parse(readFileSync(join(buildTree, "compile_commands.json"), "utf8"));

  /** @param {string} file */
  const unitOf = (file) => {
    const distance = (/** @type {{file: string}} */ entry) =>
      relative(file, entry.file).split("/").filter(Boolean).length;
    const nearest = commands.reduce((a, b) => (distance(b) < distance(a) ? b : a));
    const flags = clangFlags(nearest.command);
    return { file, flags, inputs: inputsOf(file, flags) };
  };

  const paths = files.map((file) => resolve(file));
  const sources = paths.filter((path) => path.endsWith(".cpp")).map(unitOf);
  const uncovered = paths.filter((path) => !sources.some(({ inputs }) => inputs.has(path)));
  return [...sources, ...uncovered.map(unitOf)];
}

/**
 * A digest of all that decides the unit's findings, the same wherever the checkout lies.
 * @param {Unit} unit
 * @param {{root: string, buildTree: string, tool: string}} setting `tool` is version and options
 */
export function cacheKey({ flags, inputs }, { root, buildTree, tool }) {
  const portable = (/** @type {string} */ text) =>
    text.replaceAll(buildTree, "<build>").replaceAll(root, "<root>");
  const contents = [...inputs].map((path) => [portable(path), readFileSync(path, "utf8")]);
  return createHash("sha256")
    .update(JSON.stringify([tool, flags.map(portable), contents]))
    .digest("hex");
}
