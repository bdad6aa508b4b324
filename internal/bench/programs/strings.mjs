function writeLog(count) {
  const levels = ["info", "warn", "error", "debug"];
  const lines = [];
  for (let number = 0; number < count; number++) {
    lines.push(`${levels[number % 4]}; user-${number % 977} ;/café/orders/${number}?page=${number % 13};took ${number % 450} ms`);
  }
  return lines.join("\n");
}

const capitalize = (word) => word.slice(0, 1).toUpperCase() + word.slice(1);

function countSlashes(text) {
  let count = 0;
  for (const char of text) {
    if (char === "/") count++;
  }
  return count;
}

function main() {
  let report = "";
  let slashes = 0;
  let width = 0;
  for (const line of writeLog(300_000).split("\n")) {
    const fields = line.split(";");
    const user = fields[1].trim();
    const path = fields[2].slice(0, fields[2].indexOf("?"));
    slashes += countSlashes(path);
    width += path.length;
    if (fields[0].startsWith("err") || path.endsWith("7") || user.includes("99")) {
      report += `${capitalize(user)} ${path.replaceAll("/", " > ")}\n`;
    }
  }
  console.log(`${report.length} ${slashes} ${width}`);
}

main();
