// Runs many compiled programs in one process, one after another.
// Standard input has their paths, and standard output gets what each printed: both as a JSON list.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { pathToFileURL } from "node:url";

class Exit {
  constructor(status) {
    this.status = status;
  }
}

const paths = JSON.parse(fs.readFileSync(0, "utf8"));
const outputs = [];
const { writeSync } = fs;
const { exit, on } = process;
let output;

fs.writeSync = (descriptor, data, ...rest) => {
  if (descriptor > 2) return writeSync(descriptor, data, ...rest);
  output += (descriptor === 2 ? "stderr: " : "") + data;
  return Buffer.byteLength(data);
};
syncBuiltinESMExports();
process.exit = (status) => {
  throw new Exit(status);
};
process.on = () => process;

function note(error) {
  if (error instanceof Exit) output += `exit ${error.status}\n`;
  else output += error.constructor.name === "$Panic" ? `panic: ${error.message}\n` : `${error.stack}\n`;
}

on.call(process, "uncaughtException", note);
for (const path of paths) {
  output = "";
  const isIdle = new Promise((resolve) => on.call(process.removeAllListeners("beforeExit"), "beforeExit", resolve));
  import(pathToFileURL(path)).catch(note);
  await isIdle;
  if (process.exitCode) output += `exit ${process.exitCode}\n`;
  process.exitCode = 0;
  outputs.push(output);
}
process.stdout.write(JSON.stringify(outputs), () => exit.call(process, 0));
