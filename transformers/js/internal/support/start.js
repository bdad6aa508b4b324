// Running a program or its tests, and reporting how they failed.

import { SourceMap as $SourceMap } from "node:module";

import { fileURLToPath as $fileURLToPath } from "node:url";

import * as $path from "node:path";

// Takes what main gave: nothing, an exit status, or a result of either.
function $finish(outcome) {
  if (outcome instanceof $Result && !outcome.ok) {
    $write(2, `error: ${$message(outcome.value)}\n`);
    process.exit(1);
  }
  const status = outcome instanceof $Result ? outcome.value : outcome;
  if (typeof status === "number") process.exitCode = $exitStatus(status);
}

function $reportPanics() {
  Error.stackTraceLimit = 30;
  process.on("uncaughtException", (error) => {
    $write(2, `${error instanceof $Panic ? "panic: " : ""}${$describeFailure(error)}\n`);
    process.exit(1);
  });
}

// The source maps are read only now, so they cost a program that does not fail nothing.
function $describeFailure(error) {
  if (!(error instanceof Error)) return String(error);
  const overflowed = error instanceof RangeError && error.message.includes("call stack");
  const title = overflowed ? "panic: stack overflow" : error instanceof $Panic ? error.message : String(error);
  const frames = error.stack.slice(String(error).length).split("\n").flatMap((line) => $sourceFrame(line) ?? []);
  return [title, ...frames.filter((frame, index) => frame !== frames[index - 1])].join("\n");
}

const $sourceMaps = new Map();

// Returns a module's map as a result. `ex run` and `ex test` have it in memory, and otherwise it lies beside the module.
function $sourceMapOf(url) {
  const read = () => globalThis[Symbol.for("ex.sourceMaps")]?.get(url) ?? $fs.readFileSync(new URL(`${url}.map`), "utf8");
  if (!$sourceMaps.has(url)) $sourceMaps.set(url, $attempt(() => new $SourceMap(JSON.parse(read()))));
  return $sourceMaps.get(url);
}

// Returns a line of a stack trace as a place in the source, or nothing for one in the library or in Node.js.
function $sourceFrame(line) {
  const [, name, url, row, column] = /^ +at (?:async )?(?:(.+?) \()?(file:.+):(\d+):(\d+)\)?$/.exec(line) ?? [];
  if (url === undefined) return /^ +at .*\.xan:\d/.test(line) ? line : undefined;
  const map = $sourceMapOf(url);
  if (!map.ok) return name?.startsWith("$") ? undefined : line;
  const { originalSource, originalLine, originalColumn } = map.value.findEntry(row - 1, column - 1);
  if (originalSource === undefined || originalSource.startsWith("ex:")) return undefined;
  const file = $fileURLToPath(new URL(originalSource, url));
  const nearby = $path.relative("", file);
  const place = `${nearby.startsWith("..") ? file : nearby}:${originalLine + 1}:${originalColumn + 1}`;
  const isNamed = name !== undefined && !/(^|\.)[$<]/.test(name);
  return isNamed ? `    at ${name.replace(/\$\d*/g, "")} (${place})` : `    at ${place}`;
}

const $tests = [];

function $test(file, title, body) {
  $tests.push({ file, title, body });
}

const $raisedInTest = (error) => $panic(`error: ${$message(error)}`);

// Runs the tests one after another. A panic in a future that nothing awaits fails the test that is running.
async function $runTests(filter) {
  const chosen = $tests.filter(({ title }) => title.includes(filter));
  let running;
  let fail;
  let failures = 0;
  process.removeAllListeners("uncaughtException").on("uncaughtException", (error) => fail(error));
  // Node.js says this again only if it is given more to do, hence the detour through setImmediate.
  process.removeAllListeners("beforeExit").on("beforeExit", () => setImmediate(fail, "it waits for a future that nothing will finish"));
  process.on("exit", (status) => {
    if (running === undefined || status === 141) return;
    process.exitCode = 1;
    $reportTest(running, `it ended the process with status ${status}, so no later test has run`);
  });
  for (const test of chosen) {
    running = test;
    const { body } = test; // called as a method, it would be named so in a stack trace
    const failure = await new Promise((resolve) => {
      fail = (error) => resolve($describeFailure(error));
      body().then(() => setImmediate(resolve), fail);
    });
    running = undefined;
    $reportTest(test, failure);
    if (failure !== undefined) failures++;
  }
  const skipped = $tests.length - chosen.length;
  $printLine(`${chosen.length - failures} passed, ${failures} failed${skipped > 0 ? `, ${skipped} filtered out` : ""}`);
  const matchesNone = chosen.length === 0 && filter !== "";
  if (matchesNone) $write(2, `no test has ${JSON.stringify(filter)} in its title\n`);
  process.exit(failures > 0 || matchesNone ? 1 : 0);
}

function $reportTest({ file, title }, failure) {
  $printLine(`${failure === undefined ? "ok  " : "FAIL"}  ${file}: ${title}`);
  if (failure !== undefined) $printLine(failure.replace(/^/gm, "      "));
}
