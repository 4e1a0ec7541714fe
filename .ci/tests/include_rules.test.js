import assert from "node:assert/strict";
import { test } from "node:test";
import { findViolations } from "../include_rules.js";

/**
 * The violations in a project whose files each include one other.
 * @param {Record<string, string>} includes
 */
function violations(includes) {
  const sources = new Map(
    Object.entries(includes).map(([file, name]) => [file, `// text\n#include "${name}"\n`]),
  );
  return findViolations(sources).map(({ file, line, reason }) => `${file}:${line}: ${reason}`);
}

test("includes that run downwards pass", () => {
  const project = {
    "actors/main.cpp": "actors/net/a.hpp",
    "actors/net/a.hpp": "boost/asio.hpp",
    "actors/net/b.hpp": "actors/net/a.hpp",
    "actors/cell/a.hpp": "world/game/a.hpp",
    "world/game/a.hpp": "world/view/a.hpp",
    "world/view/a.hpp": "protocol/clientbound.hpp",
    "world/ecs/a.hpp": "protocol/a.hpp",
    "protocol/a.hpp": "schemas/a.hpp",
    "tests/a.cpp": "caf/all.hpp",
  };
  assert.deepEqual(violations(project), []);
});

test("an include that runs upwards is named with its line", () => {
  assert.deepEqual(violations({ "world/ecs/a.hpp": "world/cell/a.hpp" }), [
    "world/ecs/a.hpp:2: world/ecs/ may not include world/cell/a.hpp, which is above it",
  ]);
  for (const [file, name] of [
    ["schemas/a.hpp", "protocol/a.hpp"],
    ["protocol/a.hpp", "world/base/a.hpp"],
    ["world/game/a.hpp", "actors/a.hpp"],
    ["actors/a.hpp", "tests/a.hpp"],
  ]) {
    assert.match(violations({ [file]: name }).join(), /above it/);
  }
});

test("neither a relative path nor angle brackets hide an include", () => {
  const relative = { "world/ecs/a.hpp": "../cell/a.hpp", "world/cell/a.hpp": "vector" };
  assert.match(violations(relative).join(), /above it/);
  const bracketed = new Map([["protocol/a.hpp", " # include <actors/a.hpp>"]]);
  assert.equal(findViolations(bracketed).length, 1);
});

test("a new folder in world/ must be given a rank", () => {
  assert.match(violations({ "world/misc/a.hpp": "vector" }).join(), /no rank/);
});

test("CAF and Asio stay in actors/", () => {
  for (const name of ["caf/fwd.hpp", "boost/asio.hpp", "boost/asio/post.hpp", "boost/beast.hpp"]) {
    assert.match(violations({ "world/game/a.cpp": name }).join(), /only actors/);
  }
});

test("the engine knows no packets, directly or through another header", () => {
  assert.match(violations({ "world/cell/a.cpp": "protocol/serverbound.hpp" }).join(), /packets/);
  const project = {
    "world/cell/a.cpp": "protocol/a.hpp",
    "protocol/a.hpp": "protocol/pre_play.hpp",
  };
  assert.deepEqual(violations(project), [
    "world/cell/a.cpp:2: world/cell/ may not know packets: protocol/a.hpp -> protocol/pre_play.hpp",
  ]);
});

test("files may not include each other", () => {
  assert.deepEqual(violations({ "protocol/a.hpp": "b.hpp", "protocol/b.hpp": "protocol/a.hpp" }), [
    "protocol/a.hpp:2: cycle: protocol/a.hpp -> protocol/b.hpp -> protocol/a.hpp",
    "protocol/b.hpp:2: cycle: protocol/b.hpp -> protocol/a.hpp -> protocol/b.hpp",
  ]);
});

test("nor may the folders of actors/", () => {
  const project = {
    "actors/x/a.cpp": "actors/y/b.hpp",
    "actors/y/a.cpp": "actors/z/b.hpp",
    "actors/z/a.cpp": "actors/x/b.hpp",
  };
  assert.match(violations(project)[0], /cycle: actors\/x -> actors\/y -> actors\/z -> actors\/x$/);
});
