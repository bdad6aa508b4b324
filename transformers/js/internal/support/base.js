// What the language itself needs: panics, whole numbers, results and futures.

class $Panic extends Error {}

function $panic(message) {
  throw new $Panic(message);
}

// The value of `()`, where it has to differ from `none`, which is undefined.
const $unit = Symbol("()");

// An argument that is left out, where undefined would mean `none`.
const $omitted = Symbol("omitted");

// The checks are short so that the engine always inlines them.
const $int = (number) => Math.abs(number) <= 9007199254740991 ? number : $overflow(number);

function $overflow(number) {
  $panic(Number.isNaN(number) ? "NaN is not an Int" : "integer overflow");
}

// Adding 0 turns -0 into 0.
const $product = (number) => Math.abs(number) <= 9007199254740991 ? number + 0 : $overflow(number);

const $divide = (a, b) => b === 0 ? $divisionByZero() : Math.trunc(a / b) + 0;

const $remainder = (a, b) => b === 0 ? $divisionByZero() : a % b + 0;

function $divisionByZero() {
  $panic("division by zero");
}

const $index = (index, length) => index >= 0 && index < length ? index : $badIndex(index, length);

function $badIndex(index, length) {
  $panic(`index ${index} is out of bounds for length ${length}`);
}

const $stillPresent = (value) => value ?? $panic("the value before `?.` became none before it could be changed");

function $checkRange({ start, end }, length) {
  if (start < 0 || start > end || end > length) $panic(`range ${start}..${end} is out of bounds for length ${length}`);
}

class $Range {
  static $isValue = true;
  constructor(start, end) {
    this.start = start;
    this.end = end;
  }
}

// The value of a result that is not ok is its error.
class $Result {
  static $isValue = true;
  constructor(ok, value) {
    this.ok = ok;
    this.value = value;
  }
}

const $ok = (value) => new $Result(true, value);

const $err = (error) => new $Result(false, error);

const $done = new $Result(true, $unit);

// An Error is whatever was raised: a string, or a value of any declared type.
const $message = (error) => typeof error?.message === "string" ? error.message : $text(error);

const $withMessage = (error) => typeof error?.message === "string" ? error : { message: $text(error) };

// A promise cannot hold another, so a future that is the value of a future travels in a box.
class $Box {
  constructor(future) {
    this.future = future;
  }
}

const $box = (value) => value instanceof Promise ? new $Box(value) : value;

const $unbox = (value) => value instanceof $Box ? value.future : value;

// `Case { ...value }` needs a value of that case.
const $sameCase = (value, name) => value.$case === name ? value : $panic(`cannot copy a ${$sourceName(value.$case)} into a ${$sourceName(name)}`);

function $checkField(name, value, holds, condition) {
  if (value !== undefined && !holds(value)) $panic(`${name} is ${$show(value)}, which does not meet \`${condition}\``);
}

// A `$` at the end, with any digits, was added to keep a name apart from another, or from one of JavaScript's.
const $sourceName = (name) => name.includes("$") ? name.replace(/\$\d*$/, "") : name;

// The functions of the library that stand for one member of the built-in types, and the member of any other value.
function $dispatch(name, isMethod, builtIn) {
  return (self, ...args) => {
    const member = builtIn[$formOf(self)];
    if (member) return member(self, ...args);
    return isMethod ? (self[name] ?? self[$sourceName(name)]).apply(self, args) : self[name];
  };
}

function $fieldOrMethod(value, name) {
  const member = value[name];
  return typeof member === "function" && !Object.hasOwn(value, name) ? member.bind($detach(value)) : member;
}

function $formOf(value) {
  if (typeof value !== "object") return typeof value;
  if (Array.isArray(value)) return "list";
  if (value instanceof Map) return "map";
  if (value instanceof Set) return "set";
  return value instanceof $Range ? "range" : "object";
}

// Whether a value has members of its own, as a struct, a record, an enum or a class does.
const $hasMembers = (value) => $formOf(value) === "object" && value !== null && !(value instanceof $Result) && !$isTuple(value);

const $isTuple = (value, length) => $isRecord(value) && "$0" in value && (length === undefined || Object.keys(value).length === length);

const $isRecord = (value) => typeof value === "object" && value !== null && (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype;

const $isChar = (value) => typeof value === "string" && value.length === (value.codePointAt(0) > 0xffff ? 2 : 1);

// Calls a function of JavaScript that is declared with `!`, so that what it throws becomes an error.
function $attempt(call) {
  try {
    return $ok(call());
  } catch (error) {
    return $thrown(error);
  }
}

async function $attemptAsync(call) {
  try {
    return $ok(await call());
  } catch (error) {
    return $thrown(error);
  }
}

function $thrown(error) {
  if (error instanceof $Panic) throw error;
  return $err(String(error?.message ?? error));
}

function $fromHost(value, read, name) {
  const result = $validate(read, value);
  return result.ok ? result.value : $panic(`the extern ${name} does not fit its declaration: ${result.value}`);
}

// Copies a value that JavaScript gives as an Any. A plain object becomes a map, as one in JSON does.
const $adopt = (value) => $adoptWithin(value, []);

function $adoptWithin(value, around) {
  if (around.includes(value)) $panic("a value that holds itself cannot come from JavaScript as an Any");
  const adopt = (part) => $adoptWithin(part, typeof part === "object" ? [...around, value] : []);
  if (Array.isArray(value)) return Array.from(value, adopt);
  if (value instanceof Set) return $newSet([...value].map(adopt));
  if (!(value instanceof Map) && !$isRecord(value)) return value ?? undefined;
  return $newMap([...value instanceof Map ? value : Object.entries(value)].map((entry) => entry.map(adopt)));
}

function $toHost(value) {
  if (value === $unit) return undefined;
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value) || $isTuple(value)) return Object.values(value).map($toHost);
  if (value instanceof Map) {
    const entries = [...value].map($toHost);
    return entries.every(([key]) => typeof key === "string") ? Object.fromEntries(entries) : new Map(entries);
  }
  if (value instanceof Set) return new Set([...value].map($toHost));
  if (!$isValue(value)) return value;
  return $toHost($asData(value));
}
