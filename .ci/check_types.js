// Usage: node .ci/check_types.js [FILE]...
// The tsc command ignores tsconfig.json when it is given files, so this calls the compiler itself.

import ts from "typescript";

const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const named = process.argv.slice(2);
if (named.length > 0) config.include = named;
const { fileNames, options, errors } = ts.parseJsonConfigFileContent(config, ts.sys, process.cwd());

const findings = [...errors, ...ts.getPreEmitDiagnostics(ts.createProgram(fileNames, options))];
process.stderr.write(ts.formatDiagnostics(findings, ts.createCompilerHost(options)));
process.exitCode = findings.length > 0 ? 1 : 0;
