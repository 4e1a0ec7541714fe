import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { cacheKey, clangFlags, planUnits } from "../lint_units.js";

const project = {
  "a/main.cpp": '#include "a/used.hpp"\n#include <vector>',
  "a/used.hpp": '#include "table.hpp"',
  "a/unused.hpp": "",
  "build/generated/table.hpp": "",
};

/**
 * The cache key of each unit by its file's name, in a fresh checkout with some files changed.
 * @param {{changes?: Record<string, string>, flags?: string, tool?: string}} variation
 */
function keys({ changes = {}, flags = "", tool = "" } = {}) {
  const root = mkdtempSync(join(tmpdir(), "apiary-"));
  const buildTree = join(root, "build");
  const command = `c++ ${flags} -I${root} -isystem ${buildTree}/generated`;
  const database = JSON.stringify([{ file: join(root, "a/main.cpp"), command }]);
  const files = { ...project, ...changes, "build/compile_commands.json": database };
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text);
    }
    const named = ["a/main.cpp", "a/used.hpp", "a/unused.hpp"].map((name) => join(root, name));
    return Object.fromEntries(
      planUnits(named, buildTree).map((unit) => [
        basename(unit.file),
        cacheKey(unit, { root, buildTree, tool }),
      ]),
    );
  } finally {
    rmSync(root, { recursive: true });
  }
}

test("clang gets the definitions and the paths, but not GCC's precompiled header", () => {
  const command = String.raw`c++ -DA=\"b\" -I"/my code" -isystem /gen -O2 -std=c++20
    -Winvalid-pch -include /build/cmake_pch.hxx -o a.o -c a.cpp`;
  assert.deepEqual(clangFlags(command), ['-DA="b"', "-I/my code", "-isystem/gen", "-std=c++20"]);
});

test("a header is checked alone only if nothing includes it", () => {
  assert.deepEqual(Object.keys(keys()), ["main.cpp", "unused.hpp"]);
});

test("a key depends on neither the checkout's path nor unrelated files", () => {
  assert.equal(keys({ changes: { "a/unused.hpp": "int x;" } })["main.cpp"], keys()["main.cpp"]);
});

test("a key changes with all that the findings depend on", () => {
  for (const variation of /** @type {Parameters<typeof keys>[0][]} */ ([
    { changes: { "a/main.cpp": `${project["a/main.cpp"]}\nint x;` } },
    { changes: { "build/generated/table.hpp": "int x;" } },
    { flags: "-DNDEBUG" },
    { tool: "newer" },
  ])) {
    assert.notEqual(keys(variation)["main.cpp"], keys()["main.cpp"]);
  }
});
