import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";
import { cacheKey, clangFlags, planUnits } from "../lint_units.js";

const project = {
  "a/first.cpp": '#include "a/own.hpp"\n#include "b/shared.hpp"\n#include <vector>',
  "a/second.cpp": "",
  "a/own.hpp": '#include "table.hpp"',
  "a/unused.hpp": "",
  "a/unlisted.cpp": "",
  "b/alone.cpp": '#include "b/shared.hpp"',
  "b/shared.hpp": "",
  "build/a/unity.cxx": '#include "ROOT/a/first.cpp"\n#include "ROOT/a/second.cpp"',
  "build/generated/table.hpp": "",
  "build/generated/table.cpp": '#include "a/unused.hpp"',
};
const compiled = ["build/a/unity.cxx", "b/alone.cpp", "b/deleted.cpp", "build/generated/table.cpp"];

/**
 * Plans the units for the `named` files, in a fresh checkout with some files changed.
 * @param {string[]} named
 * @param {{changes?: Record<string, string>, flags?: string, tool?: string}} variation
 */
function plan(named, { changes = {}, flags = "", tool = "" } = {}) {
  const root = mkdtempSync(join(tmpdir(), "apiary-"));
  const buildTree = join(root, "build");
  const command = `c++ ${flags} -I${root} -isystem ${buildTree}/generated`;
  const database = JSON.stringify(compiled.map((name) => ({ file: join(root, name), command })));
  const files = { ...project, ...changes, "build/compile_commands.json": database };
  try {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(root, name)), { recursive: true });
      writeFileSync(join(root, name), text.replaceAll("ROOT", root));
    }
    const { units, uncovered } = planUnits(named.map((name) => join(root, name)), buildTree);
    return {
      units: units.map(({ file }) => relative(root, file)),
      keys: units.map((unit) => cacheKey(unit, { root, buildTree, tool })),
      uncovered: uncovered.map((file) => relative(root, file)),
    };
  } finally {
    rmSync(root, { recursive: true });
  }
}

const key = (/** @type {Parameters<typeof plan>[1]} */ variation = {}) =>
  plan(["a/first.cpp"], variation).keys[0];

test("clang gets the definitions and the paths, but not GCC's precompiled header", () => {
  const command = String.raw`c++ -DA=\"b\" -I"/my code" -isystem /gen -O2 -std=c++20
    -Winvalid-pch -include /build/cmake_pch.hxx -o a.o -c a.cpp`;
  assert.deepEqual(clangFlags(command), ['-DA="b"', "-I/my code", "-isystem/gen", "-std=c++20"]);
});

test("sources are checked in the unit that compiles them, once", () => {
  assert.deepEqual(plan(["a/second.cpp"]).units, ["build/a/unity.cxx"]);
  assert.deepEqual(
    plan(["b/alone.cpp", "a/first.cpp", "a/second.cpp"]).units,
    ["build/a/unity.cxx", "b/alone.cpp"],
  );
});

test("a header is checked in a unit that runs anyway, or else in that of its folder", () => {
  assert.deepEqual(plan(["b/shared.hpp", "a/second.cpp"]).units, ["build/a/unity.cxx"]);
  assert.deepEqual(plan(["b/shared.hpp"]).units, ["b/alone.cpp"]);
});

test("files that no unit of the project holds are reported", () => {
  const named = ["a/unlisted.cpp", "a/own.hpp", "a/unused.hpp"];
  assert.deepEqual(plan(named).uncovered, ["a/unlisted.cpp", "a/unused.hpp"]);
});

test("a key depends on neither the checkout's path nor unrelated files", () => {
  assert.equal(key({ changes: { "b/alone.cpp": "int x;" } }), key());
});

test("a key changes with all that the findings depend on", () => {
  for (const variation of /** @type {Parameters<typeof key>[0][]} */ ([
    { changes: { "a/second.cpp": "int x;" } },
    { changes: { "build/generated/table.hpp": "int x;" } },
    { flags: "-DNDEBUG" },
    { tool: "newer" },
  ])) {
    assert.notEqual(key(variation), key());
  }
});
