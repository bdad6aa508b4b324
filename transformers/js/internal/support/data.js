// Values as text and as JSON, and the readers that a schema's validator is made of.

// Writes a value as `print` and a string with the value embedded do.
const $text = (value) => typeof value === "string" ? value : value?.constructor?.$isError ? value.message : $show(value);

// Writes a value as a program would. Around are the instances that are being written, so that a cycle ends.
function $show(value, around = []) {
  if (value === undefined || value === null) return "none";
  if (value === $unit) return "()";
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "function") return "<function>";
  if (typeof value !== "object") return String(value);
  if (value instanceof Promise) return "<future>";
  if (value.constructor?.$isError) return $show(value.message);
  const own = typeof value.toString$ === "function" && value.toString$.length === 0 && value.toString$();
  if (typeof own === "string") return own;
  // An object of JavaScript, such as a URL, can have a way of its own.
  if (!Array.isArray(value) && (value.toString ?? Object.prototype.toString) !== Object.prototype.toString) return String(value);
  if (around.includes(value)) return "…";
  const inside = [...around, value];
  const show = (part) => $show(part, inside);
  const list = (parts) => parts.map(show).join(", ");
  if (Array.isArray(value)) return `[${list(value)}]`;
  if (value instanceof Set) return `{${list([...value])}}`;
  if (value instanceof Map) return `[${[...value].map(([key, item]) => `${show(key)}: ${show(item)}`).join(", ") || ":"}]`;
  if (value instanceof $Range) return `${value.start}..${value.end}`;
  if (value instanceof $Result) return `${value.ok ? "Ok" : "Err"}(${show(value.value)})`;
  if ($isTuple(value)) return `(${list(Object.values(value))})`;
  const type = $isRecord(value) ? "" : $sourceName(value.constructor.name);
  if ("$case" in value) {
    const payload = $payloadOf(value).map(([name, part]) => (name ? `${name}: ` : "") + show(part));
    return `${type}.${$sourceName(value.$case)}${payload.length > 0 ? `(${payload.join(", ")})` : ""}`;
  }
  const fields = [...$visibleFields(value)].map(([name, part]) => ` ${name}: ${show(part)}`);
  return `${type} {${fields.join(",")}${fields.length > 0 ? " " : ""}}`.trimStart();
}

// The name of a class's private field starts with two `$`, unless it is #private.
function $visibleFields(value) {
  const fields = new Map();
  for (const name of Object.keys(value)) if (!name.startsWith("$$")) fields.set($sourceName(name), value[name]);
  return fields;
}

// An enum's $cases has for each case the names of its payload, or else what stands for the case in data.
function $payloadOf(value) {
  const names = value.constructor.$cases[value.$case];
  return Array.isArray(names) ? names.map((name, index) => [name, value[`$${index}`]]) : [];
}

// A Map keeps its order only if it is written entry by entry: an object would put keys such as "2" first.
// The margin is the line break and the indentation of the value, or empty. Around are the instances that are being written.
function $toJSON(value, step, margin, around) {
  if (value === undefined || value === null || value === $unit) return "null";
  if (typeof value === "function" || value instanceof Promise) $panic(`${$show(value)} cannot be written as JSON`);
  const data = typeof value === "object" ? $asData(value) : value;
  if (typeof data !== "object") return JSON.stringify(data);
  if (data !== value && !$isValue(value)) {
    if (around.includes(value)) $panic("a value that holds itself cannot be written as JSON");
    around = [...around, value];
  }
  const inner = margin + step;
  const parts = [];
  if (Array.isArray(data)) for (const part of data) parts.push($toJSON(part, step, inner, around));
  else for (const [key, part] of data) parts.push(JSON.stringify($keyText(key)) + (step ? ": " : ":") + $toJSON(part, step, inner, around));
  const inside = parts.length === 0 ? "" : inner + parts.join("," + inner) + margin;
  return Array.isArray(data) ? `[${inside}]` : `{${inside}}`;
}

const $keyText = (key) => $text(key?.$case !== undefined && $payloadOf(key).length === 0 ? $asData(key) : key);

// Returns an object as a list, a map, or the number or the string that stands for it.
function $asData(value) {
  if (Array.isArray(value) || value instanceof Map) return value;
  if (value instanceof Set) return [...value];
  if (value instanceof $Result) return new Map([[value.ok ? "Ok" : "Err", value.value]]);
  if ($isTuple(value)) return Object.values(value);
  if (!("$case" in value)) return $visibleFields(value);
  const payload = $payloadOf(value);
  if (payload.length === 0) return value.constructor.$cases[value.$case];
  const isNamed = payload.every(([name]) => name !== "");
  return new Map([[$sourceName(value.$case), isNamed ? new Map(payload) : payload.map(([, part]) => part)]]);
}

const $json_stringify = (value, indent = 0) => $toJSON(value, " ".repeat(Math.max(indent, 0)), indent > 0 ? "\n" : "", []);

// An object puts a key such as "2" before the others, but leaves "02" in its place.
// So each key of digits alone gets a zero before it, which $fromJSON takes away again.
function $json_parse(text) {
  $surrogates.seen ||= /\\ud[89ab]/i.test(text);
  const padded = text.replace(/(?<!\\)"(?=(?!")\d*(?:\\u003\d+)*"\s*:)/g, '"0');
  const parsed = $attempt(() => JSON.parse(padded));
  if (parsed.ok) return $validate($fromJSON, parsed.value);
  // The message quotes the text and names a position in it.
  return $err(`not JSON: ${$attempt(() => JSON.parse(text)).value}`);
}

function $fromJSON(value) {
  if (value === Infinity || value === -Infinity) throw new $Invalid("", "a number is too large for a Float");
  if (Array.isArray(value)) return value.map($fromJSON);
  if (typeof value !== "object" || value === null) return value ?? undefined;
  const map = new Map();
  for (const key in value) map.set(key[0] === "0" && /^\d+$/.test(key) ? key.slice(1) : key, $fromJSON(value[key]));
  return map;
}

// A reader takes a value and the path to it. It returns the checked value, or throws this.
class $Invalid {
  constructor(path, problem) {
    this.message = path === "" ? problem : `${path}: ${problem}`;
  }
}

function $validate(read, value) {
  try {
    return $ok(read(value, ""));
  } catch (error) {
    if (error instanceof $Invalid) return $err(error.message);
    if (error instanceof RangeError) return $err("the data is nested too deeply");
    throw error;
  }
}

function $parse(read, text) {
  const parsed = $json_parse(text);
  return parsed.ok ? $validate(read, parsed.value) : parsed;
}

function $expected(what, value, path) {
  const found = typeof value !== "object" || value === null ? $show(value) : Array.isArray(value) ? "a list" : "an object";
  throw new $Invalid(path, `expected ${what}, found ${found.length > 40 ? found.slice(0, 40) + "…" : found}`);
}

const $readIf = (what, test) => (value, path) => test(value) ? value ?? undefined : $expected(what, value, path);

const $readAny = (value) => value ?? undefined;

const $readNone = $readIf("none", (value) => value === undefined || value === null);

// Adding 0 turns -0 into 0.
const $readInt = (value, path) => Number.isSafeInteger(value) ? value + 0 : $expected("a whole number", value, path);

const $readFloat = $readIf("a number", (value) => typeof value === "number");

const $readBool = $readIf("true or false", (value) => typeof value === "boolean");

const $readChar = $readIf("one character", $isChar);

const $readString = $readIf("a string", (value) => typeof value === "string");

const $readObject = $readIf("an object", (value) => Object(value) === value);

const $readLiteral = (text) => $readIf(JSON.stringify(text), (value) => value === text);

const $readOptional = (read) => (value, path) => value === undefined || value === null ? undefined : read(value, path);

const $readEither = (what, ...readers) => (value, path) => {
  for (const read of readers) {
    const result = $validate(read, value);
    if (result.ok) return result.value;
  }
  $expected(what, value, path);
};

const $plain = (value) => typeof value === "object" && value !== null ? $asData(value) : value;

function $itemsOf(value, path) {
  const data = $plain(value);
  return Array.isArray(data) ? data : $expected("a list", value, path);
}

// An object of JavaScript may have its fields as getters.
function $fieldsOf(value, path) {
  if (value instanceof Map) return value;
  if ($hasMembers(value) && !$isValue(value)) return { has: (name) => name in value, get: (name) => value[name] };
  const data = $plain(value);
  return data instanceof Map ? data : $expected("an object", value, path);
}

const $readList = (read) => (value, path) => $itemsOf(value, path).map((item, index) => read(item, `${path}[${index}]`));

const $readSet = (read) => (value, path) => $newSet($readList(read)(value, path));

function $readParts(readers, value, path) {
  const items = $itemsOf(value, path);
  if (items.length !== readers.length) throw new $Invalid(path, `expected ${readers.length} values, found ${items.length}`);
  return readers.map((read, index) => read(items[index], `${path}[${index}]`));
}

const $readTuple = (...readers) => (value, path) => Object.fromEntries($readParts(readers, value, path).map((part, index) => [`$${index}`, part]));

// The keys of JSON are strings, so one that has to be a number or a Bool is read from its text.
const $readMap = (readKey, read) => (value, path) => $newMap([...$plain(value) instanceof Map ? $plain(value) : $expected("an object", value, path)].map(([key, item]) => {
  const inside = `${path}[${$show(key)}]`;
  const isText = typeof key === "string" && !$validate(readKey, key).ok && $json_parse(key).ok;
  return [readKey(isText ? $json_parse(key).value : key, inside), read(item, inside)];
}));

const $readField = (fields, name, path, read) => read(fields.get(name), path === "" ? name : `${path}.${name}`);

const $readWhere = (read, holds, condition) => (data, path) => {
  const value = read(data, path);
  if (value !== undefined && !holds(value)) throw new $Invalid(path, `does not meet \`${condition}\``);
  return value;
};

// Payloads has the readers of each case that has a payload.
function $readEnum(type, payloads, value, path) {
  const data = $plain(value);
  for (const [name, names] of Object.entries(type.$cases)) {
    const key = $sourceName(name);
    if (names === data) return type[name];
    if (!Array.isArray(names) || !(data instanceof Map) || data.size !== 1 || !data.has(key)) continue;
    const inside = path === "" ? key : `${path}.${key}`;
    if (names.includes("")) return type[name](...$readParts(payloads[name], data.get(key), inside));
    const fields = $fieldsOf(data.get(key), inside);
    return type[name](...names.map((field, index) => $readField(fields, field, inside, payloads[name][index])));
  }
  const cases = Object.entries(type.$cases).map(([name, names]) => Array.isArray(names) ? $sourceName(name) : $show(names));
  $expected(`one of ${cases.join(", ")}`, value, path);
}
