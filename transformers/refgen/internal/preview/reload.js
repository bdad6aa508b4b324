// Keeps a previewed page current, and says so when it is not. It polls, since a browser allows few open
// connections to one server and a reader opens many tabs.
(() => {
  "use strict";
  const shownVersion = document.currentScript.dataset.version;
  const banner = document.createElement("details");
  const [headline, details] = ["summary", "pre"].map((tag) => banner.appendChild(document.createElement(tag)));
  banner.id = "preview-problem";
  banner.open = true;
  banner.setAttribute("role", "alert");
  banner.style = "position:fixed;inset:auto 0 0;z-index:9;max-height:45vh;overflow:auto;padding:.7rem 1.25rem;" +
    "border-top:3px solid #f2555a;background:#2b1215;color:#ffe9e9";
  headline.style = "color:inherit;font:600 15px/1.5 system-ui,sans-serif;cursor:pointer";
  details.style = "margin:0;font:13px/1.5 ui-monospace,monospace;white-space:pre-wrap";

  function show(title, text) {
    if (!title) return banner.remove();
    // Text that is set again would lose the reader's selection.
    if (headline.textContent !== title) headline.textContent = title;
    if (details.textContent !== text) details.textContent = text;
    if (!banner.isConnected) document.body.append(banner);
  }

  async function check() {
    const status = await fetch("/.status?page=" + location.pathname)
      .then((response) => response.json())
      .catch(() => null);
    if (!status) {
      show("The preview has stopped, so this page may be out of date. It reloads when the preview is back.", "");
    } else if (status.failure) {
      show("The site could not be written, so this page may be out of date.", status.failure + "\n" + status.errors);
    } else if (!status.hasPage) {
      // The old text stays, and with it the reader's place.
      show("This page is not in the site now. It reloads when it is back.", status.errors);
    } else if (status.version !== shownVersion) {
      location.reload();
    } else {
      show(status.errors && "The sources have errors, so this page may be incomplete or out of date.", status.errors);
    }
  }

  async function poll() {
    if (!document.hidden) await check();
    setTimeout(poll, 400);
  }
  poll();
})();
