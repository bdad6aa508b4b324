// Runs each bundle of a folder, and writes what they threw to faults.json there, by their names.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const maxRounds = 5000;
const faults = {};
let running, rounds;

// A panic, a stack overflow and the end of the rounds are no faults.
function note(error) {
  if (error instanceof TypeError || error instanceof ReferenceError || error instanceof SyntaxError) faults[running] ??= String(error);
}

globalThis.$round = () => {
  if (++rounds > maxRounds) throw new Error("too many rounds");
};
process.on("uncaughtException", note);
// The bundles may not take over the process.
process.on = () => process;
process.exit = () => {};

for (running of readdirSync(folder)) {
  rounds = 0;
  const code = readFileSync(join(folder, running), "utf8").replace(/^ *(\w+: )?(for|while|async) .*\{$/gm, "$& $$round();");
  const bounded = join(folder, `${running}.mjs`);
  writeFileSync(bounded, code);
  await import(pathToFileURL(bounded)).catch(note);
  await new Promise(setImmediate);
}
writeFileSync(join(folder, "faults.json"), JSON.stringify(faults));
