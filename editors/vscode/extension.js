// Starts `ex lsp`, which has every feature. The settings are the user's alone: a folder cannot choose what is run.
const { execFile } = require("node:child_process");
const { homedir } = require("node:os");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

// Not the open folder, where Windows would look for the program first.
const options = { cwd: homedir() };

let client;

// isOurs tells this ex from vi's, which would take the protocol for its commands.
function isOurs(command) {
  return new Promise((resolve) => {
    const child = execFile(command, ["lsp", "--help"], options, (error, output) => {
      resolve(!error && output.startsWith("Usage: ex lsp"));
    });
    child.stdin?.end();
  });
}

async function start() {
  const settings = vscode.workspace.getConfiguration("ex");
  const command = settings.get("path");
  if (!(await isOurs(command))) {
    vscode.window.showErrorMessage(`"${command}" is missing or has no language server. Set ex.path to the full path of ex.`);
    return;
  }
  const server = { command, args: ["lsp", ...settings.get("flags")], options };
  const documentSelector = ["chemical", "exscript"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("ex", "ex", server, { documentSelector });
  await client.start();
}

async function stop() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.dispose();
  }
}

// Restarts take turns, so that two servers never run at once.
let lastRestart = Promise.resolve();

function restart() {
  lastRestart = lastRestart.then(stop, stop).then(start);
  return lastRestart;
}

exports.activate = (context) => {
  context.subscriptions.push(
    vscode.commands.registerCommand("ex.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("ex") && restart()),
  );
  return restart();
};

exports.deactivate = stop;
