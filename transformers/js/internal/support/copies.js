// Values behave as copies: ownership, equality and keys. Package ownership explains the scheme.

// Marks a value that only one variable or field can reach, and that can therefore be changed in place.
const $owned = Symbol("owned");

const $isValue = (value) => value.constructor?.$isValue === true || $isRecord(value);

// Returns a shallow copy. An instance of a class is its own.
function $copy(value) {
  if (Array.isArray(value)) return value.slice();
  if (value instanceof Map) return new Map(value);
  if (value instanceof Set) return new Set(value);
  if (typeof value !== "object") return value;
  if ($isRecord(value)) return Object.fromEntries(Object.entries(value));
  return value.constructor.$isValue ? new value.constructor(...Object.values(value)) : value;
}

// Returns a copy to change in place.
function $own(value) {
  const copy = $copy(value);
  if (copy !== value) copy[$owned] = true;
  return copy;
}

// Tells whether a value's method takes `mut self`, where others of its name do not.
const $changes = (value, method) => value.constructor.$changers?.includes(method) === true;

// `self = value` copies the fields, and leaves the mark of the receiver as it is.
function $become(receiver, value) {
  for (const name in value) receiver[name] = value[name];
}

// Gives up the ownership of a value and of all in it, since another holder is about to see it.
// What a running method goes on changing stays owned, and the other holder gets a copy.
function $share(value) {
  if (typeof value !== "object" || !value?.[$owned]) return value;
  if ($changing.length > 0 && $isChanging(value)) return $shareParts($copy(value));
  value[$owned] = false;
  return $shareParts(value);
}

function $shareParts(value) {
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) if (value[index]?.[$owned]) value[index] = $share(value[index]);
  } else if (value instanceof Map) {
    for (const [key, part] of value) if (part?.[$owned]) value.set(key, $share(part));
  } else {
    for (const name in value) if (value[name]?.[$owned]) value[name] = $share(value[name]);
  }
  return value;
}

// The receivers of the running methods with `mut self` that other code may see.
const $changing = [];

const $startChanging = (receiver) => $changing.push(receiver);

// An async method need not be the last to have started.
const $endChanging = (receiver) => $changing.at(-1) === receiver ? $changing.pop() : $changing.splice($changing.lastIndexOf(receiver), 1);

function $isChanging(value) {
  if (!value?.[$owned]) return false;
  return $changing.includes(value) || (value instanceof Map ? [...value.values()] : Object.values(value)).some($isChanging);
}

// Returns a list with more elements after it, for a place that held the list and is about to be assigned.
function $appended(list = [], more) {
  if (!list[$owned]) return Object.assign(list.concat(more), { [$owned]: true });
  for (const item of more) list.push(item);
  return list;
}

// Is like $share for what may be the `self` of a running method, which goes on changing it in place.
function $detach(value) {
  if ($formOf(value) !== "object" || !value?.[$owned]) return $share(value);
  return $shareParts($copy(value));
}

// `{ ...original, field: value }` for a record or a contract, whose value can be of any type.
function $updated(original, fields) {
  const copy = $copy(original);
  return Object.assign($shareParts(copy === original ? $instanceWith(original.constructor, original) : copy), fields);
}

const $instanceWith = (type, fields) => Object.assign(Object.create(type.prototype), fields);

// As keys, two NaNs are equal.
const $equal = (a, b, areKeys = false) => typeof a === "object" ? $equalParts(a, b, areKeys) : a === b || areKeys && Object.is(a, b);

function $equalParts(a, b, areKeys) {
  if (typeof b !== "object" || a === null || b === null) return a === b;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, index) => $equal(item, b[index], areKeys));
  if (a.constructor !== b.constructor) return false;
  if (a.constructor === Object && "$1" in a) {
    if (!("$2" in a)) return "$1" in b && !("$2" in b) && $equal(a.$0, b.$0, areKeys) && $equal(a.$1, b.$1, areKeys);
    if (Object.keys(a).length !== Object.keys(b).length) return false;
  }
  if (!$isValue(a)) return a instanceof Map || a instanceof Set ? $equalEntries(a, b, areKeys) : a === b;
  for (const name in a) if (!$equal(a[name], b[name], areKeys)) return false;
  // A record may leave out a field that is `none`.
  if (a.constructor === Object) for (const name in b) if (!(name in a) && (b[name] !== undefined || name === "$0")) return false;
  return true;
}

function $equalEntries(a, b, areKeys) {
  if (a.size !== b.size) return false;
  for (const [own, value] of a.entries()) {
    const key = $key(b, own);
    if (!b.has(key) || a instanceof Map && !$equal(value, b.get(key), areKeys)) return false;
  }
  return true;
}

// A Map compares objects by identity. So a map or a set with such keys has an index, which leads from
// a hash to the stored keys that have it. It is built when it is first needed.
const $keys = Symbol("keys");

function $keysOf(collection) {
  if (collection[$keys] === undefined) {
    collection[$keys] = new Map();
    for (const key of collection.keys()) $addKey(collection, key);
  }
  return collection[$keys];
}

// Returns the stored key that equals a value, or else the value.
function $key(collection, value) {
  return typeof value === "object" ? $keyAmong($keysOf(collection).get($hash(value)), value) ?? value : value;
}

function $keyAmong(entry, value) {
  while (entry !== undefined && !$equal(entry.key, value, true)) entry = entry.next;
  return entry?.key;
}

function $addKey(collection, value) {
  if (typeof value !== "object") return value;
  const keys = $keysOf(collection);
  const hash = $hash(value);
  const next = keys.get(hash);
  const stored = $keyAmong(next, value);
  if (stored === undefined) keys.set(hash, { key: value, next });
  return stored ?? value;
}

function $removeKey(collection, value) {
  const key = $key(collection, value);
  if (!collection.delete(key)) return false;
  if (typeof key !== "object") return true;
  // Code that knows its keys to be instances adds them without the index.
  const without = (entry) => entry && (entry.key === key ? entry.next : { key: entry.key, next: without(entry.next) });
  const hash = $hash(key);
  const rest = without(collection[$keys].get(hash));
  if (rest === undefined) collection[$keys].delete(hash);
  else collection[$keys].set(hash, rest);
  return true;
}

// The seed keeps input from being chosen to collide. No order depends on a hash.
const $seed = Math.random() * 2 ** 30 | 0;

// The result is small enough for the engine to keep it unboxed.
function $mix(hash, part) {
  const product = Math.imul(hash ^ part, 0x9e3779b1) + $seed;
  return Math.imul(product ^ product >>> 15, 0x85ebca6b) >> 1;
}

// Returns a whole number that equal keys have in common. It is short, so that the engine inlines it for a number.
const $hash = (value) => typeof value === "object" && value !== null ? $hashParts(value) : typeof value === "number" && (value | 0) === value ? value | 0 : $hashOther(value);

function $hashOther(value) {
  if (typeof value === "function") return $identity(value);
  const text = String(value);
  let hash = $seed;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ hash >>> 15 ^ text.charCodeAt(index), 0x9e3779b1);
  return hash >> 1;
}

// The parts of a record, a map or a set have no order, so their hashes are added.
function $hashParts(value) {
  let hash = $seed;
  // A pair is the most common key, and this spares it the loop.
  if (value.$1 !== undefined && value.$2 === undefined) return $mix($mix(hash, $hash(value.$0)), $hash(value.$1));
  if (value.constructor?.$isValue) {
    for (const name in value) hash = $mix(hash, $hash(value[name]));
  } else if (Array.isArray(value)) {
    for (const item of value) hash = $mix(hash, $hash(item));
  } else if ($isRecord(value)) {
    for (const name in value) if (value[name] !== undefined) hash = hash + $mix(name.charCodeAt(name.length - 1) << 20, $hash(value[name])) | 0;
  } else if (value instanceof Map || value instanceof Set) {
    for (const entry of value) hash = hash + $mix($seed, $hash(entry)) | 0;
  } else {
    return $identity(value);
  }
  return hash << 1 >> 1;
}

const $identities = { numbers: new WeakMap(), count: 0 };

function $identity(object) {
  if (!$identities.numbers.has(object)) $identities.numbers.set(object, $identities.count++);
  return $identities.numbers.get(object);
}

function $newMap(entries) {
  const map = new Map();
  for (const [key, value] of entries) map.set($addKey(map, key), value);
  return map;
}

function $newSet(values) {
  const set = new Set();
  for (const value of values) set.add($addKey(set, value));
  return set;
}

// The order of `<` on values whose type is not known.
function $compare(a, b) {
  if (typeof a === "number") return $Float_compare(a, b);
  return typeof a === "string" ? $String_compare(a, b) : a.compare(b);
}
