// Decides which entries of the search index fit a query, and in what order. It does not touch the page.

refgen.matcher = (pages) => {
  const maxResults = 40;
  const separators = /::|->|[.:/\s]+/;
  // What a kind adds to a result's cost: types and modules come before their members.
  const kindCosts = {
    module: 0, struct: 1, class: 1, schema: 1, variant: 1, interface: 1, contract: 1, enum: 1, union: 1, namespace: 2, component: 2,
    function: 3, type: 3, constant: 4, method: 4, constructor: 5, case: 5,
  };
  // The ways in which a name can fit, best first.
  const costs = { same: 0, start: 100, wordStart: 200, allWords: 250, inside: 300, oneTypo: 400, twoTypos: 500, summary: 2000 };

  const withoutUnderscores = (name) => name.replaceAll("_", "");

  const entries = [];
  for (const [path, module, ...rows] of pages) {
    const moduleParts = module.toLowerCase().split(separators);
    for (const [qualified, kind, anchor, uses, signature, summary = "", platforms = ""] of rows) {
      const parts = qualified.split(separators);
      const name = parts.pop();
      const lower = name.toLowerCase();
      const owners = parts.map((part) => part.toLowerCase());
      // Among equal fits, what is short and much used comes first.
      const popularity = Math.min(Math.log2(1 + uses), 8) / 4;
      const handicap = (kindCosts[kind] ?? 6) + Math.min(name.length, 60) / 2 + owners.length / 4 - popularity;
      entries.push({
        qualified, name, kind, module, path, anchor, signature, summary, platforms,
        lower, joined: withoutUnderscores(lower), owners, moduleParts, handicap,
      });
    }
  }

  // Reports whether a from i on and b from j on differ by at most so many insertions, deletions, changes or swaps.
  function isNear(a, b, edits, i = 0, j = 0) {
    if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
    while (i < a.length && a[i] === b[j]) {
      i++;
      j++;
    }
    if (i >= a.length || j >= b.length) return true;
    if (edits === 0) return false;
    const left = edits - 1;
    const swapped = a[i] === b[j + 1] && a[i + 1] === b[j];
    return isNear(a, b, left, i + 1, j + 1) || isNear(a, b, left, i + 1, j) || isNear(a, b, left, i, j + 1) ||
      (swapped && isNear(a, b, left, i + 2, j + 2));
  }

  // Returns how badly a name fits a word, both in lower case: 0 for the same, and Infinity for no fit.
  function wordCost(name, word) {
    const at = name.indexOf(word);
    if (at === 0) return name.length === word.length ? costs.same : costs.start;
    if (at > 0) return name[at - 1] === "_" ? costs.wordStart : costs.inside;
    if (word.length >= 3 && isNear(name, word, 1)) return costs.oneTypo;
    return word.length >= 7 && isNear(name, word, 2) ? costs.twoTypos : Infinity;
  }

  // Underscores count for little, so `sha_256` finds `Sha256`, and `read file` finds `readFile` and `read_entire_file`.
  function nameCost(entry, { words, name, joined }) {
    let cost = wordCost(entry.lower, name);
    const hasUnderscores = entry.joined !== entry.lower || joined !== name;
    if (hasUnderscores && joined) cost = Math.min(cost, wordCost(entry.joined, joined) + 15);
    if (words.length > 1 && words.every((word) => entry.lower.includes(word))) cost = Math.min(cost, costs.allWords);
    return cost;
  }

  // Each qualifier has to fit an owner or the module, in order; the nearest owner fits best.
  function qualifierCost({ owners, moduleParts }, qualifiers) {
    let cost = 0;
    let at = moduleParts.length + owners.length - 1;
    const part = () => (at < moduleParts.length ? moduleParts[at] : owners[at - moduleParts.length]);
    for (let i = qualifiers.length - 1; i >= 0; i--, at--) {
      for (; at >= 0 && wordCost(part(), qualifiers[i]) === Infinity; at--) cost += 20;
      if (at < 0) return Infinity;
      cost += wordCost(part(), qualifiers[i]) + (at < moduleParts.length ? 10 : 0);
    }
    return cost;
  }

  // Takes away what code has around its names: `&vector<int>.push(x);` becomes `vector.push`.
  function namesIn(code) {
    const innermost = /<[^<>]*>|\([^()]*\)|\[[^[\]]*\]/;
    let text = code.replaceAll("->", ".");
    while (innermost.test(text)) text = text.replace(innermost, "");
    return text.replace(/[<([].*/, "").replace(/[&*#@;!?]/g, "").trim();
  }

  // A space can follow a qualifier or stand within a name, so `string append view` has three readings.
  function readingsOf(text) {
    const parts = text.toLowerCase().split(separators);
    const nameWords = text.split(/[.:/]/).at(-1).trim().split(/\s+/).length;
    return Array.from({ length: nameWords }, (_, i) => {
      const words = parts.slice(-1 - i);
      const name = words.join("_");
      return { qualifiers: parts.slice(0, -1 - i).filter(Boolean), words, name, joined: withoutUnderscores(name) };
    }).filter(({ name, qualifiers }) => name || qualifiers.length > 0);
  }

  return (query) => {
    const text = namesIn(query);
    const readings = readingsOf(text);
    const lastWord = text.split(separators).at(-1);
    const phrase = query.trim().toLowerCase();
    const found = [];
    for (const entry of entries) {
      let cost = Infinity;
      for (const reading of readings) {
        const ofName = nameCost(entry, reading);
        if (ofName < cost) cost = Math.min(cost, ofName + qualifierCost(entry, reading.qualifiers));
      }
      if (cost === Infinity && phrase.length > 3) {
        entry.lowerSummary ??= entry.summary.toLowerCase();
        if (entry.lowerSummary.includes(phrase)) cost = costs.summary;
      }
      if (cost === Infinity) continue;
      const hasSameCase = entry.name.includes(lastWord);
      cost += (hasSameCase ? 0 : 10) + entry.handicap;
      // Only the best few are kept in order, so a query that fits everything is as quick as any.
      if (found.length < maxResults || cost < found.at(-1).cost) {
        found.splice(found.findLastIndex((other) => other.cost <= cost) + 1, 0, { entry, cost });
        found.length = Math.min(found.length, maxResults);
      }
    }
    return found.map(({ entry }) => entry);
  };
};
