// Loads the text of an ES module as if it were the file at path. The syntax is that of Node.js 12, which has to get
// as far as saying that it is too old.
async function launch({ path, text, sourceMap }) {
  const { writeSync } = require("fs");
  const url = require("url").pathToFileURL(path).href;

  function fail(message, status = 1) {
    writeSync(2, `ex: ${message}\n`);
    process.exit(status);
  }

  const load = (code) => import(`data:text/javascript;base64,${Buffer.from(code).toString("base64")}`);

  // A module in a data: URL has no folder, so it can import only whole addresses, and cannot name a map beside it.
  async function withoutRelativeAddresses() {
    const lines = text.split("\n").filter((line) => !line.startsWith("//# sourceMappingURL="));
    for (const [index, line] of lines.entries()) {
      const found = /^(import .* from )("(?!node:).*");$/.exec(line);
      if (found === null) continue;
      const { resolve } = await load("export const { resolve } = import.meta;");
      lines[index] = `${found[1]}${JSON.stringify(await resolve(JSON.parse(found[2]), url))};`;
    }
    return lines.join("\n");
  }

  if (parseInt(process.versions.node) < 20) {
    fail(`running EX Script needs Node.js 20 or later, and ${process.execPath} is ${process.version}`, 2);
  }
  // These come with --eval. A module that is loaded from a file has none of them.
  for (const name of ["require", "module", "exports", "__dirname", "__filename"]) delete globalThis[name];
  process.execArgv = [];
  // The support library looks here before it looks for a map on disk.
  globalThis[Symbol.for("ex.sourceMaps")] = new Map([[url, sourceMap]]);

  const neverEnds = () => fail("the program waits for a future that nothing will finish");
  process.on("beforeExit", neverEnds);
  try {
    await load(`${await withoutRelativeAddresses()}//# sourceURL=${url}\n`);
    process.off("beforeExit", neverEnds);
  } catch (error) {
    // Once a program has started, it reports its own failures.
    if (process.listenerCount("uncaughtException") > 0) return process.nextTick(() => { throw error; });
    const reason = error instanceof Error && error.code === undefined ? error.stack : String(error.message || error);
    const target = () => process.argv[1];
    fail(`cannot start the program: ${reason.replace(/data:text\/javascript;base64,[\w+/=]*/g, target).replace(path, target)}`);
  }
}
