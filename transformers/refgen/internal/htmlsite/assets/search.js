// The search dialog. The index is loaded when it is first needed, and the query is kept in the URL.

(() => {
  const { root, element, icon } = refgen;
  const parameter = "search";
  const glass = "M10.5 17.5a7 7 0 1 0 0-14 7 7 0 0 0 0 14zM21 21l-5.5-5.5";
  const input = element("input", {
    id: "search", placeholder: "Search for a name", "aria-label": "Search", role: "combobox", "aria-controls": "search-results",
    "aria-expanded": true, autocomplete: "off", autocapitalize: "off", spellcheck: false, enterkeyhint: "go",
  });
  const closeButton = element("button", { class: "close", "aria-label": "Close search" }, icon("M6 6l12 12M18 6 6 18"));
  const results = element("div", { id: "search-results", role: "listbox", "aria-label": "Results", tabindex: -1 });
  const status = element("footer", { role: "status" });
  const dialog = element("dialog", { "aria-label": "Search" }, element("header", {}, icon(glass), input, closeButton), results, status);
  const openButton = element("button", { class: "find", "aria-label": "Search" },
    icon(glass), element("span", {}, "Search"), element("kbd", {}, "/"));

  let find = null; // until the index is there
  let indexScript = null;
  let enterIsWaiting = false;
  let selected = 0;

  refgen.setSearchIndex = (pages) => {
    find = refgen.matcher(pages);
    showResults();
    if (enterIsWaiting && dialog.open) results.children[selected]?.click();
    enterIsWaiting = false;
  };

  function loadIndex() {
    if (indexScript) return;
    indexScript = document.head.appendChild(element("script", { src: root + "search-index.js" }));
    indexScript.onerror = () => {
      indexScript = null;
      status.textContent = "The search index could not be loaded.";
    };
  }

  function select(index) {
    results.children[selected]?.setAttribute("aria-selected", false);
    selected = index;
    results.children[selected]?.setAttribute("aria-selected", true);
    input.setAttribute("aria-activedescendant", "result-" + selected);
  }

  function row({ qualified, name, kind, module, path, anchor, signature, summary, platforms }, index) {
    const qualifier = qualified.slice(0, qualified.length - name.length);
    const link = element("a", { id: "result-" + index, role: "option", tabindex: -1, href: root + path + (anchor && "#" + anchor) },
      element("div", {}, element("code", {}, qualifier, element("wbr", {}), element("b", {}, name)), element("samp", {}, signature)),
      element("small", {},
        platforms && element("span", { class: "badge platform" }, platforms),
        kind === "module" ? " module" : ` ${kind} in ${module}`),
      summary && element("p", {}, summary));
    link.onpointermove = () => select(index);
    return link;
  }

  function showResults() {
    const found = find ? find(input.value) : [];
    results.replaceChildren(...found.map(row));
    results.scrollTop = 0;
    select(0);
    if (!find) status.textContent = "Loading the index…";
    else if (found.length > 0) status.textContent = "↑ ↓ to choose · Enter to open · Esc to close";
    else if (input.value.trim()) status.textContent = "Nothing has that name.";
    else status.textContent = "A name can be qualified by its type, namespace or module.";
  }

  // With the query in the URL, a search can be shared, and Back returns from a result to the list.
  function putInURL(query) {
    const url = new URL(location);
    if (query) url.searchParams.set(parameter, query);
    else url.searchParams.delete(parameter);
    history.replaceState(history.state, "", url);
  }

  function open() {
    dialog.showModal();
    input.select();
    input.oninput();
  }

  function step(by) {
    const count = results.childElementCount;
    if (count === 0) return;
    select((selected + by + count) % count);
    results.children[selected].scrollIntoView({ block: "nearest" });
  }

  // Tab goes through the results, or between the two controls if there are none. It never leaves the dialog.
  function tab(backwards) {
    if (results.hasChildNodes()) {
      input.focus();
      step(backwards ? -1 : 1);
    } else {
      (document.activeElement === input ? closeButton : input).focus();
    }
  }

  function enter() {
    enterIsWaiting = !find;
    results.children[selected]?.click();
  }

  input.oninput = () => {
    enterIsWaiting = false;
    showResults();
    loadIndex();
    putInURL(input.value);
  };
  dialog.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") step(1);
    else if (event.key === "ArrowUp") step(-1);
    else if (event.key === "Tab") tab(event.shiftKey);
    else if (event.key === "Enter" && event.target === input) enter();
    else return;
    event.preventDefault();
  };
  dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
  dialog.addEventListener("close", () => dialog.open || putInURL(""));
  closeButton.onclick = () => dialog.close();
  openButton.onclick = open;
  addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey;
    if (!dialog.open && event.key === (modified ? "k" : "/")) {
      event.preventDefault();
      open();
    }
  });

  document.querySelector(".bar").append(openButton);
  document.body.append(dialog);
  input.value = new URLSearchParams(location.search).get(parameter) ?? "";
  if (input.value) open();
})();
