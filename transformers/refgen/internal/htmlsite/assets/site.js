// What a page gains from scripts: the theme switch, the sidebars and line links. Search is in search.js.
// Text from sources only ever goes into text nodes.
"use strict";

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
      return use(localStorage);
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
      withStorage((storage) => storage.setItem("refgen-theme", html.dataset.theme));
    };
    bar.append(button);
  }

  function addMenu(bar, side) {
    const button = element("button", { class: "menu", "aria-label": "Menu", "aria-expanded": false }, icon("M4 6h16M4 12h16M4 18h16"));
    const show = (shown) => {
      button.setAttribute("aria-expanded", side.classList.toggle("shown", shown));
      if (shown === undefined) revealCurrent(side);
    };
    addEventListener("click", ({ target }) => show(button.contains(target) ? undefined : target === side));
    addEventListener("keydown", ({ key }) => key === "Escape" && show(false));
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
      namespace: "Namespaces", struct: "Structs", class: "Classes", schema: "Schemas", variant: "Variants", union: "Unions",
      enum: "Enums", interface: "Interfaces", index: "Contents", source: "Source files",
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

  function setNavigation(modules) {
    const side = document.querySelector(".side");
    side.replaceChildren(sideLink("index.html", "Overview"));
    let group;
    for (const [path, name, own, ...pages] of modules) {
      if (own !== group) side.append(element("b", {}, own ? "Modules" : "Dependencies"));
      group = own;
      const link = side.appendChild(sideLink(path, name));
      const folder = path.slice(0, path.indexOf("/") + 1);
      if (here.startsWith(root + folder)) {
        link.className = "open";
        side.append(element("section", {}, link, modulePages(folder, pages)));
      }
    }
    revealCurrent(side);
  }

  function revealCurrent(side) {
    const current = side.querySelector("[aria-current]");
    if (current?.offsetTop > side.clientHeight * 0.7) side.scrollTop = current.offsetTop - side.clientHeight / 3;
  }

  // Lists each section's entries under its heading, and follows the reader.
  function fillContents(toc) {
    const links = new Map();
    // A narrow screen has no room for the column, and shows the sections in a row instead.
    if (toc.childElementCount > 3) {
      const row = element("nav", { class: "chips jump", "aria-label": "Sections" }, ...toc.cloneNode(true).querySelectorAll("a"));
      document.querySelector("main > h2").before(row);
    }
    for (const link of toc.querySelectorAll("a")) {
      const heading = document.getElementById(link.hash.slice(1));
      links.set(heading, link);
      const entries = [...heading.nextElementSibling.querySelectorAll(":scope > article")];
      link.after(...entries.map((entry) => {
        const name = entry.firstChild.querySelector(".name")?.textContent ?? entry.querySelector("pre").textContent;
        links.set(entry, element("a", { class: "inner", href: "#" + entry.id }, name));
        return links.get(entry);
      }));
    }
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

  html.classList.add("scripted");
  const theme = withStorage((storage) => storage.getItem("refgen-theme"));
  if (theme) html.dataset.theme = theme;
  document.head.append(element("link", {
    rel: "icon",
    href: "data:image/svg+xml," + encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">
      <rect width="16" height="16" rx="4" fill="#5b67ee"/><text x="8" y="11.5" fill="#fff" font-size="10" text-anchor="middle">{ }</text></svg>`),
  }));
  addEventListener("DOMContentLoaded", () => {
    const [bar, side, toc, source] = [".bar", ".side", ".toc", ".source"].map((selector) => document.querySelector(selector));
    addMenu(bar, side);
    addThemeSwitch(bar);
    if (toc) fillContents(toc);
    if (source) linkLines(source);
  });
  return { root, element, icon, setNavigation };
})();
