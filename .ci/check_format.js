// Usage: node .ci/check_format.js [FILE]...

import { spawnSync } from "node:child_process";
import { findSources } from "./sources.js";

const files = findSources(process.argv.slice(2));
const { status, error } = spawnSync("clang-format-19", ["--dry-run", "--Werror", ...files], {
  stdio: ["ignore", "inherit", "inherit"],
});
if (error) throw error;
if (status !== 0) console.error("To fix these, run clang-format-19 -i on the files.");
process.exitCode = status ?? 1;
