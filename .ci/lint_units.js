// Turns CMake's compile commands into what clang-tidy needs, and names each by its content.

import { createHash } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseIncludes } from "./sources.js";

/**
 * One run of clang-tidy. `file` is what the compiler gets: mostly a file of CMake's that includes a
 * folder's `sources`. `inputs` are the file and all that it includes from the project and the build
 * tree. All paths are absolute.
 * @typedef {{file: string, flags: string[], sources: string[], inputs: Set<string>}} Unit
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
 * The build's translation units that hold any of the project's sources.
 * @param {string} buildTree
 * @returns {Unit[]}
 */
function compiledUnits(buildTree) {
  /** @type {{file: string, command: string}[]} */
  const commands = JSON.parse(readFileSync(join(buildTree, "compile_commands.json"), "utf8"));
  const isSource = (/** @type {string} */ path) =>
    path.endsWith(".cpp") && !path.startsWith(`${buildTree}/`);
  return commands
    .filter(({ file }) => existsSync(file))
    .map(({ file, command }) => {
      const flags = clangFlags(command);
      const inputs = inputsOf(file, flags);
      return { file, flags, inputs, sources: [...inputs].filter(isSource) };
    })
    .filter(({ sources }) => sources.length > 0);
}

/**
 * The units that cover `files`, largest first so that the cores finish together, and the files that
 * no unit holds. A header that the sources among `files` do not include adds one unit: that of its
 * own folder if possible.
 * @param {string[]} files
 * @param {string} buildTree
 * @returns {{units: Unit[], uncovered: string[]}}
 */
export function planUnits(files, buildTree) {
  const compiled = compiledUnits(buildTree).sort((a, b) => b.inputs.size - a.inputs.size);
  const isHeader = (/** @type {string} */ file) => Number(file.endsWith(".hpp"));
  const chosen = new Set();
  const uncovered = [];
  for (const file of [...files].sort((a, b) => isHeader(a) - isHeader(b))) {
    const path = resolve(file);
    const holders = compiled.filter(({ inputs }) => inputs.has(path));
    const holder =
      holders.find((unit) => chosen.has(unit)) ??
      holders.find(({ sources }) => sources.some((source) => dirname(source) === dirname(path))) ??
      holders.at(-1);
    if (holder) chosen.add(holder);
    else uncovered.push(file);
  }
  return { units: compiled.filter((unit) => chosen.has(unit)), uncovered };
}

/**
 * A digest of all that decides the unit's findings, the same wherever the checkout lies.
 * @param {Unit} unit
 * @param {{root: string, buildTree: string, tool: string}} setting `tool` is version and options
 */
export function cacheKey({ flags, inputs }, { root, buildTree, tool }) {
  const portable = (/** @type {string} */ text) =>
    text.replaceAll(buildTree, "<build>").replaceAll(root, "<root>");
  const contents = [...inputs].map((path) => [path, readFileSync(path, "utf8")].map(portable));
  return createHash("sha256")
    .update(JSON.stringify([tool, flags.map(portable), contents]))
    .digest("hex");
}
