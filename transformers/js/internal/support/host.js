// The modules of the standard library that need Node.js or JavaScript's own library.

import * as $fs from "node:fs";

// Writes at once, so that no output is lost when the program exits. Only a console of Windows needs the stream,
// which translates the text. When the reader of a pipe has gone, the program ends as SIGPIPE would end it.
function $write(descriptor, text) {
  const stream = process.platform === "win32" && (descriptor === 1 ? process.stdout : process.stderr);
  if (stream?.isTTY) return void stream.write(text);
  for (let bytes = Buffer.from(text); bytes.length > 0;) {
    try {
      bytes = bytes.subarray($fs.writeSync(descriptor, bytes));
    } catch (error) {
      if (error.code === "EPIPE") process.exit(141);
      $waitIfBusy(error);
    }
  }
}

// Another process can have made a stream non-blocking.
function $waitIfBusy(error) {
  if (error.code !== "EAGAIN") throw error;
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
}

const $printLine = (text) => $write(1, text + "\n");

const $io_write = (text) => $write(1, text);

const $io_writeError = (text) => $write(2, text);

const $input = { text: "", start: 0, hasEnded: false, bytes: Buffer.alloc(65536), decoder: new TextDecoder() };

// Returns the next piece of standard input, which is empty at its end.
function $readInput() {
  while (!$input.hasEnded) {
    try {
      const count = $fs.readSync(0, $input.bytes);
      $input.hasEnded = count === 0;
      const piece = $input.decoder.decode($input.bytes.subarray(0, count), { stream: count > 0 });
      if (piece !== "") return $noted(piece);
    } catch (error) {
      if (error.code === "EOF") $input.hasEnded = true;
      else $waitIfBusy(error);
    }
  }
  return "";
}

function $io_readLine() {
  let line = "";
  do {
    const end = $input.text.indexOf("\n", $input.start);
    line += $input.text.slice($input.start, end < 0 ? undefined : end);
    $input.start = end + 1;
    if (end >= 0) return line.endsWith("\r") ? line.slice(0, -1) : line;
    $input.text = $readInput();
  } while ($input.text !== "");
  return line === "" ? undefined : line;
}

function $io_readAll() {
  let text = $input.text.slice($input.start);
  for (let piece = $readInput(); piece !== ""; piece = $readInput()) text += piece;
  $input.text = "";
  $input.start = 0;
  return text;
}

const $os_args = () => process.argv.slice(2).map($noted);

const $os_env = (name) => Object.hasOwn(process.env, name) ? $noted(process.env[name]) : undefined;

const $os_environment = () => new Map(Object.entries(process.env).map((entry) => entry.map($noted)));

const $os_cwd = () => $noted(process.cwd());

// POSIX keeps only the lowest byte of a status, so 256 would pass for success.
const $exitStatus = (status) => status < 0 || status > 255 ? 255 : status;

function $os_exit(status = 0) {
  process.exit($exitStatus(status));
}

// Node.js words an error as "ENOENT: no such file or directory, open 'a.txt'".
function $onFile(verb, path, action) {
  const result = $attempt(() => action() ?? $unit);
  return result.ok ? result : $err(`cannot ${verb} ${path}: ${/^E[A-Z]+: ([^,]+)/.exec(result.value)?.[1] ?? result.value}`);
}

const $fs_read = (path) => $onFile("read", path, () => $noted(new TextDecoder("utf-8", { fatal: true }).decode($fs.readFileSync(path))));

const $fs_write = (path, text) => $onFile("write", path, () => $fs.writeFileSync(path, text));

const $fs_append = (path, text) => $onFile("write", path, () => $fs.appendFileSync(path, text));

const $fs_exists = (path) => $fs.existsSync(path);

const $fs_isFolder = (path) => $attempt(() => $fs.statSync(path).isDirectory()).value === true;

const $fs_list = (folder) => $onFile("list", folder, () => $fs.readdirSync(folder).map($noted).sort($String_compare));

const $fs_makeFolder = (path) => $onFile("make", path, () => void $fs.mkdirSync(path, { recursive: true }));

const $fs_rename = (path, to) => $onFile("rename", path, () => $fs.renameSync(path, to));

const $fs_remove = (path) => $onFile("remove", path, () => $fs.lstatSync(path).isDirectory() ? $fs.rmdirSync(path) : $fs.unlinkSync(path));

const $time_now = () => Date.now();

const $time_elapsed = () => performance.now();

function $time_iso(milliseconds) {
  const date = new Date(milliseconds);
  return Number.isNaN(date.getTime()) ? $panic(`the time ${milliseconds} is out of range`) : date.toISOString();
}

const $math_sin = (angle) => Math.sin(angle);

const $math_cos = (angle) => Math.cos(angle);

const $math_log = (value) => Math.log(value);

const $math_random = () => Math.random();

// A timer of Node.js that is longer than this would end at once.
const $startTimer = (action, milliseconds) => setTimeout(action, Math.min(Math.max(milliseconds, 0), 2 ** 31 - 1));

const $async_sleep = (milliseconds) => new Promise((resolve) => $startTimer(() => resolve($unit), milliseconds));

const $async_race = (futures) => futures.length > 0 ? Promise.race(futures) : $panic("a race needs a future");

function $async_timeout(future, milliseconds) {
  return new Promise((resolve, reject) => {
    const timer = $startTimer(() => resolve($err(`timed out after ${milliseconds} ms`)), milliseconds);
    future.then((value) => resolve($ok($unbox(value))), reject).finally(() => clearTimeout(timer));
  });
}

const $patterns = new Map();

function $pattern(source, flags) {
  const key = `${flags}/${source}`;
  if ($patterns.size > 1000) $patterns.clear();
  if (!$patterns.has(key)) $patterns.set(key, new RegExp(source, `gu${flags}`));
  return $patterns.get(key);
}

function $regex_checkPattern(source, flags) {
  if (!/^[ims]*$/.test(flags)) return $err(`the flags of a regular expression are i, m and s, not ${flags}`);
  const result = $attempt(() => $pattern(source, flags));
  return result.ok ? $done : result;
}

function $regex_search(source, flags, text, limit) {
  const matches = [];
  let offset = 0;
  let start = 0;
  for (const match of text.matchAll($pattern(source, flags))) {
    start += $String_length(text.slice(offset, match.index));
    offset = match.index;
    const named = new Map(Object.entries(match.groups ?? {}).filter(([, part]) => part !== undefined));
    if (matches.push({ $0: match[0], $1: start, $2: [...match], $3: named }) === limit) break;
  }
  return matches;
}

const $regex_substitute = (source, flags, text, replacement) => text.replace($pattern(source, flags), replacement);

const $regex_occurs = (source, flags, text) => text.search($pattern(source, flags)) >= 0;

// JavaScript's split would put the groups among the parts.
function $regex_cut(source, flags, text) {
  const parts = [];
  let start = 0;
  for (const match of text.matchAll($pattern(source, flags))) {
    if (match[0] === "") continue;
    parts.push(text.slice(start, match.index));
    start = match.index + match[0].length;
  }
  return [...parts, text.slice(start)];
}

const $regex_escape = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
