// Usage: node .ci/check_includes.js [FILE]...

import { readFileSync } from "node:fs";
import { findViolations } from "./include_rules.js";
import { findSources } from "./sources.js";

// A cycle shows only in the whole graph, so every file is read whichever are named.
const sources = new Map(findSources().map((path) => [path, readFileSync(path, "utf8")]));
const named = findSources(process.argv.slice(2));

for (const { file, line, reason } of findViolations(sources)) {
  if (!named.includes(file)) continue;
  console.error(`${file}:${line}: ${reason}`);
  process.exitCode = 1;
}
