// The members of std.core.

function $core_print(...values) {
  $printLine(values.map($text).join(" "));
}

function $core_assert(condition, message = "") {
  if (!condition) $assertionFailed("", message);
}

function $assertionFailed(condition, message = "", ...sides) {
  const values = sides.length === 0 ? "" : `\n   left: ${$show(sides[0])}\n  right: ${$show(sides[1])}`;
  $panic(["assertion failed", condition, message].filter((part) => part !== "").join(": ") + values);
}

function $core_assertEqual(actual, expected) {
  if (!$equal(actual, expected)) $panic(`the values differ\n    actual: ${$show(actual)}\n  expected: ${$show(expected)}`);
}

const $core_panic = (message) => $panic(message);

const $Bool_toString = (value) => String(value);

const $Int_init = (value) => $Float_toInt(value);

const $Int_abs = (number) => Math.abs(number);

const $Int_min = (number, other) => Math.min(number, other);

const $Int_max = (number, other) => Math.max(number, other);

// `**` may round, so the power is taken by squaring.
function $Int_pow(base, exponent) {
  if (exponent < 0) $panic(`an Int has no negative power, and this one is ${exponent}`);
  if (exponent === 0) return 1;
  const root = $Int_pow(base, Math.floor(exponent / 2));
  return $int(root * root * (exponent % 2 === 1 ? base : 1));
}

const $Int_compare = (number, other) => $Float_compare(number, other);

const $Int_toFloat = (number) => number + 0;

const $Int_toString = (number) => String(number);

const $Float_init = (value) => Number(value);

const $Float_abs = (number) => Math.abs(number);

const $Float_min = (number, other) => Math.min(number, other);

const $Float_max = (number, other) => Math.max(number, other);

const $Float_pow = (number, exponent) => Math.pow(number, exponent);

const $Float_sqrt = (number) => Math.sqrt(number);

const $Float_floor = (number) => $int(Math.floor(number) + 0);

const $Float_ceil = (number) => $int(Math.ceil(number) + 0);

// Math.round takes -2.5 up to -2.
const $Float_round = (number) => $int(Math.sign(number) * Math.round(Math.abs(number)) + 0);

const $Float_isNaN = (number) => Number.isNaN(number);

// NaN comes last, so that sorting has an order to go by.
const $Float_compare = (a, b) => a < b ? -1 : a > b ? 1 : Number.isNaN(a) - Number.isNaN(b);

const $Float_toInt = (number) => $int(Math.trunc(number) + 0);

function $Float_toFixed(number, digits) {
  if (digits < 0 || digits > 100) $panic(`toFixed takes 0 to 100 digits, not ${digits}`);
  // From 1e21 on, JavaScript would write an exponent.
  const isHuge = Number.isFinite(number) && Math.abs(number) >= 1e21;
  return isHuge ? BigInt(number) + (0).toFixed(digits).slice(1) : number.toFixed(digits);
}

const $Float_toString = (number) => String(number);

function $Char_fromCode(code) {
  const isCodePoint = code >= 0 && code <= 0x10ffff && (code < 0xd800 || code > 0xdfff);
  return isCodePoint ? $noted(String.fromCodePoint(code)) : undefined;
}

const $Char_code = (char) => char.codePointAt(0);

const $Char_isDigit = (char) => char >= "0" && char <= "9";

function $Char_isLetter(char) {
  const code = char.charCodeAt(0) | 0x20;
  return code < 0x80 ? code >= 0x61 && code <= 0x7a : /\p{L}/u.test(char);
}

function $Char_isSpace(char) {
  const code = char.charCodeAt(0);
  return code < 0x80 ? code === 0x20 || code >= 0x09 && code <= 0x0d : /\s/.test(char);
}

// The other case of some characters is two, as that of ß is.
const $Char_toUpper = (char) => $isChar(char.toUpperCase()) ? char.toUpperCase() : char;

const $Char_toLower = (char) => $isChar(char.toLowerCase()) ? char.toLowerCase() : char;

const $Char_compare = (char, other) => $String_compare(char, other);

const $Char_toString = (char) => String(char);

// Until a string has had a surrogate pair, each UTF-16 unit is a code point. So all text from outside has to pass $noted.
const $surrogates = { seen: false };

function $noted(text) {
  $surrogates.seen ||= /[\ud800-\udbff]/.test(text);
  return text;
}

// Returns something with one element for each code point: the text itself, unless it has a surrogate pair.
const $points = (text) => !$surrogates.seen ? text : text.length < 32 ? $split(text) : $keptSplit(text);

const $split = (text) => /[\ud800-\udbff]/.test(text) ? [...text] : text;

const $splits = [];

// A loop asks about a few long texts again and again, so the answers that were last used are kept.
function $keptSplit(text) {
  if ($splits[0]?.text !== text) {
    const index = $splits.findIndex((split) => split.text === text);
    $splits.unshift(index < 0 ? { text, points: $split(text) } : $splits.splice(index, 1)[0]);
    $splits.length = Math.min($splits.length, 8);
  }
  return $splits[0].points;
}

function $charAt(text, index) {
  const points = $points(text);
  return points[$index(index, points.length)];
}

function $textIn(text, range) {
  $checkRange(range, $String_length(text));
  return $String_slice(text, range.start, range.end);
}

const $String_init = (...values) => values.map($text).join("");

const $String_length = (text) => $points(text).length;

const $String_isEmpty = (text) => text === "";

const $String_chars = (text) => [...text];

const $String_contains = (text, part) => text.includes(part);

const $String_startsWith = (text, prefix) => text.startsWith(prefix);

const $String_endsWith = (text, suffix) => text.endsWith(suffix);

function $String_indexOf(text, part) {
  const index = text.indexOf(part);
  return index < 0 ? undefined : $String_length(text.slice(0, index));
}

function $String_slice(text, start, end = text.length) {
  const part = $points(text).slice(Math.max(start, 0), Math.max(end, 0));
  return typeof part === "string" ? part : part.join("");
}

const $String_split = (text, separator) => separator === "" ? [...text] : text.split(separator);

const $String_trim = (text) => text.trim();

// replaceAll gives `$&` in the replacement a meaning, and would split surrogate pairs at an empty text.
const $String_replace = (text, old, replacement) => old === "" ? [...text].join(replacement) : text.replaceAll(old, replacement.replaceAll("$", "$$$$"));

function $String_repeat(text, times) {
  if (times < 0) $panic(`cannot repeat a string ${times} times`);
  return text.repeat(times);
}

const $String_toUpper = (text) => text.toUpperCase();

const $String_toLower = (text) => text.toLowerCase();

// JavaScript compares UTF-16 units, which puts the code points from U+10000 before U+E000.
function $String_compare(a, b) {
  if (!$surrogates.seen) return a < b ? -1 : a > b ? 1 : 0;
  const length = Math.min(a.length, b.length);
  for (let index = 0; index < length; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return Math.sign(a.codePointAt(index) - b.codePointAt(index));
  }
  return Math.sign(a.length - b.length);
}

function $String_toInt(text) {
  if (!/^[+-]?\d+$/.test(text)) return $err(`not a number: ${text}`);
  return Number.isSafeInteger(Number(text)) ? $ok(Number(text) + 0) : $err(`too large: ${text}`);
}

function $String_toFloat(text) {
  if (!/^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?$/.test(text)) return $err(`not a number: ${text}`);
  return Number.isFinite(Number(text)) ? $ok(Number(text)) : $err(`too large: ${text}`);
}

const $String_toString = (text) => String(text);

const $Range_start = (range) => range.start;

const $Range_end = (range) => range.end;

const $Range_contains = (range, value) => value >= range.start && value < range.end;

function $Range_map(range, transform) {
  const list = new Array(Math.max(range.end - range.start, 0));
  for (let index = 0; index < list.length; index++) list[index] = transform(range.start + index);
  return list;
}

const $Range_reversed = (range) => $Range_toList(range).reverse();

const $Range_toList = (range) => $Range_map(range, (value) => value);

function $listIn(list, range) {
  $checkRange(range, list.length);
  return list.slice(range.start, range.end);
}

const $List_init = () => [];

const $List_length = (list) => list.length;

const $List_isEmpty = (list) => list.length === 0;

const $List_get = (list, index) => index >= 0 && index < list.length ? list[index] : undefined;

const $List_first = (list) => $List_get(list, 0);

const $List_last = (list) => $List_get(list, list.length - 1);

const $List_contains = (list, value) => list.some((item) => $equal(item, value));

const $List_contains_plain = (list, value) => list.includes(value);

function $List_indexOf(list, value) {
  const index = list.findIndex((item) => $equal(item, value));
  return index < 0 ? undefined : index;
}

const $List_find = (list, test) => list.find(test);

const $List_any = (list, test) => list.some(test);

const $List_all = (list, test) => list.every(test);

const $List_forEach = (list, visit) => list.forEach(visit);

const $List_map = (list, transform) => list.map(transform);

const $List_flatMap = (list, transform) => list.flatMap(transform);

const $List_filter = (list, test) => list.filter(test);

const $List_reduce = (list, initial, combine) => list.reduce(combine, initial);

const $List_enumerate = (list) => list.map((item, index) => ({ $0: index, $1: item }));

const $List_slice = (list, start, end = list.length) => list.slice(Math.max(start, 0), Math.max(end, 0));

const $List_concat = (list, other) => list.concat(other);

const $List_reversed = (list) => list.toReversed();

// JavaScript would put each `none` last without asking.
function $List_sorted(list, compare = $compare) {
  if (compare === $compare && !$surrogates.seen && typeof list[0] === "string") return list.toSorted();
  if (!list.includes(undefined)) return list.toSorted(compare);
  return [...list.keys()].sort((a, b) => compare(list[a], list[b])).map((index) => list[index]);
}

const $List_join = (list, separator = "") => list.map($text).join(separator);

const $List_join_plain = (list, separator = "") => list.join(separator);

const $List_toSet = (list) => $newSet(list);

const $List_push = (list, value) => list.push(value);

const $List_pop = (list) => list.pop();

const $List_insert = (list, index, value) => list.splice(index === list.length ? index : $index(index, list.length), 0, value);

const $List_removeAt = (list, index) => $index(index, list.length) === 0 ? list.shift() : list.splice(index, 1)[0];

function $List_sort(list, compare) {
  $shareParts(list);
  $startChanging(list);
  try {
    $List_sorted(list, compare).forEach((item, index) => { list[index] = item; });
  } finally {
    $endChanging(list);
  }
}

function $List_clear(list) {
  list.length = 0;
}

const $Map_init = () => new Map();

const $Map_length = (map) => map.size;

const $Map_size = (map) => map.size;

const $Map_isEmpty = (map) => map.size === 0;

const $Map_get = (map, key) => map.get($key(map, key));

const $Map_get_plain = (map, key) => map.get(key);

const $Map_has = (map, key) => map.has($key(map, key));

const $Map_has_plain = (map, key) => map.has(key);

const $Map_keys = (map) => [...map.keys()];

const $Map_values = (map) => [...map.values()];

const $Map_entries = (map) => [...map].map(([key, value]) => ({ $0: key, $1: value }));

const $Map_set = (map, key, value) => map.set($addKey(map, key), value);

const $Map_set_plain = (map, key, value) => map.set(key, value);

function $Map_remove(map, key) {
  const value = $Map_get(map, key);
  $removeKey(map, key);
  return value;
}

const $Map_delete = (map, key) => $removeKey(map, key);

const $Map_delete_plain = (map, key) => map.delete(key);

function $Map_clear(map) {
  map[$keys]?.clear();
  map.clear();
}

const $Set_init = (values = []) => $newSet(values);

const $Set_length = (set) => set.size;

const $Set_size = (set) => set.size;

const $Set_isEmpty = (set) => set.size === 0;

const $Set_has = (set, value) => set.has($key(set, value));

const $Set_has_plain = (set, value) => set.has(value);

const $Set_toList = (set) => [...set];

const $Set_add = (set, value) => set.add($addKey(set, value));

const $Set_add_plain = (set, value) => set.add(value);

const $Set_remove = (set, value) => $removeKey(set, value);

const $Set_remove_plain = (set, value) => set.delete(value);

const $Set_clear = (set) => $Map_clear(set);

const $ResultMembers_isOk = (result) => result.ok;

const $ResultMembers_isErr = (result) => !result.ok;

const $ResultMembers_ok = (result) => result.ok ? result.value : undefined;

const $ResultMembers_err = (result) => result.ok ? undefined : result.value;

const $ResultMembers_mapErr = (result, transform) => result.ok ? result : $err(transform(result.value));

const $ResultMembers_unwrap = (result) => result.ok ? result.value : $panic(`unwrapped an error: ${$message(result.value)}`);
