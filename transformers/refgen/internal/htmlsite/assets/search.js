// Search. The index is loaded when it is first needed.
"use strict";

(() => {
  const { root, element, icon } = refgen;
  const maxResults = 40;
  const separators = /::|[.:/\s]+/;
  // What a kind adds to a result's cost: types and modules come before their members.
  const kindCosts = {
    module: 0, struct: 1, class: 1, schema: 1, variant: 1, interface: 1, enum: 1, union: 1, namespace: 2, component: 2,
    function: 3, type: 3, constant: 4, method: 4, constructor: 5, case: 5,
  };
  let entries = null;

  refgen.setSearchIndex = (pages) => {
    entries = [];
    for (const [path, module, ...rows] of pages) {
      const moduleParts = module.toLowerCase().split(separators);
      for (const [qualified, kind, anchor, uses, , summary = ""] of rows) {
        const parts = qualified.split(separators);
        const name = parts.pop();
        const owners = parts.map((part) => part.toLowerCase());
        // Among equal fits, what is short and much used comes first.
        const handicap = (kindCosts[kind] ?? 6) + Math.min(name.length, 60) / 2 + owners.length / 4 - Math.min(Math.log2(1 + uses), 8) / 4;
        entries.push({ qualified, kind, path, anchor, summary, module, moduleParts, name, owners, handicap, lower: name.toLowerCase() });
      }
    }
    update();
  };

  // Reports whether a from i on and b from j on differ by at most so many insertions, deletions, changes or swaps.
  function isNear(a, b, edits, i = 0, j = 0) {
    if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
    while (i < a.length && a[i] === b[j]) i++, j++;
    if (i >= a.length || j >= b.length) return true;
    return edits-- > 0 && (isNear(a, b, edits, i + 1, j + 1) || isNear(a, b, edits, i + 1, j) || isNear(a, b, edits, i, j + 1) ||
      (a[i] === b[j + 1] && a[i + 1] === b[j] && isNear(a, b, edits, i + 2, j + 2)));
  }

  // Returns how badly a name fits a word, both in lower case: 0 for the same, and Infinity for no fit.
  function nameCost(name, word) {
    const at = name.indexOf(word);
    if (at === 0) return name.length === word.length ? 0 : 100;
    if (at > 0) return name[at - 1] === "_" ? 200 : 300;
    if (word.length >= 3 && isNear(name, word, 1)) return 400;
    return word.length >= 7 && isNear(name, word, 2) ? 500 : Infinity;
  }

  // Each qualifier has to fit an owner or the module, in order; the nearest owner fits best.
  function qualifierCost({ owners, moduleParts }, qualifiers) {
    let cost = 0;
    let at = moduleParts.length + owners.length - 1;
    const part = () => (at < moduleParts.length ? moduleParts[at] : owners[at - moduleParts.length]);
    for (let i = qualifiers.length - 1; i >= 0; i--, at--) {
      for (; at >= 0 && nameCost(part(), qualifiers[i]) === Infinity; at--) cost += 20;
      if (at < 0) return Infinity;
      cost += nameCost(part(), qualifiers[i]) + (at < moduleParts.length ? 10 : 0);
    }
    return cost;
  }

  function find(query) {
    const words = query.trim().replace(/\(\)?$/, "").split(separators);
    const name = words.pop();
    const lower = name.toLowerCase();
    const qualifiers = words.filter(Boolean).map((word) => word.toLowerCase());
    if (!name && qualifiers.length === 0) return [];
    const phrase = query.trim().toLowerCase();
    const found = [];
    for (const entry of entries) {
      let cost = nameCost(entry.lower, lower);
      if (cost < Infinity && qualifiers.length > 0) cost += qualifierCost(entry, qualifiers);
      if (cost === Infinity && phrase.length > 3 && (entry.about ??= entry.summary.toLowerCase()).includes(phrase)) cost = 2000;
      if (cost === Infinity) continue;
      cost += (entry.name.includes(name) ? 0 : 10) + entry.handicap;
      // Only the best few are kept in order, so a query that fits everything is as quick as any.
      if (found.length < maxResults || cost < found.at(-1).cost) {
        found.splice(found.findLastIndex((other) => other.cost <= cost) + 1, 0, { entry, cost });
        found.length = Math.min(found.length, maxResults);
      }
    }
    return found.map(({ entry }) => entry);
  }

  const glass = "M10.5 17.5a7 7 0 1 0 0-14 7 7 0 0 0 0 14zM21 21l-5.5-5.5";
  const input = element("input", {
    id: "search", placeholder: "Search for a name", "aria-label": "Search", role: "combobox", "aria-controls": "search-results",
    "aria-expanded": true, autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "go",
  });
  const results = element("div", { id: "search-results", role: "listbox", tabindex: -1 });
  const status = element("footer", { role: "status" });
  const dialog = element("dialog", { "aria-label": "Search" }, element("label", {}, icon(glass), input), results, status);
  const button = element("button", { class: "find", "aria-label": "Search" }, icon(glass), element("span", {}, "Search"), element("kbd", {}, "/"));
  let selected = 0;
  let loading = null;

  function select(index) {
    results.children[selected]?.setAttribute("aria-selected", false);
    selected = index;
    results.children[selected]?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", "result-" + selected);
  }

  function row({ qualified, name, kind, module, path, anchor, summary }, index) {
    const link = element("a", { id: "result-" + index, role: "option", tabindex: -1, href: root + path + (anchor && "#" + anchor) },
      element("code", {}, qualified.slice(0, qualified.length - name.length), element("b", {}, name)),
      element("small", {}, kind === "module" ? kind : kind + " in " + module),
      summary && element("p", {}, summary));
    link.onpointermove = () => select(index);
    return link;
  }

  function update() {
    const found = entries ? find(input.value) : [];
    results.replaceChildren(...found.map(row));
    results.scrollTop = 0;
    select(0);
    if (!entries) status.textContent = "Loading the index…";
    else if (found.length > 0) status.textContent = "↑ ↓ to choose · Enter to open · Esc to close";
    else status.textContent = input.value.trim() ? "Nothing has that name." : "A name can be qualified by its type, namespace or module.";
  }

  function open() {
    dialog.showModal();
    input.select();
    update();
    if (loading) return;
    loading = document.head.appendChild(element("script", { src: root + "search-index.js" }));
    loading.onerror = () => {
      loading = null;
      status.textContent = "The search index could not be loaded.";
    };
  }

  input.oninput = update;
  input.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const count = results.childElementCount;
    if (event.isComposing || count === 0 || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (!step) return results.children[selected].click();
    select((selected + step + count) % count);
    results.children[selected].scrollIntoView({ block: "nearest" });
  };
  dialog.onclick = ({ target }) => (target === dialog || target.closest("a")) && dialog.close();
  button.onclick = open;
  addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey;
    if (!dialog.open && event.key === (modified ? "k" : "/")) {
      event.preventDefault();
      open();
    }
  });
  document.querySelector(".bar").append(button);
  document.body.append(dialog);
})();
