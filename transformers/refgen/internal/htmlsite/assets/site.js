// What a page gains from scripts: the theme switch, the sidebars and line links. The other scripts build on this one.
// Text from sources only ever goes into text nodes.

const refgen = (() => {
  const root = new URL(".", document.currentScript.src).href;
  const html = document.documentElement;
  const here = location.href.split(/[?#]/)[0].replace(/\/$/, "/index.html");

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  function icon(outline) {
    const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
    svg.setAttribute("viewBox", "0 0 24 24");
    svg.setAttribute("class", "icon");
    path.setAttribute("d", outline);
    svg.append(path);
    return svg;
  }

  // A browser that is told to keep nothing throws when storage is touched.
  function withStorage(use) {
    try {
      return use();
    } catch {
      return null;
    }
  }

  function addThemeSwitch(bar) {
    const button = element("button", { class: "theme", "aria-label": "Switch between light and dark", title: "Light or dark" },
      icon("M20.5 14.2A8.6 8.6 0 0 1 9.8 3.5a8.6 8.6 0 1 0 10.7 10.7z"));
    button.onclick = () => {
      const dark = html.dataset.theme ? html.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      html.dataset.theme = dark ? "light" : "dark";
      withStorage(() => localStorage.setItem("refgen-theme", html.dataset.theme));
    };
    bar.append(button);
  }

  function addSkipLink(main) {
    const link = element("a", { class: "skip", href: "#" }, "Skip to the content");
    link.onclick = (event) => {
      event.preventDefault();
      main.tabIndex = -1;
      main.focus();
    };
    document.body.prepend(link);
  }

  // On a narrow screen the sidebar is a menu. While it shows, a shade takes the taps that miss it.
  function addMenu(bar, main) {
    const side = document.querySelector(".side");
    const button = element("button", { class: "menu", "aria-label": "Menu", "aria-expanded": false }, icon("M4 6h16M4 12h16M4 18h16"));
    const shade = element("div", { class: "shade" });
    const isShown = () => side.classList.contains("shown");
    const show = (shown) => {
      side.classList.toggle("shown", shown);
      button.setAttribute("aria-expanded", shown);
      main.inert = shown;
      if (shown) revealCurrent(side);
    };
    button.onclick = () => show(!isShown());
    shade.onclick = () => show(false);
    side.addEventListener("click", ({ target }) => target.closest("a") && show(false));
    addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
    addEventListener("resize", () => button.offsetParent || show(false));
    side.after(shade);
    bar.prepend(button);
  }

  function sideLink(path, title) {
    const link = element("a", { href: root + path, title }, title);
    if (link.href === here) link.setAttribute("aria-current", "page");
    return link;
  }

  // A page's name starts with its kind. Source files are listed only while one is being read.
  function modulePages(folder, pages) {
    const titles = {
      index: "Contents", namespace: "Namespaces", struct: "Structs", class: "Classes", schema: "Schemas", variant: "Variants",
      union: "Unions", enum: "Enums", interface: "Interfaces", contract: "Contracts", source: "Source files",
    };
    const inSource = here.startsWith(root + folder + "source.");
    const list = element("div", {});
    for (const [kind, title] of Object.entries(titles)) {
      const group = pages.filter(([name]) => name.startsWith(kind + "."));
      if (group.length > 0 && (kind === "source") === inSource) {
        list.append(element("b", {}, title), ...group.map(([name, text]) => sideLink(folder + name, text)));
      }
    }
    return list.hasChildNodes() ? list : "";
  }

  // The module that is being read comes first, with its pages.
  function setNavigation(modules) {
    const side = element("nav", { class: "side", "aria-label": "Site" }, sideLink("index.html", "Overview"));
    let group;
    for (const [path, name, own, ...pages] of modules) {
      if (own !== group) side.append(element("b", {}, own ? "Modules" : "Dependencies"));
      group = own;
      const listed = side.appendChild(sideLink(path, name));
      const folder = path.slice(0, path.indexOf("/") + 1);
      const contents = here.startsWith(root + folder) && modulePages(folder, pages);
      if (contents) {
        listed.removeAttribute("aria-current");
        const link = sideLink(path, name);
        link.className = "open";
        side.firstChild.after(element("section", {}, link, contents));
      }
    }
    const main = document.querySelector("main");
    main.after(side);
    addMenu(document.querySelector(".bar"), main);
    revealCurrent(side);
  }

  function revealCurrent(side) {
    const current = side.querySelector("[aria-current]");
    if (current?.offsetTop > side.clientHeight * 0.7) side.scrollTop = current.offsetTop - side.clientHeight / 3;
  }

  // Returns the entries that stand under a heading.
  function entriesUnder(heading) {
    return [...heading.nextElementSibling?.querySelectorAll(":scope > article") ?? []];
  }

  function entryLink(entry, attributes) {
    const name = entry.firstChild.querySelector(".name")?.textContent ?? entry.querySelector("pre").textContent;
    return element("a", { href: "#" + entry.id, ...attributes }, name);
  }

  // The index names a section's most used entries. Its link to the rest becomes a list of all that opens in place.
  function completeIndex(index) {
    for (const more of index.querySelectorAll(".more")) {
      const entries = entriesUnder(document.getElementById(more.hash.slice(1)));
      if (entries.length === 0) continue;
      const names = entries.map((entry) => {
        const heads = entry.querySelectorAll(":scope > .head");
        const label = heads.length === 1 && heads[0].querySelector(".platform");
        return element("span", {}, entryLink(entry), " ", label ? label.cloneNode(true) : "");
      });
      names.sort((a, b) => a.textContent.localeCompare(b.textContent));
      more.replaceWith(element("details", {}, element("summary", {}, "all " + entries.length), element("p", { class: "names" }, ...names)));
    }
  }

  // A page that has grown is spread over several. A link to an entry that has moved still leads there.
  function followMovedEntry(main) {
    if (!location.hash || document.querySelector(":target")) return;
    const moved = [...main.querySelectorAll(".fold .names a")].find((link) => link.hash === location.hash);
    if (moved) location.replace(moved.href);
  }

  // Lists each section's entries under its heading, and follows the reader.
  function addContents(headings) {
    const toc = element("nav", { class: "toc", "aria-label": "On this page" }, element("b", {}, "On this page"));
    const links = new Map();
    for (const heading of headings) {
      links.set(heading, element("a", { href: "#" + heading.id }, heading.firstChild.textContent));
      for (const entry of entriesUnder(heading)) links.set(entry, entryLink(entry, { class: "inner" }));
    }
    toc.append(...links.values());
    document.body.append(toc);
    const observer = new IntersectionObserver((changes) => {
      const link = links.get(changes.find((change) => change.isIntersecting)?.target);
      if (!link) return;
      toc.querySelector("[aria-current]")?.removeAttribute("aria-current");
      link.setAttribute("aria-current", "location");
      const offset = link.offsetTop - toc.scrollTop;
      if (offset < 0 || offset > toc.clientHeight - 60) toc.scrollTop = link.offsetTop - toc.clientHeight / 2;
    }, { rootMargin: "-72px 0px -88% 0px" });
    for (const target of links.keys()) observer.observe(target);
  }

  // Line numbers are drawn by the style sheet, so a click on one is a click on the start of its line.
  function linkLines(source) {
    source.onclick = ({ target, clientX }) => {
      const gutter = target.parentNode === source && parseFloat(getComputedStyle(target, "::before").width);
      if (clientX - source.getBoundingClientRect().left < gutter) {
        const top = scrollY;
        location.replace("#" + target.id);
        scrollTo(scrollX, top);
      }
    };
  }

  const theme = withStorage(() => localStorage.getItem("refgen-theme"));
  if (theme) html.dataset.theme = theme;
  document.head.append(element("link", {
    rel: "icon",
    href: "data:image/svg+xml," + encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
      <rect width="16" height="16" rx="4" fill="#5b67ee"/><text x="8" y="11.5" fill="#fff" font-size="10" text-anchor="middle">{ }</text></svg>`),
  }));
  addEventListener("DOMContentLoaded", () => {
    const [bar, main, index, source] = [".bar", "main", ".index", ".source"].map((selector) => document.querySelector(selector));
    const headings = main.querySelectorAll(":scope > h2");
    addSkipLink(main);
    addThemeSwitch(bar);
    followMovedEntry(main);
    if (index) completeIndex(index);
    if (headings.length > 0 && !document.body.classList.contains("wide")) addContents(headings);
    if (source) linkLines(source);
  });
  return { root, element, icon, withStorage, setNavigation };
})();
